package fetch

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/google/renameio/v2/maybe"

	"hebbkit.local/hebbkit/internal/datadir"
	"hebbkit.local/hebbkit/internal/work"
)

// A File is public data that the data folder keeps.
type File struct {
	URL, SHA256 string
	// Bytes, unless it is 0, gives the download a progress bar.
	Bytes int
	// Folder is below the data folder.
	Folder string
	// Absent is wrapped by the error if the file cannot be had.
	Absent error
}

// Obtain returns the path of the local copy. One that is already there is taken as it is.
func (f File) Obtain(timeout time.Duration) (string, error) {
	file := filepath.Join(datadir.Path(), f.Folder, path.Base(f.URL))
	return file, Ensure(file, f.URL, f.Absent, func() error { return f.download(file, timeout) })
}

// Ensure downloads a file or folder unless it is there.
// If it cannot, the error wraps absent, and says what to save by hand.
func Ensure(local, remote string, absent error, download func() error) error {
	_, err := os.Stat(local)
	switch {
	case !errors.Is(err, fs.ErrNotExist):
		return err
	case datadir.Offline():
		return fmt.Errorf("%w: %s is absent and HEBBKIT_OFFLINE forbids downloads; unset it, or save %s there",
			absent, local, remote)
	}
	if err := download(); err != nil {
		return fmt.Errorf("%w: the download failed (%w); try again, or save %s as %s", absent, err, remote, local)
	}
	return nil
}

func (f File) download(file string, timeout time.Duration) error {
	advance, done := work.Watch.Start("Downloading "+filepath.Base(file), f.Bytes)
	defer done()
	data, err := Get(f.URL, timeout, advance)
	if err != nil {
		return err
	}
	if sum := sha256.Sum256(data); hex.EncodeToString(sum[:]) != f.SHA256 {
		return fmt.Errorf("its SHA-256 checksum is %x, not %s", sum, f.SHA256)
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
		return err
	}
	// The file is private, because the authors' trials identify their crowd workers.
	return maybe.WriteFile(file, data, 0o600)
}
