package fetch

import (
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"time"
)

func TestOnlyPassingFailuresAreRetried(t *testing.T) {
	for status, attempts := range map[int]int32{http.StatusBadGateway: 2, http.StatusNotFound: 1} {
		var requests atomic.Int32
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if requests.Add(1) == 1 {
				w.WriteHeader(status)
			}
		}))
		_, err := Get(server.URL, time.Minute, nil)
		server.Close()
		if requests.Load() != attempts || (err == nil) != (attempts == 2) {
			t.Errorf("after status %d: %d requests, %v", status, requests.Load(), err)
		}
	}
}
