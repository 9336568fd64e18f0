package cli

import (
	"errors"
	"os"

	"github.com/urfave/cli/v2"

	"github.com/puzzlec/puzzlec/internal/lsp"
)

func lspCommand(p *program) *cli.Command {
	return &cli.Command{
		Usage: "serve an editor, as a language server",
		Description: "Speaks the Language Server Protocol 3.17 on standard input and output, until the editor says exit or\n" +
			"the input closes. The exit code is 0 if the editor asked for a shutdown first, and 1 if not.",
		UsageText: "puzzlec lsp",
		Flags:     []cli.Flag{switchFlag(new(bool), "stdio", "use standard input and output, as it does anyway; some editors add this flag")},
		Action: func(c *cli.Context) error {
			if c.Args().Present() {
				return usagef("lsp", "lsp takes no files: the editor sends them")
			}
			cacheDir, _ := os.UserCacheDir() // without one, only the way into the library is lost
			err := lsp.Serve(c.Context, os.Stdin, os.Stdout, lsp.Options{Version: version(), CacheDir: cacheDir, Log: os.Stderr})
			if errors.Is(err, lsp.ErrNoShutdown) {
				p.raise(atFault)
				return nil
			}
			return err
		},
	}
}
