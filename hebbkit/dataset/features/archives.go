package features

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
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/picture"
)

func isArchive(file string) bool {
	return slices.ContainsFunc([]string{".zip", ".tar.gz", ".tgz"}, func(end string) bool { return strings.HasSuffix(strings.ToLower(file), end) })
}

// eachFile visits the wanted files of a folder or an archive.
func eachFile(at string, wanted func(name string) bool, visit func(name string, content io.Reader) error) error {
	open := func(files fs.FS, name string) error {
		if !wanted(name) {
			return nil
		}
		file, err := files.Open(name)
		if err != nil {
			return err
		}
		return errors.Join(visit(name, file), file.Close())
	}
	switch info, err := os.Stat(at); {
	case err != nil:
		return err
	case info.IsDir():
		return picture.Walk(at, func(name string, _ fs.FileInfo) error { return open(os.DirFS(at), name) })
	case extension(at) != ".zip":
		return eachInTar(at, wanted, visit)
	}
	archive, err := zip.OpenReader(at)
	if err != nil {
		return err
	}
	defer func() { _ = archive.Close() }() // nothing was written
	return fs.WalkDir(archive, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case entry.Type() == fs.ModeSymlink:
			return errLink(name)
		}
		return open(archive, name)
	})
}

func errLink(name string) error {
	return fmt.Errorf("%s is only a link: pack what it leads to, or give the folder itself", name)
}

func eachInTar(at string, wanted func(name string) bool, visit func(name string, content io.Reader) error) error {
	file, err := os.Open(at)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // nothing was written
	unzipped, err := gzip.NewReader(file)
	for archive := tar.NewReader(unzipped); err == nil; {
		var header *tar.Header
		switch header, err = archive.Next(); {
		case err != nil:
		case header.Typeflag == tar.TypeSymlink || header.Typeflag == tar.TypeLink:
			err = errLink(header.Name)
		case header.Typeflag == tar.TypeReg && wanted(path.Clean(header.Name)):
			err = visit(path.Clean(header.Name), archive)
		}
	}
	switch {
	case errors.Is(err, io.EOF) && unzipped != nil:
		return nil
	case errors.Is(err, io.ErrUnexpectedEOF):
		return errors.New("the archive is cut short")
	}
	return err
}
