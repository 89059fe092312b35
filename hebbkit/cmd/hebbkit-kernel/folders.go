package main

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

const (
	folderPrefix = "hebbkit-kernel-"
	lockName     = "lock"
)

// makeFolders makes those that only this user can read, and returns how to remove them.
func (f *front) makeFolders() (remove func(), err error) {
	const longestParent = 50 // a socket's whole path may have about 100 bytes
	parent := os.TempDir()
	forValues, removeValues, err := privateFolder(parent)
	if err != nil {
		return nil, err
	}
	f.dir = forValues
	f.values = filepath.Join(forValues, "values")
	remove = removeValues
	if len(parent) > longestParent {
		var removeSockets func()
		f.dir, removeSockets, err = privateFolder("/tmp")
		remove = func() {
			removeValues()
			removeSockets()
		}
	}
	err = cmp.Or(err, os.Mkdir(f.values, 0o700))
	if err != nil {
		removeValues()
		return nil, err
	}
	return remove, nil
}

// privateFolder stays locked while this program runs. It first removes any that a kernel which crashed has left.
func privateFolder(parent string) (folder string, remove func(), err error) {
	removeAbandoned(parent)
	folder, err = os.MkdirTemp(parent, folderPrefix)
	if err != nil {
		return "", nil, err
	}
	// The lock gets its name once it is held, so that no other kernel finds it free.
	lock := flock.New(filepath.Join(folder, lockName+"ing"))
	remove = func() {
		_ = os.RemoveAll(folder)
		_ = lock.Unlock()
	}
	err = cmp.Or(lock.Lock(), os.Rename(lock.Path(), filepath.Join(folder, lockName)))
	if err != nil {
		remove()
	}
	return folder, remove, err
}

func removeAbandoned(parent string) {
	names, _ := fs.Glob(os.DirFS(parent), folderPrefix+"*/"+lockName) // the pattern is sound
	for _, name := range names {
		folder := filepath.Join(parent, filepath.Dir(name))
		if info, err := os.Lstat(folder); err != nil || !info.IsDir() || !isOurs(info) {
			continue
		}
		lock := flock.New(filepath.Join(folder, lockName), flock.SetFlag(os.O_RDONLY))
		if free, _ := lock.TryLock(); free {
			_ = os.RemoveAll(folder)
			_ = lock.Unlock()
		}
	}
}
