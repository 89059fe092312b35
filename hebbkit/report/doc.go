// Package report writes the analyses of an experiment as one web page, which
// needs no other file, no script and no network. It is apart from package
// hebbkit so that only the cells that use it pay for linking html/template.
//
// It may import hebbkit, chart, frame and study.
package report
