package formats

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// A heading is what the lines above a puzzle say of it.
type heading struct {
	title    string
	author   string
	line     int             // of the title
	warned   bool            // of the lines under it
	fields   map[byte]string // the comments of .sdk, such as "#AAuthor", by their letter
	skipping bool            // this section holds no puzzle
}

// add takes a line of text. The first is the title; the rest could be a rule, so they are not dropped in silence.
func (h *heading) add(c *collector, number int, raw []byte) {
	line, _ := text.Decode(raw)
	if line = strings.Trim(line, " \t\ufeff\x1a"); h.title == "" {
		h.title, h.line = line, number
	} else if by, name, _ := strings.Cut(line, " "); strings.EqualFold(by, "by") && h.author == "" {
		h.author = name
	} else if !h.warned {
		h.warned = true
		c.ignore(line, number)
	}
}

// finish reports a title with no puzzle under it.
func (h *heading) finish(c *collector) {
	if h.title != "" && !h.warned {
		c.ignore(h.title, h.line)
	}
}

func (c *collector) ignore(line string, number int) {
	span := diag.NewExcerpt(c.file, line, number).Span(0, len(line))
	c.add(checker.Result{Outside: true, Diagnostics: []diag.Diagnostic{
		diag.Warningf(diag.NotImported, span, "this text is no part of a puzzle, and is ignored").WithHelp("start a comment with #"),
	}})
}

func (h *heading) comment(raw []byte) {
	if len(raw) > 2 && raw[0] == '#' && strings.IndexByte("ABCDHLNSTU", raw[1]) >= 0 {
		if h.fields == nil {
			h.fields = map[byte]string{}
		}
		value, _ := text.Decode(raw[2:])
		h.fields[raw[1]] = strings.TrimSpace(value)
	}
}

// isSection reports whether a line opens a section of .sdk.
func isSection(line string) bool {
	return strings.HasPrefix(line, "[") && slices.Contains([]string{
		"[puzzle]", "[state]", "[solution]", "[pencilmarks]", "[properties]", "[colours]", "[colors]", "[moves]", "[undo]",
	}, strings.ToLower(line))
}

func (h *heading) enter(section string) { h.skipping = !strings.EqualFold(section, "[Puzzle]") }

// name gives the heading to a puzzle, and starts afresh.
func (h *heading) name(r checker.Result) checker.Result {
	if p := r.Puzzle; p != nil {
		if len(h.fields) > 1 { // one alone is more likely a comment, such as "#Difficult"
			p.Title, p.Author = h.fields['D'], h.fields['A']
		}
		p.Title, p.Author = cmp.Or(h.title, p.Title), cmp.Or(h.author, p.Author)
	}
	*h = heading{skipping: h.skipping}
	return r
}

// isRemark reports whether a line is one that qqwing, Simple Sudoku or a forum puts beside a puzzle.
func isRemark(line string) bool {
	if len(line) >= 4 && len(line) <= 6 && (line[0] == 'I' || line[0] == 'E') && isCount(line[1:]) {
		return true // a move
	}
	rest := strings.TrimLeft(line, "0123456789. ")
	return slices.ContainsFunc([]string{
		"Round: ", "Number of ", "Difficulty: ", "Time: ", "The solution to the puzzle is", "There are no solutions",
		"Puzzle is not possible", "Puzzle has no solution", "No solve instructions", "History was not recorded",
		"puzzle generated in", "puzzles generated in", "puzzle solved in", "puzzles solved in",
		"```", "[code]", "[/code]", "Code: Select all",
	}, func(start string) bool { return strings.HasPrefix(rest, start) }) ||
		strings.HasPrefix(line, "There are ") && strings.HasSuffix(line, " solutions to the puzzle.")
}

// isCount reports whether a line is a number such as heads a collection.
func isCount(line string) bool {
	return line != "" && len(line) <= 7 && strings.Trim(line, "0123456789") == ""
}

// isLabel reports whether a line is a board's number, as in "7", "12." or "100)".
func isLabel(line string) bool {
	number := strings.TrimRight(line, "):")
	if number == line {
		number = strings.TrimSuffix(line, ".")
		return len(number) <= 2 && isCount(number)
	}
	return isCount(number)
}

// fewestClues is the least that a 9x9 with one solution has. A full grid after an emptier one proves nothing.
const fewestClues = 17

// A lastPuzzle remembers a 9x9, so that its printed solution is not taken for the next puzzle.
type lastPuzzle [81]byte

// mayBeFull rules out nearly every puzzle at a glance: the subtraction borrows for a dot or a 0 in the first cells.
func mayBeFull(cells *[81]byte) bool {
	return (binary.LittleEndian.Uint64(cells[:])-'1'*eachByte)&(0x80*eachByte) == 0
}

// isSolvedBy reports whether cells are the last puzzle filled in, and remembers them in its place.
func (l *lastPuzzle) isSolvedBy(cells *[81]byte) bool {
	solved := l.agrees(cells)
	*l = *cells
	return solved
}

func (l *lastPuzzle) agrees(cells *[81]byte) bool {
	clues := 0
	for at, cell := range cells {
		if isBlank(rune(cell)) {
			return false
		}
		if l[at] == cell {
			clues++
		} else if !isBlank(rune(l[at])) {
			return false
		}
	}
	return fewestClues <= clues && clues < len(cells) && !(&Grids{Cells: [][81]byte{*cells}}).Repeats(0)
}

// isSolvedByPuzzle is isSolvedBy for a puzzle of any size, or nil for a bad one.
func (l *lastPuzzle) isSolvedByPuzzle(p *puzzle.Puzzle) bool {
	cells := [81]byte([]byte(strings.Repeat(".", 81)))
	if p != nil && p.Shape.Rows == 9 {
		for _, given := range p.Givens {
			cells[given.Unknown] = byte('1' + given.Value - p.Values.Min)
		}
	}
	return l.isSolvedBy(&cells)
}
