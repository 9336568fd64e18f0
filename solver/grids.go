package solver

// A Grid is a classic 9x9 sudoku in reading order. A clue is an ASCII digit from '1' to '9'; any other byte is blank.
type Grid = [81]byte

// An Outcome is what SolveGrids found for one grid.
type Outcome struct {
	Solution Grid   // the first solution, if Count is not 0
	Count    uint64 // the number of solutions, up to the limit
	Nodes    uint64 // the guesses made
}
