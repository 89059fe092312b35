package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/net/html/charset"
)

const byteOrderMark = "\ufeff"

// decode turns a file's bytes into valid UTF-8, and takes them as its own. The name of the encoding may be empty.
func decode(content []byte, name string) (string, error) {
	const examined = 1024
	if name == "" && utf8.Valid(content) {
		return strings.TrimPrefix(unsafe.String(unsafe.SliceData(content), len(content)), byteOrderMark), nil
	}
	encoding, _ := charset.Lookup(name)
	if name == "" {
		// The library examines only so much, and plain ASCII would tell it nothing.
		first := slices.IndexFunc(content, func(b byte) bool { return b >= utf8.RuneSelf })
		start := content[first:min(first+examined, len(content))]
		encoding, _, _ = charset.DetermineEncoding(append(slices.Clone(start), '\n'), "")
	}
	if encoding == nil {
		return "", fmt.Errorf(`unknown encoding %q; give a name such as "utf-8" or "windows-1250"`, name)
	}
	decoded, err := encoding.NewDecoder().Bytes(content)
	text := strings.ToValidUTF8(unsafe.String(unsafe.SliceData(decoded), len(decoded)), "\uFFFD")
	return strings.TrimPrefix(text, byteOrderMark), err
}
