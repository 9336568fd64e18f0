package formats

import (
	"bufio"
	"io"
	"iter"
	"strings"

	"github.com/puzzlec/puzzlec/internal/text"
)

// A cursor reads decoded text a byte at a time, for formats whose records are not lines. Every line end reads as LF.
type cursor struct {
	line, column int // of the next byte; the column counts the characters before it

	r       *bufio.Reader
	afterCR bool
}

func newCursor(src *source, c *collector) *cursor {
	return &cursor{line: 1, r: bufio.NewReaderSize(flushingReader{src.lines(c.flush).r, c}, maxLine)}
}

func (c *cursor) next() (b byte, ok bool) {
	b, err := c.r.ReadByte()
	if b == '\n' && c.afterCR {
		b, err = c.r.ReadByte()
	}
	if c.afterCR = b == '\r'; c.afterCR || b == '\n' {
		c.line, c.column = c.line+1, 0
		return '\n', true
	}
	if b&0xc0 != 0x80 {
		c.column++
	}
	return b, err == nil
}

// A flushingReader hands over what has been collected before it waits for input.
type flushingReader struct {
	r io.Reader
	c *collector
}

func (f flushingReader) Read(p []byte) (int, error) {
	if !f.c.flush() {
		return 0, io.EOF
	}
	return f.r.Read(p)
}

// firstLines yields up to most of the lines that are neither empty nor comments. Unlike peek it leaves them as they
// are written, since a tab may be a delimiter and a # part of a link.
func firstLines(src *source, most int) iter.Seq[string] {
	return func(yield func(string) bool) {
		n := 0
		for line := range src.rawLines(func() bool { return len(src.head) <= 2*maxLine && src.grow() }) {
			if isVoid(line) {
				continue
			}
			if n++; !yield(line) || n == most {
				return
			}
		}
	}
}

// isVoid reports whether a line is empty, a comment or a Markdown fence. A lone # is the name of a column.
func isVoid(line string) bool {
	rest, comment := strings.CutPrefix(strings.Trim(line, " \x1a\u00a0"), "#")
	return rest == "" || strings.HasPrefix(rest, "```") || comment && !strings.ContainsAny(rest[:1], delimiters)
}

// addSoundGrid passes on a classic grid that does not start its line, and reports whether it did. One that repeats a
// given is left to the caller, who knows where its cells stand.
func (c *collector) addSoundGrid(cells []byte, line int) bool {
	if len(cells) != 81 || !isGrid((*[81]byte)(cells)) {
		return false
	}
	if one := (Grids{Cells: [][81]byte{[81]byte(cells)}}); one.Repeats(0) {
		return false
	}
	c.addGrid(cells, line)
	return true
}

// addRows passes on a board of rows.
func (c *collector) addRows(b board, size int) {
	if size != 9 || b.symbols != "" || !c.addSoundRows(b.records) {
		c.add(rowsPuzzle(b, size))
	}
}

func (c *collector) addSoundRows(rows []record) bool {
	cells := make([]byte, 0, 81)
	for _, row := range rows {
		if len(row.cells) != 9 {
			return false
		}
		for _, cell := range row.cells {
			if len(cell.text) != 1 {
				return false
			}
			cells = append(cells, cell.text[0])
		}
	}
	return len(rows) > 0 && c.addSoundGrid(cells, rows[0].number)
}

// embedded returns the board of a one-line puzzle that stands between two offsets of a record's text.
func (s *source) embedded(r record, start, end int) board {
	r.cells = splitCells(strings.ReplaceAll(r.text[start:end], "\n", " "))
	for i := range r.cells {
		r.cells[i].start += start
		r.cells[i].end += start
	}
	return s.board(r)
}

// tableCell returns the plain form of a cell of a table or an array: nothing is a blank, and 5.0 or 5.00E+00 is 5.
func tableCell(written string) string {
	plain := strings.TrimSpace(strings.Map(text.Fold, written))
	if len(plain) > 4 && strings.EqualFold(plain[len(plain)-4:], "E+00") {
		plain = plain[:len(plain)-4]
	}
	if at := strings.IndexAny(plain, ".,"); at > 0 && at < len(plain)-1 && isDigit(rune(plain[0])) && strings.Trim(plain[at+1:], "0") == "" {
		return plain[:at]
	}
	if plain == "" {
		return "."
	}
	return plain
}
