// Hebbkit-workbook reads a sheet on behalf of a cell: see package workbook. It is no part of the kernel's
// program, which starts several times for each cell, because its library is slow to start.
package main

import (
	"fmt"
	"os"

	"hebbkit.local/hebbkit/internal/workbook"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: hebbkit-workbook FILE SHEET")
		os.Exit(1)
	}
	if err := workbook.Convert(os.Stdout, os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}
