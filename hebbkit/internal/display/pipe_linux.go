package display

import (
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// awaitRead waits until the pipe is empty. It gives up after a while, because
// another goroutine may be printing without pause.
func awaitRead(pipe *os.File) {
	if info, err := pipe.Stat(); err != nil || info.Mode()&os.ModeNamedPipe == 0 {
		return
	}
	for deadline := time.Now().Add(2 * time.Second); time.Now().Before(deadline); {
		if unread, err := unix.IoctlGetUint32(int(pipe.Fd()), unix.TIOCINQ); err != nil || unread == 0 {
			return
		}
		time.Sleep(100 * time.Microsecond)
	}
}
