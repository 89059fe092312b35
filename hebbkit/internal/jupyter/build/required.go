//go:build required

package build

// No code of the kit imports this, but cells may, at the version that go.mod pins.
import _ "github.com/janpfeifer/gonb/gonbui"
