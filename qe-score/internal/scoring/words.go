package scoring

import (
	"errors"
	"math"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/dataset"
	"github.com/shortlist-mt/shortlist/pkg/qe"
)

// evaluateWords measures a model of words, beside the most that a threshold on the decoder's probability could do.
func (p *Predictor) evaluateWords(cmd *cli.Command) error {
	var doubts, decoderDoubts []float64
	var bad []bool
	err := p.each(func(row dataset.Row, e estimate) error {
		doubts = append(doubts, e.words...)
		bad = append(bad, row.Bad...)
		if logProbs := row.Record.DecoderLogProb; len(logProbs) == len(row.Bad)+1 {
			for _, logProb := range logProbs[:len(row.Bad)] {
				decoderDoubts = append(decoderDoubts, -logProb.Float())
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if len(bad) == 0 {
		return errors.New("the input has no words")
	}
	confusion := qe.Confuse(doubts, bad, p.model.Training().Words.Threshold)
	f1Bad, f1OK := confusion.F1()
	decoderMCC := math.NaN()
	if len(decoderDoubts) == len(bad) {
		_, decoderMCC = qe.BestThreshold(decoderDoubts, bad)
	}
	return cmd.Summarize(cli.Row{
		figure("mcc", confusion.MCC()), figure("f1_bad", f1Bad), figure("f1_ok", f1OK), figure("decoder_mcc", decoderMCC),
	})
}
