// Package limits holds those limits of the language that several packages keep. A later release may raise them.
package limits

// The limits of a source file.
const (
	FileSize = 16 << 20 // bytes
	Nesting  = 200      // brackets, braces and prefix operators, together
)
