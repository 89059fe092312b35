package build

import (
	"cmp"
	"debug/elf"
	"debug/macho"
	"errors"
	"runtime"
	"slices"
	"strings"

	"hebbkit.local/hebbkit/internal/snapshot"
)

// A symbol is one as the linker wrote it.
type symbol struct {
	name          string
	address, size uint64
}

// Symbols returns those of a cell's program that its values may refer to.
func (m *Module) Symbols(path string) (snapshot.Symbols, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	built := cmp.Or(m.built[path], &executable{})
	if built.symbols == nil {
		symbols, err := readSymbols(path)
		if err != nil {
			return symbols, err
		}
		built.symbols = &symbols
	}
	return *built.symbols, nil
}

func readSymbols(executable string) (snapshot.Symbols, error) {
	read := readELF
	if runtime.GOOS == "darwin" {
		read = readMachO
	}
	all, err := read(executable)
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return snapshot.Symbols{}, err
	}
	var symbols snapshot.Symbols
	var clock uint64
	landmarks := map[string]*uint64{
		"runtime.text": &symbols.Start, "runtime.end": &symbols.End,
		"runtime.data": &symbols.Data, "runtime.ebss": &symbols.DataEnd,
		snapshot.MarkName: &symbols.Mark, snapshot.ClockName: &clock,
	}
	var names strings.Builder
	names.WriteString("\n")
	for _, s := range all {
		if landmark := landmarks[s.name]; landmark != nil {
			*landmark = s.address
			delete(landmarks, s.name)
		}
		if s.size > 0 && isOfLibrary(s.name) {
			symbols.List = append(symbols.List,
				snapshot.Symbol{Address: s.address, Size: s.size, Name: uint32(names.Len())})
			names.WriteString(s.name)
			names.WriteString("\n")
		}
	}
	if len(landmarks) > 0 {
		return symbols, errors.New("a cell that has variables needs its program's symbols: " +
			"take -s out of the -ldflags in %goflags")
	}
	symbols.Names = names.String()
	return symbols, nil
}

// isOfLibrary leaves out the cell's own symbols, the linker's tables, and
// the runtime, whose numbers can look like pointers.
func isOfLibrary(name string) bool {
	for _, prefix := range []string{
		"main.", snapshot.TestMain + ".", "type:", "go:", "$", "runtime.", "internal/runtime/",
	} {
		if strings.HasPrefix(name, prefix) {
			return false
		}
	}
	return true
}

func byAddress(a, b symbol) int { return cmp.Compare(a.address, b.address) }

func readELF(executable string) (all []symbol, err error) {
	file, err := elf.Open(executable)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	table, err := file.Symbols()
	all = make([]symbol, len(table))
	for i, s := range table {
		all[i] = symbol{s.Name, s.Value, s.Size}
	}
	slices.SortFunc(all, byAddress)
	return all, err
}

// readMachO takes each symbol to reach to the next, since the format has no sizes.
func readMachO(executable string) (all []symbol, err error) {
	file, err := macho.Open(executable)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // nothing was written
	for i := 0; file.Symtab != nil && i < len(file.Symtab.Syms); i++ {
		if s := file.Symtab.Syms[i]; s.Sect != 0 {
			all = append(all, symbol{name: s.Name, address: s.Value})
		}
	}
	slices.SortFunc(all, byAddress)
	for i := 1; i < len(all); i++ {
		all[i-1].size = all[i].address - all[i-1].address
	}
	return all, nil
}
