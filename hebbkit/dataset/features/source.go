package features

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"os"
)

// A Source is a data set that has been found but not yet read.
type Source struct {
	paths []string
	// choice is what else decides the result, such as the label column.
	choice string
	read   func() (*Set, error)
	// pictures is set if they are for convolutions by default.
	pictures bool
}

// Read loads the set and checks it.
func (s Source) Read() (*Set, error) {
	set, err := s.read()
	if err != nil {
		return nil, err
	}
	if err := set.Check(); err != nil {
		return nil, fmt.Errorf("%s: %w", cmp.Or(append(s.paths, "the data")...), err)
	}
	return set, nil
}

// Digest is a hash of the files' contents, which is much quicker than Read.
func (s Source) Digest() (string, error) {
	hash := sha256.New()
	for _, path := range s.paths {
		file, err := os.Open(path)
		if err != nil {
			return "", err
		}
		size, err := io.Copy(hash, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return "", err
		}
		hash.Write(fmt.Append(nil, size))
	}
	hash.Write([]byte(s.choice))
	return fmt.Sprintf("%x", hash.Sum(nil)), nil
}
