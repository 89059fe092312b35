// Relay copies its input to a pipe that GoNB reads, so that no read ends inside a character.
//
// GoNB reads up to 32 kB at a time. If the pipe holds less, each read takes all that is in it.
// And if each write is whole characters, and small enough to be made in one step, that is whole characters too.
package main

import (
	"io"
	"os"
	"unicode/utf8"
)

func main() {
	narrow(os.Stdout)
	if err := relay(os.Stdout, os.Stdin); err != nil {
		os.Exit(1)
	}
}

func relay(to io.Writer, from io.Reader) error {
	buffer, held := make([]byte, atomicWrite), 0
	for {
		n, errRead := from.Read(buffer[held:])
		piece := buffer[:held+n]
		whole := len(piece)
		if errRead == nil {
			whole = wholeCharacters(piece)
		}
		if _, err := to.Write(piece[:whole]); err != nil || errRead != nil {
			return err
		}
		held = copy(buffer, piece[whole:])
	}
}

// wholeCharacters is the length of some text without any unfinished character at its end.
func wholeCharacters(text []byte) int {
	for start := len(text) - 1; start >= 0 && start > len(text)-utf8.UTFMax; start-- {
		if utf8.RuneStart(text[start]) && !utf8.FullRune(text[start:]) {
			return start
		}
	}
	return len(text)
}
