package picture

import (
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/files"
)

// CIFARSide is the width and height of CIFAR-10's pictures.
const CIFARSide = 32

// A record of CIFAR-10 is a label, and then all the red, all the green and all the blue bytes.
const (
	cifarPixels = CIFARSide * CIFARSide
	cifarRecord = 1 + 3*cifarPixels
)

// A Labelled holds pictures by row, column and channel, and the number of each one's class.
type Labelled struct {
	Values []float32
	Labels []int
}

// ReadCIFAR reads the archive of CIFAR-10's binary version.
func ReadCIFAR(archive string) (train, test Labelled, err error) {
	const recordsInBatch = 10_000
	batches := map[string][]byte{}
	isBatch := func(name string) bool { return strings.Contains(name, "_batch") }
	err = files.Each(archive, isBatch, func(name string, content io.Reader) (err error) {
		batches[path.Base(name)], err = io.ReadAll(io.LimitReader(content, recordsInBatch*cifarRecord))
		return err
	})
	if err != nil {
		return train, test, err
	}
	train, err = joinBatches(batches, "data_batch_1", "data_batch_2", "data_batch_3", "data_batch_4", "data_batch_5")
	if err != nil {
		return train, test, err
	}
	test, err = joinBatches(batches, "test_batch")
	return train, test, err
}

func joinBatches(batches map[string][]byte, names ...string) (Labelled, error) {
	var all Labelled
	for i, name := range names {
		batch := batches[name+".bin"]
		if len(batch) == 0 || len(batch)%cifarRecord != 0 {
			return all, fmt.Errorf("%s.bin is missing or cut short", name)
		}
		all.Values = slices.Grow(all.Values, len(batch)*(len(names)-i))
		for record := range slices.Chunk(batch, cifarRecord) {
			all.Labels = append(all.Labels, int(record[0]))
			red, green, blue := record[1:], record[1+cifarPixels:], record[1+2*cifarPixels:]
			for p := range cifarPixels {
				all.Values = append(all.Values, float32(red[p]), float32(green[p]), float32(blue[p]))
			}
		}
	}
	return all, nil
}
