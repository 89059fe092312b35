package hebbkit

import (
	"fmt"
	"runtime"
	"strings"

	"hebbkit.local/hebbkit/internal/gemm"
	"hebbkit.local/hebbkit/internal/vec"
	"hebbkit.local/hebbkit/internal/version"
)

// Version is the kit's semantic version, and then its commit where that is known, as in 0.3.0+4bf56b5.
// The commit ends in .modified if the source had changes that were not committed.
func Version() string { return version.String() }

// Software returns a sentence for a methods section. It has the versions of the kit, Go, gonum and gota.
// It also names the processor's instructions that train the networks, since each set rounds in its own way.
func Software() string {
	return fmt.Sprintf("We used hebbkit %s, with Go %s, gonum %s, gonum/plot %s and gota %s, on %s/%s "+
		"(%s code for single trials, and %s code for minibatches).",
		Version(), strings.TrimPrefix(runtime.Version(), "go"),
		version.Of("gonum.org/v1/gonum"), version.Of("gonum.org/v1/plot"), version.Of("github.com/go-gota/gota"),
		runtime.GOOS, runtime.GOARCH, vec.Path(), gemm.Kernel())
}
