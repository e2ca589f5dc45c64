package prepare

import (
	"cmp"
	"fmt"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// wordScoreFiles have a line for each record: the decoder's log probabilities and, if named, the pieces that it scored.
type wordScoreFiles struct {
	scoresPath, piecesPath string
	scores, pieces         *textio.Reader

	decided, endless bool // by the first line: the end of the sentence has no score
}

func withWordScores(lists stream, files wordScoreFiles) stream {
	return func(emit func(*nbest.List) error) (err error) {
		files.scores, err = textio.Open(files.scoresPath)
		if err != nil {
			return err
		}
		defer files.scores.Close()
		if files.piecesPath != "" {
			files.pieces, err = textio.Open(files.piecesPath)
			if err != nil {
				return err
			}
			defer files.pieces.Close()
		}
		if err := changed(lists, files.addTo)(emit); err != nil {
			return err
		}
		return cmp.Or(checkEnded(files.scores), checkEnded(files.pieces))
	}
}

func (f *wordScoreFiles) addTo(l *nbest.List) error {
	for i := range l.Records {
		r := &l.Records[i]
		pieces, err := f.nextPieces(r.Text)
		if err != nil {
			return err
		}
		logProbs, err := f.nextScores(textio.CountWords(pieces))
		if err != nil {
			return err
		}
		r.SetDecoderScores(pieces, logProbs)
	}
	return nil
}

func (f *wordScoreFiles) nextPieces(text string) (string, error) {
	if f.pieces == nil {
		return text, nil
	}
	line, err := nextLine(f.pieces)
	pieces := record.Pieces{Text: textio.TrimMarkers(textio.Trim(line))}
	if err == nil && !pieces.Fit(text) {
		err = f.pieces.Errorf("these are not the subwords of %.60q; check that the files are in one order", text)
	}
	return pieces.Text, err
}

// nextScores returns one for each piece, and one for the end.
func (f *wordScoreFiles) nextScores(pieces int) (logProbs []record.Number, err error) {
	line, err := nextLine(f.scores)
	if err != nil {
		return nil, err
	}
	for _, word := range textio.AppendWords(nil, line) {
		number, err := record.ParseNumber(word)
		if err != nil {
			return nil, f.scores.Errorf("the score %w", err)
		}
		if number.Float() > 1e-3 {
			return nil, f.scores.Errorf("%s is above 0, so it is no log probability; give natural logarithms", number)
		}
		logProbs = append(logProbs, number)
	}
	given := len(logProbs)
	if !f.decided {
		f.decided, f.endless = true, given == pieces
	}
	if f.endless {
		logProbs = append(logProbs, record.NewNumber(0))
	}
	if len(logProbs) != pieces+1 {
		return nil, f.scores.Errorf("there are %d scores for %d tokens; each token needs one, and the end of the sentence "+
			"one on every line or on none. If the decoder scored subwords, name them with --subwords", given, pieces)
	}
	return logProbs, nil
}

func nextLine(in *textio.Reader) (string, error) {
	if in.Scan() {
		return in.Text(), nil
	}
	return "", cmp.Or(in.Err(), fmt.Errorf("%s ends after %d lines; it needs one for each record", in.Name, in.Line()))
}

func checkEnded(in *textio.Reader) error {
	if in == nil {
		return nil
	}
	records := in.Line()
	for in.Scan() {
		if textio.Trim(in.Text()) != "" {
			return in.Errorf("the file goes on after the last of the %d records; check that they belong together", records)
		}
	}
	return in.Err()
}
