package display

import (
	"os"
	"time"
)

const (
	// HeadlessEnv is set by a runner that removes every Fence from the output.
	HeadlessEnv = "HEBBKIT_HEADLESS"

	// Fence is an invisible character printed before each display when
	// HeadlessEnv is set.
	Fence = "\x1e"
)

// awaitPrinted waits for the kernel to publish what has been written to out.
//
// Text and displays reach the kernel through different pipes. It reads text,
// publishes it and reads again, so text is certainly out once a later write has
// been read too. That write is the fence. Where nothing would remove it from
// the notebook, a pause does instead.
func awaitPrinted(out *os.File) {
	awaitRead(out)
	if os.Getenv(HeadlessEnv) == "" {
		time.Sleep(3 * time.Millisecond)
		return
	}
	if _, err := out.WriteString(Fence); err == nil {
		awaitRead(out)
	}
}
