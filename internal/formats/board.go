package formats

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// symbols are the values from 1 up as single characters.
const symbols = "123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"

// A board is the records of one puzzle, as an excerpt of their file.
type board struct {
	records []record
	starts  []int // of each record in file
	file    *diag.File
}

func newBoard(name string, records ...record) board {
	b := board{records: records}
	var excerpt strings.Builder
	for i, r := range records {
		if i > 0 {
			excerpt.WriteString(strings.Repeat("\n", r.number-records[i-1].number))
		}
		b.starts = append(b.starts, excerpt.Len())
		excerpt.WriteString(r.text)
	}
	b.file = diag.NewExcerpt(name, excerpt.String(), records[0].number)
	return b
}

func (b board) cellSpan(record int, c cell) diag.Span {
	return b.file.Span(b.starts[record]+c.start, b.starts[record]+c.end)
}

// span covers the cells of a record, which must have some.
func (b board) span(record int) diag.Span {
	cells := b.records[record].cells
	return b.cellSpan(record, cells[0]).To(b.cellSpan(record, cells[len(cells)-1]))
}

// unreadable returns the fault of the first record that is too long, or holds something that is no cell at any size.
func (b board) unreadable() (fault diag.Diagnostic, found bool) {
	for i, r := range b.records {
		if r.tooLong {
			start := newBoard(b.file.Name, record{number: r.number, text: strings.ToValidUTF8(r.text[:40], "") + "…"})
			return diag.Errorf(diag.Limit, start.file.Line(r.number), "this line is longer than the limit of %d KiB", maxLine>>10), true
		}
		for _, c := range r.cells {
			if _, ok := c.value(); !ok {
				return notACell(b.cellSpan(i, c)), true
			}
		}
	}
	return diag.Diagnostic{}, false
}

func notACell(span diag.Span) diag.Diagnostic {
	return diag.Errorf(diag.Syntax, span, "%s is neither a value nor a blank", text.Snippet(span.Text())).
		WithHelp("a blank is one of . 0 _ - *")
}

// value returns a cell's value, which is 0 for a blank. A is 10.
func (c cell) value() (value int, ok bool) {
	if len(c.text) == 1 {
		if isBlank(rune(c.text[0])) {
			return 0, true
		}
		value = 1 + strings.Index(symbols, strings.ToUpper(c.text))
		return value, value > 0
	}
	n, err := strconv.ParseUint(c.text, 10, 16)
	return int(n), err == nil || errors.Is(err, strconv.ErrRange)
}

// sudoku reads the board's size*size cells, none of them unreadable. A value out of range gets the given help.
func (b board) sudoku(size int, help ...string) checker.Result {
	p := puzzle.NewSudoku(size)
	p.Header = b.span(0)
	unknown := 0
	for i, r := range b.records {
		for _, c := range r.cells {
			value, _ := c.value()
			span, letter := b.cellSpan(i, c), isLetter(rune(c.text[0]))
			if value > size {
				fault := diag.Errorf(diag.OutOfRange, span, "%s is out of range: the values of a %s board are %s",
					text.Snippet(span.Text()), p.Shape, p.Values)
				if letter && size <= 9 && help == nil {
					fault = notACell(span)
				}
				fault.Help = append(fault.Help, help...)
				return invalid(fault)
			}
			if letter && size <= len(symbols) && p.Symbols == nil {
				p.Symbols = []rune(symbols[:size])
			}
			if value > 0 {
				p.Givens = append(p.Givens, puzzle.Given{Unknown: unknown, Value: value, Span: span})
			}
			unknown++
		}
	}
	if p.Symbols != nil {
		if fault, found := b.zeroAsValue(); found {
			return invalid(fault)
		}
	}
	return checked(p)
}

// zeroAsValue finds a 0 on a board that has other blanks. Among letters it is a hexadecimal digit, and to read it as
// a blank would be to solve another puzzle.
func (b board) zeroAsValue() (fault diag.Diagnostic, found bool) {
	var zero, blank diag.Span
	for i, r := range slices.Backward(b.records) {
		for _, c := range slices.Backward(r.cells) {
			if value, _ := c.value(); c.text == "0" {
				zero = b.cellSpan(i, c)
			} else if value == 0 {
				blank = b.cellSpan(i, c)
			}
		}
	}
	return diag.Errorf(diag.BadSymbols, zero, "0 seems to be a value here, but a plain file's values start at 1").
		WithRelated(blank, "this is a blank").
		WithHelp("write the board as a .puz file, with a `symbols` line"), zero.File != nil && blank.File != nil
}

func tooLarge(span diag.Span, size int) diag.Diagnostic {
	return diag.Errorf(diag.Limit, span, "this board is %s cells wide, and the limit is %d", text.Thousands(size), MaxSize)
}

// checked returns the puzzle, unless it repeats a given.
func checked(p *puzzle.Puzzle) checker.Result {
	if conflicts := checker.Conflicts(p); len(conflicts) > 0 {
		return invalid(conflicts...)
	}
	return checker.Result{Puzzle: p, Header: p.Header}
}

func invalid(faults ...diag.Diagnostic) checker.Result {
	return checker.Result{Header: faults[0].Span, Diagnostics: faults}
}
