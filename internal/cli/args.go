package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puzzlec/puzzlec/internal/spell"
	"github.com/puzzlec/puzzlec/internal/text"
)

// inputFlag is another way to name a file, and reaches the command as one.
const inputFlag = "input"

// arrange puts a command line in the one order that the library reads rightly: the command, its flags, "--" and the
// files. It finds unknown commands and flags on the way, to word those errors better than the library does.
func arrange(app *cli.App, args []string) ([]string, error) {
	if len(args) == 0 {
		return nil, usagef("", "name a command: %s", text.List(commandNames(app), "or"))
	}
	at := 0
	if isFlag(args[0]) {
		at = slices.IndexFunc(args, func(arg string) bool { return app.Command(arg) != nil })
	}
	if at < 0 {
		return arrangeWithoutCommand(app, args[0])
	}
	command := app.Command(args[at])
	if command == nil {
		return nil, unknownCommand(app, args[at])
	}
	return arrangeFlags(command, slices.Delete(slices.Clone(args), at, at+1))
}

func arrangeWithoutCommand(app *cli.App, flag string) ([]string, error) {
	name := strings.TrimLeft(flag, "-")
	if slices.Contains(cli.HelpFlag.Names(), name) || slices.Contains(cli.VersionFlag.Names(), name) {
		return []string{dashed(name)}, nil
	}
	if meant := spell.Nearest(name, []string{"help", "version"}); meant != "" {
		return nil, usagef("", "unknown flag %s; did you mean %s?", flag, dashed(meant))
	}
	return nil, usagef("", "name a command before %s: %s", flag, text.List(commandNames(app), "or"))
}

func unknownCommand(app *cli.App, word string) error {
	hint := "the commands are " + text.List(commandNames(app), "and")
	if meant := spell.Nearest(word, commandNames(app)); meant != "" {
		hint = fmt.Sprintf("did you mean `%s`?", meant)
	} else if word == "version" {
		hint = "did you mean --version?"
	} else if _, err := os.Stat(word); err == nil {
		hint = fmt.Sprintf("did you mean `puzzlec solve %s`?", word)
	}
	return usagef("", "unknown command %s; %s", text.Snippet(word), hint)
}

func commandNames(app *cli.App) []string {
	var names []string
	for _, command := range app.Commands {
		names = append(names, command.Name)
	}
	return names
}

func arrangeFlags(command *cli.Command, args []string) ([]string, error) {
	flags, files := []string{command.Name}, []string{"--"}
	for len(args) > 0 {
		arg := args[0]
		args = args[1:]
		if arg == "--" {
			break
		}
		if !isFlag(arg) {
			files = append(files, arg)
			continue
		}
		name, value, hasValue := splitFlag(arg)
		if slices.Contains(cli.HelpFlag.Names(), name) {
			return []string{command.Name, "--help"}, nil
		}
		at := slices.IndexFunc(command.Flags, func(f cli.Flag) bool { return slices.Contains(f.Names(), name) })
		if at < 0 {
			return nil, unknownFlag(command, name)
		}
		flag := command.Flags[at]
		if _, isSwitch := flag.(*cli.BoolFlag); isSwitch {
			if hasValue && value != "true" && value != "false" {
				return nil, usagef(command.Name, "%s takes no value", dashed(name))
			}
			if !hasValue {
				value = "true"
			}
		} else if !hasValue {
			if len(args) == 0 || strings.HasPrefix(args[0], "--") {
				return nil, usagef(command.Name, "%s needs a value", dashed(name))
			}
			value, args = args[0], args[1:]
		}
		if name = flag.Names()[0]; name == inputFlag {
			files = append(files, value)
		} else {
			flags = append(flags, "--"+name+"="+value)
		}
	}
	return slices.Concat(flags, files, args), nil
}

func isFlag(arg string) bool { return len(arg) > 1 && arg[0] == '-' }

// splitFlag reads --name, --name=value, and a letter with its number attached, such as -j4.
func splitFlag(arg string) (name, value string, hasValue bool) {
	if len(arg) > 2 && arg[1] != '-' && '0' <= arg[2] && arg[2] <= '9' {
		return arg[1:2], arg[2:], true
	}
	return strings.Cut(strings.TrimPrefix(arg[1:], "-"), "=")
}

func unknownFlag(command *cli.Command, name string) error {
	names := []string{"help"}
	for _, flag := range command.Flags {
		names = append(names, flag.Names()[0])
	}
	if meant := nearest(name, names); meant != "" {
		return usagef(command.Name, "%s has no flag %s; did you mean %s?", command.Name, dashed(name), dashed(meant))
	}
	return usagef(command.Name, "%s has no flag %s", command.Name, dashed(name))
}

// nearest returns the candidate that word is a slip away from, or else the first that it abbreviates, or else "".
func nearest(word string, candidates []string) string {
	if meant := spell.Nearest(word, candidates); meant != "" || word == "" {
		return meant
	}
	for _, candidate := range candidates {
		if strings.HasPrefix(candidate, word) {
			return candidate
		}
	}
	return ""
}

// dashed returns a flag as it is typed.
func dashed(name string) string {
	if len(name) == 1 {
		return "-" + name
	}
	return "--" + name
}
