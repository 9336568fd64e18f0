package insight

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/puzzlec/puzzlec/diag"
	"github.com/puzzlec/puzzlec/grammar"
	"github.com/puzzlec/puzzlec/internal/block"
	"github.com/puzzlec/puzzlec/internal/lsp/document"
	"github.com/puzzlec/puzzlec/puzzle"
)

func covers(span diag.Span, offset int) bool { return span.Start <= offset && offset < span.End }

// cellAt returns the cell of the board that is named, or drawn in a block, at an offset.
func cellAt(section *document.Section, offset int) (cell puzzle.Cell, at diag.Span, found bool) {
	shape := section.Puzzle.Shape
	node, _ := innermost(section.Statements, offset)
	switch node := node.(type) {
	case grammar.Token:
		_, err := fmt.Sscanf(strings.ToLower(node.Text), "r%dc%d", &cell.Row, &cell.Col)
		return cell, node.At, node.Kind == grammar.Cell && err == nil && shape.Contains(cell)
	case *grammar.Block:
		rows := block.Rows(node.Rows)
		if r := slices.IndexFunc(rows, func(row block.Row) bool { return covers(row.Span, offset) }); r >= 0 {
			fields, _ := rows[r].Cells(shape.Rows * shape.Cols / len(rows))
			if k := slices.IndexFunc(fields, func(f block.Field) bool { return covers(f.Span, offset) }); k >= 0 {
				return section.Puzzle.Cell(r*shape.Cols + k), fields[k].Span, true
			}
		}
	}
	return cell, at, false
}

// variableAt returns the variable that is named at an offset. For an array with a literal index it is that one item.
func variableAt(s *document.Snapshot, section *document.Section, offset int) (v puzzle.Var, at diag.Span, found bool) {
	node, parent := innermost(section.Statements, offset)
	token, ok := node.(grammar.Token)
	if !ok || token.Kind != grammar.Name {
		return v, at, false
	}
	if v, found = variableNamed(s, section, token); !found || v.Len == 0 {
		return v, at, false
	}
	if item, ok := parent.(*grammar.Index); ok && v.IsArray {
		literal, _ := item.Index.(grammar.Token)
		if i, err := strconv.Atoi(literal.Text); err == nil && 1 <= i && i <= v.Len {
			v.First, v.Len, v.IsArray = v.First+i-1, 1, false
			v.Name = section.Puzzle.Name(v.First)
			return v, item.At, true
		}
	}
	return v, token.At, true
}

func variableNamed(s *document.Snapshot, section *document.Section, token grammar.Token) (puzzle.Var, bool) {
	p := section.Puzzle
	for _, name := range s.Outline.Names {
		if name.Token.At == token.At || slices.Contains(name.Uses, token.At) {
			i := slices.IndexFunc(p.Vars, func(v puzzle.Var) bool { return section.Place(v.Span) == name.Token.At })
			if i < 0 {
				return puzzle.Var{}, false
			}
			return p.Vars[i], true
		}
	}
	queens := puzzle.Var{Name: "q", Len: p.Shape.Rows, IsArray: true, Domain: puzzle.Domain{Bounds: p.Values}}
	return queens, p.Kind == puzzle.Queens && strings.EqualFold(token.Text, "q")
}

// innermost returns the smallest node that covers an offset, and its parent. Either may be nil.
func innermost(statements []grammar.Statement, offset int) (node, parent grammar.Node) {
	for inside := nodes(statements); ; inside = operands(node) {
		i := slices.IndexFunc(inside, func(n grammar.Node) bool { return n != nil && covers(n.Span(), offset) })
		if i < 0 {
			return node, parent
		}
		node, parent = inside[i], node
	}
}

func nodes[T grammar.Node](list []T, more ...grammar.Node) []grammar.Node {
	for _, node := range list {
		more = append(more, node)
	}
	return more
}

// operands returns the parts of a node that may hold a cell or a variable.
func operands(node grammar.Node) (parts []grammar.Node) {
	switch n := node.(type) {
	case *grammar.Use:
		return nodes(slices.Concat(n.Groups...))
	case *grammar.Assertion:
		return []grammar.Node{n.Expr}
	case *grammar.Let:
		return []grammar.Node{n.Value}
	case *grammar.Var:
		for _, declared := range n.Names {
			parts = append(parts, declared.Name, declared.Indexes)
		}
		return append(parts, n.Domain)
	case *grammar.For:
		return nodes(n.Body.Statements, loopParts(n.Loops)...)
	case *grammar.Rule:
		return nodes(n.Body.Statements)
	case *grammar.Chain:
		return nodes(n.Operands)
	case *grammar.Unary:
		return []grammar.Node{n.Operand}
	case *grammar.Paren:
		return []grammar.Node{n.Inner}
	case *grammar.Index:
		return []grammar.Node{n.List, n.Index}
	case *grammar.Call:
		return nodes(n.Args)
	case *grammar.List:
		return nodes(n.Items)
	case *grammar.Comprehension:
		return append(loopParts(n.Loops), n.Item)
	}
	return nil
}

func loopParts(loops grammar.Loops) (parts []grammar.Node) {
	for _, loop := range loops.Each {
		parts = append(parts, loop.Over)
	}
	return append(parts, loops.Where)
}
