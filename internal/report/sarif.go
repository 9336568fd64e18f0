package report

import (
	"bytes"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/catalog"
)

// A SARIF log is one run, with a result a line. The tool comes last, so that it can list the rules that were met.
const sarifOpening = `{"version":"2.1.0",` +
	`"$schema":"https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",` + "\n" +
	`"runs":[{"columnKind":"unicodeCodePoints","newlineSequences":["\r\n","\n","\r"],"results":[` + "\n"

type sarifLog struct {
	opened bool
	codes  []diag.Code // in the order first met
}

type sarifResult struct {
	RuleID    diag.Code       `json:"ruleId,omitzero"`
	Level     diag.Severity   `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations,omitempty"`
	Related   []sarifLocation `json:"relatedLocations,omitempty"`
	Fixes     []sarifFix      `json:"fixes,omitempty"`
}

type sarifText struct {
	Text jsonText `json:"text"`
}

type sarifLocation struct {
	ID       int           `json:"id,omitzero"`
	Physical sarifPhysical `json:"physicalLocation,omitzero"`
	Message  sarifText     `json:"message,omitzero"`
}

type sarifPhysical struct {
	Artifact sarifArtifact `json:"artifactLocation"`
	Region   sarifRegion   `json:"region"`
}

type sarifArtifact struct {
	URI string `json:"uri"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn"`
	EndLine     int `json:"endLine"`
	EndColumn   int `json:"endColumn"`
}

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
	Properties  struct {
		Safe bool `json:"safe"`
	} `json:"properties"`
}

type sarifChange struct {
	Artifact     sarifArtifact      `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent,omitzero"`
}

type sarifRule struct {
	ID    diag.Code `json:"id"`
	Short sarifText `json:"shortDescription,omitzero"`
	Full  sarifText `json:"fullDescription,omitzero"`
	Help  sarifText `json:"help,omitzero"`
}

// result returns the part of the log that holds one diagnostic.
func (l *sarifLog) result(d diag.Diagnostic) ([]byte, error) {
	if d.Code != "" && !slices.Contains(l.codes, d.Code) {
		l.codes = append(l.codes, d.Code)
	}
	out := l.begin(",")
	err := encodeLine(out, resultToSARIF(d))
	return out.Bytes(), err
}

// end returns the rest of the log.
func (l *sarifLog) end() ([]byte, error) {
	out := l.begin("")
	out.WriteString(`],"tool":{"driver":{"name":"puzzlec","rules":` + "\n")
	err := encodeLine(out, convertAll(l.codes, func(code diag.Code) sarifRule {
		entry, _ := catalog.Lookup(code)
		return sarifRule{code, sarifMessage(entry.Summary), sarifMessage(entry.Explanation), sarifMessage(entry.Explanation)}
	}))
	out.WriteString("}}}]}\n")
	return out.Bytes(), err
}

// begin starts a part with the log's opening or, after the first, with a separator.
func (l *sarifLog) begin(separator string) *bytes.Buffer {
	if !l.opened {
		l.opened, separator = true, sarifOpening
	}
	return bytes.NewBufferString(separator)
}

func resultToSARIF(d diag.Diagnostic) sarifResult {
	message := strings.Join(append([]string{d.Message}, helpLines(d)...), "\n")
	result := sarifResult{RuleID: d.Code, Level: d.Severity, Message: sarifMessage(message)}
	if d.Span.File != nil {
		result.Locations = []sarifLocation{{Physical: spanToSARIF(d.Span), Message: sarifMessage(d.Label)}}
	}
	for i, r := range d.Related {
		result.Related = append(result.Related, sarifLocation{i + 1, spanToSARIF(r.Span), sarifMessage(r.Message)})
	}
	for _, fix := range d.Fixes {
		if converted := fixToSARIF(fix); converted.Changes != nil {
			result.Fixes = append(result.Fixes, converted)
		}
	}
	return result
}

func fixToSARIF(fix diag.Fix) sarifFix {
	converted := sarifFix{Description: sarifMessage(fix.Message)}
	converted.Properties.Safe = fix.Safe
	for _, edit := range fix.Edits {
		if edit.Span.File == nil {
			continue
		}
		at := spanToSARIF(edit.Span)
		i := slices.IndexFunc(converted.Changes, func(c sarifChange) bool { return c.Artifact == at.Artifact })
		if i < 0 {
			i, converted.Changes = len(converted.Changes), append(converted.Changes, sarifChange{Artifact: at.Artifact})
		}
		change := &converted.Changes[i]
		change.Replacements = append(change.Replacements, sarifReplacement{at.Region, sarifText{jsonText(edit.Text)}})
	}
	return converted
}

// sarifMessage keeps text from being read as a placeholder, {0}, or as a link, [text](target).
func sarifMessage(message string) sarifText {
	message = strings.ReplaceAll(strings.ReplaceAll(message, "{", "{{"), "}", "}}")
	return sarifText{jsonText(strings.ReplaceAll(message, "](", "] ("))}
}

func spanToSARIF(span diag.Span) sarifPhysical {
	if span.File == nil {
		return sarifPhysical{}
	}
	start, end := positions(span)
	return sarifPhysical{sarifArtifact{uriReference(span.File.Name)}, sarifRegion{start.Line, start.Column, end.Line, end.Column}}
}

// uriReference returns a relative reference for a relative path, and a file URI for an absolute one.
func uriReference(name string) string {
	uri := url.URL{Path: filepath.ToSlash(name)}
	if filepath.IsAbs(name) {
		uri.Scheme, uri.Path = "file", "/"+strings.TrimPrefix(uri.Path, "/")
	}
	return uri.String()
}
