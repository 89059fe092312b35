//go:build hebbkitcell

package workbook

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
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
	if errors.Is(err, fs.ErrNotExist) {
		return errors.New("the reader of workbooks is still being built: try again in a minute")
	}
	if err != nil && complaint.Len() > 0 {
		return errors.New(string(bytes.TrimSpace(complaint.Bytes())))
	}
	return err
}
