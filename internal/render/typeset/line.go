package typeset

import (
	"slices"

	"github.com/go-text/typesetting/bidi"
	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
)

// A Line is text as it is set. It must not be changed.
type Line struct {
	Glyphs      []Glyph // from left to right
	Width       float64
	RightToLeft bool   // its first letter is of such a script
	Missing     []rune // the characters that no font has, which are drawn as boxes
}

// A Glyph is a drawing, at a place from the left end of the baseline.
type Glyph struct {
	*Drawing
	X, Y float64
	Text []rune // what it stands for, from left to right: several for a ligature, and none for an extra part of a letter
}

// A Drawing is a glyph of a font. There is just one for each.
type Drawing struct {
	Segments []font.Segment
	Advance  float64
}

type styled struct {
	text  string
	style Style
}

type glyphID struct {
	face *font.Face
	id   font.GID
}

const (
	em        = 2048 << 6 // the size that is shaped at, large enough for rounding not to show
	mostLines = 1 << 14   // that are remembered
)

// Set shapes a line: it joins letters, kerns them, and orders the parts that run in different directions.
func (f *Fonts) Set(text string, style Style) Line {
	f.mu.Lock()
	defer f.mu.Unlock()
	line, known := f.lines[styled{text, style}]
	if known || text == "" {
		return line
	}
	if f.lines == nil || len(f.lines) == mostLines {
		f.lines = map[styled]Line{}
	}
	runes := []rune(text)
	var runs []bidi.Run
	found := f.paragraph.Segment(runes, bidi.Neutral)
	for i := range found.NumRuns() {
		runs = append(runs, found.Run(i))
	}
	line.RightToLeft = !slices.ContainsFunc(runs, func(r bidi.Run) bool { return r.Level == 0 })
	reorder(runs)
	for _, run := range runs {
		input := shaping.Input{Text: runes, RunStart: run.Start, RunEnd: run.End, Size: em}
		if !run.IsLeftToRight() {
			input.Direction = di.DirectionRTL
		}
		parts := f.segmenter.Split(input, f.fallback(style))
		if !run.IsLeftToRight() {
			slices.Reverse(parts)
		}
		for _, part := range parts {
			f.shape(&line, part)
		}
	}
	f.lines[styled{text, style}] = line
	return line
}

// reorder puts runs in the order in which they are seen, by rule L2 of the Unicode bidirectional algorithm.
func reorder(runs []bidi.Run) {
	var highest bidi.Level
	for _, run := range runs {
		highest = max(highest, run.Level)
	}
	for level := highest; level > 0; level-- {
		for start, end := 0, 0; start < len(runs); start = end + 1 {
			for end = start; end < len(runs) && runs[end].Level >= level; {
				end++
			}
			slices.Reverse(runs[start:end])
		}
	}
}

// shape adds text of one font, script and direction to the right of a line.
func (f *Fonts) shape(line *Line, input shaping.Input) {
	ems := func(length fixed.Int26_6) float64 { return float64(length) / em }
	glyphs := f.shaper.ShapeNoExtents(input).Glyphs
	for len(glyphs) > 0 {
		cluster := glyphs[:glyphs[0].GlyphsCount()]
		glyphs = glyphs[len(cluster):]
		text := slices.Clone(input.Text[cluster[0].TextIndex():][:cluster[0].RunesCount()])
		if slices.ContainsFunc(cluster, func(g shaping.Glyph) bool { return g.GlyphID == 0 }) {
			for _, r := range text {
				if _, has := input.Face.NominalGlyph(r); !has {
					line.Missing = append(line.Missing, r)
				}
			}
		}
		if input.Direction == di.DirectionRTL {
			slices.Reverse(text)
		}
		for i, g := range cluster {
			share := min(1, len(text))
			if i == len(cluster)-1 {
				share = len(text)
			}
			drawing := f.drawing(input.Face, g.GlyphID)
			line.Glyphs = append(line.Glyphs, Glyph{drawing, line.Width + ems(g.XOffset), -ems(g.YOffset), text[:share]})
			text = text[share:]
			line.Width += ems(g.Advance)
		}
	}
}

func (f *Fonts) drawing(face *font.Face, id font.GID) *Drawing {
	if d := f.drawings[glyphID{face, id}]; d != nil {
		return d
	}
	unit := float32(face.Upem())
	outline, _ := face.GlyphDataOutline(id)
	d := &Drawing{slices.Clone(outline.Segments), float64(face.HorizontalAdvance(id) / unit)}
	for i := range d.Segments {
		for j, p := range d.Segments[i].Args {
			d.Segments[i].Args[j] = font.SegmentPoint{X: p.X / unit, Y: -p.Y / unit}
		}
	}
	if f.drawings == nil {
		f.drawings = map[glyphID]*Drawing{}
	}
	f.drawings[glyphID{face, id}] = d
	return d
}
