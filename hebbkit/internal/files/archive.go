package files

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
)

// A Visitor is given a file's path within its folder or archive, and its content.
type Visitor func(name string, content io.Reader) error

// Each visits the wanted files of a folder, a .zip or a .tar.gz that are not [Hidden].
// An archive's come in the order in which they were packed.
func Each(at string, wanted func(name string) bool, visit Visitor) error {
	kind, err := KindOf(at)
	if err != nil {
		return err
	}
	shown := func(name string) bool { return !Hidden(name) && wanted(name) }
	switch kind {
	case Folder:
		return eachInFolder(at, wanted, visit)
	case Zip:
		return eachInZip(at, shown, visit)
	}
	err = eachInTar(at, shown, visit)
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the archive is cut short")
	}
	return err
}

func visitFile(in fs.FS, name string, visit Visitor) error {
	file, err := in.Open(name)
	if err != nil {
		return err
	}
	return errors.Join(visit(name, file), file.Close())
}

func eachInFolder(at string, wanted func(name string) bool, visit Visitor) error {
	entries, err := List(at, wanted)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if err := visitFile(os.DirFS(at), entry.Name, visit); err != nil {
			return err
		}
	}
	return nil
}

func eachInZip(at string, wanted func(name string) bool, visit Visitor) error {
	archive, err := zip.OpenReader(at)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // Nothing was written.
	return fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case entry.Type() == fs.ModeSymlink:
			return errLink(name)
		case !wanted(name):
			return nil
		}
		return visitFile(archive, name, visit)
	})
}

func eachInTar(at string, wanted func(name string) bool, visit Visitor) error {
	file, err := os.Open(at)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // Nothing was written.
	unzipped, err := gzip.NewReader(file)
	if err != nil {
		return err
	}
	archive := tar.NewReader(unzipped)
	for {
		header, err := archive.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case header.Typeflag == tar.TypeSymlink || header.Typeflag == tar.TypeLink:
			return errLink(header.Name)
		case header.Typeflag != tar.TypeReg || !wanted(path.Clean(header.Name)):
			continue
		}
		if err := visit(path.Clean(header.Name), archive); err != nil {
			return err
		}
	}
}

func errLink(name string) error {
	return fmt.Errorf("%s is only a link: pack what it leads to, or give the folder itself", name)
}
