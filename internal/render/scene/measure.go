package scene

import (
	"strings"

	"github.com/puzzlec/puzzlec/internal/render/typeset"
	"github.com/puzzlec/puzzlec/internal/text"
)

var builtIn typeset.Fonts

// Width returns how wide the text is in the built-in font. A character that the font lacks counts as a square.
func (t Text) Width() float64 {
	const box = 0.75 // the width of what is drawn for it
	line, _ := t.Set(&builtIn)
	return (line.Width + (1-box)*float64(len(line.Missing))) * t.Size
}

// Set returns the text's glyphs, and the left end of their baseline.
func (t Text) Set(fonts *typeset.Fonts) (typeset.Line, Point) {
	line := fonts.Set(Visible(t.Text), t.Style())
	toLeft := [...]float64{Centre: 0.5, Left: 0, Right: 1}[t.Anchor]
	return line, Pt(t.At.X-float64(toLeft*line.Width*t.Size), t.Baseline())
}

// Style returns what picks the text's fonts.
func (t Text) Style() typeset.Style { return typeset.Style{Bold: t.Bold, Own: t.Prose} }

// Visible returns a text as it is painted: on one line, and with its controls spelt out.
func Visible(s string) string {
	return text.Printable(strings.Map(func(r rune) rune {
		switch r {
		case '\t', '\n', '\r':
			return ' '
		case 0xfffe, 0xffff: // XML forbids them
			return 0xfffd
		}
		return r
	}, s))
}

// Wrap breaks the text into lines that are no wider than width in the built-in font.
func (t Text) Wrap(width float64) []string {
	return builtIn.Wrap(Visible(t.Text), t.Style(), width/t.Size)
}
