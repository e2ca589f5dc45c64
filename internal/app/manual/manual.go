// Package manual writes a program's manual page and shell completions from its flags.
package manual

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/spf13/pflag"
)

// A Program is what there is to say about one program.
type Program struct {
	Name, Operands, Summary, Example, Version string

	Flags *pflag.FlagSet
}

// Generate returns the program's page for man, or its completions for bash, zsh or fish.
func (p *Program) Generate(reader string) (string, error) {
	switch reader {
	case "man":
		return p.page(), nil
	case "bash":
		return p.bash(), nil
	case "zsh":
		return p.zsh(), nil
	case "fish":
		return p.fish(), nil
	}
	return "", fmt.Errorf("must be man, bash, zsh or fish, not %q", reader)
}

// An option is a flag as a user sees it.
type option struct {
	spellings []string // such as -o and --output
	argument  string   // the word in back quotes in the usage; empty for a switch
	choices   []string // of an argument such as json|text
	usage     string
	byDefault string // if it is worth saying
}

var alternatives = regexp.MustCompile(`^[a-z0-9-]+(\|[a-z0-9-]+)+$`)

func (p *Program) options() (options []option) {
	p.Flags.VisitAll(func(flag *pflag.Flag) {
		if flag.Hidden {
			return
		}
		var o option
		if flag.Shorthand != "" {
			o.spellings = []string{"-" + flag.Shorthand}
		}
		o.spellings = append(o.spellings, "--"+flag.Name)
		o.argument, o.usage = pflag.UnquoteUsage(flag)
		if alternatives.MatchString(o.argument) {
			o.choices = strings.Split(o.argument, "|")
		}
		switch flag.DefValue {
		case "", "0", "0s", "false", "[]":
		default:
			o.byDefault = strings.Trim(flag.DefValue, "[]")
		}
		options = append(options, o)
	})
	return options
}

func (o option) takesPath() bool {
	return strings.Contains(o.argument, "FILE") || o.argument == "FOLDER"
}
