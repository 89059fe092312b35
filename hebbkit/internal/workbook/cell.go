//go:build hebbkitcell

package workbook

import (
	"bytes"
	"errors"
	"io"
	"os"
	"os/exec"

	"hebbkit.local/hebbkit/internal/files"
)

// Convert has the program hebbkit-workbook write a sheet as CSV.
func Convert(to io.Writer, path, sheet string) error {
	var complaint bytes.Buffer
	helper := exec.Command(os.Getenv(files.WorkbookHelperEnv), path, sheet)
	helper.Stdout, helper.Stderr = to, &complaint
	err := helper.Run()
	if err != nil && complaint.Len() > 0 {
		return errors.New(string(bytes.TrimSpace(complaint.Bytes())))
	}
	return err
}
