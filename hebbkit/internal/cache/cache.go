// Package cache keeps computed results on disk, from one program to the next.
//
// The cache is only ever a short cut: an entry that is missing, damaged or
// cannot be written is computed again.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

// A Store is a folder of entries with a bound on its size in bytes.
type Store struct {
	Dir   string
	Limit int64
}

// defaultStore is 1 GiB in HEBBKIT_CACHE, or else under the user's cache folder.
// Without either, nothing is stored.
func defaultStore() Store {
	dir := os.Getenv("HEBBKIT_CACHE")
	if dir == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return Store{}
		}
		dir = filepath.Join(base, "hebbkit", "results")
	}
	return Store{Dir: dir, Limit: 1 << 30}
}

// A Slot is the place of one entry. The zero value keeps nothing.
type Slot[T any] struct {
	store Store
	path  string
}

// slotIn takes a key that holds everything that the value depends on.
func slotIn[T any](s Store, key string) Slot[T] {
	if s.Dir == "" {
		return Slot[T]{}
	}
	return Slot[T]{
		s, filepath.Join(s.Dir, fmt.Sprintf("%x.result", sha256.Sum256(fmt.Appendf(nil, "%T %s", *new(T), key)))),
	}
}

// Get returns the entry, or computes and stores it. Errors are not stored.
func (s Slot[T]) Get(compute func() (T, error)) (T, error) {
	value, ok := s.Read()
	if ok {
		return value, nil
	}
	value, err := compute()
	if err == nil {
		s.Write(value)
	}
	return value, err
}

// Filled reports whether there is an entry, sound or not.
func (s Slot[T]) Filled() bool {
	_, err := os.Stat(s.path)
	return err == nil
}

// Read returns the entry, if there is a sound one.
func (s Slot[T]) Read() (value T, ok bool) {
	if s.path == "" || !read(s.path, &value) {
		return *new(T), false
	}
	return value, true
}

// Write replaces the entry, if it can.
func (s Slot[T]) Write(value T) {
	if s.path != "" && s.store.write(s.path, value) == nil && s.store.dueForEviction(s.path) {
		s.store.evict()
	}
}

// Clear removes any entry.
func (s Slot[T]) Clear() { _ = os.Remove(s.path) }

// counted is an entry's size, but with a floor that bounds their number.
func (s Store) counted(entry fs.FileInfo) int64 { return max(entry.Size(), s.Limit>>16) }

// dueForEviction is true about once for each sixteenth of the limit written, by
// whichever programs. A write's share of listing the folder thus has a fixed bound.
func (s Store) dueForEviction(written string) bool {
	info, err := os.Stat(written)
	return err == nil && rand.Int64N(s.Limit/16+1) < s.counted(info)
}

// An entry is a gob followed by its SHA-256.
func read(path string, value any) bool {
	entry, err := os.ReadFile(path)
	if err != nil || len(entry) < sha256.Size {
		return false
	}
	payload, sum := entry[:len(entry)-sha256.Size], entry[len(entry)-sha256.Size:]
	if sha256.Sum256(payload) != [sha256.Size]byte(sum) {
		return false
	}
	_ = os.Chtimes(path, time.Time{}, time.Now()) // eviction spares what was used lately
	return gob.NewDecoder(bytes.NewReader(payload)).Decode(value) == nil
}

// write renames a finished file into place. It does not sync, which would stall
// every core: the checksum catches an entry torn by a power cut.
func (s Store) write(path string, value any) error {
	if err := os.MkdirAll(s.Dir, 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(s.Dir, "."+filepath.Base(path))
	if err != nil {
		return err
	}
	if err := errors.Join(s.encode(file, value), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}

func (s Store) encode(file *os.File, value any) error {
	sum := sha256.New()
	if err := gob.NewEncoder(io.MultiWriter(file, sum)).Encode(value); err != nil {
		return err
	}
	if size, _ := file.Seek(0, io.SeekCurrent); size > s.Limit/2 {
		return fmt.Errorf("%d bytes would crowd out everything else", size)
	}
	_, err := file.Write(sum.Sum(nil))
	return err
}

// evict removes the least recently used entries beyond the limit, among them
// the temporary files of killed writers. It leaves other files alone.
func (s Store) evict() {
	ours := regexp.MustCompile(`^\.?[0-9a-f]{64}\.result`)
	names, _ := os.ReadDir(s.Dir)
	var entries []fs.FileInfo
	for _, name := range names {
		if info, err := name.Info(); err == nil && ours.MatchString(name.Name()) {
			entries = append(entries, info)
		}
	}
	slices.SortFunc(entries, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	var total int64
	for _, entry := range entries {
		total += s.counted(entry)
		if total > s.Limit {
			_ = os.Remove(filepath.Join(s.Dir, entry.Name())) // another kernel may have been first
		}
	}
}
