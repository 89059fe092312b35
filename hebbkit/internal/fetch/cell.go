//go:build hebbkitcell

package fetch

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"
	"time"
)

// Stream makes one attempt to copy what is at url.
func Stream(to io.Writer, url string, timeout time.Duration) error {
	var complaint bytes.Buffer
	helper := exec.Command(os.Getenv(HelperEnv), url, timeout.String())
	helper.Stdout, helper.Stderr = to, &complaint
	err := helper.Run()
	if err != nil && complaint.Len() > 0 {
		return errors.New(string(bytes.TrimSpace(complaint.Bytes())))
	}
	return err
}
