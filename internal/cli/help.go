package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/puzzlec/puzzlec/internal/catalog"
	"github.com/puzzlec/puzzlec/internal/library"
	"github.com/puzzlec/puzzlec/internal/text"
)

const everyWord = library.Statement | library.Value | library.Function

func helpCommand() *cli.Command {
	return &cli.Command{
		Name:      "help",
		Usage:     "explain a command, a diagnostic's code, or a word of the language",
		ArgsUsage: "[TOPIC]",
		Description: "TOPIC is a command, a code such as no-solution, or a rule, keyword or built-in such as thermo.\n" +
			`The topic "codes" lists the codes, and "rules" lists the words of the language.`,
		UsageText: "puzzlec help solve\npuzzlec help no-solution\npuzzlec help thermo",
		Action: func(c *cli.Context) error {
			switch c.NArg() {
			case 0:
				return cli.ShowAppHelp(c)
			case 1:
				return showTopic(c, c.Args().First())
			}
			return usagef("help", "help takes one topic, not %d", c.NArg())
		},
	}
}

// showTopic shows all that goes by a name: count is both a command and a function.
func showTopic(c *cli.Context, typed string) error {
	topic := topicOf(typed)
	pages := helpPages(topic)
	if c.App.Command(topic) != nil {
		if err := cli.ShowCommandHelp(c, topic); err != nil || len(pages) == 0 {
			return err
		}
		pages = slices.Insert(pages, 0, "")
	}
	if len(pages) == 0 {
		return unknownTopic(c.App, typed)
	}
	if _, err := io.WriteString(c.App.Writer, strings.Join(pages, "\n")); err != nil {
		return fileError("write", "standard output", err)
	}
	return nil
}

// topicOf also takes a code as a diagnostic prints it, such as error[syntax].
func topicOf(typed string) string {
	if _, code, found := strings.Cut(typed, "["); found {
		typed = strings.TrimRight(code, "]:")
	}
	return strings.ToLower(typed)
}

func helpPages(topic string) (pages []string) {
	switch topic {
	case "codes":
		return []string{codeList()}
	case "rules":
		return []string{wordList()}
	}
	if entry, ok := catalog.Lookup(topic); ok {
		pages = append(pages, codePage(entry))
	}
	for _, word := range library.Words(everyWord) {
		if word.Name == topic {
			pages = append(pages, wordPage(word))
		}
	}
	return pages
}

func unknownTopic(app *cli.App, typed string) error {
	topics := slices.Concat(commandNames(app), []string{"codes", "rules"}, catalog.Codes())
	for _, word := range library.Words(everyWord) {
		topics = append(topics, word.Name)
	}
	hint := "`puzzlec help codes` and `puzzlec help rules` list the topics"
	if meant := nearest(topicOf(typed), topics); meant != "" {
		hint = fmt.Sprintf("did you mean `%s`?", meant)
	}
	return usagef("help", "there is no help on %s; %s", text.Snippet(typed), hint)
}
