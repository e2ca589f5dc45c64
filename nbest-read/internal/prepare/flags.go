package prepare

import (
	"cmp"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/nbest"
)

// New adds nbest-read's flags to cmd.
func New(cmd *cli.Command) *Job {
	j := &Job{cmd: cmd, loop: filter.New(cmd)}
	j.addFormatFlags()
	j.addFileFlags()
	j.addCleaningFlags()
	return j
}

func (j *Job) addFormatFlags() {
	flags := j.cmd.Flags
	flags.Lookup("from").Usage = "read the `FORMAT` of " + strings.Join(nbest.Formats(), ", ") +
		" (default: a ||| list, records or text, told from the first line; espnet for a folder)"
	flags.StringSliceVar(&j.read.Fields, "fields", nil,
		"name the `FIELDS` of a ||| list in order, from id, text, source, features, score, cost, extra")
	flags.IntVar(&j.read.ListSize, "list-size", 0, "ctranslate2, nemo, opennmt: each sentence has `N` lines")
	flags.BoolVar(&j.read.TrustListSize, "trust-list-size", false,
		"ctranslate2, nemo, opennmt: keep to --list-size even if the scores suggest another")
	flags.BoolVar(&j.read.Detokenized, "detokenized", false, "fairseq: take the text from the D lines, not the H lines")
	keys := &j.read.Keys
	flags.StringVar(&keys.Hypotheses, "hypotheses-key", "",
		"json: each item has its hypotheses under `KEY`; a.b reaches into objects (default: hypotheses)")
	flags.StringVar(&keys.Scores, "scores-key", "", "json: and their scores under `KEY` (default: scores, if there)")
	flags.StringVar(&keys.References, "references-key", "",
		"json: and one reference or several under `KEY` (default: references, if there)")
	flags.StringVar(&keys.Source, "source-key", "", "json: and its source under `KEY` (default: source, if there)")
	flags.StringVar(&keys.ID, "id-key", "", "json: and its id under `KEY`; '' numbers the items (default: id, if there)")
	flags.StringArrayVar(&j.read.LMCosts, "lm-cost", nil,
		"kaldi: read the feature LM from the archive `FILE`; repeat for several jobs")
	flags.StringArrayVar(&j.read.AcousticCosts, "acoustic-cost", nil,
		"kaldi: read the feature Acoustic from the archive `FILE`")
	flags.StringArrayVar(&j.read.OtherCosts, "cost", nil,
		"kaldi: read one more feature from an archive, given as `NAME=FILE`")
	flags.Float64Var(&j.acousticScale, "acoustic-scale", 0,
		"kaldi: the score is LM plus Acoustic times `SCALE` (default: 1/12, if the ranks agree)")
}

// addFileFlags adds the flags for what comes from other files.
func (j *Job) addFileFlags() {
	flags := j.cmd.Flags
	flags.StringVar(&j.source.path, "source", "", "add the source sentences in `FILE`, by line or by key")
	flags.StringVar(&j.source.per, "source-per", "", "the sources are one for each `list|hypothesis` (default: list)")
	flags.BoolVar(&j.source.asIs, "source-as-is", false,
		"take the lines of --source whole, even if they seem to have keys")
	flags.StringVar(&j.decoderWeights, "decoder-weights", "",
		"recover the feature that Moses does not print, from the weights in `FILE`")
	flags.StringArrayVar(&j.scores, "scores", nil,
		"add a feature from `FILE`, which has a number for each record; repeat for several")
	flags.StringArrayVar(&j.names, "name", nil, "call the feature from --scores `NAME` (default: External)")
	flags.StringVar(&j.wordScores.scoresPath, "word-scores", "",
		"add the decoder's natural log probabilities from `FILE`, which has a line for each record")
	flags.StringVar(&j.wordScores.piecesPath, "subwords", "", "the scores are those of the subwords in `FILE`")
}

func (j *Job) addCleaningFlags() {
	flags := j.cmd.Flags
	flags.BoolVar(&j.cleaner.dropSpans, "drop-spans", false, "drop the spans of phrases, such as |0-1|")
	flags.IntVar(&j.cleaner.factor, "factor", 0, "keep only factor `N`, from 0, of each word|with|factors")
	flags.StringVar(&j.cleaner.subwords, "join-subwords", "", "join the pieces of `bpe|sentencepiece` into words")
	flags.BoolVar(&j.cleaner.unescape, "unescape", false, "undo Moses' escapes, such as &apos; and @-@")
	flags.BoolVar(&j.merge, "merge", false,
		"join the files' lists that have one id, and write them in the order of the ids")
	flags.BoolVar(&j.unique, "unique", false, "keep only the first hypothesis with each text in a list")
	j.top = j.cmd.Top()
	flags.StringVar(&j.shard, "shard", "", "keep part K of N, given as `K/N`: whole lists, which cat joins again")
}

func (j *Job) checkFlags() error {
	given := j.cmd.Flags.Changed
	j.cleaner.pickFactor = given("factor")
	if len(j.scores) == 1 && len(j.names) == 0 {
		j.names = []string{"External"}
	}
	subwords := j.cleaner.subwords
	switch {
	case len(j.scores) != len(j.names) || slices.Contains(j.names, ""):
		return cli.Usagef("give each --scores a --name, and each --name a --scores")
	case j.wordScores.piecesPath != "" && j.wordScores.scoresPath == "":
		return cli.Usagef("--subwords needs --word-scores")
	case j.source.path == "" && (j.source.per != "" || j.source.asIs):
		return cli.Usagef("--source-per and --source-as-is need --source")
	case !slices.Contains([]string{"", perList, perHypothesis}, j.source.per):
		return cli.Usagef("--source-per must be list or hypothesis")
	case subwords != "" && subwords != bpe && subwords != sentencePiece:
		return cli.Usagef("--join-subwords must be bpe or sentencepiece, not %q", subwords)
	case given("shard") && j.merge:
		return cli.Usagef("--shard cannot go with --merge; merge into a file first")
	case j.merge && strings.EqualFold(j.loop.From, "systems"):
		return cli.Usagef("--from systems joins the files itself; leave out --merge")
	case j.cleaner.factor < 0:
		return cli.Usagef("--factor counts from 0")
	case j.loop.MaxListSize < 1:
		return cli.Usagef("--max-list-size must be 1 or more")
	}
	return j.chooseFormat()
}

func (j *Job) chooseFormat() error {
	j.loop.From = strings.ToLower(j.loop.From)
	if j.loop.From == "" && j.read.Fields != nil {
		j.loop.From = "moses"
	}
	if j.loop.From == "" && isFolder(j.cmd.Inputs()[0]) {
		j.loop.From = "espnet"
	}
	j.read.Format = j.loop.From
	j.read.Keys.IgnoreIDs = j.cmd.Flags.Changed("id-key") && j.read.Keys.ID == ""
	j.read.Warn = func(err error) { j.cmd.Warnf("%v", err) }
	j.read.MaxListSize = j.loop.MaxListSize
	if j.cmd.Flags.Changed("acoustic-scale") {
		j.read.AcousticScale = &j.acousticScale
	}
	if err := j.read.Validate(); err != nil {
		return cli.Usagef("%w", err)
	}
	err := cmp.Or(
		j.cmd.OnlyWith("from", moses.Decoders, "fields"),
		j.cmd.OnlyWith("from", []string{"ctranslate2", "nemo", "opennmt"}, "list-size", "trust-list-size"),
		j.cmd.OnlyWith("from", []string{"fairseq"}, "detokenized"),
		j.cmd.OnlyWith("from", []string{"json"}, "hypotheses-key", "scores-key", "references-key", "source-key", "id-key"),
		j.cmd.OnlyWith("from", []string{"kaldi"}, "lm-cost", "acoustic-cost", "cost", "acoustic-scale"),
	)
	if err != nil || !slices.Contains(moses.Decoders, j.read.Format) {
		return err
	}
	j.loop.From = "moses"
	j.loop.Layout, err = moses.NewLayout(j.read.Format, j.read.Fields)
	return err
}

func isFolder(path string) bool {
	info, err := textio.Stat(path)
	return err == nil && info.IsDir()
}
