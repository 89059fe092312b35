// Package table is the one reader of tables, and writes CSV that it reads back the same.
//
// A file goes through these steps, each in a file of its own:
//
//   - paths.go finds the files, and read.go tells their formats apart.
//   - split.go cuts text into rows of cells, at the separator that separator.go chose.
//   - header.go finds the names, and rows.go takes the rows below them. exports.go
//     knows the marks that particular programs leave.
//   - values.go gives each column its type, and numerals.go its decimal mark, from that column alone.
//
// A file that has a header, and then rows of its width, is read as it stands. Any row that is
// passed over is named in a notice, and a [Format] can state whatever would be guessed.
package table
