// Package script runs a cell that only calls the kit, without linking a program for it.
//
// Linking takes most of a cell's time, and many cells are no more than calls of the kit's functions, and sums,
// on constants and variables. The kernel checks such a cell as it does any other, and then writes it as a [Script].
// One program, which has the whole kit and is linked once, makes those calls by reflection.
package script

// File is the name of the script in the kernel's folder of values.
const File = "script"

// A Script is the statements of a cell.
type Script struct {
	Statements []Statement
	// Keeps is true if the cell has variables. Loads has the types of those that come from earlier cells.
	Keeps bool
	Loads map[string]Type
	// Plain is true if the cell has nothing of the kit's, so that its values are printed as text.
	Plain bool
}

// A Type is a place in [Library.Types].
type Type int

// A Statement puts its values in its targets, or if it has none, gives them a treatment.
type Statement struct {
	Position  string
	Values    []Expression
	Targets   []Target
	Treatment Treatment
}

// A Target is a variable, or _.
type Target struct {
	Name string
	// New is true if the statement declares it, and Declaration is then the number of that declaration.
	New         bool
	Declaration int
	// Checked is true if the cell fails when the value carries an error.
	Checked bool
}

// A Treatment says what becomes of a value that no variable takes.
type Treatment int

// A treatment that checks fails the cell on an error. To show a value is also to check it.
const (
	Ignored Treatment = iota
	Checked
	CheckedFrame
	Shown
)

// An Expression has one value, unless it is a call.
type Expression struct {
	Kind Kind
	// Name is that of a variable, a method, or something in [Library.Names], or it is an operator.
	Name string
	// A constant is converted from an int, a float64, a string or a bool to its type.
	Constant any
	Type     Type
	// Operands are the function or the receiver of a call, and then its arguments.
	// Or they are the two sides of an operator, or what a literal of the Type holds.
	Operands []Expression
	// Fields names the operands of a struct's literal.
	Fields []string
	// Spread is true if ... follows the last argument.
	Spread   bool
	Position string
}

// A Kind tells expressions apart.
type Kind int

// These are all the kinds that a script can hold.
const (
	Nil Kind = iota
	Constant
	Variable
	LibraryFunction
	LibraryVariable
	Call
	MethodCall
	Arithmetic
	SliceLiteral
	StructLiteral
)
