package contradiction

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/internal/explain/clue"
	"github.com/puzzlec/puzzlec/internal/testmodel"
	"github.com/puzzlec/puzzlec/puzzle"
)

func start(t *testing.T, p *puzzle.Puzzle) (*Finder, *board.Board) {
	b, err := board.New(p)
	if err != nil {
		t.Fatal(err)
	}
	return New(clue.NewBook(b.Layout)), b
}

func load(t *testing.T, source string) (*Finder, *board.Board) {
	puzzles, err := checker.Load("test.puz", []byte(source))
	if err != nil {
		t.Fatal(err)
	}
	return start(t, puzzles[0])
}

func blockedQueens(seed uint64) string {
	random, source := rand.New(rand.NewPCG(seed, 0)), "queens 7\n"
	for _, square := range random.Perm(49)[:10] {
		source += fmt.Sprintf("blocked r%dc%d\n", square/7+1, square%7+1)
	}
	return source
}

func TestProofsAreSoundAndHaveNoIdleLink(t *testing.T) {
	splits := 0
	check := func(t *testing.T, p *puzzle.Puzzle) {
		f, b := start(t, p)
		solutions := testmodel.Solutions(p)
		for range 8 {
			proof := f.find(t.Context(), b)
			if proof == nil || len(solutions) == 0 {
				return
			}
			story, c := f.tell(b, proof), proof.supposed
			if slices.ContainsFunc(solutions, func(s puzzle.Solution) bool { return s[c.Cell] == c.Value }) {
				t.Fatalf("%s\nloses a solution", story)
			}
			splits += len(proof.cases)
			for i := range proof.links {
				shorter := *proof
				if shorter.links = slices.Delete(slices.Clone(proof.links), i, i+1); f.works(b, &shorter, 0) {
					t.Fatalf("%s\nneeds no link %d", story, i+1)
				}
			}
			b.Remove(c.Cell, c.Value)
		}
	}
	testmodel.Each(t, 20, blockedQueens, check)
	testmodel.Each(t, 40, testmodel.Killer, check)
	testmodel.Each(t, 100, testmodel.Expressions, check)
	if splits == 0 {
		t.Error("no proof had cases")
	}
}

func TestStories(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{"queens 4\n", "W1"},
		{"puzzle\nvar a, b, c in 1..3\na = b\nb = c\na + c != 4\n", "W2"},
		{"puzzle\nvar a, b, c, d in 1..3\na != b; a != c; a != d; b != c; b != d; c != d\n", "W3"},
	} {
		f, b := load(t, c.source)
		if got := f.Step(t.Context(), b).Say(); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestSearchSettlesWhatAllSolutionsShare(t *testing.T) {
	testmodel.Each(t, 200, testmodel.Expressions, func(t *testing.T, p *puzzle.Puzzle) {
		f, b := start(t, p)
		solutions := testmodel.Solutions(p)
		for step := f.Search(t.Context(), b); step != nil; step = f.Search(t.Context(), b) {
			if !strings.Contains(step.Say(), "a search shows") {
				t.Fatalf("the step does not own up: %s", step.Say())
			}
			if b.Apply(step); len(solutions) == 0 {
				if _, faulty := b.Fault(); !faulty {
					t.Fatal("a puzzle with no solution is left without a fault")
				}
				return
			}
		}
		for cell := 0; cell < len(b.Placed) && len(solutions) > 0; cell++ {
			value := solutions[0][cell]
			shared := !slices.ContainsFunc(solutions, func(s puzzle.Solution) bool { return s[cell] != value })
			if b.Placed[cell] != shared || shared && b.Value(cell) != value {
				t.Fatalf("%s is left as %v; the solutions are %v", b.Name(cell), b.Set(cell), solutions)
			}
		}
	})
}

func TestSearchFindsARoute(t *testing.T) {
	f, b := load(t, "ITIN")
	var route []string
	for step := f.Search(t.Context(), b); step != nil; step = f.Search(t.Context(), b) {
		b.Apply(step)
	}
	for cell := range b.Placed {
		route = append(route, b.Symbol(cell, b.Value(cell)))
	}
	if got, want := strings.Join(route, " "), "A C A B"; got != want || b.Open > 0 || f.Err() != nil {
		t.Errorf("got %s with %d open and error %v, want %s", got, b.Open, f.Err(), want)
	}
}
