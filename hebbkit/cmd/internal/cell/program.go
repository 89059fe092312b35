package cell

import (
	"cmp"
	"fmt"
	"go/types"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/kept"
	"hebbkit.local/hebbkit/internal/script"
	"hebbkit.local/hebbkit/internal/snapshot"
)

// Surroundings are what compiling a cell needs from the kernel.
type Surroundings struct {
	Target Target
	Find   Finder
	// Importer compiles some packages, and gives their types.
	Importer func(paths []string) (types.Importer, error)
	// OtherCells returns the sources of the notebook's cells, whether or not they have been run.
	OtherCells func() []string
}

// A Finder returns the path of the package that a name means without an import,
// given the members selected from it, or "".
type Finder func(name string, members []string) string

// A Target is a kind of program.
type Target int

// A cell is an ordinary program, unless it has %test or %wasm. One in the browser keeps no values.
const (
	Ordinary Target = iota
	Test
	Browser
)

// A Program is a cell with all that it reaches.
type Program struct {
	Source  string
	Imports []string // the paths of its packages
	// Plan is nil if the program neither loads nor saves a value. It lacks the symbols, which come from linking.
	Plan *kept.Plan
	// Script is set if the cell needs no program of its own: the one of [ScriptRunner] can run it.
	Script *script.Script

	cell    *Cell
	memory  Memory // with the cell's declarations
	parts   []*part
	cells   map[int]*Cell // all whose code is in it, by number
	notices []string

	declared []variable // by the numbers of their declarations
	closures map[string]*closure
	anchors  []string

	usesOnlyTheFront bool
}

// A compilation is what the drafts of one program have in common.
type compilation struct {
	Surroundings
	cell   *Cell
	memory Memory
	// broken has the complaint about each optional piece that does not compile.
	broken map[string]string
	// made has the variables that the cell leaves, once a first draft has found their types.
	made map[string]variable
	// seeOld is set if functions see the earlier variable, where the cell gives a name another type.
	seeOld bool
}

// Compile makes a cell's program.
func (m Memory) Compile(c *Cell, s Surroundings) (*Program, error) {
	work := &compilation{Surroundings: s, cell: c, memory: m.with(c), broken: map[string]string{}}
	program, err := work.compile()
	if err != nil && work.changesAType() { // as in total := sumOfTotal()
		work = &compilation{Surroundings: s, cell: c, memory: work.memory, broken: map[string]string{}, seeOld: true}
		if other, failure := work.compile(); failure == nil {
			program, err = other, nil
		}
	}
	if err != nil {
		return nil, err
	}
	program.notices = append(m.replacedBy(c), program.notices...)
	return program, nil
}

func (c *compilation) changesAType() bool {
	for name, v := range c.made {
		if old, known := c.memory.variables[name]; known && old.spelt != v.spelt {
			return true
		}
	}
	return false
}

// compile makes drafts until one has all the types that it needs, and none of the optional code that is broken.
func (c *compilation) compile() (*Program, error) {
	for {
		d := c.reach().draft()
		if err := d.check(); err != nil {
			return nil, err
		}
		switch {
		case d.noteBroken():
			c.made = nil
		case c.made == nil && len(d.declarations) > 0:
			c.made = d.finalVariables()
		case len(d.errors) > 0:
			return nil, d.explainFirstError()
		default:
			d.finish()
			return d.program, nil
		}
	}
}

// replacedBy tells of the names that a cell takes from other cells. Errors come and go, and are passed over.
func (m Memory) replacedBy(c *Cell) []string {
	var taken []string
	for _, p := range slices.Concat(c.declarations, c.statements) {
		for _, n := range p.names {
			from := m.origin(n.key)
			if from == nil || c.isRerunOf(from) || p.path != "" || m.variables[n.key].shown == "error" {
				continue
			}
			if text := fmt.Sprintf("%s from cell [%d]", n.key, from.Number); !slices.Contains(taken, text) {
				taken = append(taken, text)
			}
		}
	}
	if taken == nil {
		return nil
	}
	return []string{"This replaces " + strings.Join(taken, ", ") + "."}
}

// Succeeded returns the memory after the program has run, given its report, and what to tell the reader.
func (p *Program) Succeeded(report kept.Report) (Memory, []string) {
	next, notices := p.memory.clone(), p.notices
	next.purge = false
	for name, number := range report.Made {
		next.variables[name] = p.declared[number]
	}
	for name, v := range next.variables {
		if v.group != nil && slices.Contains(report.Replaced, v.group.File) {
			v.group = nil
		}
		if v.group == nil && v.lost == "" {
			v.lost = cmp.Or(report.Refused[name], typeIsGone)
		}
		next.variables[name] = v
	}
	for _, stored := range report.Groups {
		g := p.newGroup(stored)
		for _, name := range g.Variables {
			v := next.variables[name]
			v.group, v.shape, v.lost = g, report.Shapes[name], ""
			next.variables[name] = v
		}
	}
	for _, name := range slices.Sorted(maps.Keys(report.Refused)) {
		if reason := report.Refused[name]; strings.HasPrefix(reason, snapshot.ErrTooLarge.Error()) {
			notices = append(notices, fmt.Sprintf("Later cells cannot use %s, because %s.", name, reason))
		}
	}
	return next, notices
}

const typeIsGone = "its type has changed or is gone"

const gotaSeries = "github.com/go-gota/gota/series"

func (p *Program) newGroup(stored snapshot.Group) *group {
	g := &group{Group: stored, closures: map[string]*closure{}}
	for _, c := range stored.Closures {
		g.closures[c.ID] = p.closures[c.ID]
	}
	g.suitsScripts = p.suitsScripts(g)
	needsAll := stored.NeedsLibraries
	for _, spelt := range stored.Types {
		switch _, nameable := inCode(spelt); {
		case nameable:
		case strings.HasPrefix(spelt, gotaSeries+"."): // so a cell links no more for a frame than it must
			g.anchors = []string{gotaSeries + ".New"}
		default:
			needsAll = true
		}
	}
	if needsAll {
		g.anchors = append(g.anchors, p.anchors...)
	}
	return g
}
