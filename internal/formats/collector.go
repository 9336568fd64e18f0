package formats

import (
	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/inspect"
	"github.com/puzzlec/puzzlec/internal/parsed"
	"github.com/puzzlec/puzzlec/internal/text"
)

// A collector numbers what a reader finds, gathers classic grids into runs, and passes it all on in order.
type collector struct {
	file   string
	layout Layout
	wanted int // puzzles; 0 for all
	yield  func(Entry, error) bool

	count   int       // puzzles passed on
	grids   *Grids    // not yet passed on
	last    diag.Span // the latest puzzle, if wanted is set
	blamed  bool      // an entry had an error
	stopped bool      // yield has had enough
}

// done reports whether the reader should stop.
func (c *collector) done() bool {
	return c.stopped || c.wanted > 0 && c.count >= c.wanted
}

// add passes on one puzzle, good or bad.
func (c *collector) add(r checker.Result) { c.addFrom(nil, r) }

func (c *collector) addFrom(file *parsed.File, r checker.Result) {
	if !c.flush() {
		return
	}
	entry := Entry{Puzzle: r.Puzzle, Outside: r.Outside, Diagnostics: r.Diagnostics, Source: file}
	if !r.Outside {
		c.last = r.Header
		entry.Line = inspect.Line(c.last)
	}
	c.pass(entry)
}

// addGrid takes a classic puzzle that stands at the start of the numbered line.
func (c *collector) addGrid(cells []byte, line int) {
	if c.grids == nil {
		c.grids = newGrids()
	}
	g, n := c.grids, len(c.grids.Cells)+1
	g.Cells = g.Cells[:n]
	g.Lines = append(g.Lines, line)
	copy(g.Cells[n-1][:], cells)
	// Runs start short, so that a small file is spread over the cores too. They double until they are long
	// enough to keep the solver's vector lanes full, and then grow more slowly.
	if n == maxGrids || n > min(c.count, max(c.count/4, laneFillingGrids)) || c.count+n == c.wanted {
		c.flush()
	}
}

// flush passes on the grids gathered so far, and reports whether the reader should go on.
func (c *collector) flush() (goOn bool) {
	if grids := c.grids; grids != nil {
		c.grids = nil
		entry := Entry{File: c.file, Grids: grids, Line: grids.Lines[0]}
		if c.wanted > 0 {
			c.last = entry.GridSpan(len(grids.Cells) - 1)
		}
		c.pass(entry)
	}
	return !c.done()
}

func (c *collector) pass(entry Entry) {
	entry.File, entry.Layout, entry.Index = c.file, c.layout, c.count+1
	c.count += entry.Puzzles()
	c.blamed = c.blamed || diag.HasErrors(entry.Diagnostics)
	c.stopped = !c.yield(entry, nil)
}

// finish says why the file ended too soon, if it did.
func (c *collector) finish(err error) {
	switch {
	case !c.flush():
	case err != nil:
		c.yield(Entry{}, err)
	case c.count == 0 && !c.blamed:
		none := diag.Errorf(diag.Missing, diag.NewExcerpt(c.file, "", 1).Span(0, 0), "this file holds no puzzle")
		c.pass(Entry{Outside: true, Diagnostics: []diag.Diagnostic{none}})
	case c.count > 0 && c.count < c.wanted:
		short := diag.Warningf(diag.Missing, c.last, "the file holds %s, but -n asks for %s",
			text.Plural(c.count, "puzzle"), text.Thousands(c.wanted)).WithLabel("this is the last")
		c.pass(Entry{Outside: true, Diagnostics: []diag.Diagnostic{short}})
	}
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
