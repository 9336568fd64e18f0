package scene

// Width returns how wide the text is in the built-in font. A character that the font lacks counts as a square.
func (t Text) Width() float64 {
	width := 0.0
	for _, r := range t.Text {
		if r < 0x2000 {
			width += 0.56
		} else {
			width++
		}
	}
	return width * t.Size
}
