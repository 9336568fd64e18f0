package png

import (
	"image"
	"image/color"

	"github.com/srwiley/rasterx"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/puzzlec/puzzlec/internal/render/scene"
)

// A scanner gathers the edges of a shape, and fills just the pixels round them. Rasterx's own would go over the whole
// picture for each digit.
type scanner struct {
	rasterx.Scanner // nil: the rest of it is not used

	paper      *image.RGBA
	pen        fixed.Point26_6
	edges      [][2]fixed.Point26_6
	rasterizer vector.Rasterizer
}

func (s *scanner) SetBounds(int, int)       {}
func (s *scanner) SetWinding(bool)          {}
func (s *scanner) Clear()                   {}
func (s *scanner) Start(at fixed.Point26_6) { s.pen = at }

func (s *scanner) Line(to fixed.Point26_6) {
	s.edges, s.pen = append(s.edges, [2]fixed.Point26_6{s.pen, to}), to
}

// paint fills the edges, and forgets them.
func (s *scanner) paint(colour scene.Colour) {
	edges := s.edges
	s.edges = s.edges[:0]
	var box image.Rectangle
	for _, edge := range edges {
		for _, p := range edge {
			box = box.Union(image.Rect(p.X.Floor(), p.Y.Floor(), p.X.Floor()+2, p.Y.Floor()+1))
		}
	}
	if box = box.Intersect(s.paper.Rect); box.Empty() {
		return
	}
	within := func(p fixed.Point26_6) (x, y float32) {
		p = p.Sub(fixed.P(box.Min.X, box.Min.Y))
		return float32(p.X) / 64, float32(p.Y) / 64
	}
	s.rasterizer.Reset(box.Dx(), box.Dy())
	for _, edge := range edges {
		s.rasterizer.MoveTo(within(edge[0]))
		s.rasterizer.LineTo(within(edge[1]))
	}
	r, g, b := colour.Parts()
	s.rasterizer.Draw(s.paper, box, image.NewUniform(color.RGBA{r, g, b, 0xff}), image.Point{})
}
