package grammar

import "github.com/alecthomas/participle/v2/lexer"

// shortcut returns the productions of a block, or of a use whose operands are single tokens, and nil for any other
// statement. Most puzzles hold nothing else, and building participle's parser takes longer than solving them.
// A test holds the two to the same trees.
func shortcut(tokens []Token) *statement {
	last := len(tokens) - 1
	if last >= 2 && tokens[0].Kind == BlockName && tokens[1].Is("{") && tokens[last].Is("}") {
		for _, t := range tokens[2:last] {
			if t.Kind != Row {
				return nil
			}
		}
		return &statement{Block: &block{}}
	}
	if last < 0 || tokens[0].Kind != RuleName {
		return nil
	}
	u := &use{}
	for i := 1; i <= last; i++ {
		if i > 1 && i < last && tokens[i].Is(":") {
			i++
			u.Groups = append(u.Groups, &group{})
		} else if i == 1 {
			u.Groups = append(u.Groups, &group{})
		}
		if !tokens[i].IsAtom() {
			return nil
		}
		atom := &operand{Pos: lexer.Position{Offset: i}, EndPos: lexer.Position{Offset: i + 1}}
		g := u.Groups[len(u.Groups)-1]
		g.Operands = append(g.Operands, &expression{Operands: []*operand{atom}})
	}
	return &statement{Use: u}
}
