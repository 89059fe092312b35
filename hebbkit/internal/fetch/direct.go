//go:build !hebbkitcell

package fetch

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

const maxBytes = 64 << 20

// Get returns what is at url, up to 64 MiB of it. The time limit is for each attempt.
func Get(url string, timeout time.Duration) (data []byte, err error) {
	err = Retry(func() error {
		data, err = get(url, timeout)
		return err
	})
	return data, err
}

func get(url string, timeout time.Duration) ([]byte, error) {
	response, err := (&http.Client{Timeout: timeout}).Get(url)
	if err != nil {
		return nil, err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		err = fmt.Errorf("the server answered %s", response.Status)
		if response.StatusCode < http.StatusInternalServerError && response.StatusCode != http.StatusTooManyRequests {
			err = final{err}
		}
		return nil, err
	}
	return io.ReadAll(io.LimitReader(response.Body, maxBytes))
}
