package lab

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"hebbkit.local/hebbkit/internal/files"
)

// installOnce fills dir by calling install, unless that has succeeded before.
// What an interrupted attempt left behind is removed first.
func installOnce(dir string, install func() error) error {
	return whileLocked(dir, func() error {
		marker := filepath.Join(dir, ".installed")
		if _, err := os.Stat(marker); err == nil {
			return nil
		}
		if err := os.RemoveAll(dir); err != nil {
			return err
		}
		if err := install(); err != nil {
			return err
		}
		return files.Write(marker, nil)
	})
}

// whileLocked keeps other hebbkit processes from changing dir during change.
func whileLocked(dir string, change func() error) error {
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	lock := flock.New(dir + ".lock")
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	return change()
}

func shortHash(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:6])
}
