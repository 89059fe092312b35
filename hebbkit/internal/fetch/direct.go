//go:build !hebbkitcell

package fetch

import (
	"fmt"
	"io"
	"net/http"
	"time"
)

// Stream makes one attempt to copy what is at url.
func Stream(to io.Writer, url string, timeout time.Duration) error {
	response, err := (&http.Client{Timeout: timeout}).Get(url)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s%s", answered, response.Status)
	}
	_, err = io.Copy(to, io.LimitReader(response.Body, maxBytes))
	return err
}
