package main

import (
	"bytes"
	"io"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"
)

type pieces [][]byte

func (p *pieces) Write(piece []byte) (int, error) {
	*p = append(*p, bytes.Clone(piece))
	return len(piece), nil
}

func TestEveryWriteIsWholeCharacters(t *testing.T) {
	text := strings.Repeat("aé€😀", 3000)
	for _, from := range []io.Reader{strings.NewReader(text), iotest.OneByteReader(strings.NewReader(text))} {
		var written pieces
		if err := relay(&written, from); err != nil || string(bytes.Join(written, nil)) != text {
			t.Fatalf("the text changed, with the error %v", err)
		}
		for _, piece := range written {
			if !utf8.Valid(piece) || len(piece) > atomicWrite {
				t.Fatalf("a write was %q", piece)
			}
		}
	}
}

func TestBytesThatAreNotTextPassUnchanged(t *testing.T) {
	const binary = "\xff\xe2\x82a\xf0\x9f"
	var written pieces
	if err := relay(&written, strings.NewReader(binary)); err != nil || string(bytes.Join(written, nil)) != binary {
		t.Errorf("got %q and %v", written, err)
	}
}
