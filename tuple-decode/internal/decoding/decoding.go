// Package decoding puts a decoder in the filter loop.
package decoding

import (
	"errors"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/app/judge"
	"github.com/shortlist-mt/shortlist/internal/app/models"
	"github.com/shortlist-mt/shortlist/internal/text/signs"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tuple"
	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// The search keeps about 25 KB for each word of a sentence.
const maxWords = 100_000

// A Job translates a command's input.
type Job struct {
	cmd  *cli.Command
	loop *filter.Loop
	asIs bool
}

// New adds the flags for reading sentences to cmd.
func New(cmd *cli.Command) *Job {
	j := &Job{cmd: cmd, loop: filter.New(cmd)}
	cmd.Flags.BoolVar(&j.asIs, "as-is", false, "translate text that is tokenised or cased unlike the model's")
	j.loop.Slow = true
	j.loop.BatchLists = 1
	j.loop.WritesRecords = true
	return j
}

// Print writes weights in the form that tune reads.
func (j *Job) Print(ws weights.Weights) error {
	text, err := ws.AppendJSON(nil, nil)
	if err != nil {
		return err
	}
	_, err = j.cmd.Out.Write(text)
	return err
}

// Run opens the models, and writes a list for each sentence. Either path may be empty.
func (j *Job) Run(options tuple.Options, weightsPath, lmPath string) error {
	if options.Size > j.loop.MaxListSize {
		return cli.Usagef("--nbest must not pass --max-list-size, which is %d", j.loop.MaxListSize)
	}
	path, err := j.cmd.File("model", "tuple-train")
	if err != nil {
		return err
	}
	model, err := tuple.Open(path)
	if err != nil {
		return err
	}
	if weightsPath != "" {
		if options.Weights, err = weights.Load(weightsPath); err != nil {
			return err
		}
	}
	if lmPath != "" {
		if options.TargetLM, err = models.OpenNGram(j.cmd, lmPath); err != nil {
			return err
		}
	}
	decoder, err := model.Decoder(options)
	if errors.Is(err, tuple.ErrReversed) {
		return textio.FileError(lmPath, err)
	}
	if err != nil {
		return textio.FileError(textio.Name(weightsPath), err)
	}
	return j.translate(model, decoder)
}

func (j *Job) translate(model *tuple.Model, decoder *tuple.Decoder) error {
	work := func(b *filter.Batch) error {
		for i, list := range b.Lists() {
			first := &list[0]
			if first.HasSource { // so that lists can be translated anew
				first.Text = first.Source
			}
			if words := textio.CountWords(first.Text); words > maxWords {
				return b.Errorf(i, "the sentence has %d words, and the limit is %d; put each sentence on its own line",
					words, maxWords)
			}
			for translation := range decoder.Translate(first.Text) {
				translation.ID = first.ID
				b.Out = translation.AppendJSON(b.Out)
			}
		}
		return nil
	}
	var opening *judge.Judge
	opening = judge.New(func(file string) error {
		if j.asIs {
			return nil
		}
		if len(opening.Text) >= signs.Many && opening.Text.Keys() != signs.NoKeys {
			return fmt.Errorf("%s: the lines have utterance keys; read them with nbest-read --from transcripts, "+
				"or use --as-is to take them for words", file)
		}
		return judge.Unlike(file, "text", opening.Text, model.Knows)
	})
	stage := filter.Stage{Work: work, Collect: opening.Observe}
	err := j.loop.RunFiles(j.cmd.Inputs(), func() filter.Stage { return stage })
	unknown := judge.UnknownShare(opening.Text, model.Knows)
	if err == nil && len(opening.Text) >= signs.Many && unknown > 0.2 {
		j.cmd.Warnf("%.0f%% of the first words are unknown to the model; is it one for this language?", 100*unknown)
	}
	return err
}
