//go:build !hebbkitcell

package fetch

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

const maxBytes = 64 << 20

// Get returns what is at url, up to 64 MiB of it.
func Get(url string, timeout time.Duration) ([]byte, error) {
	response, err := (&http.Client{Timeout: timeout}).Get(url)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("the server answered %s", response.Status)
	}
	return io.ReadAll(io.LimitReader(response.Body, maxBytes))
}
