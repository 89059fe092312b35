// Package e2e tests the hebbkit command from outside, with real Jupyter and a
// real browser. It holds only tests, and "go test -short" leaves them out.
package e2e
