package arpa

// isSeparator is stricter than the rule for text: lmplz keeps form feeds and
// vertical tabs inside words.
func isSeparator(c byte) bool {
	return c <= ' ' && (c == ' ' || c == '\t' || c == '\r')
}

// nextField returns the first number or word of line, if any, and what follows it.
func nextField(line string) (field, rest string) {
	start := 0
	for start < len(line) && isSeparator(line[start]) {
		start++
	}
	end := start
	for end < len(line) && !isSeparator(line[end]) {
		end++
	}
	return line[start:end], line[end:]
}
