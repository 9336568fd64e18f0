package cli

import (
	"os"
	"runtime/debug"

	"github.com/urfave/cli/v2"
)

const appHelp = `puzzlec {{.Usage}}

Usage: puzzlec COMMAND [FLAG...] [FILE...]

Commands:{{range .VisibleCommands}}
  {{.Name}}{{"\t"}}{{.Usage}}{{end}}

Example:
  echo 'queens 8' | puzzlec solve

Run "puzzlec COMMAND --help" for a command's flags, and "puzzlec --version" for the version.

Exit codes: 0 done, 1 a puzzle is at fault, 2 could not run, 3 undecided at --timeout, 130 interrupted.
`

// commandHelp takes a command's examples from its UsageText.
const commandHelp = `puzzlec {{.Name}}: {{.Usage}}

Usage: puzzlec {{.Name}} [FLAG...]{{with .ArgsUsage}} {{.}}{{end}}

{{.Description}}

Examples:
{{indent 2 .UsageText}}

Flags:{{range .VisibleFlags}}
  {{.}}{{end}}
`

// newApp sets the library up to parse flags and show help, and never to print an error or to exit.
func newApp(commands []*cli.Command) *cli.App {
	for _, command := range commands {
		command.HideHelpCommand = true
		command.CustomHelpTemplate = commandHelp
		command.OnUsageError = func(_ *cli.Context, err error, _ bool) error { return usagef(command.Name, "%v", err) }
	}
	return &cli.App{
		Name:                      "puzzlec",
		Usage:                     "checks, solves and counts puzzles: Sudoku, Latin squares, queens, itineraries and your own.",
		Version:                   version(),
		Commands:                  commands,
		DisableSliceFlagSeparator: true,
		Flags:                     []cli.Flag{cli.HelpFlag}, // which the library leaves out where there is a help command
		CustomAppHelpTemplate:     appHelp,
		ExitErrHandler:            func(*cli.Context, error) {},
		Writer:                    os.Stdout,
		ErrWriter:                 os.Stderr,
	}
}

// version returns the module's version, which the Go tool takes from the tag or the commit.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
