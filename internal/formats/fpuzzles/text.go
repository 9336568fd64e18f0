package fpuzzles

import (
	_ "embed" // for rules.puz
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlec/puzzlec/internal/formatter"
	"github.com/puzzlec/puzzlec/internal/text"
	"github.com/puzzlec/puzzlec/puzzle"
)

//go:embed rules.puz
var rules string

// definition returns a rule of rules.puz with its comment, or "" if there is none of that name.
func definition(rule string) string {
	for paragraph := range strings.SplitSeq(strings.ReplaceAll(rules, "\r\n", "\n"), "\n\n") {
		if strings.Contains(paragraph, "\nrule "+rule+" ") {
			return strings.TrimSpace(paragraph)
		}
	}
	return ""
}

// say adds a statement.
func (m *importer) say(words ...string) {
	m.statements = append(m.statements, strings.Join(words, " "))
}

// use adds a use of a rule that the library may lack.
func (m *importer) use(rule, operands string) {
	if d := definition(rule); d != "" && !slices.Contains(m.defined, d) {
		m.defined = append(m.defined, d)
	}
	m.say(rule, operands)
}

func names(cells []puzzle.Cell) string {
	written := make([]string, len(cells))
	for i, c := range cells {
		written[i] = c.String()
	}
	return strings.Join(written, " ")
}

// stretch writes a straight line by its ends.
func stretch(line []puzzle.Cell) string {
	if len(line) < 3 {
		return names(line)
	}
	return line[0].String() + ".." + line[len(line)-1].String()
}

// text lays the puzzle out in paragraphs.
func (m *importer) text(answer []puzzle.Given) []byte {
	var ignored []string
	for _, d := range m.diagnostics {
		ignored = append(ignored, d.Message)
	}
	paragraphs := slices.Concat(
		[]string{comment("The rules, in the setter's words:", m.words["ruleset"]), comment("Not imported:", strings.Join(ignored, "\n"))},
		m.defined,
		[]string{m.heading(), strings.Join(m.statements, "\n")},
	)
	if answer != nil {
		paragraphs = append(paragraphs, formatter.Block(m.board, "solution", answer))
	}
	return []byte(strings.Join(slices.DeleteFunc(paragraphs, func(p string) bool { return p == "" }), "\n\n") + "\n")
}

// heading returns the statements that describe the board.
func (m *importer) heading() string {
	p := m.board
	lines := []string{"sudoku " + strconv.Itoa(p.Shape.Rows)}
	for _, key := range []string{"title", "author"} {
		if words := strings.Fields(m.words[key]); len(words) > 0 {
			lines = append(lines, key+" "+text.Quote(text.Printable(strings.Join(words, " "))))
		}
	}
	switch {
	case m.regions != nil:
		lines = append(lines, m.regionsBlock())
	case p.Box == puzzle.Shape{}:
		lines = append(lines, "box none")
	default:
		lines = append(lines, "box "+p.Box.String())
	}
	if len(p.Givens) > 0 {
		lines = append(lines, formatter.Block(p, "givens", p.Givens))
	}
	return strings.Join(lines, "\n")
}

func (m *importer) regionsBlock() string {
	var b strings.Builder
	b.WriteString("regions {\n")
	width := len(strconv.Itoa(slices.Max(m.regions) + 1))
	for row := range slices.Chunk(m.regions, m.board.Shape.Cols) {
		b.WriteString(" ")
		for _, region := range row {
			label := strconv.Itoa(region + 1)
			if region == noRegion {
				label = "."
			}
			fmt.Fprintf(&b, " %*s", width, label)
		}
		b.WriteString("\n")
	}
	return b.String() + "}"
}

// comment quotes prose under a heading. The mark before each line keeps it from being read as `# allow:`.
func comment(heading, prose string) string {
	const width = 100
	if prose == "" {
		return ""
	}
	lines := []string{"# " + heading}
	for paragraph := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(prose)) {
		line := "# >"
		for i, word := range strings.Fields(paragraph) {
			if i > 0 && len(line)+len(word) >= width {
				lines, line = append(lines, line), "# >"
			}
			line += " " + text.Printable(word)
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, "\n")
}
