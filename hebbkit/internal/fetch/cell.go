//go:build hebbkitcell

package fetch

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"time"
)

// Get returns what is at url, up to 64 MiB of it.
func Get(url string, timeout time.Duration) ([]byte, error) {
	data, err := exec.Command(os.Getenv(HelperEnv), url, timeout.String()).Output()
	if failed, ok := errors.AsType[*exec.ExitError](err); ok && len(failed.Stderr) > 0 {
		return nil, errors.New(string(bytes.TrimSpace(failed.Stderr)))
	}
	return data, err
}
