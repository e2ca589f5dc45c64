package nbest

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/ids"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// usualAcousticScale is that of Kaldi's scripts for rescoring.
const usualAcousticScale = 1.0 / 12

// A costArchive is a file of costs, and the feature that it gives.
type costArchive struct {
	feature, path string
}

func (o ReadOptions) costArchives() ([]costArchive, error) {
	var archives []costArchive
	for _, path := range o.LMCosts {
		archives = append(archives, costArchive{lmFeature, path})
	}
	for _, path := range o.AcousticCosts {
		archives = append(archives, costArchive{acousticFeature, path})
	}
	for _, other := range o.OtherCosts {
		feature, path, _ := strings.Cut(other, "=")
		if feature == "" || path == "" {
			return nil, fmt.Errorf("--cost must read NAME=FILE, not %q", other)
		}
		archives = append(archives, costArchive{feature, path})
	}
	return archives, nil
}

// readKaldi reads text archives of words, with lines such as "utt-A-1 good day",
// and joins the costs to them by key. The key stays in extra, for the way back.
func readKaldi(r *reading) error {
	archives, err := r.costArchives()
	if err != nil {
		return err
	}
	k := kaldi{reading: r, archives: archives, acousticScale: usualAcousticScale, places: map[string]kaldiPlace{}}
	if r.AcousticScale != nil {
		k.acousticScale = *r.AcousticScale
	}
	if err := r.scanAll(k.words); err != nil {
		return err
	}
	for _, archive := range archives {
		addCost := func(line string) error { return k.cost(archive.feature, line) }
		if err := r.scan(input{path: archive.path}, addCost); err != nil {
			return err
		}
	}
	return k.lists.Drain(k.finish)
}

// A number past this, and past the limit on a list, is a time or an id.
const highestRank = 200_000

type kaldi struct {
	*reading
	archives      []costArchive
	acousticScale float64
	lists         ids.Collection[List]
	places        map[string]kaldiPlace // by key
	sorted        List
}

type kaldiPlace struct {
	list  *List
	index int
}

// splitKaldiKey cuts at the last hyphen, since an utterance's id has hyphens of its own.
// Ranks count from 1, with no zeros before them.
func splitKaldiKey(key string) (utterance string, rank int, ok bool) {
	hyphen := strings.LastIndexByte(key, '-')
	digits := key[hyphen+1:]
	if hyphen < 1 || digits == "0" || !ids.IsPlainNumber(digits) {
		return "", 0, false
	}
	rank, err := strconv.Atoi(digits)
	return key[:hyphen], rank, err == nil
}

func (k *kaldi) words(line string) error {
	key, text := textio.NextWord(line)
	if key == "" {
		return nil
	}
	utterance, rank, ok := splitKaldiKey(key)
	if !ok || rank > k.MaxListSize && rank > highestRank {
		return k.in.Errorf("the key %.40q does not end in a hyphen and a rank; expected a text archive "+
			"(ark,t:) from nbest-to-linear; read one line for each utterance with --from transcripts", key)
	}
	if _, repeated := k.places[key]; repeated {
		return k.in.Errorf("the key %.40q appears twice; "+
			"name archives of costs with --lm-cost and --acoustic-cost", key)
	}
	l := k.lists.Of(record.KeyID(utterance))
	added, err := k.add(l, record.KeyID(utterance), text)
	if err == nil {
		added.Extra = append(added.Extra, key)
		k.places[key] = kaldiPlace{l, len(l.Records) - 1}
	}
	return err
}

func (k *kaldi) cost(feature, line string) error {
	key, text := textio.NextWord(line)
	if key == "" {
		return nil
	}
	place, found := k.places[key]
	if !found {
		return k.in.Errorf("the key %.40q has a cost but no words; check that the archives belong together", key)
	}
	hypothesis := &place.list.Records[place.index]
	if hypothesis.Feature(feature) != nil {
		return k.in.Errorf("the key %.40q has a second cost for %s", key, feature)
	}
	number, err := k.number("the cost", text)
	hypothesis.AddFeature(feature, number)
	return err
}

func (k *kaldi) finish(l *List) error {
	order := make([]int, len(l.Records))
	ranks := make([]int, len(l.Records))
	for i := range l.Records {
		if err := k.score(l, i); err != nil {
			return err
		}
		order[i] = i
		_, ranks[i], _ = splitKaldiKey(l.Records[i].Extra[0])
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(ranks[a], ranks[b]) })
	k.sorted.File = l.File
	for _, i := range order {
		k.sorted.Records = append(k.sorted.Records, l.Records[i])
		k.sorted.Lines = append(k.sorted.Lines, l.Lines[i])
	}
	rise := k.sorted.firstRise()
	if rise > 0 && k.AcousticScale == nil {
		return k.sorted.Errorf(rise, "at the usual scale of 1/12 this hypothesis would beat "+
			"the one ranked before it; give the --acoustic-scale that lattice-to-nbest had")
	}
	return k.send(&k.sorted)
}

// score sets what Kaldi ranked by, if both its parts are known: LM + scale × Acoustic.
func (k *kaldi) score(l *List, i int) (err error) {
	r := &l.Records[i]
	for _, archive := range k.archives {
		if r.Feature(archive.feature) == nil {
			return l.Errorf(i, "the key %.40q has no cost in %s; check that the archives belong together",
				r.Extra[0], archive.path)
		}
	}
	lm, acoustic := r.Feature(lmFeature), r.Feature(acousticFeature)
	if lm == nil || acoustic == nil {
		return nil
	}
	r.Score, err = finite(lm.Values[0].Float() + k.acousticScale*acoustic.Values[0].Float())
	if err != nil {
		return l.Errorf(i, "the score %w", err)
	}
	return nil
}
