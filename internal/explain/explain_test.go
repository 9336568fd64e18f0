package explain

import (
	"slices"
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/internal/testmodel"
	"github.com/puzzlec/puzzlec/puzzle"
)

// checkStep fails if a step changes nothing, has no sentence, or contradicts a solution.
func checkStep(t *testing.T, b *board.Board, step *board.Step, solutions []puzzle.Solution) {
	t.Helper()
	sentence := step.Say()
	if !strings.HasSuffix(sentence, ".") || strings.Contains(sentence, "%!") {
		t.Fatalf("%s is worded as %q", step.Technique, sentence)
	}
	after := b.Clone()
	after.Apply(step)
	changed := after.Open < b.Open
	for cell := range b.Placed {
		changed = changed || after.Count(cell) < b.Count(cell)
		for _, solution := range solutions {
			if !after.Has(cell, solution[cell]) {
				t.Fatalf("%s: %s\nrules out %s in the solution %v", step.Technique, sentence, b.Name(cell), solution)
			}
		}
	}
	if !changed {
		t.Fatalf("%s: %s\nchanges nothing", step.Technique, sentence)
	}
}

// checkExplanation holds a whole explanation to all of a puzzle's solutions.
func checkExplanation(t *testing.T, p *puzzle.Puzzle, solutions []puzzle.Solution) Result {
	t.Helper()
	r, err := Explain(t.Context(), p, func(b *board.Board, step *board.Step) bool {
		checkStep(t, b, step, solutions)
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	want := []Status{None, Solved, Ambiguous}[min(len(solutions), 2)]
	if r.Status != want && r.Status != Unfinished {
		t.Fatalf("with %d solutions it ends: %s", len(solutions), r.Sentence())
	}
	if r.Status == Solved && slices.Contains(r.Board.Placed, false) {
		t.Fatal("the steps do not fill the board")
	}
	return r
}

func TestStepsHoldInEverySolution(t *testing.T) {
	check := func(t *testing.T, p *puzzle.Puzzle) { checkExplanation(t, p, testmodel.Solutions(p)) }
	t.Run("expressions", func(t *testing.T) { testmodel.Each(t, 300, testmodel.Expressions, check) })
	t.Run("killer", func(t *testing.T) { testmodel.Each(t, 40, testmodel.Killer, check) })
	t.Run("wide", func(t *testing.T) { testmodel.Each(t, 15, testmodel.Wide, check) })
	for _, rule := range testmodel.Rules() {
		t.Run(rule, func(t *testing.T) {
			testmodel.Each(t, 6, func(seed uint64) string { return testmodel.Variant(seed, rule) }, check)
		})
	}
}
