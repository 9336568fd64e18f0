package checker

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// Conflicts reports the givens that repeat a value in a row, column or box, for a puzzle that was not read from a
// .puz file. A given that clashes in several ways gets one message.
func Conflicts(p *puzzle.Puzzle) []diag.Diagnostic {
	var diagnostics []diag.Diagnostic
	for _, r := range findRepeats(p, p.Givens, 0) {
		diagnostics = append(diagnostics, r.diagnostic(p))
	}
	diag.Sort(diagnostics)
	return diagnostics
}

// A repeat is a value that is blamed for clashing with others.
type repeat struct {
	culprit puzzle.Given
	clashes []clash
}

type clash struct {
	house  puzzle.House
	others []puzzle.Given
}

// findRepeats blames as few values as it can, those that clash most first. The first trusted values are never blamed.
func findRepeats(p *puzzle.Puzzle, values []puzzle.Given, trusted int) []repeat {
	if len(values) < 2 {
		return nil
	}
	houses := p.Houses()
	groups := equalGroups(p, houses, values)
	groupsOf := map[int][]*equalGroup{}
	var suspects []int
	for _, g := range groups {
		for _, i := range g.members {
			if groupsOf[i] = append(groupsOf[i], g); len(groupsOf[i]) == 1 && i >= trusted {
				suspects = append(suspects, i)
			}
		}
	}
	slices.SortFunc(suspects, func(a, b int) int { return cmp.Or(cmp.Compare(len(groupsOf[b]), len(groupsOf[a])), cmp.Compare(b, a)) })
	var repeats []repeat
	for _, suspect := range suspects {
		r := repeat{culprit: values[suspect]}
		for _, g := range groupsOf[suspect] {
			if g.reported {
				continue
			}
			g.reported = true
			found := clash{house: g.house}
			for _, i := range g.members {
				if i != suspect {
					found.others = append(found.others, values[i])
				}
			}
			r.clashes = append(r.clashes, found)
		}
		if r.clashes != nil {
			repeats = append(repeats, r)
		}
	}
	return repeats
}

// An equalGroup is two or more equal values in one house.
type equalGroup struct {
	house    puzzle.House
	members  []int // indexes into the values
	reported bool
}

func equalGroups(p *puzzle.Puzzle, houses []puzzle.House, values []puzzle.Given) []*equalGroup {
	if len(houses) == 0 {
		return nil
	}
	indexAt := slices.Repeat([]int{-1}, p.BoardUnknowns())
	for i, v := range values {
		indexAt[v.Unknown] = i
	}
	var groups []*equalGroup
	holders := make([][]int, p.Values.Len())
	for _, house := range houses {
		for _, unknown := range house.Unknowns {
			if i := indexAt[unknown]; i >= 0 {
				holders[values[i].Value-p.Values.Min] = append(holders[values[i].Value-p.Values.Min], i)
			}
		}
		for v, members := range holders {
			if len(members) > 1 {
				groups = append(groups, &equalGroup{house: house, members: slices.Clone(members)})
			}
			holders[v] = members[:0]
		}
	}
	return groups
}

func (r repeat) diagnostic(p *puzzle.Puzzle) diag.Diagnostic {
	var places []string
	d := diag.Diagnostic{Severity: diag.Error, Code: diag.DuplicateValue, Span: r.culprit.Span, Label: "again here"}
	marked := map[int]bool{}
	for _, found := range r.clashes {
		times, name := "twice", found.house.String()
		if len(found.others) > 1 {
			times = strconv.Itoa(len(found.others)+1) + " times"
		}
		if found.house.Kind == "region" {
			name = "region " + text.Snippet(p.Regions[found.house.Number-1].Label)
		}
		before := len(d.Related)
		for _, other := range found.others {
			if !marked[other.Unknown] {
				marked[other.Unknown] = true
				d = d.WithRelated(other.Span, "also in "+name)
			}
		}
		if len(d.Related) > before {
			places = append(places, times+" in "+name)
		}
	}
	if len(d.Related) == 1 && d.Related[0].Span.Start <= d.Span.Start {
		d.Related[0].Message = "first here"
	} else {
		d.Label = "this one"
	}
	d.Message = fmt.Sprintf("%s appears %s", p.Symbol(r.culprit.Value), text.List(places, "and"))
	return d.WithHelp("a %s holds each of %s..%s once", r.clashes[0].house.Kind, p.Symbol(p.Values.Min), p.Symbol(p.Values.Max))
}

// reportRepeats reports repeated values, or else the one likelier mistake: that the boxes lie the other way.
func (c *checker) reportRepeats(values []puzzle.Given, trusted int, blamed map[int]bool) {
	p := *c.puzzle
	if !c.boxesKnown {
		p.Box, p.Regions = puzzle.Shape{}, nil
	}
	repeats := findRepeats(&p, values, trusted)
	var diagnostics []diag.Diagnostic
	for _, r := range repeats {
		diagnostics = append(diagnostics, r.diagnostic(&p))
		blamed[r.culprit.Unknown] = true
		for _, found := range r.clashes {
			for _, other := range found.others {
				blamed[other.Unknown] = true
			}
		}
	}
	diag.Sort(diagnostics)
	turned := p
	turned.Box = puzzle.Shape{Rows: p.Box.Cols, Cols: p.Box.Rows}
	if len(repeats) > 0 && p.BoxSpan.File == nil && turned.Box != p.Box && findRepeats(&turned, values, 0) == nil {
		d := diagnostics[0]
		if len(diagnostics) > 1 {
			d.Code = diag.BoxShape
		}
		d.Help = nil
		diagnostics = []diag.Diagnostic{offerBox(&p, turned.Box,
			d.WithHelp("a sudoku of size %d has boxes of %v unless it says otherwise, and nothing repeats in boxes of %v", p.Shape.Rows, p.Box, turned.Box))}
	}
	c.diagnostics = append(c.diagnostics, diagnostics...)
}
