package hebbkit

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"

	"hebbkit.local/hebbkit/internal/cache"
	"hebbkit.local/hebbkit/internal/vec"
)

// source is the code that results depend on. The executable's own hash would
// not do, since every notebook cell is a new program.
//
//go:embed *.go */*.go dataset/features/*.go internal/*/*.go internal/*/*.s
var source embed.FS

var kit memo[string]

// kitVersion changes with the kit's code, the compiler, gonum and the vector kernels.
func kitVersion() (string, error) {
	return kit.get(func() (string, error) {
		hash := sha256.New()
		err := fs.WalkDir(source, ".", func(path string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") {
				return err
			}
			code, err := source.ReadFile(path)
			hash.Write(code)
			return err
		})
		version := fmt.Sprintf("%x %s %s %s", hash.Sum(nil), runtime.Version(), runtime.GOARCH, vec.Path())
		if build, ok := debug.ReadBuildInfo(); ok {
			for _, module := range build.Deps {
				if module.Path == "gonum.org/v1/gonum" {
					version += module.Version
				}
			}
			for _, setting := range build.Settings {
				if setting.Key == "GOAMD64" { // decides whether the compiler fuses multiply-adds
					version += setting.Value
				}
			}
		}
		return version, err
	})
}

// cached returns compute's result from the disk cache, where it can. The
// inputs must be plain values that hold every setting and all the data that
// the result depends on.
func cached[T any](compute func() (T, error), inputs ...any) (T, error) {
	version, err := kitVersion()
	if err != nil {
		return compute()
	}
	return cache.Get(cache.Default(), fmt.Sprintf("%s %#v", version, inputs), compute)
}

// A memo keeps the outcome of its first call.
type memo[T any] struct {
	once  sync.Once
	value T
	err   error
}

func (m *memo[T]) get(compute func() (T, error)) (T, error) {
	m.once.Do(func() { m.value, m.err = compute() })
	return m.value, m.err
}
