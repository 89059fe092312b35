package features

import "testing"

func TestAClassMayBeCalledTrain(t *testing.T) {
	sheets := []*sheet{{name: "all/train/car/1.png"}, {name: "all/train/train/1.png"}, {name: "all/test/car/1.png"}, {name: "all/test/train/1.png"}}
	classify(sheets)
	for i, s := range sheets {
		if s.class != []string{"car", "train"}[i%2] || s.test != (i >= 2) {
			t.Errorf("%s is of class %q, and for the test: %v", s.name, s.class, s.test)
		}
	}
}
