package report

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/text"
)

// githubLine returns a workflow command of GitHub Actions. An annotation has one place, so the rest go in its text.
func githubLine(d diag.Diagnostic) string {
	lines := []string{d.Message}
	if d.Label != "" {
		lines = append(lines, d.Label)
	}
	const mostPlaces = 20
	for _, r := range d.Related[:min(len(d.Related), mostPlaces)] {
		if r.Span.File != nil {
			r.Message = strings.TrimSuffix(location(r.Span)+": "+r.Message, ": ")
		}
		lines = append(lines, r.Message)
	}
	if more := len(d.Related) - mostPlaces; more > 0 {
		lines = append(lines, "and "+text.Plural(more, "more place"))
	}
	lines = append(lines, helpLines(d)...)
	for _, fix := range d.Fixes {
		lines = append(lines, "fix: "+fix.Message)
	}
	command := string(d.Severity)
	if d.Severity == diag.Note {
		command = "notice"
	}
	if properties := githubProperties(d); properties != nil {
		command += " " + strings.Join(properties, ",")
	}
	return "::" + command + "::" + strings.Join(convertAll(lines, githubData), "%0A") + "\n"
}

func githubProperties(d diag.Diagnostic) (properties []string) {
	if file := d.Span.File; file != nil {
		start, end := positions(d.Span)
		properties = append(properties, "file="+githubProperty(filepath.ToSlash(file.Name)),
			fmt.Sprintf("line=%d,endLine=%d", start.Line, end.Line))
		if start.Line == end.Line { // GitHub takes columns only within a line
			properties = append(properties, fmt.Sprintf("col=%d,endColumn=%d", start.Column, max(start.Column, end.Column-1)))
		}
	}
	if d.Code != "" {
		properties = append(properties, "title="+githubProperty(string(d.Code)))
	}
	return properties
}

// githubData escapes one line of a message. Printable leaves no line end that could start another command.
func githubData(line string) string { return strings.ReplaceAll(text.Printable(line), "%", "%25") }

func githubProperty(value string) string {
	return strings.ReplaceAll(strings.ReplaceAll(githubData(value), ":", "%3A"), ",", "%2C")
}
