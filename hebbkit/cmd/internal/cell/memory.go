package cell

import (
	"cmp"
	"fmt"
	"go/token"
	"maps"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// A Memory is what the cells so far have left. It is never changed, so a cell that fails leaves no trace.
type Memory struct {
	declarations declarations
	variables    map[string]variable
	// purge is set while a variable that was removed is still in a file, with others that share its memory.
	purge bool
}

// declarations are those of functions, types, constants and imports, by name.
type declarations map[string]*part

// A variable is one at the top level of a cell.
type variable struct {
	statement *part
	// spelt is its type with whole paths, or "" if no other cell can name that. shown is for the reader.
	spelt, shown string
	members      []string
	callable     bool

	shape string
	group *group
	// lost says why it has no group.
	lost string
}

// A group is variables that are stored together, with the code that a program needs to load them.
type group struct {
	snapshot.Group
	closures map[string]*closure
	// anchors are the libraries' functions behind the values. To mention them links the private types that they made.
	anchors []string
	// suitsScripts is true if the program that runs scripts can load it.
	suitsScripts bool
}

// fits reports whether a use can mean the variable. If it cannot, it means whatever else has that
// name, so that max := 3 or plot := … does not take the function or the package from later cells.
func (v variable) fits(u use) bool {
	has := func(member string) bool { return slices.Contains(v.members, member) }
	return u.plain || u.called && v.callable || slices.ContainsFunc(u.members, has)
}

// remedy says how to get a variable back.
func (v variable) remedy() string {
	c := v.statement.cell
	return fmt.Sprintf("It comes from cell [%d], which starts with `%s`. Run that cell again, or use it only there.",
		c.Number, c.firstLine())
}

func (c *Cell) firstLine() string {
	first, _, _ := strings.Cut(strings.TrimSpace(c.source), "\n")
	return strings.TrimSpace(first)
}

func (m Memory) clone() Memory {
	next := Memory{declarations{}, map[string]variable{}, m.purge}
	maps.Copy(next.declarations, m.declarations)
	maps.Copy(next.variables, m.variables)
	return next
}

// with returns the memory with a cell's declarations. A := only hides a declaration, and a var replaces it.
func (m Memory) with(c *Cell) Memory {
	next := m.clone()
	for _, p := range c.declarations {
		if old := m.declarations[p.key()]; p.kind == token.TYPE && old != nil {
			// A method that was deleted from the type's cell must not live on.
			maps.DeleteFunc(next.declarations, func(key string, method *part) bool {
				return method.cell == old.cell && strings.HasPrefix(key, p.key()+".")
			})
		}
	}
	for _, p := range c.statements {
		for _, n := range p.names {
			if p.kind == token.VAR {
				delete(next.declarations, n.key)
			}
		}
	}
	for _, p := range c.declarations {
		for _, n := range p.names {
			if !isEntry(n.key) {
				next.declarations[n.key] = p
				delete(next.variables, n.key)
			}
		}
	}
	return next
}

// isEntry is true of the declarations that belong to their own cell alone.
func isEntry(name string) bool {
	return name == "main" || name == "TestMain" || strings.HasPrefix(name, embeddedPrefix)
}

// WithDeclarations returns the memory with those in some source.
func (m Memory) WithDeclarations(source string) Memory {
	c, _ := Parse(0, source) // what is malformed declares nothing
	return m.with(c)
}

// List describes each declaration and variable in a line.
func (m Memory) List() (lines []string) {
	for key, p := range m.declarations {
		lines = append(lines, p.kind.String()+" "+key)
	}
	for name := range m.variables {
		lines = append(lines, "var "+name)
	}
	slices.Sort(lines)
	return lines
}

// Who has a row for each variable, below a heading: its name, its type, its shape and the cell that made it.
func (m Memory) Who() [][]string {
	rows := [][]string{{"name", "type", "shape", "cell"}}
	for _, name := range slices.Sorted(maps.Keys(m.variables)) {
		v := m.variables[name]
		if v.group == nil {
			v.shape = "not kept: " + v.lost
		}
		c := v.statement.cell
		rows = append(rows, []string{name, v.shown, v.shape, fmt.Sprintf("[%d] %s", c.Number, c.firstLine())})
	}
	return rows
}

// Without forgets a name, and a type's methods. It reports whether there was one.
func (m Memory) Without(name string) (Memory, bool) {
	name = strings.Replace(name, "~", ".", 1) // GoNB's spelling of a method
	next := m.clone()
	maps.DeleteFunc(next.declarations, func(key string, _ *part) bool {
		return key == name || strings.HasPrefix(key, name+".")
	})
	delete(next.variables, name)
	if g := m.variables[name].group; g != nil && len(next.membersOf(g)) > 0 {
		next.purge = true
	}
	return next, len(next.declarations)+len(next.variables) < len(m.declarations)+len(m.variables)
}

// NeedsPurge reports whether a program must run before what was removed is gone from the disk.
func (m Memory) NeedsPurge() bool { return m.purge }

// membersOf returns the names that still stand for a group's variables.
func (m Memory) membersOf(g *group) []string {
	return slices.DeleteFunc(slices.Clone(g.Variables), func(name string) bool { return m.variables[name].group != g })
}

// Files returns the set of those that hold the variables' values.
func (m Memory) Files() map[string]bool {
	files := map[string]bool{}
	for _, v := range m.variables {
		if v.group == nil {
			continue
		}
		files[v.group.File] = true
		for _, array := range v.group.Arrays {
			files[array] = true
		}
	}
	return files
}

// origin returns the cell that last declared a name, or nil.
func (m Memory) origin(name string) *Cell {
	if p := cmp.Or(m.variables[name].statement, m.declarations[name]); p != nil {
		return p.cell
	}
	return nil
}
