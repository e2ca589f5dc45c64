package metric

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// termPattern matches the sign, weight and name of the first term of a sum.
var termPattern = regexp.MustCompile(`(?i)^\s*([+-]?)\s*(?:(\d+\.?\d*|\.\d+)\s*\*?\s*)?(chrf\+\+|[a-z]\w*)\s*`)

// maxWeight keeps every sum finite.
const maxWeight = 1e9

// parseSum reads the names and weights in a text such as "bleu+4*nist".
func parseSum(text string) ([]term, error) {
	var terms []term
	for rest := text; rest != "" || terms == nil; {
		parts := termPattern.FindStringSubmatch(rest)
		if parts == nil || parts[1] == "" && terms != nil {
			return nil, fmt.Errorf("cannot read the metric %q; write a name, or a sum such as bleu+4*nist", text)
		}
		rest = rest[len(parts[0]):]
		sign, factor, name := parts[1], cmp.Or(parts[2], "1"), parts[3]
		if isMeasure(name) {
			name = strings.ToLower(name)
		}
		weight, err := strconv.ParseFloat(sign+factor, 64)
		if err != nil || weight == 0 || math.Abs(weight) > maxWeight {
			return nil, fmt.Errorf("%s cannot have the weight %s", name, factor)
		}
		if slices.ContainsFunc(terms, func(t term) bool { return t.name == name }) {
			return nil, fmt.Errorf("%q names %s twice; give it one weight", text, name)
		}
		terms = append(terms, term{name: name, weight: weight})
	}
	if terms[0].weight < 0 && isMeasure(terms[0].name) {
		return nil, fmt.Errorf("%q starts with a minus; leave it out, since error rates are minimised anyway", text)
	}
	return terms, nil
}

func formatSum(terms []term) string {
	var text strings.Builder
	for i, t := range terms {
		if t.stored && t.errorRate || !t.stored && t.weight < 0 {
			text.WriteByte('-')
		} else if i > 0 {
			text.WriteByte('+')
		}
		size := math.Abs(t.weight)
		if size != 1 {
			text.WriteString(strconv.FormatFloat(size, 'f', -1, 64) + "*")
		}
		text.WriteString(t.name)
	}
	return text.String()
}
