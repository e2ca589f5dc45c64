package metric

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/metric/internal/wordnet"
)

// MeteorOptions are the settings of METEOR. The zero value matches words and
// their English stems, with the parameters of 2005.
type MeteorOptions struct {
	Stages     []string  // from "exact", "stem" and "synonym"; by default all that can run
	Language   string    // of the stemmer, as a two-letter code; "en" by default
	WordNet    string    // the folder of WordNet's index.noun and its companions
	Parameters []float64 // alpha, beta and gamma; 0.9, 3 and 0.5 by default
}

// The columns of METEOR's statistics.
const (
	meteorMatches = iota
	meteorChunks
	meteorLength
	meteorReferenceLength
	meteorSize
)

type meteor struct {
	alpha, beta, gamma float64
	stem               func(word string) string // nil without that stage
	synonyms           *wordnet.Index           // likewise
	analyses           sync.Map                 // word → *analysis
}

// An analysis holds what a word can match by.
type analysis struct {
	stem   symbol // the word itself without that stage
	senses []wordnet.Synset
}

// newMeteor returns the measure of Banerjee and Lavie (2005). With P and R the precision and recall of matched words,
//
//	METEOR = P R / (α P + (1 − α) R) × (1 − γ (chunks / matches)^β).
func newMeteor(p preparation, options MeteorOptions) (measure, error) {
	p, _ = newPreparation(Options{Tokenize: p.tokenizer, Language: p.language, Lowercase: true}) // which has been checked
	m := &meteor{alpha: 0.9, beta: 3, gamma: 0.5}
	given := options.Parameters
	if given != nil {
		if len(given) != 3 || !(min(given[0], given[1], given[2]) >= 0 && max(given[0], given[2]) <= 1) {
			return measure{}, errors.New("METEOR takes three parameters: " +
				"alpha from 0 to 1, beta from 0, and gamma from 0 to 1")
		}
		m.alpha, m.beta, m.gamma = given[0], given[1], given[2]
	}
	stages, err := m.setStages(options)
	parameters := fmt.Sprintf("alpha:%g|beta:%g|gamma:%g", m.alpha, m.beta, m.gamma)
	return measure{
		longest:  150e3,
		size:     meteorSize,
		settings: p.settings() + "|stages:" + stages + "|" + parameters,
		prepare:  p.apply,
		count:    m.count,
		score:    m.score,
		details: func(sum []float64) []Detail {
			return []Detail{
				detail("precision", ratio(100*sum[meteorMatches], sum[meteorLength])),
				detail("recall", ratio(100*sum[meteorMatches], sum[meteorReferenceLength])),
				detail("fragmentation_penalty", m.penalty(sum)),
			}
		},
	}, err
}

// setStages readies the stages, and describes them for the signature.
func (m *meteor) setStages(options MeteorOptions) (description string, err error) {
	stages := options.Stages
	if stages == nil {
		stages = []string{"exact"}
		// A language's code has two letters; anything else is a slip, for the stemmer to refuse.
		if len(options.Language) != 2 || stemmers[strings.ToLower(options.Language)] != nil {
			stages = append(stages, "stem")
		}
		if options.WordNet != "" {
			stages = append(stages, "synonym")
		}
	}
	unknown := func(stage string) bool { return stage != "exact" && stage != "stem" && stage != "synonym" }
	if slices.ContainsFunc(stages, unknown) || !slices.Contains(stages, "exact") {
		return "", fmt.Errorf("METEOR cannot run the stages %q; give exact, and stem or synonym if wanted",
			strings.Join(stages, ","))
	}
	description = "exact"
	if slices.Contains(stages, "stem") {
		language := cmp.Or(options.Language, "en")
		m.stem, err = newStemmer(language)
		if err != nil {
			return "", err
		}
		description += "+stem(" + language + ")"
	}
	if slices.Contains(stages, "synonym") {
		if options.WordNet == "" {
			return "", errors.New("METEOR's synonym stage needs a WordNet folder")
		}
		m.synonyms, err = wordnet.Load(options.WordNet)
		if err != nil {
			return "", err
		}
		description += "+synonym"
	}
	return description, nil
}

func (m *meteor) analyse(dst []*analysis, text string) []*analysis {
	for word, rest := textio.NextWord(text); word != ""; word, rest = textio.NextWord(rest) {
		known, ok := m.analyses.Load(word)
		if !ok {
			a := &analysis{stem: wordSymbol(word)}
			if m.stem != nil {
				a.stem = wordSymbol(m.stem(word))
			}
			if m.synonyms != nil {
				a.senses = m.synonyms.Synsets(word)
			}
			known, _ = m.analyses.LoadOrStore(strings.Clone(word), a)
		}
		dst = append(dst, known.(*analysis))
	}
	return dst
}

// waysToMatch counts the stages that match two words. Equal words share one
// analysis, and match at the exact stage alone.
func (a *analysis) waysToMatch(b *analysis) (ways int) {
	if a.stem == b.stem {
		ways++
	}
	if a != b && wordnet.Overlap(a.senses, b.senses) {
		ways++
	}
	return ways
}

// count gives each hypothesis the statistics of the reference that suits it best.
func (m *meteor) count(w *workspace, references, hypotheses []string, out rows) {
	var reference, words []*analysis
	for r := range references {
		reference = m.analyse(reference[:0], references[r])
		for h, text := range hypotheses {
			words = m.analyse(words[:0], text)
			matches, chunks := w.aligner.align(words, reference)
			if chunks == 1 && matches == len(words) && matches == len(reference) {
				chunks = 0 // as in METEOR 1.5, a perfect match has no penalty
			}
			row := [meteorSize]float64{float64(matches), float64(chunks), float64(len(words)), float64(len(reference))}
			if r == 0 || m.score(row[:]) > m.score(out.at(h)) {
				copy(out.at(h), row[:])
			}
		}
	}
}

func (m *meteor) score(sum []float64) float64 {
	harmonicMean := ratio(sum[meteorMatches], m.alpha*sum[meteorReferenceLength]+(1-m.alpha)*sum[meteorLength])
	return 100 * harmonicMean * (1 - m.penalty(sum))
}

func (m *meteor) penalty(sum []float64) float64 {
	return m.gamma * math.Pow(ratio(max(0, sum[meteorChunks]), sum[meteorMatches]), m.beta)
}
