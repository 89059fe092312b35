// Package table reads tables as spreadsheets, R, pandas, experiment software and
// people save them. It settles the format, the encoding, the separator, the
// decimal mark and where the header is; what the columns mean is up to the caller.
//
// [Read] holds any number of files in memory as columns of text. A [Reader]
// streams the rows of one delimited file.
package table
