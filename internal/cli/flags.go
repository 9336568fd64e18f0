package cli

import (
	"fmt"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/puzzlec/puzzlec/internal/cli/console"
	"github.com/puzzlec/puzzlec/internal/text"
)

// The constructors take a flag's names as one string, the long name first, such as "output o". A word of the usage
// in backquotes stands for the value in the help.

func switchFlag(target *bool, names, usage string) cli.Flag {
	all := strings.Fields(names)
	return &cli.BoolFlag{Name: all[0], Aliases: all[1:], Usage: usage, Destination: target, DisableDefaultText: true}
}

// valueFlag hands its value to set, which returns what was wanted instead if the value will not do.
func valueFlag(names, usage string, set func(value string) (wanted string)) cli.Flag {
	all := strings.Fields(names)
	return &cli.StringFlag{Name: all[0], Aliases: all[1:], Usage: usage, Action: func(c *cli.Context, value string) error {
		if wanted := set(value); wanted != "" {
			return usagef(c.Command.Name, "%s cannot be %s; %s", dashed(all[0]), text.Snippet(value), wanted)
		}
		return nil
	}}
}

func fileFlag(target *string, names, usage string) cli.Flag {
	return valueFlag(names, usage, func(value string) string {
		if *target = value; value == "" {
			return "give the name of a file"
		}
		return ""
	})
}

// choiceFlag lists its choices after the usage.
func choiceFlag[T ~string](target *T, names, usage string, choices []T) cli.Flag {
	words := make([]string, len(choices))
	for i, choice := range choices {
		words[i] = string(choice)
	}
	list := text.List(words, "or")
	return valueFlag(names, usage+": "+list, func(value string) string {
		if slices.Contains(words, value) {
			*target = T(value)
			return ""
		}
		if meant := nearest(value, words); meant != "" {
			return fmt.Sprintf("did you mean `%s`?", meant)
		}
		return "give " + list
	})
}

// numberFlag takes a whole number from 1 to most.
func numberFlag[T int | uint64](target *T, names, usage string, most T) cli.Flag {
	return valueFlag(names, usage, func(value string) string {
		n, err := strconv.ParseUint(value, 10, 64)
		switch {
		case n > uint64(most) || n == math.MaxUint64 && err != nil:
			return fmt.Sprintf("the most is %d", most)
		case n == 0:
			return "give a whole number, 1 or more"
		}
		*target = T(n)
		return ""
	})
}

func durationFlag(target *time.Duration, names, usage string) cli.Flag {
	return valueFlag(names, usage, func(value string) string {
		var err error
		if *target, err = time.ParseDuration(value); err == nil && *target >= 0 {
			return ""
		}
		if seconds, err := time.ParseDuration(value + "s"); err == nil && seconds > 0 {
			return fmt.Sprintf("did you mean `%ss`?", value)
		}
		return "give a time such as 500ms, 30s or 5m"
	})
}

func (p *program) colourFlag() cli.Flag {
	return choiceFlag(&p.colour, "color", "`WHEN` to use colour", []string{"auto", "always", "never"})
}

// colours reports whether what is written to f should be in colour.
func (p *program) colours(f *os.File) bool {
	if p.colour == "never" {
		return false
	}
	return console.CanDraw(f) && os.Getenv("NO_COLOR") == "" || p.colour == "always"
}
