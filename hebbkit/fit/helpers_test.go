package fit_test

import (
	"strings"
	"testing"

	"github.com/go-gota/gota/dataframe"

	"hebbkit.local/hebbkit"
)

// Fading forgets, and is jolted now and then.
type Fading struct {
	Decay     float32
	JoltEvery int
	trials    int
}

func (f *Fading) Learn(net *hebbkit.Net, trial *hebbkit.Trial) {
	net.SGD(trial)
	net.Oja(trial)
	net.Decay(f.Decay)
	f.trials++
	if f.JoltEvery > 0 && f.trials%f.JoltEvery == 0 {
		net.OutputBias += float32(net.Random().NormFloat64())
	}
}

func asCSV(t *testing.T, df dataframe.DataFrame) string {
	t.Helper()
	var text strings.Builder
	if err := hebbkit.WriteCSV(&text, df); err != nil {
		t.Fatal(err)
	}
	return text.String()
}
