package cli

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/puzzlec/puzzlec/internal/catalog"
	"github.com/puzzlec/puzzlec/internal/library"
)

// helpWidth is where prose is wrapped.
const helpWidth = 80

var wordClasses = [...]struct {
	class library.Class
	noun  string
}{
	{library.Rule, "rule"},
	{library.Header, "header"},
	{library.Keyword, "keyword"},
	{library.Value, "built-in value"},
	{library.Function, "function"},
}

func codePage(entry catalog.Entry) string {
	return fmt.Sprintf("%s[%s]: %s\n\n%s\nExample:\n%s",
		entry.Severity, entry.Code, entry.Summary, wrapped(entry.Explanation, 0), indented(entry.Listing()))
}

func codeList() string {
	var list strings.Builder
	for _, code := range catalog.Codes() {
		entry, _ := catalog.Lookup(code)
		list.WriteString(listItem(fmt.Sprintf("%-19s %s", code, entry.Severity), entry.Summary))
	}
	return list.String() + "\nRun \"puzzlec help CODE\" for more, with an example.\n"
}

func wordPage(word library.Word) string {
	var page string
	for _, c := range wordClasses {
		if c.class == word.Class {
			page = fmt.Sprintf("%s: a %s\n\nUsage: %s\n\n%s", word.Name, c.noun, word.Usage, wrapped(word.Doc, 0))
		}
	}
	if definition := word.Definition.Text(); definition != "" {
		page += "\nDefinition:\n" + indented(definition)
	}
	return page
}

func wordList() string {
	var list strings.Builder
	for _, c := range wordClasses {
		fmt.Fprintf(&list, "%s%ss:\n", strings.ToUpper(c.noun[:1]), c.noun[1:])
		for _, word := range library.Words(c.class) {
			list.WriteString(listItem("  "+word.Usage, word.Doc))
		}
		list.WriteByte('\n')
	}
	return list.String() + "Run \"puzzlec help RULE\" for a rule's definition.\n"
}

func listItem(term, meaning string) string {
	const margin = 29
	return fmt.Sprintf("%-*s %s", margin-1, term, wrapped(meaning, margin))
}

// wrapped breaks prose into lines, for a place that is margin columns from the left.
func wrapped(prose string, margin int) string {
	var lines strings.Builder
	column := margin
	for word := range strings.FieldsSeq(prose) {
		width := utf8.RuneCountInString(word)
		switch {
		case column == margin:
		case column+1+width > helpWidth:
			lines.WriteString("\n" + strings.Repeat(" ", margin))
			column = margin
		default:
			lines.WriteByte(' ')
			column++
		}
		lines.WriteString(word)
		column += width
	}
	return lines.String() + "\n"
}

func indented(source string) string {
	return "  " + strings.ReplaceAll(strings.TrimSuffix(source, "\n"), "\n", "\n  ") + "\n"
}
