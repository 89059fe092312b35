package cache

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

// fetch returns whether the value had to be computed.
func fetch(t *testing.T, s Store, key string) (computed bool) {
	t.Helper()
	want := bytes.Repeat([]byte(key), 10_000/len(key))
	got, err := slotIn[[]byte](s, key).Get(func() ([]byte, error) { computed = true; return want, nil })
	if err != nil || !bytes.Equal(got, want) {
		t.Errorf("key %s: wrong value, or error %v", key, err)
	}
	return computed
}

func entries(t *testing.T, s Store) []string {
	t.Helper()
	paths, err := filepath.Glob(filepath.Join(s.Dir, "*.result*"))
	if err != nil {
		t.Fatal(err)
	}
	return paths
}

func TestDamagedEntriesAreComputedAgain(t *testing.T) {
	s := Store{t.TempDir(), 1 << 20}
	if !fetch(t, s, "a") || fetch(t, s, "a") {
		t.Fatal("the second call must come from disk")
	}
	path := entries(t, s)[0]
	whole, _ := os.ReadFile(path)
	flipped := bytes.Clone(whole)
	flipped[5000]++
	for _, damaged := range [][]byte{nil, whole[:10], whole[:len(whole)-1], flipped} {
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if !fetch(t, s, "a") || fetch(t, s, "a") {
			t.Error("a damaged entry was not replaced")
		}
	}
}

func TestEvictionKeepsTheRecentAndSparesOtherFiles(t *testing.T) {
	s := Store{t.TempDir(), 35_000}
	age := func() {
		for _, path := range entries(t, s) {
			info, _ := os.Stat(path)
			if err := os.Chtimes(path, time.Time{}, info.ModTime().Add(-time.Hour)); err != nil {
				t.Fatal(err)
			}
		}
	}
	notes, killed := filepath.Join(s.Dir, "notes.txt"), filepath.Join(s.Dir, "."+strings.Repeat("0", 64)+".result123")
	for _, path := range []string{notes, killed} {
		if err := os.WriteFile(path, make([]byte, 9000), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, key := range []string{"a", "b", "c", "a", "d"} {
		age()
		fetch(t, s, key)
	}
	_, notesErr := os.Stat(notes)
	_, err := os.Stat(killed)
	if err == nil || notesErr != nil || len(entries(t, s)) != 3 || fetch(t, s, "a") || !fetch(t, s, "b") {
		t.Errorf("left %v", entries(t, s))
	}
}

func TestManyWritersAtOnce(t *testing.T) {
	s := Store{t.TempDir(), 25_000}
	var writers sync.WaitGroup
	for range 4 {
		writers.Go(func() {
			for i := range 20 {
				fetch(t, s, fmt.Sprint(i%4))
			}
		})
	}
	writers.Wait()
}

func TestErrorsAreNotStoredAndAnUnusableFolderIsHarmless(t *testing.T) {
	s := Store{t.TempDir(), 1 << 20}
	_, err := slotIn[[]byte](s, "a").Get(func() ([]byte, error) { return nil, errors.New("no") })
	if err == nil || !fetch(t, s, "a") {
		t.Error("the failure was stored")
	}
	if !fetch(t, Store{filepath.Join(entries(t, s)[0], "under a file"), 1 << 20}, "a") {
		t.Error("nothing can be stored there")
	}
}
