package diag_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/puzzlec/puzzlec/diag"
)

func TestColumnsOfALongLine(t *testing.T) {
	const first = "é\n"
	line := strings.Repeat("a€é😀\xff", 400)
	file := diag.NewFile("t", first+line)
	for at := range line + "." {
		want := diag.Position{Line: 2, Column: 1 + utf8.RuneCountInString(line[:at])}
		if got := file.Position(len(first) + at); got != want {
			t.Fatalf("byte %d is at %v, want %v", at, got, want)
		}
	}
}
