package nbest

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A CostArchive is a file of Kaldi's with lines such as "utt-A-1 14.2", and the
// feature that it gives. Several, from parallel jobs, may give the same one.
type CostArchive struct {
	Feature, Path string
}

// readKaldi reads text archives of words, with lines such as "utt-A-1 good day",
// and joins the costs to them by key. The key stays in extra, for the way back.
func readKaldi(r *reading) error {
	k := kaldi{reading: r, places: map[string]kaldiPlace{}}
	if err := r.scan(r.paths, k.words); err != nil {
		return err
	}
	for _, archive := range r.Costs {
		if err := r.scan([]string{archive.Path}, func(line string) error { return k.cost(archive.Feature, line) }); err != nil {
			return err
		}
	}
	return k.lists.Drain(k.finish)
}

// A number past this, and past the limit on a list, is a time or an id.
const highestRank = 200_000

type kaldi struct {
	*reading
	lists  Collection
	places map[string]kaldiPlace // by key
	sorted List
}

type kaldiPlace struct {
	list  *List
	index int
}

// splitKaldiKey cuts at the last hyphen, since an utterance's id has hyphens of its own.
// Ranks count from 1, with no zeros before them.
func splitKaldiKey(key string) (utterance string, rank int, ok bool) {
	hyphen := strings.LastIndexByte(key, '-')
	if hyphen < 1 || strings.HasPrefix(key[hyphen+1:], "0") || strings.IndexFunc(key[hyphen+1:], notDigit) >= 0 {
		return "", 0, false
	}
	rank, err := strconv.Atoi(key[hyphen+1:])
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
		return k.in.Errorf("the key %.40q appears twice; name archives of costs with --lm-cost and --acoustic-cost", key)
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
		k.sorted.Records, k.sorted.Lines = append(k.sorted.Records, l.Records[i]), append(k.sorted.Lines, l.Lines[i])
	}
	if i := k.sorted.firstRise(); i > 0 && k.GuessedScale {
		return k.sorted.Errorf(i, "at the usual scale of 1/12 this hypothesis would beat the one ranked before it; "+
			"give the --acoustic-scale that lattice-to-nbest had")
	}
	return k.send(&k.sorted)
}

// score sets what Kaldi ranked by, if both its parts are known.
func (k *kaldi) score(l *List, i int) (err error) {
	r := &l.Records[i]
	for _, archive := range k.Costs {
		if r.Feature(archive.Feature) == nil {
			return l.Errorf(i, "the key %.40q has no cost in %s; check that the archives belong together", r.Extra[0], archive.Path)
		}
	}
	if lm, acoustic := r.Feature(LM), r.Feature(Acoustic); lm != nil && acoustic != nil {
		if r.Score, err = finite(lm.Values[0].Float() + k.AcousticScale*acoustic.Values[0].Float()); err != nil {
			return l.Errorf(i, "the score %w", err)
		}
	}
	return nil
}
