package solver_test

import (
	"context"
	"fmt"
	"log"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/solver"
)

// Text in, solutions out: six queens, one of them placed, each solution as the column of every row's queen.
func Example() {
	puzzles, err := checker.Load("six.puz", []byte("queens 6\nqueen r1c2"))
	if err != nil {
		log.Fatal(err)
	}
	for solution, err := range solver.Enumerate(context.Background(), puzzles[0], solver.Options{}) {
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(solution)
	}
	// Output: [2 4 6 1 3 5]
}

func ExampleCount() {
	puzzles, err := checker.Load("counts.puz", []byte("sudoku 4\nlatin 4\nqueens 8"))
	if err != nil {
		log.Fatal(err)
	}
	for _, p := range puzzles {
		count, err := solver.Count(context.Background(), p, solver.Options{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(p.Kind, count)
	}
	// Output:
	// sudoku 288
	// latin 576
	// queens 92
}
