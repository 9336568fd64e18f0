package formats

import (
	"bytes"
	"fmt"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
)

// readLines reads a sudoku from each line.
func readLines(src *source, c *collector) {
	size := src.options.Size
	classic := size == 0 || size == 9
	for lines := src.lines(c.flush); !c.done(); {
		switch {
		case classic && lines.scanGrid():
			c.addGrid(lines.line, lines.number)
		case !lines.scan():
			return
		case classic && !lines.cut && startsWithGrid(lines.line):
			c.addGrid(lines.line, lines.number)
		default:
			if r := lines.record(); !r.empty() {
				c.add(linePuzzle(newBoard(src.name, r), size))
			}
		}
	}
}

// scanGrid is scan for the usual line, 81 cells and its end, which it need not search for. It leaves any other.
func (s *scanner) scanGrid() bool {
	rest := s.unread
	if len(rest) < 83 {
		return false
	}
	end := 81
	if rest[end] == '\r' {
		end++
	}
	if rest[end] != '\n' || !isGrid((*[81]byte)(rest)) {
		return false
	}
	s.unread = rest[end+1:]
	return s.accept(rest[:81])
}

// startsWithGrid reports whether a line is 81 digits and blanks, and at most a comment.
func startsWithGrid(line []byte) bool {
	if len(line) < 81 {
		return false
	}
	rest := bytes.TrimLeft(line[81:], " \t")
	return (len(rest) == 0 || rest[0] == '#') && isGrid((*[81]byte)(line))
}

// linePuzzle reads a board of one record. A size of 0 is taken from its length.
func linePuzzle(b board, size int) checker.Result {
	if fault, found := b.unreadable(); found {
		return invalid(fault)
	}
	cells := len(b.records[0].cells)
	var help []string
	if size == 0 {
		size = max(side(cells), minSize)
		if shortestLine <= cells && cells <= len(symbols) {
			help = []string{fmt.Sprintf("if each line is one row of a %dx%[1]d board, give -m %[1]d", cells)}
		}
	}
	switch {
	case size > MaxSize:
		return invalid(tooLarge(b.span(0), size))
	case cells != size*size:
		return invalid(diag.Errorf(diag.RowLength, b.span(0), "this line has %s, but a %dx%[2]d puzzle has %s",
			text.Plural(cells, "cell"), size, text.Thousands(size*size)))
	}
	return b.sudoku(size, help...)
}
