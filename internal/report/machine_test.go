package report_test

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/internal/report"
)

func TestSARIFWithNoResultsIsALog(t *testing.T) {
	var log struct {
		Version string
		Runs    []struct{ Results []json.RawMessage }
	}
	out := render(t, report.SARIF, false)
	if err := json.Unmarshal([]byte(out), &log); err != nil || log.Version != "2.1.0" || len(log.Runs) != 1 || log.Runs[0].Results == nil {
		t.Errorf("%v in %s", err, out)
	}
}

func TestTheUsersTextStaysText(t *testing.T) {
	for _, c := range []struct {
		format              report.Format
		name, message, want string
	}{
		{report.SARIF, "my puzzles/#1?é%.puz", "m", `"uri":"my%20puzzles/%231%3F%C3%A9%25.puz"`},
		{report.SARIF, "a:b.puz", "m", `"uri":"./a:b.puz"`},
		{report.SARIF, "a.puz", "{0} [x](1) q[1]", `"text":"{{0}} [x] (1) q[1]"`},
		{report.GitHub, "a,line=9::b%.puz", "m", "::error file=a%2Cline=9%3A%3Ab%25.puz,line=1,"},
		{report.GitHub, "a.puz", "5%0A, a: b\r\n::notice::x", "title=syntax::5%250A, a: b␍␊::notice::x\n"},
	} {
		d := diag.Errorf(diag.Syntax, diag.NewFile(c.name, "x").Span(0, 1), "%s", c.message)
		if out := render(t, c.format, false, d); !strings.Contains(out, c.want) {
			t.Errorf("%s lacks %s", out, c.want)
		}
	}
}
