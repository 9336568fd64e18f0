package solver_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver"
)

// randomQueens blocks a part of the squares.
func randomQueens(random *rand.Rand, size int, blocked float64) *puzzle.Puzzle {
	p := squareBoard(puzzle.Queens, size)
	for i := range size * size {
		if random.Float64() < blocked {
			p.Blocked = append(p.Blocked, puzzle.Square{Cell: p.Cell(i)})
		}
	}
	return p
}

func requireLess(p *puzzle.Puzzle, a, b int) {
	unknown := func(i int) *puzzle.Expr {
		return &puzzle.Expr{Op: puzzle.Unknown, Value: i, Bounds: p.Domain(i).Bounds}
	}
	less := &puzzle.Expr{Op: puzzle.Less, Args: []*puzzle.Expr{unknown(a), unknown(b)}, Bounds: puzzle.Range{Max: 1}}
	p.Constraints = append(p.Constraints, puzzle.Constraint{Expr: less})
}

// className is the same for just those solutions that a turn or a reflection makes equal.
func className(s puzzle.Solution, size int) string {
	queens := slices.Clone(s[:size])
	var images []string
	for range 4 {
		images = append(images, fmt.Sprint(queens, s[size:]))
		slices.Reverse(queens)
		images = append(images, fmt.Sprint(queens, s[size:]))
		for row, col := range slices.Clone(queens) {
			queens[col-1] = row + 1
		}
	}
	return slices.Min(images)
}

func TestFundamentalCountsTheClassesThatSolutionsFallIn(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 200 {
		size := 1 + random.IntN(8)
		p := randomQueens(random, size, 0.05*float64(random.IntN(3)))
		if i%3 == 0 {
			p.Givens = []puzzle.Given{{Unknown: random.IntN(size), Value: 1 + random.IntN(size)}}
		}
		if i%5 == 0 {
			p.Vars = []puzzle.Var{{Name: "x", First: size, Len: 1, Domain: puzzle.Domain{Bounds: puzzle.Range{Min: 2, Max: 4}}}}
		}
		if i%4 == 0 && size > 1 {
			requireLess(p, 0, p.Unknowns()-1)
		}
		classes := map[string]bool{}
		for _, s := range listAll(t, p, solver.Options{}) {
			classes[className(s, size)] = true
		}
		limit := 1 + random.IntN(len(classes)+2)
		for limit, want := range map[int]int{0: len(classes), limit: min(limit, len(classes))} {
			got, err := solver.Count(t.Context(), p, solver.Options{Fundamental: true, Limit: uint64(limit)})
			if err != nil || int(got.Int64()) != want {
				t.Fatalf("%+v, limit %d: %v classes (%v), want %d", p, limit, got, err, want)
			}
		}
	}
}

func TestFundamentalStopsAtItsLimitOnLargeBoards(t *testing.T) {
	cornerless := squareBoard(puzzle.Queens, 1000)
	cornerless.Blocked = []puzzle.Square{{Cell: puzzle.Cell{Row: 1, Col: 1}}}
	for _, p := range []*puzzle.Puzzle{squareBoard(puzzle.Queens, 40), squareBoard(puzzle.Queens, 1000), cornerless} {
		if got, err := solver.Count(t.Context(), p, solver.Options{Fundamental: true, Limit: 20}); err != nil || got.Int64() != 20 {
			t.Errorf("size %d: %v classes (%v), want 20", p.Shape.Rows, got, err)
		}
	}
}

func TestQueensGoToTheEngineThatSuitsThem(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	ruled := squareBoard(puzzle.Queens, 8)
	requireLess(ruled, 0, 7)
	hardCorner := squareBoard(puzzle.Queens, 80)
	corner := randomQueens(random, 26, 0.74)
	for i := range 26 * 80 {
		if cell := hardCorner.Cell(i); cell.Col > 26 || corner.IsBlocked(cell) {
			hardCorner.Blocked = append(hardCorner.Blocked, puzzle.Square{Cell: cell})
		}
	}
	for name, c := range map[string]struct {
		p      *puzzle.Puzzle
		engine string
		err    error
	}{
		"empty":              {squareBoard(puzzle.Queens, 100), "queens", nil},
		"lightly blocked":    {randomQueens(random, 100, 0.3), "queens", nil},
		"heavily blocked":    {corner, "queens", solver.ErrNoSolution},
		"hard in one corner": {hardCorner, "general", solver.ErrNoSolution},
		"with a rule":        {ruled, "general", nil},
	} {
		var monitor solver.Monitor
		s, err := solver.Solve(t.Context(), c.p, solver.Options{Monitor: &monitor})
		if err == nil {
			err = c.p.Verify(s)
		}
		if !errors.Is(err, c.err) || monitor.Engine() != c.engine {
			t.Errorf("%s: engine %q, error %v", name, monitor.Engine(), err)
		}
	}
}
