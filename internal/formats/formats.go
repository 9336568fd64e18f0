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

	"github.com/puzzlec/puzzlec/diag"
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
	Size  int // the side of every board in a plain file, or 0 to take it from the text
	Count int // how many puzzles to read, or 0 for all
}

// A format is one kind of file. Its reader returns early once the collector is done.
type format struct {
	layout Layout
	sniff  func(*source) bool
	read   func(*source, *collector)
}

// detect returns the first format in the table that claims the source.
func detect(src *source) format {
	for _, f := range []format{
		{Rows, sniffRows, readRows},
		{Lines, sniffLines, readLines},
	} {
		if f.sniff(src) {
			return f
		}
	}
	return format{layout: Language, read: readLanguage}
}

// Read returns the entries of a file in order. If r fails, its error comes last.
func Read(name string, r io.Reader, options Options) iter.Seq2[Entry, error] {
	return func(yield func(Entry, error) bool) {
		src := &source{name: name, options: options, rest: r}
		f := detect(src)
		c := &collector{file: name, layout: f.layout, wanted: options.Count, yield: yield}
		f.read(src, c)
		c.finish(src.failure())
	}
}
