package cell

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"strings"
)

// An edit replaces part of a draft's code. None adds a line, so positions stay those of the cells.
type edit struct {
	from, to int
	text     string
	// order decides between edits that start at one place: what closes comes first, from the
	// inside out, then what opens, from the outside in, and last a replacement.
	order [3]int
}

func (d *draft) replace(from, to token.Pos, text string) {
	d.edits = append(d.edits, edit{d.offset(from), d.offset(to), text, [3]int{2}})
}

// wrap puts text around a node. A later wrapping of the same node goes inside an earlier one.
func (d *draft) wrap(node ast.Node, before, after string) {
	from, to, turn := d.offset(node.Pos()), d.offset(node.End()), len(d.edits)
	d.edits = append(d.edits,
		edit{from, from, before, [3]int{1, from - to, turn}},
		edit{to, to, after, [3]int{0, to - from, -turn}})
}

// startBlock puts statements at the start of a block.
func (d *draft) startBlock(block *ast.BlockStmt, text string) {
	at := d.offset(block.Lbrace) + 1
	d.edits = append(d.edits, edit{at, at, text, [3]int{-1}})
}

// edited returns the code after the imports of aliases, with all the edits made.
func (d *draft) edited() string {
	slices.SortStableFunc(d.edits, func(a, b edit) int {
		return cmp.Or(a.from-b.from, slices.Compare(a.order[:], b.order[:]))
	})
	var code strings.Builder
	done := d.afterAliases
	for _, e := range d.edits {
		if e.from < done { // it lies in what has been replaced
			continue
		}
		code.WriteString(d.code[done:e.from])
		code.WriteString(e.text)
		done = e.to
	}
	return code.String() + d.code[done:]
}

func (d *draft) textOf(from, to token.Pos) string { return d.code[d.offset(from):d.offset(to)] }
