// Package fetch downloads a file.
//
// Linking net/http takes a sixth of a notebook cell's time, and a download
// happens once. So the kernel builds cells with the tag [CellTag], under which
// [Get] asks the kernel's own program to download instead.
package fetch

import (
	"strings"
	"time"
)

const (
	// CellTag is the build tag of notebook cells.
	CellTag = "hebbkitcell"

	// HelperEnv names a program that takes a URL and a time limit, and calls [Stream].
	// It prints the file, or else fails and says why on standard error.
	HelperEnv = "HEBBKIT_KERNEL_FETCH"
)

const (
	maxBytes = 256 << 20
	answered = "the server answered "
)

// final reports whether another attempt would only repeat a failure. It goes by
// the message, since that is all that comes back from the kernel's program.
func final(err error) bool {
	return strings.Contains(err.Error(), answered+"4") && !strings.Contains(err.Error(), answered+"429")
}

// Get returns what is at url, up to 256 MiB of it. The time limit is for each
// attempt. Unless it is nil, advance hears of the bytes as they come, or are lost.
func Get(url string, timeout time.Duration, advance func(bytes int)) ([]byte, error) {
	to := &counted{advance: advance}
	err := Retry(func() error {
		to.count(-len(to.data))
		to.data = to.data[:0]
		return Stream(to, url, timeout)
	})
	return to.data, err
}

type counted struct {
	data    []byte
	advance func(bytes int)
}

func (c *counted) count(bytes int) {
	if c.advance != nil {
		c.advance(bytes)
	}
}

func (c *counted) Write(p []byte) (int, error) {
	c.data = append(c.data, p...)
	c.count(len(p))
	return len(p), nil
}

// Retry gives a download three attempts, with growing pauses.
func Retry(download func() error) error {
	for pause := 250 * time.Millisecond; ; pause *= 4 {
		err := download()
		if err == nil || pause > time.Second || final(err) {
			return err
		}
		time.Sleep(pause)
	}
}
