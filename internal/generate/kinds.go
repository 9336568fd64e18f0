package generate

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/internal/explain"
	"github.com/puzzlec/puzzlec/internal/explain/board"
	"github.com/puzzlec/puzzlec/internal/export"
	"github.com/puzzlec/puzzlec/internal/formats"
	"github.com/puzzlec/puzzlec/internal/formatter"
	"github.com/puzzlec/puzzlec/internal/generate/carve"
	"github.com/puzzlec/puzzlec/internal/generate/dig"
	"github.com/puzzlec/puzzlec/puzzle"
)

// draft draws a puzzle of the wished kind, and a solution of it.
func (w *Wish) draft(ctx context.Context, rng *rand.Rand) (d draft, err error) {
	d = draft{puzzle: w.board(), doubts: new(int)}
	if w.template != nil {
		d.puzzle = w.template.puzzle
	}
	d.symmetry = w.Symmetry.draw(d.puzzle.Shape, rng)
	switch {
	case w.template != nil:
		err = d.fill(ctx, w.template, rng)
	case w.Kind == Jigsaw:
		if d.puzzle, d.solution, err = carve.Jigsaw(ctx, w.Size, rng); errors.Is(err, carve.ErrNoRegions) {
			return d, Unmet(fmt.Sprintf("%v on a board of size %d", err, w.Size))
		} else if err == nil {
			d.write = writerBelow(jigsawText(d.puzzle), d.puzzle)
		}
	case w.Kind == Killer:
		for range w.killerDraws() {
			d.puzzle = w.board()
			if d.solution, err = fullBoard(ctx, d.puzzle, rng); err == nil {
				err = d.cage(ctx, w.Difficulty, rng)
			}
			if err != nil || d.unique {
				break
			}
		}
	default:
		d.solution, err = fullBoard(ctx, d.puzzle, rng)
	}
	return d, err
}

// fullBoard returns a random solution of an empty board.
func fullBoard(ctx context.Context, p *puzzle.Puzzle, rng *rand.Rand) (puzzle.Solution, error) {
	if p.Shape.Rows >= wovenFrom {
		return weave(p, rng), nil
	}
	return dig.Fill(ctx, p, rng)
}

// killerDraws returns how many boards may be drawn in the hope of a killer that needs no given.
func (w *Wish) killerDraws() int {
	if w.Size > 9 || w.Difficulty.grade() == board.Easy {
		return 1
	}
	return 8
}

// fill solves a template as its solution block says, and gives the images of its own givens under the symmetry.
func (d *draft) fill(ctx context.Context, template *Source, rng *rand.Rand) (err error) {
	if d.solution, err = dig.Fill(ctx, dig.With(d.puzzle, d.puzzle.Answer), rng); err != nil {
		return err
	}
	var begun [][]int
	if d.puzzle.HasCells() {
		_, begun = touched(d.puzzle, d.symmetry.orbits(d.puzzle.Shape))
	}
	images := d.givens(begun)
	d.puzzle = d.with(images)
	d.write = func(added []puzzle.Given) ([]byte, error) { return template.with(slices.Concat(images, added)) }
	return nil
}

func jigsawText(p *puzzle.Puzzle) string {
	labels := make([]string, p.BoardUnknowns())
	for _, region := range p.Regions {
		for _, cell := range region.Unknowns {
			labels[cell] = region.Label
		}
	}
	return fmt.Sprintf("sudoku %d\n%s\n", p.Shape.Rows, formatter.Cells(p, "regions", labels))
}

// cage makes a killer of a solved board, no harder than the difficulty.
func (d *draft) cage(ctx context.Context, difficulty Difficulty, rng *rand.Rand) error {
	shape := d.puzzle.Shape
	empty, err := export.New("puz", false).Convert(ctx, formats.Entry{Puzzle: d.puzzle})
	if err != nil {
		return err
	}
	heading, _, _ := bytes.Cut(empty, []byte("givens"))
	killer := carve.Killer{
		Heading: string(heading), Size: shape.Rows, Solution: d.solution,
		Image: func(cell int) int { return d.symmetry.image(shape, cell) },
	}
	if difficulty != "" {
		killer.Compare = func(ctx context.Context, p *puzzle.Puzzle) (int, error) {
			result, err := explain.Grade(ctx, p, difficulty.grade())
			if result.Status != explain.Solved {
				return 1, err
			}
			return cmp.Compare(result.Grade, difficulty.grade()), err
		}
	}
	puz, enough, err := killer.Cages(ctx, rng)
	if err != nil {
		return err
	}
	puzzles, err := checker.Load("", []byte(puz))
	if err == nil {
		d.unique, d.enough = enough == nil, enough
		d.puzzle, d.write = puzzles[0], writerBelow(puz, puzzles[0])
	}
	return err
}

// writerBelow writes givens, if there are any, below a puzzle's text.
func writerBelow(puz string, p *puzzle.Puzzle) func([]puzzle.Given) ([]byte, error) {
	return func(givens []puzzle.Given) ([]byte, error) {
		if len(givens) == 0 {
			return []byte(puz), nil
		}
		return []byte(puz + formatter.Block(p, "givens", givens) + "\n"), nil
	}
}

// orbits returns the unknowns that could be given, in the sets that go together, and in the order to try without
// them. Variables come first, since a setter would rather give a cell.
func (d draft) orbits(rng *rand.Rand) [][]int {
	p := d.puzzle
	var variables, board [][]int
	for unknown := p.BoardUnknowns(); unknown < p.Unknowns(); unknown++ {
		variables = append(variables, []int{unknown})
	}
	if p.HasCells() {
		board = d.symmetry.orbits(p.Shape)
	} else {
		for row := range p.BoardUnknowns() {
			board = append(board, []int{row})
		}
	}
	shuffle(rng, variables)
	shuffle(rng, board)
	open, _ := touched(p, slices.Concat(variables, board))
	return open
}

// thin takes each orbit away in turn unless the solution needs it to stay unique, and returns those that are left.
func thin(ctx context.Context, d draft, orbits [][]int) ([][]int, error) {
	if d.unique {
		return nil, nil
	}
	if d.enough != nil {
		orbits = slices.DeleteFunc(slices.Clone(orbits), func(orbit []int) bool { return !slices.Contains(d.enough, orbit[0]) })
	}
	thinned, err := dig.Thin(ctx, d.puzzle, dig.Groups(d.solution, orbits))
	*d.doubts = thinned.Doubts
	_, orbits = touched(d.with(thinned.Givens), orbits)
	return orbits, err
}

// touched parts the orbits into those that hold none of a puzzle's givens, and the others.
func touched(p *puzzle.Puzzle, orbits [][]int) (empty, given [][]int) {
	isGiven := make([]bool, p.Unknowns())
	for _, g := range p.Givens {
		isGiven[g.Unknown] = true
	}
	for _, orbit := range orbits {
		if slices.ContainsFunc(orbit, func(unknown int) bool { return isGiven[unknown] }) {
			given = append(given, orbit)
		} else {
			empty = append(empty, orbit)
		}
	}
	return empty, given
}

// Doubts returns how many givens of a puzzle that Make returned were kept only because a proof was too dear.
func (g *Generator) Doubts(try []byte) int {
	g.doubtful.Lock()
	defer g.doubtful.Unlock()
	return g.doubtful.givens[string(try)]
}

// remember keeps the doubts of a try, which are rare.
func (g *Generator) remember(try []byte, doubts int) {
	if doubts > 0 {
		g.doubtful.Lock()
		defer g.doubtful.Unlock()
		if g.doubtful.givens == nil {
			g.doubtful.givens = map[string]int{}
		}
		g.doubtful.givens[string(try)] = doubts
	}
}
