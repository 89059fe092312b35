package cell

import (
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"
)

// A Finder returns the path of the package that a name means without an import,
// given the members selected from it, or "".
type Finder func(name string, members []string) string

// A Program is a cell with the declarations that it reaches.
type Program struct {
	Memory  Memory   // what to remember if the program compiles
	Imports []string // the paths of its packages
	Notices []string

	cell  *Cell
	parts []*part
	code  string
}

// Compose puts a cell's statements in main, below all that they need.
func (m Memory) Compose(c *Cell, find Finder) *Program {
	p := &Program{Memory: m.with(c), cell: c}
	p.parts = p.Memory.reached(c)
	var imports, declarations, statements string
	uses := map[string][]string{}
	note := func(r references) {
		for name, members := range r.uses {
			uses[name] = append(uses[name], members...)
		}
	}
	note(c.body)
	for _, d := range p.parts {
		switch note(d.references); {
		case d.kind == token.IMPORT:
			imports, p.Imports = imports+d.text(nil), append(p.Imports, d.path)
		case d.isInit():
			declarations += strings.Replace(d.text(nil), "func "+d.key(), "func init", 1)
		default:
			declarations += d.text(p.Memory)
		}
	}
	for _, s := range c.parts {
		if s.kind == token.ILLEGAL || s.late && !slices.Contains(p.parts, s) {
			note(s.references)
			statements += s.text(nil)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		if len(uses[name]) == 0 || p.Memory.declared(name) != nil {
			continue
		}
		if path := find(name, uses[name]); path != "" {
			imports, p.Imports = fmt.Sprintf("import %q\n", path)+imports, append(p.Imports, path)
		}
	}
	if entry := c.entry(); entry != "" {
		statements += fmt.Sprintf("\n//line /cell-%d.go:1:1\n%s()\n", c.Number, entry)
	}
	if slices.Contains(p.Imports, "flag") && statements != "" {
		imports, statements = "import _flag \"flag\"\n"+imports, "_flag.Parse()"+statements
	}
	if statements != "" || !slices.ContainsFunc(c.parts, func(d *part) bool { return d.key() == "main" }) {
		declarations += "\nfunc main() {" + statements + "}\n"
	}
	p.code = packageClause + imports + declarations
	return p
}
