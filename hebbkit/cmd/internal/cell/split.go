package cell

import (
	"go/scanner"
	"go/token"
	"regexp"
	"strings"
)

type lexeme struct {
	token.Token
	text string
	at   int
}

// A mistake is a complaint about the code at an offset.
type mistake struct {
	at   int
	text string
}

func scan(code string) (lexemes []lexeme, mistakes []mistake) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(code))
	s.Init(file, []byte(code), func(at token.Position, text string) {
		mistakes = append(mistakes, mistake{at.Offset, text})
	}, 0)
	for {
		at, kind, text := s.Scan()
		if kind == token.EOF {
			return lexemes, mistakes
		}
		lexemes = append(lexemes, lexeme{kind, text, file.Offset(at)})
	}
}

var closerOf = map[token.Token]token.Token{
	token.LPAREN: token.RPAREN,
	token.LBRACK: token.RBRACK,
	token.LBRACE: token.RBRACE,
}

// track keeps the indices of the brackets that are open after lexeme i.
func track(open []int, lexemes []lexeme, i int) []int {
	if _, opens := closerOf[lexemes[i].Token]; opens {
		return append(open, i)
	}
	if last := len(open) - 1; last >= 0 && closerOf[lexemes[open[last]].Token] == lexemes[i].Token {
		return open[:last]
	}
	return open
}

// unclosed returns the indices of the brackets that are open at the end.
func unclosed(lexemes []lexeme) (open []int) {
	for i := range lexemes {
		open = track(open, lexemes, i)
	}
	return open
}

var commandLine = regexp.MustCompile(`^(//gonb:)?[%!]\s*\S`)

// separate blanks out GoNB's commands, so that the Go code keeps its positions.
func (c *Cell) separate() {
	continued := false
	for line := range strings.Lines(c.source) {
		text := strings.TrimRight(strings.TrimPrefix(line, "//gonb:"), "\r\n")
		switch {
		case continued:
			last := &c.Commands[len(c.Commands)-1]
			*last = strings.TrimSuffix(*last, `\`) + " " + text
		case commandLine.MatchString(line) && !endsInText(c.code) && (line[0] != '!' || !endsInExpression(c.code)):
			c.Commands = append(c.Commands, text)
		case text != "package main" || endsInText(c.code):
			c.code += line
			continue
		}
		continued = strings.HasSuffix(text, `\`)
		c.code += strings.Repeat(" ", len(line)-1) + "\n"
	}
}

// endsInText reports whether code stops inside a raw string or a comment.
func endsInText(code string) bool {
	_, mistakes := scan(code)
	return len(mistakes) > 0 && strings.HasSuffix(mistakes[len(mistakes)-1].text, "not terminated") &&
		!strings.ContainsRune(`"'`, rune(code[mistakes[len(mistakes)-1].at]))
}

func endsInExpression(code string) bool {
	lexemes, _ := scan(code)
	return len(lexemes) > 0 && lexemes[len(lexemes)-1].Token != token.SEMICOLON &&
		lexemes[len(lexemes)-1].Token != token.LBRACE
}

// A chunk is one declaration, with the comments above it, or a run of statements.
type chunk struct {
	from, to int
	declares bool
}

func (c *Cell) chunks(lexemes []lexeme) (chunks []chunk) {
	var open []int
	from, first := 0, 0
	for i, l := range lexemes {
		open = track(open, lexemes, i)
		if i+1 < len(lexemes) && (l.Token != token.SEMICOLON || len(open) > 0) {
			continue
		}
		next := chunk{from, len(c.code), declares(lexemes[first : i+1])}
		if i+1 < len(lexemes) {
			next.to = l.at + 1
		}
		if last := len(chunks) - 1; last >= 0 && !chunks[last].declares && !next.declares {
			chunks[last].to = next.to // "for i := 0; i < n; i++" has semicolons too
		} else {
			chunks = append(chunks, next)
		}
		from, first = next.to, i+1
	}
	return chunks
}

func declares(lexemes []lexeme) bool {
	switch lexemes[0].Token {
	case token.IMPORT, token.VAR, token.CONST, token.TYPE:
		return true
	case token.FUNC: // a name and a bracket follow, after any receiver; a literal has no name
		var open []int
		for i := 1; i+1 < len(lexemes); i++ {
			open = track(open, lexemes, i)
			if len(open) == 0 && lexemes[i].Token != token.RPAREN {
				return lexemes[i].Token == token.IDENT && (i == 1 || lexemes[i+1].Token == token.LPAREN)
			}
		}
	}
	return false
}

// Incomplete reports whether some source stops in the middle, so that a console should ask for another line.
func Incomplete(source string) bool {
	c := &Cell{source: source}
	c.separate()
	lexemes, _ := scan(c.code)
	return endsInText(c.code) || len(unclosed(lexemes)) > 0 || endsInExpression(c.code)
}
