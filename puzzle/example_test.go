package puzzle_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver"
)

// A puzzle built with no text: a 4x4 sudoku with 3 in r1c1, and r1c1 < r1c2.
func Example() {
	p := puzzle.NewSudoku(4)
	cell := func(row, col int) *puzzle.Expr {
		return &puzzle.Expr{Op: puzzle.Unknown, Value: p.Unknown(puzzle.Cell{Row: row, Col: col}), Bounds: p.Values}
	}
	less := &puzzle.Expr{Op: puzzle.Less, Args: []*puzzle.Expr{cell(1, 1), cell(1, 2)}}
	p.Givens = []puzzle.Given{{Unknown: 0, Value: 3}}
	p.Constraints = []puzzle.Constraint{{Expr: less}}
	fmt.Println(p.Validate())

	less.Bounds, _ = less.Op.Bounds(p.Values, p.Values)
	solution, err := solver.Solve(context.Background(), p, solver.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(p.Name(1), solution[1], p.Verify(solution))
	// Output:
	// invalid puzzle: its Constraints[0]: an Expr has the Bounds 0..0, but needs 0..1
	// r1c2 4 <nil>
}
