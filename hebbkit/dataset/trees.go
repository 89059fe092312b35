package dataset

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"hebbkit.local/hebbkit/internal/datadir"
	"hebbkit.local/hebbkit/internal/fetch"
	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
	"hebbkit.local/hebbkit/task"
)

// trees keeps the pictures by their folder.
var trees sync.Map

// Trees returns the 200 pictures that people saw, with leafiness as x and branchiness
// as y. Exemplars g and h of each are held out.
// Like the trials, they are downloaded to the data folder if absent.
func Trees() (*task.Stimuli, error) {
	folder := filepath.Join(datadir.Path(), "trees")
	if known, ok := trees.Load(folder); ok {
		return known.(*task.Stimuli), nil
	}
	var names []string
	var leaf, branch []float64
	for i := range 200 {
		b, l := i/40+1, i/8%5+1
		names = append(names, fmt.Sprintf("B%dL%d_%c.png", b, l, 'a'+i%8))
		leaf = append(leaf, float64(l))
		branch = append(branch, float64(b))
	}
	from := source{
		url:    authorsRepository + "Data/ArenaTrees/",
		sha256: "e8e585af005e3bff2d18d43bf0fdff814283a480cbb14b93deb234b860d7e884",
	}
	if err := from.obtainAll(folder, names); err != nil {
		return nil, err
	}
	s, err := readTrees(folder, names, leaf, branch)
	if err != nil {
		return nil, fmt.Errorf("%w (delete the folder to have it downloaded again)", err)
	}
	trees.Store(folder, s)
	return s, nil
}

func readTrees(folder string, names []string, leaf, branch []float64) (*task.Stimuli, error) {
	found, err := files.List(folder, func(name string) bool { return slices.Contains(names, name) })
	if err != nil {
		return nil, err
	}
	if len(found) < len(names) {
		return nil, fmt.Errorf("%s has only %d of the %d trees", folder, len(found), len(names))
	}
	return readPictures(folder, found, leaf, branch)
}

// obtainAll is [source.obtain] for a folder. The checksum is that of its files joined in order.
func (s source) obtainAll(folder string, names []string) error {
	pictures := fmt.Sprintf("the %d pictures of %s", len(names), s.url)
	return fetch.Ensure(folder, pictures, ErrUnavailable, func() error { return s.downloadAll(folder, names) })
}

// downloadAll leaves the whole folder or none of it.
func (s source) downloadAll(folder string, names []string) error {
	const atOnce = 8
	advance, done := work.Watch.Start("Downloading", len(names))
	defer done()
	contents, hash := make([][]byte, len(names)), sha256.New()
	downloads, failed := errgroup.WithContext(context.Background())
	downloads.SetLimit(atOnce)
	for i := 0; i < len(names) && failed.Err() == nil; i++ {
		downloads.Go(func() (err error) {
			defer advance(1)
			contents[i], err = fetch.Get(s.url+names[i], downloadTimeout, nil)
			return err
		})
	}
	if err := downloads.Wait(); err != nil {
		return err
	}
	for _, data := range contents {
		hash.Write(data)
	}
	if sum := hex.EncodeToString(hash.Sum(nil)); sum != s.sha256 {
		return fmt.Errorf("their SHA-256 checksum is %s, not %s", sum, s.sha256)
	}
	if err := os.MkdirAll(filepath.Dir(folder), 0o755); err != nil {
		return err
	}
	partial, err := os.MkdirTemp(filepath.Dir(folder), ".partial")
	for i := 0; err == nil && i < len(names); i++ {
		err = os.WriteFile(filepath.Join(partial, names[i]), contents[i], 0o600)
	}
	if err == nil {
		err = os.Rename(partial, folder)
	}
	if errors.Is(err, fs.ErrExist) {
		err = nil // Another kernel was first.
	}
	return errors.Join(err, os.RemoveAll(partial))
}
