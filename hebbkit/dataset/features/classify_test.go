package features

import (
	"testing"

	"hebbkit.local/hebbkit/internal/picture"
)

func TestAClassMayBeCalledTrain(t *testing.T) {
	sheets := []*sheet{{name: "all/train/car/1.png"}, {name: "all/train/train/1.png"}, {name: "all/test/car/1.png"}, {name: "all/test/train/1.png"}}
	if err := classify(sheets); err != nil {
		t.Fatal(err)
	}
	for i, s := range sheets {
		if s.class != []string{"car", "train"}[i%2] || (s.part == picture.Test) != (i >= 2) {
			t.Errorf("%s is of class %q, and part %v", s.name, s.class, s.part)
		}
	}
}
