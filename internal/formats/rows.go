package formats

import (
	"slices"
	"strings"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
)

// A rowReader reads boards of a row a line, with any borders, and the text around them.
type rowReader struct {
	src     *source
	c       *collector
	pending []pendingRow // since the last board
	block   int          // how many empty lines there were
	heading heading
	last    lastPuzzle
}

type pendingRow struct {
	record
	block int
	rule  bool // it may be a border
}

func readRows(src *source, c *collector) {
	r := rowReader{src: src, c: c}
	for lines := src.lines(r.idle); !c.done() && lines.scan(); {
		r.take(lines.record(), lines.line)
	}
	if src.failure() == nil {
		r.pass(r.rows())
		r.heading.finish(c)
	}
}

// take sorts a line.
func (r *rowReader) take(row record, raw []byte) {
	line := content(row.text)
	switch {
	case line == "" && !row.tooLong && strings.Contains(row.text, "#"):
		r.heading.comment(raw)
	case line == "" && !row.tooLong:
		r.endBlock()
	case isSection(line):
		r.endBoard()
		r.heading.enter(line)
	case r.heading.skipping:
	case isRemark(line):
		r.endBoard()
	case isRule(line):
		r.add(pendingRow{record: row, block: r.block, rule: true})
	case row.tooLong || r.isRow(row, line):
		r.add(pendingRow{record: row, block: r.block})
	default:
		r.endBoard()
		r.heading.add(r.c, row.number, raw)
	}
}

func (r *rowReader) isRow(row record, line string) bool {
	rows := r.rows()
	size := r.size(rows)
	if len(row.cells) == 0 {
		return false
	}
	if len(row.cells) == size && len(rows) > 0 && len(rows)%size != 0 {
		return true
	}
	return r.src.holdsCells(line) && (len(row.cells) == size || !isLabel(line))
}

// rows returns the pending lines that are rows. One that could be a border is a row if it is as wide as the others,
// and made of their blank.
func (r *rowReader) rows() []pendingRow {
	if !slices.ContainsFunc(r.pending, func(row pendingRow) bool { return row.rule }) {
		return r.pending
	}
	sure := slices.DeleteFunc(slices.Clone(r.pending), func(row pendingRow) bool { return row.rule })
	size := r.size(sure)
	if len(sure) == 0 {
		size = max(len(r.pending), MinSize)
	}
	return slices.DeleteFunc(slices.Clone(r.pending), func(row pendingRow) bool {
		if !row.rule {
			return false
		}
		if len(row.cells) != size || !isBlank(rune(row.cells[0].text[0])) {
			return true
		}
		same := func(c cell) bool { return c.text == row.cells[0].text }
		return slices.ContainsFunc(row.cells, func(c cell) bool { return !same(c) }) ||
			len(sure) > 0 && !slices.ContainsFunc(sure, func(s pendingRow) bool { return slices.ContainsFunc(s.cells, same) })
	})
}

// add takes a line. A few rows too many belong to a bad board; more than that are the start of the next.
func (r *rowReader) add(row pendingRow) {
	r.pending = append(r.pending, row)
	rows := r.rows()
	size := min(max(r.size(rows), MinSize), MaxSize)
	first, last := blockHeights(rows)
	switch {
	case last > first: // what came before was no band of this board
		r.pass(rows[:len(rows)-last])
	case len(rows) > size+size/2:
		r.pass(rows[:size])
	case len(r.pending) > 4*MaxSize:
		r.endBoard()
	}
}

// blockHeights counts the rows before the first empty line, and those after the last.
func blockHeights(rows []pendingRow) (first, last int) {
	for _, row := range rows {
		if row.block == rows[0].block {
			first++
		}
		if row.block == rows[len(rows)-1].block {
			last++
		}
	}
	return first, last
}

// endBlock ends the board at an empty line, unless its rows come in equal bands and more are due.
func (r *rowReader) endBlock() {
	r.block++
	rows := r.rows()
	first, last := blockHeights(rows)
	if size := r.size(rows); len(rows) == 0 || len(rows) >= size || size > MaxSize || first != last || size%first != 0 {
		r.endBoard()
	}
}

func (r *rowReader) endBoard() {
	r.pass(r.rows())
	r.pending = r.pending[:0]
}

// idle passes on a whole board at once, as whoever typed it is waiting.
func (r *rowReader) idle() (goOn bool) {
	if rows := r.rows(); len(rows) == r.size(rows) && len(rows) > 1 {
		r.pass(rows)
	}
	return !r.c.done()
}

// pass makes a board of the first rows. It drops the solution of the board before.
func (r *rowReader) pass(rows []pendingRow) {
	if len(rows) == 0 {
		return
	}
	records := make([]record, len(rows))
	for i, row := range rows {
		records[i] = row.record
	}
	size, options := r.size(rows), r.src.options
	r.pending = slices.DeleteFunc(r.pending, func(row pendingRow) bool { return row.number <= records[len(records)-1].number })
	erasePencil(records, options.From == "sdx")
	result := r.heading.name(rowsPuzzle(r.src.board(records...), size))
	// The classroom's command line says how many boards there are, and each of them is a question.
	if classroom := options.Size > 0 && options.Count > 0; classroom || !r.last.isSolvedByPuzzle(result.Puzzle) {
		r.c.add(result)
	}
}

// erasePencil blanks the candidates and the player's entries of a board of pencil marks, which leaves its clues.
// Unless that is known to be the format, one long number is taken for a slip.
func erasePencil(rows []record, known bool) {
	var marks []*cell
	for _, row := range rows {
		if !known && !arePencilled(row.cells) {
			return
		}
		for i, c := range row.cells {
			if len(c.text) > 1 && c.isPencilled() {
				marks = append(marks, &row.cells[i])
			}
		}
	}
	if known || len(marks) > 1 {
		for _, c := range marks {
			c.text = "."
		}
	}
}

// size returns the side that was asked for, or else the width of most rows, so that the odd one out gets the blame.
func (r *rowReader) size(rows []pendingRow) int {
	if r.src.options.Size > 0 {
		return r.src.options.Size
	}
	var size, most int
	for _, row := range rows {
		if width := len(row.cells); width != size {
			n := 0
			for _, other := range rows {
				if len(other.cells) == width {
					n++
				}
			}
			if n > most || n == most && width > size {
				size, most = width, n
			}
		}
	}
	return size
}

// rowsPuzzle reads a board whose records should be size rows of size cells.
func rowsPuzzle(b board, size int) checker.Result {
	if fault, found := b.unreadable(); found {
		return invalid(fault)
	}
	if size > MaxSize {
		return invalid(tooLarge(b.span(0), size))
	}
	width := len(b.records[0].cells)
	if width != size && !slices.ContainsFunc(b.records, func(r record) bool { return len(r.cells) != width }) {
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
		} else if side(size)*side(size) == size && side(size) >= MinSize {
			fault = fault.WithHelp("if the line is a whole puzzle, give -m %d", side(size))
		}
		faults = append(faults, fault)
	}
	if faults != nil {
		return invalid(faults...)
	}
	return b.sudoku(size)
}
