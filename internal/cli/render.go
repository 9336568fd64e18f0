package cli

import (
	"path/filepath"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/formats"
	"github.com/puzzlec/puzzlec/internal/render"
	"github.com/puzzlec/puzzlec/internal/render/png"
	"github.com/puzzlec/puzzlec/internal/render/sheet"
	"github.com/puzzlec/puzzlec/internal/render/svg"
	"github.com/puzzlec/puzzlec/internal/render/typeset"
	"github.com/puzzlec/puzzlec/puzzle"
	"github.com/puzzlec/puzzlec/solver"
)

type renderer struct {
	searcher
	solution bool
	fonts    typeset.Fonts
	puzzles  []sheet.Puzzle
}

func renderCommand(p *program) *cli.Command {
	c := &renderer{}
	c.program = p
	return &cli.Command{
		Name:        "render",
		Usage:       "draw puzzles as SVG, PNG or PDF",
		ArgsUsage:   batchArgs,
		Description: "Draws each puzzle as its solvers expect to see it.\n\n" + batchHelp,
		UsageText:   "puzzlec render examples/killer.puz -o killer.png",
		Flags:       c.batch.flags(switchFlag(&c.solution, "solution", "fill in the solution"), c.timeoutFlag()),
		Action: func(ctx *cli.Context) error {
			return c.run(ctx, handler{puzzle: c.drawPuzzle, finish: func() {
				if len(c.puzzles) == 0 {
					return
				}
				picture := sheet.Picture(c.puzzles, &c.fonts)
				if strings.ToLower(filepath.Ext(c.outputPath)) != ".png" {
					c.results.Put(svg.Encode(picture, &c.fonts))
				} else if file, err := png.Encode(ctx.Context, picture, &c.fonts); err != nil {
					c.fail(err)
				} else {
					c.results.Put(file)
				}
			}})
		},
	}
}

func (c *renderer) drawPuzzle(t *task, entry formats.Entry) {
	p := entry.Puzzle
	if p == nil {
		return
	}
	var solution puzzle.Solution
	var err error
	if c.solution {
		s := c.begin(t, entry)
		defer s.end()
		if solution, err = solver.Solve(s.ctx, p, s.options(1)); err != nil {
			s.giveUp(err, "")
			return
		}
	}
	board, notes, err := render.Draw(p, solution)
	if err != nil {
		t.report(diag.Errorf(diag.Limit, p.Header, "%v", err))
		return
	}
	t.Do(func() {
		c.puzzles = append(c.puzzles, sheet.Puzzle{Title: p.Title, Author: p.Author, Board: board, Notes: notes})
	})
}
