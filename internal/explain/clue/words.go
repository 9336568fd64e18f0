package clue

import (
	"fmt"
	"slices"
	"strings"

	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/internal/narrow"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

// What a sentence can hold and still be read.
const (
	longestFormula   = 60
	mostCombinations = 5
	mostPremises     = 4
	mostRuns         = 12
)

func (k *Book) sayNarrowing(b *board.Board, f *Fact, changes []narrow.Change, alone bool) string {
	follows := Follows(b, changes)
	combinations := k.combinations(b, f)
	causes := k.causes(b, f, changes, alone && combinations == "")
	switch formula := k.formula(f); {
	case f.premise != nil && len(f.Cells) == 1 && f.kind == total:
		return f.premise() + "."
	case f.premise != nil && combinations != "":
		return fmt.Sprintf("%s. %s must be %s, so %s.", f.premise(), capital(k.as(b, f)+"these cells"), combinations, follows)
	case f.premise != nil && causes == "":
		return fmt.Sprintf("%s. So %s.", f.premise(), follows)
	case f.premise != nil:
		return fmt.Sprintf("%s. As %s, %s.", f.premise(), causes, follows)
	case combinations != "":
		return fmt.Sprintf("%s%s must be %s, so %s.", k.as(b, f), f.Name(), combinations, follows)
	case alone && formula != "" && causes != "":
		return fmt.Sprintf("%s needs %s, and %s, so %s.", f.Name(), formula, causes, follows)
	case alone && formula != "":
		return fmt.Sprintf("%s needs %s, so %s.", f.Name(), formula, follows)
	case causes != "":
		return fmt.Sprintf("as %s, %s leaves %s.", causes, f.Name(), leaves(b, changes))
	}
	return fmt.Sprintf("%s leaves %s.", f.Name(), leaves(b, changes))
}

func (k *Book) sayRequired(b *board.Board, f *Fact, places []int, value int, removed []board.Candidate) string {
	subject := f.Name()
	if f.premise != nil {
		subject = f.premise() + ". That"
	}
	if combinations := k.combinations(b, f); combinations != "" {
		subject += " must be " + combinations + ", and"
	}
	return fmt.Sprintf("%s needs %s in %s, so %s.", subject, b.Symbol(places[0], value), b.Names(places, "or"), b.Cannot(removed))
}

func (k *Book) sayConfined(b *board.Board, f *Fact, h *board.House, places []int, value int, changes []narrow.Change) string {
	confined := fmt.Sprintf("%s has its %s in %s", h.Name, b.Symbol(places[0], value), b.Names(places, "or"))
	if f.premise != nil {
		return fmt.Sprintf("%s. As %s, %s.", f.premise(), confined, Follows(b, changes))
	}
	return fmt.Sprintf("%s, and wherever that is, %s leaves %s.", confined, f.Name(), leaves(b, changes))
}

func capital(s string) string { return strings.ToUpper(s[:1]) + s[1:] }

// formula returns the fact as the language writes it, if that is short.
func (k *Book) formula(f *Fact) string {
	if len(f.exprs) > 3 || len(f.Cells) > longestFormula/4 {
		return ""
	}
	e := f.exprs[0]
	if len(f.exprs) > 1 {
		e = operation(puzzle.And, f.exprs...)
	}
	if formula := k.layout.Model.Text(e); len(formula) <= longestFormula {
		return formula
	}
	return ""
}

// as opens a sentence whose combinations are fewer than on an empty board.
func (k *Book) as(b *board.Board, f *Fact) string {
	now := k.combinations(b, f)
	for _, cell := range f.Cells {
		k.domains[cell] = narrow.SetOf(b.Model.Variables[cell].Domain)
	}
	if k.loadedCombinations(f) == now {
		return ""
	}
	fixed := slices.DeleteFunc(slices.Clone(f.Cells), func(cell int) bool { return b.Count(cell) > 1 })
	var clauses []string
	for _, cell := range fixed {
		k.domains[cell] = b.Set(cell)
		clauses = append(clauses, b.Name(cell)+" "+state(b, cell, b.Set(cell)))
	}
	if k.loadedCombinations(f) == now {
		return "as " + text.List(clauses, "and") + ", "
	}
	return "with the candidates that are left, "
}

// causes words the candidates that the changes rest on, and that some cells must differ if they rest on that too.
func (k *Book) causes(b *board.Board, f *Fact, changes []narrow.Change, canDiffer bool) string {
	// A cell's candidates are no cause if as much follows without them.
	k.load(b, f)
	follows := func(rule *narrow.Rule) bool {
		got, ok := rule.Narrow(k.domains)
		return !ok || !slices.ContainsFunc(changes, func(c narrow.Change) bool {
			if !slices.Contains(f.Cells, c.Unknown) {
				return false
			}
			left := k.domains[c.Unknown]
			if i := slices.IndexFunc(got, func(g narrow.Change) bool { return g.Unknown == c.Unknown }); i >= 0 {
				left = got[i].Left
			}
			return !left.Intersect(b.Set(c.Unknown)).Minus(c.Left).IsEmpty()
		})
	}
	if len(f.Cells) > largestWhole {
		return ""
	}
	k.narrow(f, narrow.Work) // builds the rule
	rule := narrow.NewRule(f.exprs...)
	mustDiffer := !follows(rule)
	if mustDiffer {
		rule = f.rule
	}
	var clauses []string
	for _, cell := range f.Cells {
		before, declared := k.domains[cell], narrow.SetOf(b.Model.Variables[cell].Domain)
		if k.domains[cell] = declared; before.Equal(declared) || follows(rule) {
			continue
		}
		for _, k.domains[cell] = range []narrow.Set{
			declared.Within(before.Min(), declared.Max()), declared.Within(declared.Min(), before.Max()), before,
		} {
			if before.IsFixed() {
				k.domains[cell] = before
				break
			} else if follows(rule) {
				break
			}
		}
		clauses = append(clauses, b.Name(cell)+" "+state(b, cell, k.domains[cell]))
	}
	if len(clauses) > mostPremises && f.Open(b) > 1 {
		clauses = []string{"its cells have only the candidates that are left"}
	}
	if mustDiffer && canDiffer {
		clauses = append(clauses, k.differ(f))
	}
	return join(clauses)
}

func (k *Book) differ(f *Fact) string {
	switch {
	case !k.allDiffer(f):
		return "cells that see each other differ"
	case len(f.Cells) == 2:
		return "the two differ"
	case k.layout.Puzzle.HasCells():
		return "the cells all differ"
	}
	return "the values all differ"
}

func (k *Book) allDiffer(f *Fact) bool {
	for i, cell := range f.Cells {
		if !k.seesAll(cell, f.Cells[:i]) {
			return false
		}
	}
	return true
}

// join lists clauses, with a comma before the last if they hold lists of their own.
func join(clauses []string) string {
	if slices.ContainsFunc(clauses, func(c string) bool { return strings.Contains(c, " or ") || strings.Contains(c, " and ") }) {
		return board.Clauses(clauses)
	}
	return text.List(clauses, "and")
}

// values lists a set: "1, 2 or 5 to 9".
func values(b *board.Board, cell int, s narrow.Set) string {
	runs := s.Runs()
	switch {
	case len(runs) > mostRuns && s.Len() > longestList:
		return fmt.Sprintf("one of %s values from %d to %d", text.Thousands(s.Len()), s.Min(), s.Max())
	case s.Len() <= longestList:
		return b.Values(cell, slices.Collect(s.All()), "or")
	}
	items := make([]string, len(runs))
	for i, r := range runs {
		if items[i] = b.Symbol(cell, r.Min); r.Len() > 1 {
			items[i] += " to " + b.Symbol(cell, r.Max)
		}
	}
	return text.List(items, "or")
}

// bound words what is left of a set as "at least 3" or "at most 6", if that is all that has changed.
func bound(b *board.Board, cell int, before, left narrow.Set) string {
	switch {
	case left.Len() <= 2 || b.Puzzle.Kind == puzzle.Itinerary:
	case left.Equal(before.Within(left.Min(), before.Max())):
		return "at least " + b.Symbol(cell, left.Min())
	case left.Equal(before.Within(before.Min(), left.Max())):
		return "at most " + b.Symbol(cell, left.Max())
	}
	return ""
}

// state words a cell's candidates: "is 3", "is at least 4", "is not 5".
func state(b *board.Board, cell int, s narrow.Set) string {
	return predicate(b, cell, narrow.SetOf(b.Model.Variables[cell].Domain), s, "is not ")
}

func predicate(b *board.Board, cell int, before, left narrow.Set, not string) string {
	if phrase := bound(b, cell, before, left); phrase != "" {
		return "is " + phrase
	}
	if lost := before.Minus(left); lost.Len() < left.Len() {
		return not + values(b, cell, lost)
	}
	return "is " + values(b, cell, left)
}

// together words changes, with the cells that have the same phrase in one clause.
func together(changes []narrow.Change, phrase func(narrow.Change) string, clause func(cells []int, phrase string) string) string {
	var phrases []string
	cells := map[string][]int{}
	for _, c := range changes {
		p := phrase(c)
		if cells[p] == nil {
			phrases = append(phrases, p)
		}
		cells[p] = append(cells[p], c.Unknown)
	}
	for i, p := range phrases {
		phrases[i] = clause(cells[p], p)
	}
	return join(phrases)
}

// Follows words changes that are yet to be made: "r1c1 is 3, and r1c2 and r1c3 cannot be 4".
func Follows(b *board.Board, changes []narrow.Change) string {
	return together(changes, func(c narrow.Change) string {
		return predicate(b, c.Unknown, b.Set(c.Unknown), c.Left, "cannot be ")
	}, func(cells []int, phrase string) string {
		if rest, found := strings.CutPrefix(phrase, "is "); found && len(cells) > 1 {
			phrase = "are each " + rest
		}
		return b.Names(cells, "and") + " " + phrase
	})
}

// leaves words changes after "leaves": "r1c2 at least 3, r1c3 only 4 or 5, and r1c4 no 7".
func leaves(b *board.Board, changes []narrow.Change) string {
	return together(changes, func(c narrow.Change) string {
		phrase := predicate(b, c.Unknown, b.Set(c.Unknown), c.Left, "without ")
		if rest, found := strings.CutPrefix(phrase, "is at "); found {
			return "at " + rest
		}
		if rest, found := strings.CutPrefix(phrase, "is "); found {
			return "only " + rest
		}
		return phrase
	}, func(cells []int, phrase string) string { return b.Names(cells, "and") + " " + phrase })
}
