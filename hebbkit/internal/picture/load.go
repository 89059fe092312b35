package picture

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
	"hebbkit.local/hebbkit/internal/work"
)

// maxValues bounds the pixels of one set, which then take 4 GiB as float32.
const maxValues = 1 << 30

// ErrNone means that a folder or an archive has no picture.
var ErrNone = errors.New("there is no PNG, JPEG, GIF, BMP, TIFF or WebP file")

// Is reports whether a file is a picture by its name. That includes formats that
// cannot be read, so that they are refused and not passed over.
func Is(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".tif", ".tiff", ".webp", ".heic", ".avif", ".svg":
		return true
	}
	return false
}

// Load reads the wanted pictures of a folder or an archive, in the order of their names. Each
// gives the red, green and blue of a square of pixels, row by row from the top and from 0 to 1.
func Load[T float32 | float64](at string, side int, wanted func(name string) bool) ([]string, [][]T, error) {
	// The files are decoded on all cores, a few at a time, so that they need not all fit in memory.
	const largestFile, largestBatch = 256 << 20, 16 << 20
	var names []string
	var batch [][]byte
	batchSize, pixels := 0, map[string][]T{}
	flush := func() error {
		own := names[len(names)-len(batch):]
		decoded, err := work.Parallel(len(batch), func(i int) ([]T, error) {
			values, err := decode(batch[i], side)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", own[i], err)
			}
			return work.Each(values, func(v float64) T { return T(v) }), nil
		})
		for i, values := range decoded {
			pixels[own[i]] = values
		}
		batch, batchSize = nil, 0
		return err
	}
	err := files.Each(at, wanted, func(name string, file io.Reader) error {
		if most := maxValues / (3 * side * side); len(names) == most {
			return fmt.Errorf("there are more than %d pictures", most)
		}
		content, err := io.ReadAll(io.LimitReader(file, largestFile))
		if err != nil {
			return err
		}
		names, batch = append(names, name), append(batch, content)
		batchSize += len(content)
		if batchSize > largestBatch {
			return flush()
		}
		return nil
	})
	if err == nil {
		err = flush()
	}
	if err == nil && names == nil {
		err = ErrNone
	}
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", at, err)
	}
	slices.SortFunc(names, files.Compare)
	return names, work.Each(names, func(name string) []T { return pixels[name] }), nil
}
