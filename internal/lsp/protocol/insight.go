package protocol

// A CodeLens is a line of text above a range.
type CodeLens struct {
	Range   Range   `json:"range"`
	Command Command `json:"command"`
}

// A Command with an empty name is only its title, which editors show as plain text.
type Command struct {
	Title   string `json:"title"`
	Command string `json:"command"`
}

// An InlayHint is text that an editor shows inside a line.
type InlayHint struct {
	Position    Position `json:"position"`
	Label       string   `json:"label"`
	PaddingLeft bool     `json:"paddingLeft,omitempty"`
}

// The kinds of CodeAction.
const (
	QuickFix = "quickfix"
	Rewrite  = "refactor.rewrite"
)

// A CodeAction is an edit on offer.
type CodeAction struct {
	Title       string        `json:"title"`
	Kind        string        `json:"kind"`
	Diagnostics []Diagnostic  `json:"diagnostics,omitempty"`
	IsPreferred bool          `json:"isPreferred,omitempty"`
	Edit        WorkspaceEdit `json:"edit"`
}
