package formats

import (
	"encoding/json"
	"io"
	"strings"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/formats/fpuzzles"
	"github.com/puzzlec/puzzlec/internal/inspect"
	"github.com/puzzlec/puzzlec/internal/limits"
	"github.com/puzzlec/puzzlec/internal/text"
)

// shortcutHeader opens the file that Windows makes of a link, whose other lines are settings.
const shortcutHeader = "[InternetShortcut]"

// sniffFPuzzles claims a file that starts with a link, or with the JSON of f-puzzles.
func sniffFPuzzles(src *source) bool {
	first := firstAfterAsides(src)
	if !strings.HasPrefix(first, "{") {
		return first == shortcutHeader || fpuzzles.IsLink(first)
	}
	for {
		head, _ := text.Decode(src.head)
		if is, undecided := fpuzzles.Recognise(skipAsides(head)); !undecided || !src.grow() {
			return is
		}
	}
}

// skipAsides drops the spaces, comments and Markdown fences that s starts with.
func skipAsides(s string) string {
	for {
		s = strings.TrimLeft(s, " \t\r\n\ufeff\x1a")
		if !strings.HasPrefix(s, "#") && !strings.HasPrefix(s, "//") && !strings.HasPrefix(s, "```") {
			return s
		}
		s = strings.TrimLeftFunc(s, func(r rune) bool { return r != '\r' && r != '\n' })
	}
}

func firstAfterAsides(src *source) string {
	for line := range src.headLines(src.grow) {
		if skipAsides(line) != "" {
			return line
		}
	}
	return ""
}

func readFPuzzles(src *source, c *collector) {
	first := firstAfterAsides(src)
	if strings.HasPrefix(first, "{") {
		readFPuzzlesDocuments(src, c)
		return
	}
	for s := src.lines(c.flush); !c.done() && s.scan(); {
		line := strings.ToValidUTF8(string(s.line), "\ufffd")
		link := diag.NewExcerpt(c.file, line, s.number).Span(0, len(line))
		switch words := skipAsides(content(line)); {
		case words == "", first == shortcutHeader && !strings.HasPrefix(words, "URL="):
		case s.cut:
			c.refuseFPuzzle(link, diag.Errorf(diag.Limit, link, "this link is over the limit of %s characters", text.Thousands(maxLine)))
		default:
			c.addFPuzzle(link, fpuzzles.ImportLink)
		}
	}
}

// readFPuzzlesDocuments reads one JSON document after another. One whose syntax is wrong takes the rest of its line
// with it or, if it has several lines, the rest of the file.
func readFPuzzlesDocuments(src *source, c *collector) {
	data, err := io.ReadAll(io.LimitReader(src, limits.FileSize+1))
	if err != nil {
		return
	}
	decoded, _ := text.Decode(data)
	file := diag.NewFile(c.file, decoded)
	if len(data) > limits.FileSize {
		at := file.Span(0, 0)
		c.refuseFPuzzle(at, diag.Errorf(diag.Limit, at, "this file is over the limit of %d MiB", limits.FileSize>>20))
		return
	}
	for rest := decoded; !c.done(); {
		if rest = skipAsides(rest); rest == "" {
			return
		}
		start, length := len(decoded)-len(rest), documentLength(rest)
		if document := file.Span(start, start+length); length > fpuzzles.MaxSize {
			at := file.Span(start, start)
			c.refuseFPuzzle(at, diag.Errorf(diag.Limit, at, "this puzzle is over the limit of %d MiB", fpuzzles.MaxSize>>20))
		} else {
			c.addFPuzzle(document, fpuzzles.Import)
		}
		rest = rest[length:]
	}
}

func documentLength(rest string) int {
	line, after, _ := strings.Cut(rest, "\n")
	d := json.NewDecoder(strings.NewReader(rest))
	switch {
	case d.Decode(new(json.RawMessage)) == nil:
		return int(d.InputOffset())
	case strings.HasPrefix(after, `{"`):
		return len(line)
	}
	return len(rest)
}

func (c *collector) addFPuzzle(record diag.Span, translate func(diag.Span) ([]byte, []diag.Diagnostic)) {
	if puz, diagnostics := translate(record); puz == nil {
		c.refuseFPuzzle(record, diagnostics...)
	} else {
		c.addImport(puz, inspect.Line(record), diagnostics...)
	}
}

func (c *collector) refuseFPuzzle(record diag.Span, diagnostics ...diag.Diagnostic) {
	c.add(checker.Result{Header: record, Diagnostics: diagnostics})
}
