package nbest

import (
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// readTranscripts reads one hypothesis for each utterance: "key words…" as in
// Kaldi's text, or "words… (key)" as in sclite's trn.
func readTranscripts(r *reading) error {
	for _, in := range r.inputs {
		lines, err := r.sentences(in)
		if err != nil {
			return err
		}
		if err := sendTranscripts(r, lines); err != nil {
			return err
		}
	}
	return nil
}

func sendTranscripts(r *reading, lines []string) error {
	place := signs.Of(lines).KeyPlace()
	var list List
	for i, line := range lines {
		if textio.Trim(line) == "" {
			continue
		}
		key, words := place.Cut(line)
		added := list.extend(r.in.Name, i+1)
		added.ID = record.KeyID(key)
		added.Text = words
		if key == "" {
			return list.Errorf(0, "the line does not end in a (key), as the first ones do; was the file cut off?")
		}
		if err := r.send(&list); err != nil {
			return err
		}
	}
	return nil
}
