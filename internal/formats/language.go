package formats

import (
	"io"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/parser"
)

// readLanguage reads a .puz file. The checker reports one that is too long.
func readLanguage(src *source, c *collector) {
	if data, err := io.ReadAll(io.LimitReader(src, parser.MaxFileSize+1)); err == nil {
		c.addSource(data)
	}
}

// addSource passes on the puzzles of .puz text.
func (c *collector) addSource(data []byte) {
	for result := range checker.Check(c.file, data) {
		if c.add(result); c.done() {
			return
		}
	}
}
