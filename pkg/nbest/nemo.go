package nbest

import "strings"

// readNeMo reads the beams that NeMo's scripts for beam search write, and that its rescorer reads.
func readNeMo(r *reading) error {
	return readCounted(r, "text, a tab and a score", func(line string) (c countedLine) {
		c.text, c.score, c.scored = strings.Cut(line, "\t")
		c.score = withoutTensor(c.score)
		c.foreign = strings.HasPrefix(line, `{"`) // the manifest
		return c
	})
}
