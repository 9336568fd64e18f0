package lsp

import (
	"strings"
	"testing"

	"github.com/puzzlec/puzzlec/internal/lsp/protocol"
)

const sample = "let  n = 4\nsudoku n\nthermo r1c1 r1c2\ncage 3: r1c1 r1c2\ngivens {\n  1 . . .\n  . . 1 .\n  . 1 . .\n  . . . .\n}\nlet idle = 1\n"

func capable() object {
	markdown := []string{"markdown", "plaintext"}
	return object{"capabilities": object{"textDocument": object{
		"hover":      object{"contentFormat": markdown},
		"completion": object{"completionItem": object{"snippetSupport": true, "documentationFormat": markdown}},
		"signatureHelp": object{"signatureInformation": object{
			"documentationFormat": markdown, "parameterInformation": object{"labelOffsetSupport": true},
		}},
		"documentSymbol": object{"hierarchicalDocumentSymbolSupport": true},
		"rename":         object{"prepareSupport": true},
	}}}
}

func TestEachFeatureIsWired(t *testing.T) {
	tests := map[string]struct {
		line, character int
		want            string
		onlyIfCapable   []string
	}{
		"completion":          {11, 0, `"label":"cage"`, []string{`"insertTextFormat":2`, `"markdown"`}},
		"signatureHelp":       {3, 9, `"activeParameter":1`, []string{`"label":[`, `"markdown"`}},
		"definition":          {1, 7, `"start":{"line":0,"character":5}`, nil},
		"references":          {0, 5, `"start":{"line":1,"character":7}`, nil},
		"prepareRename":       {1, 7, `"start":{"line":1,"character":7}`, nil},
		"rename":              {1, 7, `"newText":"side"`, nil},
		"documentHighlight":   {2, 8, `"line":5`, nil},
		"documentSymbol":      {0, 0, `"name":"idle"`, []string{`"children"`}},
		"foldingRange":        {0, 0, `"startLine":4`, nil},
		"semanticTokens/full": {0, 0, `"data":[0,`, nil},
		"formatting":          {0, 0, `"newText"`, nil},
		"hover":               {2, 2, `thermo`, []string{`"markdown"`, "```"}},
		"codeLens":            {0, 0, `solutions"`, nil},
		"inlayHint":           {0, 0, `"label"`, nil},
		"codeAction":          {1, 0, `"quickfix"`, nil},
	}
	plain, rich := connect(t, nil, nil), connect(t, capable(), nil)
	plain.open(sample)
	rich.open(sample)
	for method := range features() {
		test, found := tests[strings.TrimPrefix(method, "textDocument/")]
		if !found {
			t.Fatalf("%s has no test", method)
		}
		wantIn(t, rich.call(method, rich.at(test.line, test.character)), append(test.onlyIfCapable, test.want)...)
		got := plain.call(method, plain.at(test.line, test.character))
		wantIn(t, got, test.want)
		for _, part := range test.onlyIfCapable {
			if strings.Contains(got, part) {
				t.Errorf("%s gave %s to a client that cannot take it", method, part)
			}
		}
	}
}

func TestRenameOptionsNeedSupport(t *testing.T) {
	wantIn(t, start(t, nil).call("initialize", capable()), `"renameProvider":{"prepareProvider":true}`)
	wantIn(t, start(t, nil).call("initialize", nil), `"renameProvider":true`)
}

func TestActionsOfOneKind(t *testing.T) {
	c := connect(t, nil, nil)
	c.open(sample)
	c.call("textDocument/codeLens", c.at(0, 0))
	params := c.at(1, 0)
	params["context"] = object{"only": []string{"refactor"}}
	if got := c.call("textDocument/codeAction", params); !strings.Contains(got, "refactor.rewrite") || strings.Contains(got, "quickfix") {
		t.Errorf("got %s", got)
	}
}

func TestOddPlacesInOddFiles(t *testing.T) {
	c := connect(t, nil, nil)
	c.open("")
	for i, text := range []string{"", "\x00", "\ufeffqueens 4", "sudoku 4\r\ngivens {\r\n😀 数", "rule f(a {\r", sample} {
		c.change(i+2, protocol.Change{Text: text})
		for method := range features() {
			for _, at := range [][2]int{{0, 0}, {0, 999}, {2, 1}, {999, 999}, {-1, -1}} {
				m := c.response(c.ask(method, c.at(at[0], at[1])))
				if m.Error != nil && (!strings.HasSuffix(method, "ename") || strings.Contains(m.Error.Message, "bug")) {
					t.Errorf("%s at %v of %q: %v", method, at, text, m.Error)
				}
			}
		}
	}
}
