package navigate

import (
	"github.com/puzzlec/puzzlec/internal/formatter"
	"github.com/puzzlec/puzzlec/internal/lsp/document"
	"github.com/puzzlec/puzzlec/internal/lsp/protocol"
)

// Format returns the edits that lay a file out, or none if it has a syntax error.
func Format(s *document.Snapshot) []protocol.TextEdit {
	formatted, faults := formatter.Source(s.File.Name, []byte(s.File.Text))
	if len(faults) > 0 {
		return []protocol.TextEdit{}
	}
	return protocol.TextEdits(s.EditsTo(string(formatted)))
}
