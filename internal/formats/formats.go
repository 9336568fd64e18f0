// Package formats turns a file of any kind that puzzlec knows into a stream of checked puzzles.
//
// A file's format is told from its first lines, never from its name: each format in a table has a sniffer and a
// reader, and whatever no sniffer claims is .puz. A reader takes a source and hands entries to its collector. One for
// a richer format writes .puz text and passes that on, so that rules have one meaning. Readers of plain files stream,
// and hand over all they hold before they wait for more input.
//
// A bad record is an entry too, with diagnostics and no puzzle, so that it keeps its place. Runs of classic 9x9
// puzzles travel as Grids, which cost no allocation for each puzzle.
package formats

import (
	"io"
	"iter"
	"slices"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/parsed"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A Layout is the form in which a file poses its puzzles.
type Layout uint8

// The layouts.
const (
	Language Layout = iota // .puz, or anything that is imported as .puz
	Lines                  // a puzzle a line
	Rows                   // bare boards, a row a line
)

// An Entry is one puzzle, a run of Grids, or diagnostics that belong to no puzzle.
type Entry struct {
	File   string
	Layout Layout
	Index  int // the puzzle's number in its file, from 1; for Grids, that of the first
	Line   int

	Puzzle      *puzzle.Puzzle // nil if the puzzle has an error
	Grids       *Grids         // if not nil, the entry stands for all of these
	Outside     bool           // there is no puzzle here, and so no place in the output
	Diagnostics []diag.Diagnostic
	Source      *parsed.File // the .puz text that it was checked from, a user's or an importer's; or nil
}

// Puzzles returns how many places the entry holds in the output.
func (e Entry) Puzzles() int {
	switch {
	case e.Outside:
		return 0
	case e.Grids != nil:
		return len(e.Grids.Cells)
	}
	return 1
}

// Options say what a file's content cannot.
type Options struct {
	From  Name // the file's format, or "" to tell it from the content
	Size  int  // the side of every board in a plain file, or 0 to take it from the text
	Count int  // how many puzzles to read, or 0 for all

	// Symbols are the values of a plain file, lowest first, as ParseSymbols gives them; "" to take them from the text.
	Symbols string
	// MixedSizes lets the lines of one file be puzzles of several sizes.
	MixedSizes bool
	Column     string // the name or number of a table's column of puzzles, or "" to find it
}

// A Name is what --from calls a format.
type Name string

// A format is one kind of file. Its reader returns early once the collector is done. With Options.From it is called
// without its sniffer, on any bytes at all.
type format struct {
	name   Name
	layout Layout
	sniff  func(*source) bool
	read   func(*source, *collector)
}

// table lists the formats in the order in which they may claim a file. The last claims any.
func table() []format {
	return []format{
		{"fpuzzles", Language, sniffFPuzzles, readFPuzzles},
		{"json", Rows, sniffJSON, readJSON},
		{"opensudoku", Lines, sniffOpenSudoku, readOpenSudoku},
		{"tatham", Lines, sniffTatham, readTatham},
		{"csv", Lines, sniffCSV, readCSV},
		{"grid", Rows, sniffRows, readRows},
		{"sdx", Rows, func(*source) bool { return false }, readRows}, // which tells it board by board
		{"line", Lines, sniffLines, readLines},
		{"puz", Language, func(*source) bool { return true }, readLanguage},
	}
}

// Names returns the name of each format, sorted.
func Names() (names []Name) {
	for _, f := range table() {
		names = append(names, f.name)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// detect returns the format that was asked for, or else the first that claims the source.
func detect(src *source) format {
	formats := table()
	at := slices.IndexFunc(formats, func(f format) bool { return f.name == src.options.From })
	if at < 0 {
		at = slices.IndexFunc(formats, func(f format) bool { return f.sniff(src) })
	}
	return formats[at]
}

// Read returns the entries of a file in order. The file may be compressed by gzip. If r fails, its error comes last.
func Read(name string, r io.Reader, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		src := open(name, r, options)
		f := detect(src)
		c := &collector{file: name, layout: f.layout, wanted: options.Count, yield: yield}
		f.read(src, c)
		c.finish(src.failure())
	}
}
