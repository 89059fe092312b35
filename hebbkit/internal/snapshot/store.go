package snapshot

import (
	"bytes"
	"errors"
	"math/rand/v2"
	"os"
	"reflect"
	"strconv"
	"unsafe"

	"hebbkit.local/hebbkit/internal/memory"
)

// A Store is a folder of groups, as one running program sees it.
type Store struct {
	dir     string
	limit   float64 // on the bytes of a variable
	globals *globals
	makers  map[Closure]Maker

	layouts   layouts
	catalogue catalogue
	functions map[unsafe.Pointer]*function
	stateless map[unsafe.Pointer]bool // the libraries' functions that were loaded

	loaded []*loaded
	arrays blocks            // the large arrays that were loaded
	files  map[span]*mapping // and their files
}

// A Group is variables that share memory, and are therefore stored together.
type Group struct {
	// File is the image, and Arrays are the files that it refers to. Other groups may come to refer to those too.
	File   string
	Arrays []string

	Variables []string
	// Types are those that its interfaces hold, with whole paths for their packages.
	// A program that loads the group must have them, and a [Maker] for each of the Closures.
	Types    []string
	Closures []Closure
	// NeedsLibraries is true if it holds a function or a variable of a library, which that program must have too.
	NeedsLibraries bool
}

// Open must be called before the user's code runs, while the libraries' variables are as they were initialised.
func Open(dir string, symbols Symbols, makers map[Closure]Maker) *Store {
	s := &Store{
		dir: dir, limit: memory.Limit(), globals: newGlobals(symbols), makers: makers,
		layouts:   layouts{},
		catalogue: catalogue{},
		functions: map[unsafe.Pointer]*function{},
		stateless: map[unsafe.Pointer]bool{},
		files:     map[span]*mapping{},
	}
	s.globals.shareClock()
	return s
}

func newFileName() string { return strconv.FormatUint(rand.Uint64(), 36) }

func writeFile(path string, pieces ...[]byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	for i := 0; i < len(pieces) && err == nil; i++ {
		_, err = file.Write(pieces[i])
	}
	return errors.Join(err, file.Close())
}

// Marshal returns the image of a value, for a program that has the same types.
// It refuses a value that holds a function, or takes more memory than the limit, in bytes.
func Marshal[T any](value T, limit float64) ([]byte, error) {
	s := Open("", Symbols{}, nil)
	s.limit = limit
	surveyed, err := s.survey(&value, false)
	if err != nil {
		return nil, err
	}
	e := s.newEncoder(surveyed.blocks, false)
	e.variable("", &value)
	pieces, err := e.finish()
	return bytes.Join(pieces, nil), err
}

// Unmarshal undoes [Marshal]. The value takes the image as its own memory.
func Unmarshal[T any](image []byte) (value T, err error) {
	d := Open("", Symbols{}, nil).newDecoder(image, false)
	pointer, err := d.variable(d.roots()[0], reflect.TypeFor[T]())
	if err != nil {
		return value, err
	}
	d.finish()
	return *pointer.Interface().(*T), nil
}
