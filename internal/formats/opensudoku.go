package formats

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/puzzlec/puzzlec/checker"
	"github.com/puzzlec/puzzlec/diag"
)

func sniffOpenSudoku(src *source) bool {
	var head string
	for line := range firstLines(src, maxPreamble) {
		head += strings.TrimSpace(line)
		if found := strings.Contains(head, "<opensudoku"); found || !strings.HasPrefix(head, "<") {
			return found && head[0] == '<'
		}
	}
	return false
}

// readOpenSudoku reads the game elements of OpenSudoku's XML, whether they stand in folders or not. It looks at one
// tag at a time, where encoding/xml would give up at the first that is malformed.
func readOpenSudoku(src *source, c *collector) {
	tags := tagScanner{cursor: newCursor(src, c)}
	last, closed := diag.NewExcerpt(src.name, "", 1).Span(0, 0), false
	for !c.done() && tags.scan() && (tags.whole || src.failure() == nil) {
		name := tags.text[1:]
		if end := bytes.IndexAny(name, " \t\n>"); end >= 0 {
			name = name[:end]
		}
		switch string(bytes.TrimSuffix(name, []byte("/"))) {
		case "game":
			addGame(src, c, &tags)
		case "opensudoku":
			last, closed = tags.span(src.name), false
		case "/opensudoku":
			closed = true
		}
	}
	if src.failure() != nil || !c.flush() {
		return
	}
	if c.count == 0 {
		c.add(invalid(diag.Errorf(diag.BadRecord, last, "this file holds no `<game>` of OpenSudoku's")))
	} else if !closed {
		cut := diag.Errorf(diag.BadRecord, last, "the file ends before `</opensudoku>`, so games may be missing")
		c.add(checker.Result{Outside: true, Diagnostics: []diag.Diagnostic{cut}})
	}
}

// A tagScanner finds the tags of XML, outside comments and CDATA.
type tagScanner struct {
	*cursor
	text            []byte // from the <, and no longer than maxLine
	whole           bool   // it ends in its >
	number, indent  int    // where it starts
	startedNextOpen bool   // the < of the next tag cut this one short
}

func (s *tagScanner) scan() bool {
	for !s.startedNextOpen {
		b, ok := s.next()
		if !ok {
			return false
		}
		s.startedNextOpen = b == '<'
	}
	s.text, s.number, s.indent = append(s.text[:0], '<'), s.line, s.column-1
	s.whole, s.startedNextOpen = false, false
	for quote := byte(0); !s.whole && len(s.text) < maxLine; {
		b, ok := s.next()
		if s.startedNextOpen = b == '<'; !ok || s.startedNextOpen {
			break
		}
		s.text = append(s.text, b)
		switch {
		case b == quote:
			quote = 0
		case quote != 0:
		case b == '"' || b == '\'':
			quote = b
		case string(s.text) == "<!--":
			s.skipPast("-->")
			return true
		case string(s.text) == "<![CDATA[":
			s.skipPast("]]>")
			return true
		default:
			s.whole = b == '>'
		}
	}
	return true
}

func (s *tagScanner) skipPast(end string) {
	for last := [3]byte{}; string(last[:]) != end; {
		b, ok := s.next()
		if !ok {
			return
		}
		last = [3]byte{last[1], last[2], b}
	}
}

// record returns the tag, after as many spaces as put it in its column.
func (s *tagScanner) record() record {
	tag := strings.ToValidUTF8(strings.TrimSpace(string(s.text)), string(utf8.RuneError))
	return record{number: s.number, text: strings.Repeat(" ", min(s.indent, maxLine)) + tag}
}

func (s *tagScanner) span(name string) diag.Span {
	r := s.record()
	return newBoard(name, r).file.Span(strings.IndexByte(r.text, '<'), len(r.text))
}

// dataAttribute returns where the value of a tag's data attribute stands.
func dataAttribute(tag []byte) (f field, found bool) {
	for at := 0; ; at = f.end + 1 {
		open := bytes.IndexAny(tag[at:], `"'`)
		if open < 0 {
			return f, false
		}
		f.start = at + open + 1
		length := bytes.IndexByte(tag[f.start:], tag[f.start-1])
		if length < 0 {
			return f, false
		}
		f.end = f.start + length
		name := bytes.TrimRight(tag[at:f.start-1], "= \t\n")
		if string(name[bytes.LastIndexAny(name, " \t\n")+1:]) == "data" {
			return f, true
		}
	}
}

func addGame(src *source, c *collector, tag *tagScanner) {
	tooLong := len(tag.text) >= maxLine && !tag.whole
	if f, found := dataAttribute(tag.text); found && !tooLong && c.addSoundGrid(tag.text[f.start:f.end], tag.number) {
		return
	}
	r := tag.record()
	f, found := dataAttribute([]byte(r.text))
	switch data := r.text[f.start:max(f.start, f.end)]; {
	case tooLong:
		short := newBoard(c.file, record{number: r.number, text: "<game …"})
		c.add(invalid(diag.Errorf(diag.Limit, short.file.Line(r.number), "this tag is longer than the limit of %d KiB", maxLine>>10)))
	case !found || len(splitCells(data)) == 0:
		c.add(invalid(diag.Errorf(diag.BadRecord, tag.span(c.file), "this game has no cells: it needs data=\"…\"")))
	case !strings.HasPrefix(data, "version:"):
		c.add(linePuzzle(src.embedded(r, f.start, f.end), 9))
	default:
		if r.cells = savedCells(data, f.start); r.cells == nil {
			c.add(invalid(diag.Errorf(diag.BadRecord, tag.span(c.file), "this saved game does not have 81 cells of the form value|notes|editable|")))
		} else {
			c.add(linePuzzle(newBoard(c.file, r), 9))
		}
	}
}

// savedCells returns the givens of a game in progress, or nil if it is malformed. After a line with the version, each
// cell is its value, one or more notes, and a 1 if the player may edit it. What the player wrote is no given.
func savedCells(data string, offset int) (cells []cell) {
	header, _, _ := strings.Cut(data, "|")
	at := len(header) - 1
	var parts []cell
	for part := range strings.SplitSeq(data[at:], "|") {
		if strings.TrimSpace(part) != "" { // version 2 doubles a bar
			parts = append(parts, cell{text: strings.TrimSpace(part), start: offset + at, end: offset + at + len(part)})
		}
		at += len(part) + 1
	}
	each := len(parts) / 81
	if each < 3 || len(parts) != 81*each {
		return nil
	}
	for ; len(parts) > 0; parts = parts[each:] {
		value := parts[0]
		if editable := parts[each-1].text; editable == "1" {
			value.text = "."
		} else if editable != "0" {
			return nil
		}
		cells = append(cells, value)
	}
	return cells
}
