package nbest

import (
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readTranscripts reads one hypothesis for each utterance: "key words…" as in
// Kaldi's text, or "words… (key)" as in sclite's trn.
func readTranscripts(r *reading) error {
	for _, path := range r.paths {
		lines, err := textio.ReadSentences(path)
		if err != nil {
			return err
		}
		place := signs.Of(lines).KeyPlace()
		for i, line := range lines {
			if textio.Trim(line) == "" {
				continue
			}
			key, words := place.Cut(line)
			l := List{Records: []record.Record{{ID: record.KeyID(key), Text: words}}}
			l.File, l.Lines = textio.Name(path), []int{i + 1}
			if key == "" {
				return l.Errorf(0, "the line does not end in a (key), as the first ones do; was the file cut off?")
			}
			if err := r.send(&l); err != nil {
				return err
			}
		}
	}
	return nil
}
