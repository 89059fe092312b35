// Package launcher holds what the programs that start the kit agree on.
package launcher

// Lean compiles without debugging tables, which takes a quarter off the linking of every
// cell. The command and the kernel have it too, so that each package is compiled only once.
const Lean = "-gcflags=all=-dwarf=false"

// Kernel is the name of the kernel's program.
const Kernel = "hebbkit-kernel"
