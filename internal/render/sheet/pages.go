package sheet

import (
	"fmt"
	"math"
	"slices"

	"github.com/puzzlec/puzzlec/internal/render/scene"
	"github.com/puzzlec/puzzlec/internal/render/typeset"
)

// Paper is a size of page.
type Paper string

// The papers.
const (
	A4     Paper = "a4"
	Letter Paper = "letter"
)

// size returns a page's width and height in points.
func (p Paper) size() scene.Point {
	if p == Letter {
		return scene.Pt(612, 792)
	}
	return scene.Pt(595.28, 841.89)
}

// MostPerPage is as many 9x9 boards as can be read on a page.
const MostPerPage = 20

const (
	pageMargin    = 42
	gutter        = 20
	largestScale  = 1.5  // a cell of about 2 cm
	smallestScale = 0.25 // a cell of 3.5 mm; a board that would be smaller gets a page to itself
	answersToPage = 6    // at least
)

// A Book says how puzzles go on pages.
type Book struct {
	Paper   Paper // "" for A4
	PerPage int   // 0 for four, or all if they are fewer than three
	Fonts   *typeset.Fonts
}

// Pages lays out one or more puzzles, and then any answers, from a new page.
func (b Book) Pages(puzzles, answers []Puzzle) []scene.Scene {
	if b.PerPage == 0 {
		if b.PerPage = 4; len(puzzles) < 3 {
			b.PerPage = len(puzzles)
		}
	}
	f := flow{Book: b}
	f.section("", puzzles, b.PerPage)
	f.section("Answers", answers, max(b.PerPage, min(len(answers), answersToPage)))
	size := b.Paper.size()
	for i := range f.pages {
		if f.pages[i].Title = title(puzzles); len(f.pages) > 1 {
			f.pages[i].Add(scene.Text{Text: fmt.Sprintf("%d / %d", i+1, len(f.pages)), At: scene.Pt(size.X/2, size.Y-0.7*pageMargin), Size: 9})
		}
	}
	return f.pages
}

// A grid is the places on a page.
type grid struct {
	column
	places, across int
	top, height    float64 // of the first place
}

// A flow fills the places of pages in turn.
type flow struct {
	Book
	pages   []scene.Scene
	heading string // of each page
	grid    grid   // of the last page
	used    int    // of its places
	at      scene.Point
	left    float64 // of the height of the place in hand
}

// divide finds the grid that gives a number of square boards the most room.
func (f *flow) divide(places int) (best grid) {
	size, top := f.Paper.size(), float64(pageMargin)
	if f.heading != "" {
		top += 30
	}
	for across := 1; across <= places; across++ {
		down := math.Ceil(float64(places) / float64(across))
		g := grid{places: places, across: across, top: top, height: (size.Y-top-pageMargin+gutter)/down - gutter}
		g.fonts, g.width = f.Fonts, (size.X-2*pageMargin+gutter)/float64(across)-gutter
		if min(g.width, g.height) > min(best.width, best.height) {
			best = g
		}
	}
	best.size = min(max(7, 5+min(best.width, best.height)/70), 12)
	return best
}

func (f *flow) section(heading string, puzzles []Puzzle, perPage int) {
	f.heading, f.grid = heading, grid{}
	shared := f.divide(perPage)
	for _, p := range puzzles {
		if min(shared.width/p.Board.Width, shared.height/p.Board.Height) < smallestScale {
			f.add(p, f.divide(1))
		} else {
			f.add(p, shared)
		}
	}
}

// add puts a puzzle in the next place. Its board gives up some room to its notes; what still does not fit runs on.
func (f *flow) add(p Puzzle, g grid) {
	const leastShare = 0.6 // of a place's height, that a board may keep
	heading := g.heading(p)
	scale := min(largestScale, g.width/p.Board.Width)
	notes := g.notes(p.Notes, p.Board.Width*scale)
	room := g.height - height(heading) - g.size/2
	if short := room - height(notes); short >= min(leastShare*g.height, p.Board.Height*scale) {
		room = short
	} else if len(notes) > 0 || room < leastShare*g.height {
		room = leastShare * g.height
	}
	scale = min(scale, room/p.Board.Height)

	continued := Puzzle{Number: p.Number, Title: "(continued)"}
	f.nextPlace(g)
	for _, r := range slices.Concat(heading, []row{g.board(p.Board, scale)}, notes) {
		if r.Height > f.left+0.01 {
			f.nextPlace(g)
			f.put(g.heading(continued)...)
		}
		f.put(r)
	}
}

func (f *flow) nextPlace(g grid) {
	if g != f.grid || f.used == g.places {
		size := f.Paper.size()
		page := scene.Scene{Width: size.X, Height: size.Y}
		if f.heading != "" {
			page.Add(scene.Text{Text: f.heading, At: scene.Pt(size.X/2, pageMargin+6), Size: 18, Bold: true, Prose: true})
		}
		f.pages, f.grid, f.used = append(f.pages, page), g, 0
	}
	f.at = scene.Pt(pageMargin+float64(f.used%g.across)*(g.width+gutter), g.top+float64(f.used/g.across)*(g.height+gutter))
	f.left = g.height
	f.used++
}

func (f *flow) put(rows ...row) {
	for _, r := range rows {
		f.pages[len(f.pages)-1].Place(r, f.at, 1)
		f.at.Y += r.Height
		f.left -= r.Height
	}
}
