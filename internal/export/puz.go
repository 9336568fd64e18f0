package export

import (
	"context"
	"fmt"
	"strings"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/formats"
	"github.com/puzzlec/puzzlec/internal/formatter"
	"github.com/puzzlec/puzzlec/internal/refusal"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

func writePuz(_ context.Context, c *Converter, entry formats.Entry) ([]byte, error) {
	p := entry.Puzzle
	src := c.sources.of(entry)
	switch {
	case src == nil:
		return freshPuz(p), nil
	case c.wholeFile && src.file.Name == entry.File && src.faultless():
		if entry.Index > 1 {
			return nil, nil
		}
		return formatted(p, src.file.Text)
	}
	if err := unwritablePlace(p); err != nil {
		return nil, err
	}
	puz := src.standalone(p)
	if len(src.prelude) > 0 {
		// A leading let is worked out only if it is needed, and one inside a puzzle always.
		for result := range checker.Check("", []byte(puz)) {
			if diag.HasErrors(result.Diagnostics) {
				return nil, &refusal.Error{What: "this puzzle apart from its file: a leading definition does not fit it"}
			}
		}
	}
	return formatted(p, puz)
}

// unwritablePlace refuses a control character in the name of a place. The language has no escape for one, and to draw
// it as a picture could change the order of the routes.
func unwritablePlace(p *puzzle.Puzzle) error {
	const what = "a control character in the name of a place"
	printable := func(place int) bool { return text.Printable(p.Places[place]) == p.Places[place] }
	for _, ticket := range p.Tickets {
		if !printable(ticket.From) || !printable(ticket.To) {
			return &refusal.Error{Span: ticket.Span, What: what}
		}
	}
	if p.Kind == puzzle.Itinerary && !printable(p.Start) {
		return &refusal.Error{What: what}
	}
	return nil
}

// formatted lays .puz text out, with LF for line ends and no other control character but tabs.
func formatted(p *puzzle.Puzzle, puz string) ([]byte, error) {
	out, faults := formatter.Source("", []byte(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(puz)))
	if faults != nil {
		return nil, &refusal.Error{Span: p.Header, What: "this puzzle: " + faults[0].Message}
	}
	rest, clean := string(out), out[:0]
	for {
		end := strings.IndexAny(rest, "\n\t")
		if end < 0 {
			return append(clean, text.Printable(rest)...), nil
		}
		clean = append(append(clean, text.Printable(rest[:end])...), rest[end])
		rest = rest[end+1:]
	}
}

// freshPuz writes a sudoku that was read from a plain grid.
func freshPuz(p *puzzle.Puzzle) []byte {
	size := p.Shape.Rows
	out := fmt.Appendf(nil, "%s %d\n", p.Kind, size)
	say := func(keyword, value string) {
		if value != "" {
			out = fmt.Appendf(out, "%s %s\n", keyword, text.Printable(text.Quote(value)))
		}
	}
	say("title", p.Title)
	say("author", p.Author)
	if p.Box.Rows != p.Box.Cols { // other tools disagree about which way such boxes lie
		out = fmt.Appendf(out, "box %s\n", p.Box)
	} else if p.Kind == puzzle.Sudoku && p.Box != puzzle.DefaultBox(size) {
		out = append(out, "box none\n"...)
	}
	if p.Values.Min != 1 && !strings.HasPrefix(string(p.Symbols), "01") {
		out = fmt.Appendf(out, "values %s\n", p.Values)
	}
	say("symbols", string(p.Symbols))
	return append(append(out, formatter.Block(p, "givens", p.Givens)...), '\n')
}
