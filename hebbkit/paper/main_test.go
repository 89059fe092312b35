package paper

import (
	"errors"
	"log"
	"os"
	"testing"
)

// TestMain keeps the examples out of the user's cache.
func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "hebbkit-test")
	err = errors.Join(err, os.Setenv("HEBBKIT_CACHE", dir))
	if err != nil {
		log.Fatal(err)
	}
	defer func() { _ = os.RemoveAll(dir) }()
	m.Run()
}
