package snapshot

import (
	"slices"
	"sort"
	"strings"
	"unsafe"
)

// Symbols are the functions and variables of a program's libraries, as its linker placed them.
// They let a value go on pointing to math.Sqrt, io.EOF or time.Local in a program that has those elsewhere.
type Symbols struct {
	// Names has a line for each symbol, and List has them in the order of their addresses.
	Names string
	List  []Symbol
	// Mark is the address of the variable that [MarkName] names.
	Mark uint64
	// The program lies from Start to End. Its variables that can hold pointers lie from Data to DataEnd.
	Start, End, Data, DataEnd uint64
}

// A Symbol is a function or a variable.
type Symbol struct {
	Address, Size uint64
	Name          uint32 // where its line starts
}

// A program must have these two symbols.
const (
	// MarkName is the one from which it finds all the others, wherever it was loaded.
	MarkName = "hebbkit.local/hebbkit/internal/snapshot.mark"
	// ClockName is the moment from which it counts time.
	ClockName = "time.startNano"
)

var mark int

// A place is a symbol, and an offset in it.
type place struct {
	symbol string
	offset uint64
}

// globals are the [Symbols] of the running program.
type globals struct {
	Symbols
	// atStart is the libraries' variables, as they were before any code of the user's ran.
	atStart []uintptr
	holders map[uintptr][]int // the words of atStart that have each value
}

func newGlobals(symbols Symbols) *globals {
	g := &globals{Symbols: symbols}
	if g.List != nil {
		g.atStart = slices.Clone(g.words())
	}
	return g
}

//go:nocheckptr
func (g *globals) words() []uintptr {
	return unsafe.Slice((*uintptr)(g.pointer(g.Data)), uintptr(g.DataEnd-g.Data)/wordSize)
}

func (g *globals) pointer(address uint64) unsafe.Pointer {
	return unsafe.Add(unsafe.Pointer(&mark), int64(address-g.Mark))
}

func (g *globals) address(p uintptr) uint64 {
	return uint64(p) - uint64(uintptr(unsafe.Pointer(&mark))) + g.Mark
}

// contains reports whether an address is in the program itself, and not in memory that it has allocated.
func (g *globals) contains(p unsafe.Pointer) bool {
	address := g.address(uintptr(p))
	return g.Start <= address && address < g.End
}

// placeOf names an address in the program.
func (g *globals) placeOf(address uint64) (_ place, found bool) {
	i := sort.Search(len(g.List), func(i int) bool { return g.List[i].Address > address }) - 1
	if i < 0 || address-g.List[i].Address >= g.List[i].Size {
		return place{}, false
	}
	name, _, _ := strings.Cut(g.Names[g.List[i].Name:], "\n")
	return place{name, address - g.List[i].Address}, true
}

// find undoes placeOf. It returns nil if this program lacks the symbol.
func (g *globals) find(p place) unsafe.Pointer {
	line := strings.Index(g.Names, "\n"+p.symbol+"\n") + 1
	i := sort.Search(len(g.List), func(i int) bool { return int(g.List[i].Name) >= line })
	if line == 0 || p.offset >= g.List[i].Size {
		return nil
	}
	return g.pointer(g.List[i].Address + p.offset)
}

// A global says how another program can find what a library owns.
type global struct {
	// direct is set if the one place is the thing itself. Otherwise each place has a pointer to it.
	direct bool
	places []place
}

// owner reports whether a library owns what a pointer points to.
// It does if that is one of its variables, or if one of them has pointed there since the program began.
func (g *globals) owner(p unsafe.Pointer) (_ global, owned bool) {
	if g.List == nil {
		return global{}, false
	}
	if at, found := g.placeOf(g.address(uintptr(p))); found {
		return global{direct: true, places: []place{at}}, true
	}
	if g.holders == nil {
		g.listHolders()
	}
	var holding []place
	for _, word := range g.holders[uintptr(p)] {
		if at, found := g.placeOf(g.Data + uint64(word)*uint64(wordSize)); found {
			holding = append(holding, at)
		}
	}
	return global{places: holding}, holding != nil
}

func (g *globals) listHolders() {
	const smallestPointer = 4096
	g.holders = map[uintptr][]int{}
	for word, now := range g.words() {
		if now >= smallestPointer && now == g.atStart[word] {
			g.holders[now] = append(g.holders[now], word)
		}
	}
}

// resolve undoes owner. It returns nil if this program has none of the places.
func (g *globals) resolve(owned global) unsafe.Pointer {
	for _, p := range owned.places {
		switch at := g.find(p); {
		case at == nil:
		case owned.direct:
			return at
		default:
			return pointerAt(at)
		}
	}
	return nil
}

// shareClock makes this program count time from the moment that all others do.
// A time.Time holds the time since its program began, and that is what time.Since subtracts.
func (g *globals) shareClock() {
	if start := (*int64)(g.find(place{symbol: ClockName})); start != nil {
		*start = 0
	}
}
