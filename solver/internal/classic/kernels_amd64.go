//go:build !purego

package classic

// The kernels are written by solver/internal/kernelgen/classic. They take a lane as the address of its first word.

// sweep propagates in all lanes until a busy one is dead, or stalled at its fixed point. Each set has a bit for each
// lane. A stalled lane that is also full is solved.
//
//go:noescape
func sweep(words *laneWords, busy uint32) (dead, stalled, full uint32)

// readClues sets the cells of a state, and leaves its segments.
//
//go:noescape
func readClues(to *state, grid *Grid)

// save copies a lane out, and returns the cell that chooseAmong would.
//
//go:noescape
func save(to *state, lane *uint32, peers *[81]cells) (cell uint32)

//go:noescape
func restore(lane *uint32, from *state)

// writeDigits writes out a solved lane.
//
//go:noescape
func writeDigits(grid *Grid, lane *uint32)
