//go:build required

package build

// No code of the kit imports these, but cells may, at the versions that go.mod pins.
import (
	_ "github.com/janpfeifer/gonb/gonbui"
	_ "gonum.org/v1/gonum/optimize"
)
