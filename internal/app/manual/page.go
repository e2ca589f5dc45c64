package manual

import (
	"fmt"
	"strings"
)

// page returns the manual page, in roff with the man macros.
func (p *Program) page() string {
	var out strings.Builder
	summary := strings.Join(strings.Fields(p.Summary), " ")
	fmt.Fprintf(&out, ".TH %s 1 \"\" \"Shortlist %s\" \"Shortlist\"\n.nh\n.ad l\n",
		strings.ToUpper(p.Name), p.Version)
	fmt.Fprintf(&out, ".SH NAME\n%s \\- %s\n", roff(p.Name), roff(firstSentence(summary)))
	fmt.Fprintf(&out, ".SH SYNOPSIS\n.B %s\n%s\n", roff(p.Name), roff(strings.TrimSpace("[OPTION...] "+p.Operands)))
	fmt.Fprintf(&out, ".SH DESCRIPTION\n%s\n.SH OPTIONS\n", roff(summary))
	for _, o := range p.options() {
		fmt.Fprintf(&out, ".TP\n\\fB%s\\fR", roff(strings.Join(o.spellings, ", ")))
		if o.argument != "" {
			fmt.Fprintf(&out, " \\fI%s\\fR", roff(o.argument))
		}
		if o.byDefault != "" {
			o.usage += " (default: " + o.byDefault + ")"
		}
		fmt.Fprintf(&out, "\n%s\n", roff(o.usage))
	}
	out.WriteString(".SH EXIT STATUS\n0 on success, 1 for bad data, 2 for bad usage.\n")
	fmt.Fprintf(&out, ".SH EXAMPLES\n.nf\n%s\n.fi\n", roff(strings.TrimSpace(p.Example)))
	out.WriteString(".SH SEE ALSO\nThe rest of the manual starts at\n.I share/doc/shortlist/README.md\n" +
		"in the folder where Shortlist is installed.\n")
	return out.String()
}

// firstSentence returns it in the style of a NAME line: no capital and no stop.
func firstSentence(text string) string {
	sentence, _, _ := strings.Cut(text, ". ")
	return strings.ToLower(sentence[:1]) + strings.TrimSuffix(sentence[1:], ".")
}

// roff escapes text so that it prints as typed, and a command can be pasted from the page.
func roff(text string) string {
	var out strings.Builder
	lineStart := true
	for _, r := range text {
		switch {
		case r == '-':
			out.WriteString(`\-`)
		case r == '.' && lineStart:
			out.WriteString(`\&.`)
		case r == '\\':
			out.WriteString(`\e`)
		case r == '\'':
			out.WriteString(`\(aq`)
		case r > '~':
			fmt.Fprintf(&out, `\[u%04X]`, r)
		default:
			out.WriteRune(r)
		}
		lineStart = r == '\n'
	}
	return out.String()
}
