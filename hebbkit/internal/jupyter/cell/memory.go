package cell

import (
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Memory holds a notebook's declarations by name. A name that only statements
// made is there too, as a part of no kind, to explain its absence.
type Memory map[string]*part

// with returns the memory as it stands after a cell.
func (m Memory) with(c *Cell) Memory {
	next := Memory{}
	maps.Copy(next, m)
	ended := slices.Clone(c.locals)
	for _, p := range c.parts {
		if old := m[p.key()]; p.kind == token.TYPE && old != nil {
			// A method that was deleted from the type's cell must not live on.
			maps.DeleteFunc(next, func(key string, method *part) bool {
				return method.cell == old.cell && strings.HasPrefix(key, p.key()+".")
			})
		}
	}
	for _, p := range c.parts {
		needsLocal := p.late && slices.ContainsFunc(ended, p.mentions)
		for _, n := range p.names {
			if needsLocal {
				ended = append(ended, n.key)
				delete(next, n.key)
			} else if n.key != "main" {
				next[n.key] = p
			}
		}
	}
	for _, name := range ended {
		if old := next[name]; old == nil || old.kind == token.ILLEGAL {
			next[name] = &part{cell: c}
		}
	}
	return next
}

func (p *part) key() string {
	if len(p.names) == 0 {
		return ""
	}
	return p.names[0].key
}

func (r references) mentions(name string) bool {
	_, found := r.uses[name]
	return found
}

// declared returns the declaration of a name, or nil.
func (m Memory) declared(name string) *part {
	if p := m[name]; p != nil && p.kind != token.ILLEGAL {
		return p
	}
	return nil
}

// List describes each declaration in a line.
func (m Memory) List() (lines []string) {
	for key := range m {
		if p := m.declared(key); p != nil {
			lines = append(lines, p.kind.String()+" "+key)
		}
	}
	slices.Sort(lines)
	return lines
}

// Without forgets a name, and a type's methods. It reports whether there was one.
func (m Memory) Without(name string) (Memory, bool) {
	name = strings.Replace(name, "~", ".", 1) // GoNB's spelling of a method
	next := maps.Clone(m)
	maps.DeleteFunc(next, func(key string, _ *part) bool { return key == name || strings.HasPrefix(key, name+".") })
	return next, len(next) < len(m)
}

// A reach collects the declarations that some code needs.
type reach struct {
	memory Memory
	parts  []*part
}

func (r *reach) add(p *part) {
	if p == nil || slices.Contains(r.parts, p) {
		return
	}
	r.parts = append(r.parts, p)
	for name := range p.uses {
		r.add(r.memory.declared(name))
	}
	if p.kind != token.TYPE {
		return
	}
	for key, method := range r.memory {
		if strings.HasPrefix(key, p.key()+".") {
			r.add(method) // an interface may call any of them
		}
	}
}

// isInit follows GoNB, for which init_a and init_b are both init.
func (p *part) isInit() bool {
	return p.kind == token.FUNC && (p.key() == "init" || strings.HasPrefix(p.key(), "init_"))
}

// reached returns the declarations at the top level of a cell's program. A var
// below a statement is left to run in its turn, unless one of them needs it.
func (m Memory) reached(c *Cell) []*part {
	r := reach{memory: m}
	for key, p := range m {
		if p.isInit() || p.kind == token.IMPORT && strings.Contains(key, " ") {
			r.add(p)
		}
	}
	inTurn := []references{c.body, {uses: map[string][]string{c.entry(): nil}}}
	for _, p := range c.parts {
		switch owner := m.declared(p.key()); {
		case p.late && !p.mentions(p.key()):
			inTurn = append(inTurn, p.references)
		case p.kind != token.ILLEGAL && (owner == nil || owner == p || len(p.names) > 1):
			r.add(p)
		}
	}
	for _, code := range inTurn {
		for name := range code.uses {
			if p := m.declared(name); p != nil && (p.cell != c || !p.late) {
				r.add(p)
			}
		}
	}
	slices.SortFunc(r.parts, func(a, b *part) int {
		if a.cell == b.cell {
			return a.from - b.from
		}
		return a.cell.Number - b.cell.Number
	})
	return r.parts
}
