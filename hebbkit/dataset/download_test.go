package dataset

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"
)

const served = "the authors' file"

// serve returns a source on loopback, and an empty data folder that does not exist yet.
func serve(t *testing.T, handler http.HandlerFunc) (s source, folder string) {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	folder = filepath.Join(t.TempDir(), "my data")
	t.Setenv("HEBBKIT_DATA", folder)
	t.Setenv("HEBBKIT_OFFLINE", "")
	return source{server.URL + "/Data/trials.mat", fmt.Sprintf("%x", sha256.Sum256([]byte(served)))}, folder
}

func TestDownloadsOnce(t *testing.T) {
	var requests atomic.Int32
	s, folder := serve(t, func(w http.ResponseWriter, _ *http.Request) {
		requests.Add(1)
		_, _ = io.WriteString(w, served)
	})
	for range 2 {
		path, err := s.obtain(time.Minute)
		must(t, err)
		data, err := os.ReadFile(path)
		must(t, err)
		if string(data) != served || path != filepath.Join(folder, "trials.mat") || requests.Load() != 1 {
			t.Errorf("%s holds %q after %d requests", path, data, requests.Load())
		}
	}
}

func TestFailedDownloadLeavesNothing(t *testing.T) {
	for cause, handler := range map[string]http.HandlerFunc{
		"404":            http.NotFound,
		"checksum":       func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "a log-in page") },
		"unexpected EOF": func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "99") },
		"deadline":       func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
	} {
		s, folder := serve(t, handler)
		timeout := time.Minute
		if cause == "deadline" {
			timeout = 20 * time.Millisecond
		}
		_, err := s.obtain(timeout)
		if cause != "deadline" {
			wantError(t, err, cause)
		} else if !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v, want a time-out", err)
		}
		wantError(t, err, "save "+s.url)
		if files, _ := os.ReadDir(folder); !errors.Is(err, ErrUnavailable) || len(files) != 0 {
			t.Errorf("%s: left %v, with error %v", cause, files, err)
		}
	}
}

func TestOfflineMakesNoRequest(t *testing.T) {
	s, _ := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a request was made") })
	t.Setenv("HEBBKIT_OFFLINE", "1")
	_, err := s.obtain(time.Minute)
	wantError(t, err, "HEBBKIT_OFFLINE")
	if !errors.Is(err, ErrUnavailable) {
		t.Errorf("%v is not ErrUnavailable", err)
	}
}

func TestUnknownExperiment(t *testing.T) {
	t.Setenv("HEBBKIT_OFFLINE", "1")
	_, err := Humans("3")
	wantError(t, err, "choose 1a, 1b, 2a or 2b")
}

func TestAFolderIsDownloadedWholeOrNotAtAll(t *testing.T) {
	s, data := serve(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.WriteString(w, r.URL.Query().Get("part"))
	})
	s.url += "?part="
	folder := filepath.Join(data, "trees")
	err := s.obtainAll(folder, []string{"the", "wrong"})
	if left, _ := os.ReadDir(data); !errors.Is(err, ErrUnavailable) || len(left) > 0 {
		t.Errorf("left %v, with error %v", left, err)
	}
	s.sha256 = fmt.Sprintf("%x", sha256.Sum256([]byte("therightones")))
	must(t, s.obtainAll(folder, []string{"the", "right", "ones"}))
	left, _ := os.ReadDir(data)
	if content, _ := os.ReadFile(filepath.Join(folder, "right")); string(content) != "right" || len(left) != 1 {
		t.Errorf("the file holds %q, beside %v", content, left)
	}
}
