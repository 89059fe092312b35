package files

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Hidden reports whether a path with slashes is one that people do not see or mean,
// such as what macOS adds to an archive, or the lock that Excel keeps beside an open workbook.
func Hidden(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		if strings.HasPrefix(part, ".") || strings.HasPrefix(part, "~$") || part == "__MACOSX" {
			return true
		}
	}
	return false
}

// Compare orders names as a file manager does, with session 2 before session 10.
func Compare(a, b string) int {
	restA, restB := a, b
	for restA != "" && restB != "" {
		var headA, headB string
		headA, restA = cutHead(restA)
		headB, restB = cutHead(restB)
		order := strings.Compare(headA, headB)
		if isDigit(headA[0]) && isDigit(headB[0]) {
			numberA, numberB := strings.TrimLeft(headA, "0"), strings.TrimLeft(headB, "0")
			order = cmp.Or(len(numberA)-len(numberB), strings.Compare(numberA, numberB))
		}
		if order != 0 {
			return order
		}
	}
	return cmp.Or(len(restA)-len(restB), strings.Compare(a, b))
}

// cutHead takes a run of digits from the start of a name, or else one byte.
func cutHead(name string) (head, rest string) {
	n := 1
	for isDigit(name[0]) && n < len(name) && isDigit(name[n]) {
		n++
	}
	return name[:n], name[n:]
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

// An Entry is a file in a folder. Its size and time show when it has changed.
type Entry struct {
	// Name is the path below the folder, with slashes.
	Name           string
	Size, Modified int64
}

// List returns the wanted files in a folder and below it, in the order of [Compare].
// It follows symbolic links, and passes over what is [Hidden].
func List(folder string, wanted func(name string) bool) ([]Entry, error) {
	var found []Entry
	var walk func(name string, above []fs.FileInfo) error
	walk = func(name string, above []fs.FileInfo) error {
		info, err := os.Stat(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		if !info.IsDir() {
			if info.Mode().IsRegular() && wanted(name) {
				found = append(found, Entry{name, info.Size(), info.ModTime().UnixNano()})
			}
			return nil
		}
		if slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return fmt.Errorf("%s is a link to a folder that it is in", name)
		}
		entries, err := os.ReadDir(filepath.Join(folder, name))
		if err != nil {
			return err
		}
		for _, entry := range entries {
			if Hidden(entry.Name()) {
				continue
			}
			if err := walk(path.Join(name, entry.Name()), append(above, info)); err != nil {
				return err
			}
		}
		return nil
	}
	err := walk(".", nil)
	slices.SortFunc(found, func(a, b Entry) int { return Compare(a.Name, b.Name) })
	return found, err
}
