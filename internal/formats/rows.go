package formats

import (
	"bytes"
	"slices"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
)

// A rowReader reads the classroom format: boards of a row a line, with or without an empty line between them.
type rowReader struct {
	src  *source
	c    *collector
	rows []record // since the last board or empty line
}

func readRows(src *source, c *collector) {
	r := rowReader{src: src, c: c}
	for lines := src.lines(r.idle); !c.done() && lines.scan(); {
		if row := lines.record(); !row.empty() {
			r.add(row)
		} else if !bytes.ContainsRune(lines.line, '#') {
			r.pass(len(r.rows))
		}
	}
	if src.failure() == nil {
		r.pass(len(r.rows))
	}
}

// add takes a row. A few rows too many belong to a bad board; more than that are the start of the next.
func (r *rowReader) add(row record) {
	r.rows = append(r.rows, row)
	if size := min(max(r.size(r.rows), minSize), MaxSize); len(r.rows) > size+size/2 {
		r.pass(size)
	}
}

// idle passes on a whole board at once, as whoever typed it is waiting.
func (r *rowReader) idle() (goOn bool) {
	if size := r.size(r.rows); len(r.rows) == size && size > 1 {
		r.pass(size)
	}
	return !r.c.done()
}

// pass makes a board of the first n rows.
func (r *rowReader) pass(n int) {
	if n > 0 {
		r.c.add(rowsPuzzle(newBoard(r.src.name, r.rows[:n]...), r.size(r.rows[:n])))
		r.rows = slices.Delete(r.rows, 0, n)
	}
}

// size returns the side that was asked for, or else the width of most rows, so that the odd one out gets the blame.
func (r *rowReader) size(rows []record) int {
	if r.src.options.Size > 0 {
		return r.src.options.Size
	}
	var size, most int
	for _, row := range rows {
		if width := len(row.cells); width != size {
			if n := countWidth(rows, width); n > most || n == most && width > size {
				size, most = width, n
			}
		}
	}
	return size
}

func countWidth(rows []record, width int) (n int) {
	for _, row := range rows {
		if len(row.cells) == width {
			n++
		}
	}
	return n
}

// rowsPuzzle reads a board whose records should be size rows of size cells.
func rowsPuzzle(b board, size int) checker.Result {
	if fault, found := b.unreadable(); found {
		return invalid(fault)
	}
	if size > MaxSize {
		return invalid(tooLarge(b.span(0), size))
	}
	if width := len(b.records[0].cells); width != size && countWidth(b.records, width) == len(b.records) {
		return invalid(diag.Errorf(diag.RowLength, b.span(0), "the rows of this board have %s, but -m asks for %d",
			text.Plural(width, "cell"), size))
	}
	var faults []diag.Diagnostic
	for i, row := range b.records {
		if len(row.cells) != size {
			faults = append(faults, diag.Errorf(diag.RowLength, b.span(i), "this row has %s, but needs %d",
				text.Plural(len(row.cells), "cell"), size))
		}
	}
	if rows := len(b.records); rows != size && faults == nil {
		fault := diag.Errorf(diag.RowCount, b.span(0), "this board has %s, but needs %d", text.Plural(rows, "row"), size)
		if rows > 1 {
			fault = fault.WithLabel("from here").WithRelated(b.span(rows-1), "to here")
		} else if side(size)*side(size) == size && side(size) >= minSize {
			fault = fault.WithHelp("if the line is a whole puzzle, give -m %d", side(size))
		}
		faults = append(faults, fault)
	}
	if faults != nil {
		return invalid(faults...)
	}
	return b.sudoku(size)
}
