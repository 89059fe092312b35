// Package build compiles a notebook's programs in its own Go module.
//
// The go command spends a third of a small build on finding out that nothing has
// changed. A [Module] asks it once for the compiled packages, keeps that answer
// until any file behind it changes, and calls the compiler and linker itself.
package build
