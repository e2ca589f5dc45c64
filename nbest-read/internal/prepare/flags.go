package prepare

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/nbest"
)

// mosesFamily are the decoders whose lists are told apart by their content.
var mosesFamily = []string{"moses", "marian", "joshua", "cdec", "phrasal", "nematus"}

func formatNames() []string {
	return slices.Concat(mosesFamily, nbest.FormatNames(), []string{"jsonl", "text"})
}

// New adds nbest-read's flags to cmd.
func New(cmd *cli.Command) *Job {
	j, flags := &Job{cmd: cmd, loop: filter.New(cmd)}, cmd.Flags
	flags.Lookup("from").Usage = "read the `FORMAT` of " + strings.Join(formatNames(), ", ") +
		" (default: a ||| list, records or text, told from the first line)"
	flags.StringSliceVar(&j.fields, "fields", nil, "name the `FIELDS` of a ||| list in order, from id, text, source, features, score, cost, extra")
	flags.IntVar(&j.read.ListSize, "list-size", 0, "ctranslate2, opennmt: each sentence has `N` lines")
	flags.BoolVar(&j.read.TrustListSize, "trust-list-size", false,
		"ctranslate2, opennmt: keep to --list-size even if the scores suggest another")
	flags.BoolVar(&j.read.Detokenized, "detokenized", false, "fairseq: take the text from the D lines, not the H lines")
	flags.StringArrayVar(&j.lmCosts, "lm-cost", nil, "kaldi: read the feature LM from the archive `FILE`; repeat for several jobs")
	flags.StringArrayVar(&j.acousticCosts, "acoustic-cost", nil, "kaldi: read the feature Acoustic from the archive `FILE`")
	flags.StringArrayVar(&j.costs, "cost", nil, "kaldi: read one more feature from an archive, given as `NAME=FILE`")
	flags.Float64Var(&j.read.AcousticScale, "acoustic-scale", 0,
		"kaldi: the score is LM plus Acoustic times `SCALE` (default: 1/12, if the ranks agree)")

	flags.StringVar(&j.source.path, "source", "", "add the source sentences in `FILE`, by line or by key")
	flags.StringVar(&j.source.per, "source-per", "", "the sources are one for each `list|hypothesis` (default: list)")
	flags.BoolVar(&j.source.asIs, "source-as-is", false,
		"take the lines of --source whole, even if they seem to have keys")
	flags.StringVar(&j.decoderWeights, "decoder-weights", "", "recover the feature that Moses does not print, from the weights in `FILE`")
	flags.StringArrayVar(&j.scores, "scores", nil, "add a feature from `FILE`, which has a number for each record; repeat for several")
	flags.StringArrayVar(&j.names, "name", nil, "call the feature from --scores `NAME` (default: External)")

	flags.BoolVar(&j.cleaner.dropSpans, "drop-spans", false, "drop the spans of phrases, such as |0-1|")
	flags.IntVar(&j.cleaner.factor, "factor", 0, "keep only factor `N`, from 0, of each word|with|factors")
	flags.StringVar(&j.cleaner.subwords, "join-subwords", "", "join the pieces of `bpe|sentencepiece` into words")
	flags.BoolVar(&j.cleaner.unescape, "unescape", false, "undo Moses' escapes, such as &apos; and @-@")
	flags.BoolVar(&j.merge, "merge", false, "join the files' lists that have one id, and write them in the order of the ids")
	flags.BoolVar(&j.unique, "unique", false, "keep only the first hypothesis with each text in a list")
	j.top = cmd.Top()
	flags.StringVar(&j.shard, "shard", "", "keep part K of N, given as `K/N`: whole lists, which cat joins again")
	return j
}

func (j *Job) checkFlags() error {
	given := j.cmd.Flags.Changed
	j.cleaner.pickFactor = given("factor")
	if len(j.scores) == 1 && len(j.names) == 0 {
		j.names = []string{"External"}
	}
	switch subwords := j.cleaner.subwords; {
	case len(j.scores) != len(j.names) || slices.Contains(j.names, ""):
		return cli.Usagef("give each --scores a --name, and each --name a --scores")
	case j.source.path == "" && (j.source.per != "" || j.source.asIs):
		return cli.Usagef("--source-per and --source-as-is need --source")
	case !slices.Contains([]string{"", perList, perHypothesis}, j.source.per):
		return cli.Usagef("--source-per must be list or hypothesis")
	case subwords != "" && subwords != bpe && subwords != sentencePiece:
		return cli.Usagef("--join-subwords must be bpe or sentencepiece, not %q", subwords)
	case given("shard") && j.merge:
		return cli.Usagef("--shard cannot go with --merge; merge into a file first")
	case j.cleaner.factor < 0:
		return cli.Usagef("--factor counts from 0")
	case j.loop.MaxListSize < 1:
		return cli.Usagef("--max-list-size must be 1 or more")
	}
	return j.chooseFormat()
}

func (j *Job) chooseFormat() (err error) {
	from := strings.ToLower(j.loop.From)
	if j.loop.From = from; from != "" && !slices.Contains(formatNames(), from) {
		return cli.Usagef("--from must be one of %s, not %q", strings.Join(formatNames(), ", "), from)
	}
	if from == "" && j.fields != nil {
		j.loop.From = "moses"
	}
	if err := cmp.Or(
		j.cmd.OnlyWith("from", mosesFamily, "fields"),
		j.cmd.OnlyWith("from", []string{"ctranslate2", "opennmt"}, "list-size", "trust-list-size"),
		j.cmd.OnlyWith("from", []string{"fairseq"}, "detokenized"),
		j.cmd.OnlyWith("from", []string{"kaldi"}, "lm-cost", "acoustic-cost", "cost", "acoustic-scale"),
	); err != nil {
		return err
	}
	j.marian = from == "marian"
	if from == "nematus" {
		j.loop.Layout = nbest.NematusLayout()
	}
	if j.fields != nil {
		if j.loop.Layout, err = nbest.NewLayout(j.fields); err != nil {
			return cli.Usagef("--fields: %w", err)
		}
	}
	switch {
	case slices.Contains(mosesFamily, from):
		j.loop.From = "moses"
	case from == "kaldi":
		return j.chooseCosts()
	case (from == "ctranslate2" || from == "opennmt") && j.read.ListSize < 1:
		return cli.Usagef("%s writes no ids; give the number of hypotheses for each sentence with --list-size", from)
	}
	return nil
}

func (j *Job) chooseCosts() error {
	j.read.GuessedScale = !j.cmd.Flags.Changed("acoustic-scale")
	if j.read.GuessedScale {
		j.read.AcousticScale = 1.0 / 12 // as in Kaldi's scripts for rescoring
	}
	if scale := j.read.AcousticScale; !(scale >= 0) || math.IsInf(scale, 0) {
		return cli.Usagef("--acoustic-scale must be a finite number, 0 or more")
	}
	for _, path := range j.lmCosts {
		j.read.Costs = append(j.read.Costs, nbest.CostArchive{Feature: nbest.LM, Path: path})
	}
	for _, path := range j.acousticCosts {
		j.read.Costs = append(j.read.Costs, nbest.CostArchive{Feature: nbest.Acoustic, Path: path})
	}
	for _, cost := range j.costs {
		name, path, _ := strings.Cut(cost, "=")
		if name == "" || path == "" {
			return cli.Usagef("--cost must read NAME=FILE, not %q", cost)
		}
		j.read.Costs = append(j.read.Costs, nbest.CostArchive{Feature: name, Path: path})
	}
	return nil
}
