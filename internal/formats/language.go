package formats

import (
	"io"
	"slices"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/limits"
	"github.com/puzzlec/puzzlec/internal/parsed"
	"github.com/puzzlec/puzzlec/internal/text"
)

// readLanguage reads a .puz file. The checker reports one that is too long.
func readLanguage(src *source, c *collector) {
	data, err := io.ReadAll(io.LimitReader(src, limits.FileSize+1))
	if err != nil {
		return
	}
	file := parsed.Parse(c.file, data)
	for result := range file.Check() {
		if c.addFrom(file, result); c.done() {
			return
		}
	}
}

// addImport passes on the .puz text that an importer wrote for the record at the given line of the file. The
// importer's own warnings go with the first puzzle. Spans in the text get a name of their own, as they are no lines of
// the file, and so the checker's fixes are dropped.
func (c *collector) addImport(puz []byte, line int, warnings ...diag.Diagnostic) {
	file := parsed.Parse(text.ImportName(c.file, line), puz)
	for r := range file.Check() {
		if !c.flush() {
			return
		}
		for i := range r.Diagnostics {
			r.Diagnostics[i].Fixes = nil
		}
		if !r.Outside {
			c.last = r.Header
		}
		c.pass(Entry{Line: line, Puzzle: r.Puzzle, Outside: r.Outside, Diagnostics: slices.Concat(warnings, r.Diagnostics), Source: file})
		warnings = nil
	}
}
