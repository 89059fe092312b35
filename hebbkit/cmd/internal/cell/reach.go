package cell

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// A reach is all that a cell needs from the memory.
//
// The cell's own code must compile. What is there only because a stored value may need it is
// optional: if that no longer compiles it is left out, and the value is refused if it is used.
type reach struct {
	*compilation
	statements []*part
	// early has what the statements use before the cell declares it, and late what functions use.
	early, late references
	parts       []*part
	optional    map[*part]string // the key under which each would be left out
	restored    []string
	groups      []*group
	pieces      []piece
}

// A piece is a declaration that stored values need.
type piece struct {
	key, code string
	closure   *closure
	stored    snapshot.Closure
}

func (c *compilation) reach() *reach {
	r := &reach{compilation: c, statements: c.inOrder(), optional: map[*part]string{}}
	for _, p := range c.memory.declarations {
		if p.isInit() || p.kind == token.IMPORT && strings.Contains(p.key(), " ") {
			r.addPart(p, "")
		}
	}
	for _, p := range c.cell.declarations {
		if owner := c.memory.declarations[p.key()]; owner == nil || owner == p || len(p.names) > 1 {
			r.addPart(p, "")
		}
	}
	r.addPart(c.memory.declarations[c.cell.entry()], "")
	r.addStatements()
	for _, v := range c.memory.variables {
		if c.memory.purge && v.group != nil && len(c.memory.membersOf(v.group)) < len(v.group.Variables) {
			r.addGroup(v.group)
		}
	}
	for i := 0; i < len(r.groups); i++ {
		r.addNeeds(r.groups[i])
	}
	slices.Sort(r.restored)
	slices.SortFunc(r.parts, func(a, b *part) int { return cmp.Or(a.cell.Number-b.cell.Number, a.from-b.from) })
	return r
}

// isInit follows GoNB, for which init_a and init_b are both init.
func (p *part) isInit() bool {
	return p.kind == token.FUNC && (p.key() == "init" || strings.HasPrefix(p.key(), "init_"))
}

func (r *reach) addStatements() {
	declared := map[string]bool{}
	for _, p := range r.statements {
		for name, u := range p.uses {
			if !declared[name] {
				r.early.add(name, u)
			}
		}
		for _, n := range p.names {
			declared[n.key] = true
		}
	}
	for name, u := range r.early.uses {
		if v, found := r.memory.variables[name]; found && r.means(name, v, u) {
			r.restore(name)
		} else {
			r.addPart(r.memory.declarations[name], "")
		}
	}
}

// means reports whether a use of a name is one of a variable.
func (c *compilation) means(name string, v variable, u use) bool {
	return v.fits(u) || !c.hasOtherMeaning(name, u)
}

func (c *compilation) hasOtherMeaning(name string, u use) bool {
	return c.memory.declarations[name] != nil ||
		types.Universe.Lookup(name) != nil ||
		len(u.members) > 0 && c.Find(name, u.members) != ""
}

// addPart takes the key under which the part would be left out, which is "" if it must compile.
func (r *reach) addPart(p *part, key string) {
	if p == nil || slices.Contains(r.parts, p) || r.broken[key] != "" {
		return
	}
	r.parts = append(r.parts, p)
	r.optional[p] = key
	r.addUses(p.references, key != "")
	if p.kind != token.TYPE {
		return
	}
	for name, method := range r.memory.declarations {
		if strings.HasPrefix(name, p.key()+".") {
			r.addPart(method, key) // an interface may call any of them
		}
	}
}

// addUses takes those of a function. As in Go, it sees a declaration and not a := of the same name.
func (r *reach) addUses(of references, optional bool) {
	for name, u := range of.uses {
		r.late.add(name, u)
		v, isVariable := r.memory.variables[name]
		switch p := r.memory.declarations[name]; {
		case p != nil && optional:
			r.addPart(p, "declaration "+name)
		case p != nil:
			r.addPart(p, "")
		case isVariable && !isBuiltInType(name) && r.means(name, v, u):
			r.restore(name)
		}
	}
}

func isBuiltInType(name string) bool {
	_, isType := types.Universe.Lookup(name).(*types.TypeName)
	return isType
}

func (r *reach) restore(name string) {
	if g := r.memory.variables[name].group; g != nil {
		r.addGroup(g)
	}
}

func (r *reach) addGroup(g *group) {
	if !slices.Contains(r.groups, g) && r.Target != Browser {
		r.groups = append(r.groups, g)
	}
}

// addNeeds adds a group's variables, and all that their values may need.
func (r *reach) addNeeds(g *group) {
	for _, name := range r.memory.membersOf(g) {
		typ, _ := inCode(r.memory.variables[name].spelt)
		if r.addPiece(piece{key: variableKey(name), code: "var " + oldName(name) + " *" + typ}) {
			r.restored = append(r.restored, name)
		}
	}
	for _, spelt := range g.Types {
		if typ, nameable := inCode(spelt); nameable {
			r.addNeeded("(*" + typ + ")(nil)")
		}
	}
	for _, spelt := range g.anchors {
		anchor, _ := inCode(spelt)
		r.addNeeded(anchor)
	}
	for _, stored := range g.Closures {
		c := g.closures[stored.ID]
		code := c.maker(makerName(len(r.pieces)), stored.Types)
		r.addPiece(piece{key: closureKey(stored), code: code, closure: c, stored: stored})
	}
}

func variableKey(name string) string { return "variable " + name }

func closureKey(stored snapshot.Closure) string { return "closure " + stored.ID + stored.Types }

// addNeeded mentions an expression, so that the linker keeps what it names.
func (r *reach) addNeeded(expression string) {
	r.addPiece(piece{key: expression, code: "var " + neededName(len(r.pieces)) + " interface{} = " + expression})
}

// addPiece reports whether the piece is new, and not known to be broken.
func (r *reach) addPiece(p piece) bool {
	if r.broken[p.key] != "" || slices.ContainsFunc(r.pieces, func(other piece) bool { return other.key == p.key }) {
		return false
	}
	r.pieces = append(r.pieces, p)
	r.addUses(referencesIn(p.code), true)
	return true
}

// inOrder returns the cell's statements. As at the top level of a Go program, a var among those that
// open the cell may use one further down, which then goes first, unless an earlier cell has that name.
func (c *compilation) inOrder() []*part {
	opening := c.cell.statements[:c.cell.openingVars()]
	var ordered []*part
	seen := map[*part]bool{}
	var visit func(p *part)
	visit = func(p *part) {
		if seen[p] {
			return
		}
		seen[p] = true
		for _, name := range slices.Sorted(maps.Keys(p.uses)) {
			first := slices.IndexFunc(opening, func(other *part) bool { return other.has(name) })
			if _, known := c.memory.variables[name]; first >= 0 && !known {
				visit(opening[first])
			} else if declaration := c.memory.declarations[name]; declaration != nil {
				visit(declaration)
			}
		}
		if slices.Contains(opening, p) {
			ordered = append(ordered, p)
		}
	}
	for _, p := range opening {
		visit(p)
	}
	return append(ordered, c.cell.statements[len(opening):]...)
}

// openingVars counts the var declarations that come before any other statement.
func (c *Cell) openingVars() int {
	n := 0
	for n < len(c.statements) && c.statements[n].kind == token.VAR {
		n++
	}
	return n
}
