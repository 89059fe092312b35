package cache

import (
	"crypto/sha256"
	"fmt"
	"io/fs"
	"regexp"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"

	"hebbkit.local/hebbkit/internal/vec"
)

// Source holds the code of the packages below hebbkit. Nothing is cached until a program sets it.
var Source fs.FS

// Code is the version of a package and of all that it imports. The executable's
// own hash would not do, since every notebook cell is a new program.
type Code func() (string, error)

// CodeOf takes a package's path below hebbkit.
func CodeOf(root string) Code {
	return sync.OnceValues(func() (string, error) { return version(Source, root) })
}

// Of returns compute's result from the default store, where it can. The inputs
// must be plain values that hold every setting and all the data that it depends on.
func Of[T any](code Code, compute func() (T, error), inputs ...any) (T, error) {
	return SlotOf[T](code, inputs...).Get(compute)
}

// SlotOf returns the place in the default store that [Of] would use.
func SlotOf[T any](code Code, inputs ...any) Slot[T] {
	version, err := code()
	if err != nil {
		return Slot[T]{}
	}
	return slotIn[T](defaultStore(), fmt.Sprintf("%s %#v", version, inputs))
}

// version also changes with the compiler, the modules imported and the vector kernels.
func version(source fs.FS, root string) (string, error) {
	if source == nil {
		return "", fs.ErrNotExist
	}
	declaration, quoted := regexp.MustCompile(`\n(func|type|var|const) `), regexp.MustCompile(`"[\w./~-]+"`)
	hash, packages := sha256.New(), []string{root}
	var others []string // the imports from outside the kit
	for i := 0; i < len(packages); i++ {
		entries, err := fs.ReadDir(source, packages[i])
		for _, entry := range entries {
			if entry.IsDir() || strings.HasSuffix(entry.Name(), "_test.go") || err != nil {
				continue
			}
			var code []byte
			code, err = fs.ReadFile(source, packages[i]+"/"+entry.Name())
			hash.Write(code)
			if !strings.HasSuffix(entry.Name(), ".go") {
				continue
			}
			// The imports are the quoted paths above the first declaration. go/parser would slow every cell's linking.
			if first := declaration.FindIndex(code); first != nil {
				code = code[:first[0]]
			}
			for _, literal := range quoted.FindAllString(string(code), -1) {
				path, ours := strings.CutPrefix(strings.Trim(literal, `"`), "hebbkit.local/hebbkit/")
				if !ours {
					others = append(others, path)
				} else if !slices.Contains(packages, path) {
					packages = append(packages, path)
				}
			}
		}
		if err != nil {
			return "", err
		}
	}
	version := fmt.Sprintf("%x %s %s %s", hash.Sum(nil), runtime.Version(), runtime.GOARCH, vec.Path())
	if build, ok := debug.ReadBuildInfo(); ok {
		for _, module := range build.Deps {
			if slices.ContainsFunc(others, func(path string) bool { return strings.HasPrefix(path, module.Path) }) {
				version += module.Version
			}
		}
		for _, setting := range build.Settings {
			if setting.Key == "GOAMD64" { // decides whether the compiler fuses multiply-adds
				version += setting.Value
			}
		}
	}
	return version, nil
}
