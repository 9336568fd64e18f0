package diag_test

import (
	"fmt"

	"github.com/puzzlec/puzzlec/diag"
)

func Example() {
	file := diag.NewFile("six.puz", "queens 6\nquen r1c2\n")
	word := file.Span(9, 13)
	d := diag.Errorf(diag.UnknownName, word, "what is %q?", word.Text()).WithFix("write `queen`", word, "queen")
	fmt.Println(d)
	fmt.Println(file.Line(file.Position(d.Span.Start).Line).Text())
	fmt.Println(d.Fixes[0].Message)
	// Output:
	// six.puz:2:1: error[unknown-name]: what is "quen"?
	// quen r1c2
	// write `queen`
}
