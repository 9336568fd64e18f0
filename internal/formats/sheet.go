package formats

import (
	"slices"
	"strings"

	"github.com/puzzlec/puzzlec/diag"
)

// A sheet is a table with a cell in each field. Where blanks are written as empty fields, an empty row or column may
// be a part of a board or the margin around it. So the rows between two titles or empty lines are taken together, and
// boards are placed on them only where one placement is the plain one.

// maxSheetRows is how many rows are held before the boards among the first of them are passed on.
const maxSheetRows = 2048

// absent is the text of an empty field's cell.
const absent = "_"

func isWrittenBlank(value string) bool { return value != "" && isBlankCell(tableCell(value)) }
func isBlankCell(plain string) bool    { return len(plain) == 1 && isBlank(rune(plain[0])) }

// tally counts the fields that are cells, and those that are something else. Empty ones are neither.
func tally(values []string) (cells, others int) {
	for _, value := range values {
		plain := tableCell(value)
		if _, ok := (alphabet{rareBlank: true}).value(cell{text: plain}); !ok || len(plain) > 2 {
			others++
		} else if value != "" {
			cells++
		}
	}
	return cells, others
}

// isSheetRow reports whether a row is surely a board's.
func isSheetRow(values []string) bool {
	cells, others := tally(values)
	return len(values) >= minSize && cells > 0 && others == 0 && !isSheetTitle(values)
}

// isSheetTitle reports whether a row is mostly words, or the letters that head a spreadsheet's columns.
func isSheetTitle(values []string) bool {
	cells, others := tally(values)
	letters := strings.Join(values, "")
	return others > cells || others > 0 && others == cells && len(values[0]) > 3 || len(values) == 1 ||
		len(letters) >= 4 && len(letters) == cells && strings.HasPrefix(digitsThenLetters[10:], strings.ToUpper(letters))
}

type sheetReader struct {
	src  *source
	c    *collector
	rows []record // since the last title or empty line
	band int      // how many of them stand before an empty line, and are too few for a board
}

func readSheet(src *source, c *collector, rows *csvScanner) {
	r := sheetReader{src: src, c: c}
	for !c.done() && rows.scan() {
		row, values := rows.record(), rows.values()
		if fault, found := newBoard(src.name, row).unreadable(); found {
			r.pass(false)
			c.add(invalid(fault))
			continue
		}
		if len(values) == 0 {
			r.endBand()
			continue
		}
		if isSheetTitle(values) {
			r.pass(false)
			continue
		}
		for i, f := range rows.fields {
			plain := absent
			if values[i] != "" {
				plain = strings.ReplaceAll(tableCell(values[i]), absent, ".")
			}
			row.cells = append(row.cells, cell{text: plain, start: f.start, end: f.end})
		}
		if r.rows = append(r.rows, row); len(r.rows)*max(len(values)/MaxSize, 1) >= maxSheetRows {
			r.pass(true)
		}
	}
	if src.failure() == nil {
		r.pass(false)
	}
}

// endBand takes an empty line, which may stand inside a board.
func (r *sheetReader) endBand() {
	if len(r.rows) > 0 && len(r.rows) < len(r.rows[0].cells) {
		r.band = len(r.rows)
	} else {
		r.pass(false)
	}
}

func isPresent(c cell) bool { return c.text != absent }
func isUsed(r record) bool  { return slices.ContainsFunc(r.cells, isPresent) }

// An extent is what the rows of a sheet show of the size of its boards.
type extent struct {
	width       int // of most rows
	left, right int // the first column in use, and the one after the last
	highest     int
	spelled     bool // blanks are written out, so that an empty field is margin
}

func measure(rows []record) extent {
	e := extent{left: maxLine}
	widths := map[int]int{}
	var blanks, gaps int
	for _, row := range rows {
		if widths[len(row.cells)]++; widths[len(row.cells)] > widths[e.width] {
			e.width = len(row.cells)
		}
	}
	for _, row := range rows {
		for _, c := range trimmed(row).cells {
			if !isPresent(c) {
				gaps++
			} else if isBlankCell(c.text) {
				blanks++
			}
		}
		for i, c := range row.cells[:min(len(row.cells), e.width)] {
			if value, ok := (alphabet{}).value(c); isPresent(c) {
				e.left, e.right = min(e.left, i), max(e.right, i+1)
				if ok && value <= e.width {
					e.highest = max(e.highest, value)
				}
			}
		}
	}
	e.left, e.spelled = min(e.left, e.right), blanks > gaps
	return e
}

// trimmed returns a row without the empty fields at its ends.
func trimmed(row record) record {
	for len(row.cells) > 0 && !isPresent(row.cells[0]) {
		row.cells = row.cells[1:]
	}
	for len(row.cells) > 0 && !isPresent(row.cells[len(row.cells)-1]) {
		row.cells = row.cells[:len(row.cells)-1]
	}
	return row
}

// pass makes boards of the rows. If more are to come, it keeps those of a board that may not be whole.
func (r *sheetReader) pass(more bool) {
	rows := r.rows
	if band := r.band; band > 0 && len(rows) > len(rows[0].cells) {
		r.rows, r.band = rows[:band], 0
		r.pass(false)
		rows = rows[band:]
	}
	r.rows, r.band = nil, 0
	if !slices.ContainsFunc(rows, isUsed) {
		return
	}
	e, size := measure(rows), r.src.options.Size
	switch n := side(e.width); {
	case n*n == e.width && (e.width > MaxSize || n == size):
		for _, row := range rows {
			if isUsed(row) {
				r.c.add(linePuzzle(r.src.board(row), n))
			}
		}
	case e.spelled:
		r.passSpelled(rows, more)
	default:
		r.passSparse(rows, e, more)
	}
}

// passSpelled reads boards in which every cell is written, so that an empty row ends one.
func (r *sheetReader) passSpelled(rows []record, more bool) {
	for len(rows) > 0 {
		run := slices.IndexFunc(rows, func(row record) bool { return !isUsed(row) })
		if run < 0 {
			run = len(rows)
		}
		if run == 0 {
			rows = rows[1:]
			continue
		}
		if more && len(rows) < 2*MaxSize {
			r.rows = rows
			return
		}
		var boardRows []record
		for _, row := range rows[:min(run, 2*MaxSize)] {
			boardRows = append(boardRows, trimmed(row))
		}
		size := r.src.options.Size
		if size == 0 {
			size = measure(boardRows[:min(len(boardRows), max(len(boardRows[0].cells), minSize))]).width
		}
		restoreLeadingBlanks(boardRows, rows, size)
		if len(boardRows) > size+size/2 {
			boardRows = boardRows[:size]
		}
		taken := len(boardRows)
		if taken < size {
			boardRows, taken = joinBands(rows, boardRows, size)
		}
		r.addBoard(boardRows, size)
		rows = rows[taken:]
	}
}

// restoreLeadingBlanks gives a short row back the empty fields at its start, if it ends where a whole row does. A row
// that ends early stays short: it may have lost a cell anywhere.
func restoreLeadingBlanks(trimmedRows, rows []record, size int) {
	whole := slices.IndexFunc(trimmedRows, func(row record) bool { return len(row.cells) == size })
	if whole < 0 {
		return
	}
	end := slices.IndexFunc(rows[whole].cells, isPresent) + size
	for i, row := range trimmedRows {
		if len(row.cells) < size && slices.IndexFunc(rows[i].cells, isPresent)+len(row.cells) == end {
			trimmedRows[i].cells = rows[i].cells[end-size : end]
		}
	}
}

// joinBands adds to a board's first rows those after an empty one, if that makes it whole. It counts the rows it took.
func joinBands(rows, first []record, size int) (joined []record, taken int) {
	for i, row := range rows {
		if isUsed(row) {
			joined = append(joined, trimmed(row))
		}
		if len(joined) == size && (i+1 == len(rows) || !isUsed(rows[i+1])) {
			return joined, i + 1
		}
		if len(joined) > size {
			break
		}
	}
	return first, len(first)
}

func (r *sheetReader) addBoard(rows []record, size int) {
	r.c.addRows(r.src.board(rows...), size)
}

// A placement puts boards at even distances on a sheet's rows.
type placement struct {
	size, top, step, boards int
	exact                   bool // there is no margin above or below
}

// placements returns the ways to cover every row in use with the fewest boards of a size: an empty row that comes
// back at even distances parts boards. An exact placement stands alone.
func placements(rows []record, size int, more bool) (found []placement) {
	for top := 0; top+size <= len(rows) && !slices.ContainsFunc(rows[:top], isUsed); top++ {
		for step := size; step < 2*size; step++ {
			switch p, fits := place(rows, placement{size: size, top: top, step: step}, more); {
			case !fits || p.boards == 1 && step > size:
			case len(found) == 0 || p.boards < found[0].boards && (!more || p.step > found[0].step):
				found = []placement{p}
			case p.boards == found[0].boards:
				found = append(found, p)
			}
		}
	}
	if at := slices.IndexFunc(found, func(p placement) bool { return p.exact }); at >= 0 {
		return found[at : at+1]
	}
	return found
}

func place(rows []record, p placement, more bool) (_ placement, fits bool) {
	for rest := rows[p.top:]; ; rest = rest[p.step:] {
		if more && len(rest) < p.step {
			p.exact = p.top == 0
			return p, p.boards > 0
		}
		if len(rest) < p.size || !slices.ContainsFunc(rest[:p.size], isUsed) {
			return p, false
		}
		p.boards++
		next := slices.IndexFunc(rest[p.size:], isUsed)
		if next < 0 {
			p.exact = p.top == 0 && (more || len(rest) == p.size)
			return p, true
		}
		if p.size+next < p.step {
			return p, false
		}
	}
}

func isUsualSize(size int) bool { return slices.Contains([]int{4, 6, 9, 12, 16, 25}, size) }

// sizes returns the sides that the boards may have, or just the one that is by far the likeliest.
func (e extent) sizes(rows []record, more bool) (sizes []int) {
	least := max(e.right-e.left, e.highest, minSize)
	for size := least; size <= min(e.width, MaxSize); size++ {
		if found := placements(rows, size, more); len(found) > 0 {
			filled := size == e.highest && size == e.right-e.left
			if found[0].exact && (filled || size == e.width && (isUsualSize(size) || size == 8 && least > 6)) {
				return []int{size}
			}
			sizes = append(sizes, size)
		}
	}
	if isUsualSize(least) && least == e.highest && least == e.right-e.left {
		return []int{least}
	}
	if usual := slices.DeleteFunc(slices.Clone(sizes), func(n int) bool { return !isUsualSize(n) }); len(usual) == 1 {
		return usual
	}
	if len(sizes) == 0 {
		return []int{least}
	}
	return sizes
}

// passSparse reads boards whose blanks are empty fields.
func (r *sheetReader) passSparse(rows []record, e extent, more bool) {
	sizes := []int{r.src.options.Size}
	if sizes[0] == 0 {
		sizes = e.sizes(rows, more)
	}
	size := sizes[0]
	if len(sizes) > 1 {
		r.c.add(invalid(diag.Errorf(diag.Ambiguous, r.firstUsed(rows), "with its empty rows and columns, this board could be %dx%[1]d or %dx%[2]d",
			size, sizes[1]).WithHelp("say which, as in -m %d", size)))
		return
	}
	if e.right > size && e.right-e.left < size {
		r.c.add(invalid(r.unplaced(rows, "column")))
		return
	}
	found := placements(rows, size, more)
	if len(found) != 1 {
		r.passUneven(rows, e, size, more)
		return
	}
	p := found[0]
	for i := range p.boards {
		r.addBoard(e.crop(rows[p.top+i*p.step:][:size], size), size)
	}
	if more {
		r.rows = rows[min(p.top+p.boards*p.step, len(rows)):]
	}
}

// passUneven reads boards at uneven distances. Only one whose first and last rows are in use has a sure place.
func (r *sheetReader) passUneven(rows []record, e extent, size int, more bool) {
	for margin := false; slices.ContainsFunc(rows, isUsed); margin = true {
		if more && len(rows) < 2*MaxSize {
			r.rows = rows
			return
		}
		top := slices.IndexFunc(rows, isUsed)
		rows = rows[top:]
		n := min(size, len(rows))
		for n < len(rows) && isUsed(rows[n-1]) && isUsed(rows[n]) && n <= size+size/2 {
			n++
		}
		if n > size+size/2 {
			n = size
		}
		if !isUsed(rows[n-1]) && (n == size || margin || top > 0) {
			r.c.add(invalid(r.unplaced(rows, "row")))
		} else {
			r.addBoard(e.crop(rows[:n], size), size)
		}
		rows = rows[n:]
	}
}

// crop drops the margins of a board's rows. A row of another width than the rest stays whole, to be blamed.
func (e extent) crop(rows []record, size int) []record {
	rows = slices.Clone(rows)
	for i, row := range rows {
		if len(row.cells) == e.width && e.width >= size && e.right-e.left <= size {
			rows[i].cells = row.cells[max(e.right-size, 0):][:size]
		}
	}
	return rows
}

func (r *sheetReader) firstUsed(rows []record) diag.Span {
	return newBoard(r.src.name, rows[slices.IndexFunc(rows, isUsed)]).span(0)
}

func (r *sheetReader) unplaced(rows []record, line string) diag.Diagnostic {
	return diag.Errorf(diag.Ambiguous, r.firstUsed(rows), "an empty %s at the edge of this board could be a part of it, or only a margin", line).
		WithHelp("write 0 in a cell of each empty %s of the board", line)
}
