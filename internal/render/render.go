// Package render draws a puzzle as its solvers expect to see it.
//
// Draw picks the drawing for a kind of puzzle. What it returns is a scene, which package sheet puts under a title and
// on pages, and which packages svg, png and pdf paint alike.
package render

import (
	"fmt"

	"github.com/puzzlec/puzzlec/internal/render/board"
	"github.com/puzzlec/puzzlec/internal/render/scene"
	"github.com/puzzlec/puzzlec/puzzle"
)

// Draw returns a puzzle's board, and the notes that go under it. The solution may be nil. An error says why the
// puzzle cannot be drawn.
func Draw(p *puzzle.Puzzle, solution puzzle.Solution) (drawing scene.Scene, notes []scene.Note, err error) {
	if p.HasCells() {
		drawing, notes = board.Draw(p, solution)
		return drawing, notes, nil
	}
	return scene.Scene{}, nil, fmt.Errorf("there is no drawing of a `%s`", p.Kind)
}
