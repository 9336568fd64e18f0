package formats

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/puzzlec/puzzlec/internal/spell"
	"github.com/puzzlec/puzzlec/puzzle"
)

// shortestLine is the fewest characters that are taken for a whole puzzle, a 4x4, and not for a row.
const shortestLine = 16

// sniffRows claims a file that starts with a row of a board.
func sniffRows(src *source) bool {
	first := src.peek(1)
	if !looksLikeCells(first) {
		return false
	}
	cells := len(splitCells(first))
	if size := src.options.Size; size > 0 {
		return cells-size < size*size-cells
	}
	if spaced := len(strings.Fields(first)) == cells; spaced {
		return cells <= MaxSize
	}
	return cells < shortestLine-2 // a 4x4 that lacks a cell or two is still no row
}

// sniffLines claims a file that starts with cells, or whose second line is a whole puzzle after a bad first one.
func sniffLines(src *source) bool {
	first := src.peek(1)
	if looksLikeCells(first) {
		return true
	}
	if opensLanguage(first) {
		return false
	}
	second := src.peek(2)
	cells := utf8.RuneCountInString(second)
	return looksLikeCells(second) && cells >= shortestLine && side(cells)*side(cells) == cells
}

// looksLikeCells reports whether a line is mostly digits and blanks, or is one long word of those and letters.
func looksLikeCells(line string) bool {
	var numeric, letters, others int
	for _, r := range line {
		switch {
		case isDigit(r) || isBlank(r):
			numeric++
		case isLetter(r):
			letters++
		case r != ' ':
			others++
		}
	}
	if numeric == 0 || opensLanguage(line) {
		return false
	}
	if first, _, _ := strings.Cut(line, " "); len(first) > 2 && !strings.ContainsFunc(first, isNoLetter) {
		return false
	}
	return numeric > letters+others || others == 0 && len(splitCells(line)) >= shortestLine
}

func isNoLetter(r rune) bool { return !unicode.IsLetter(r) }

// opensLanguage reports whether a line starts with a word that may start a .puz file, or a slip away from one.
func opensLanguage(line string) bool {
	if end := strings.IndexFunc(line, isNoLetter); end >= 0 {
		line = line[:end]
	}
	return spell.Nearest(line, []string{
		string(puzzle.Sudoku), string(puzzle.Latin), string(puzzle.Queens), string(puzzle.Itinerary),
		string(puzzle.Grid), string(puzzle.Free), "givens",
	}) != "" || line == "rule" || line == "let"
}
