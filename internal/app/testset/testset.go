// Package testset holds references, the flags of the metrics,
// and the pass that matches lists to references by id and measures them.
package testset

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/filter"
	"github.com/shortlist-mt/shortlist/internal/text/tokenizer"
	"github.com/shortlist-mt/shortlist/pkg/metric"
)

// A Set is the references of a test set, and the metrics that measure against them.
type Set struct {
	// Metrics are those named to Open. The first Read replaces them with ones
	// that suit the text, before it passes on any list.
	Metrics []*metric.Metric

	// MetricForKeys, if set, takes the place of those if the ids turn out to be keys.
	MetricForKeys string

	// Aligning says that the one metric will align the texts too, which takes longer.
	Aligning bool

	// Role is what messages call the references.
	Role string

	cmd            *cli.Command
	loop           *filter.Loop
	paths          []string
	keysGiven      bool
	asIs           bool
	missingAsEmpty bool
	allowLong      bool
	options        metric.Options
	names          []string
	style          style

	references
}

// New adds the flags for references and metrics to cmd.
func New(cmd *cli.Command) *Set {
	s := &Set{cmd: cmd, Role: "references"}
	flags := cmd.Flags
	s.options.AllowStored = true
	meteor := &s.options.Meteor
	flags.StringArrayVar(&s.paths, "ref", nil,
		"read references from `FILE`; repeat for several (default: the records' own, else ref, or ref0, ref1, ...)")
	flags.BoolVar(&s.keysGiven, "keys", false,
		"match lines by their utterance keys; --keys=false scores these as words (default: if both sides have keys)")
	flags.StringVar(&s.options.Tokenize, "tokenize", "",
		"split words as `"+tokenizer.Choices+"` before comparing (default: 13a for raw text, else none)")
	flags.BoolVar(&s.options.Lowercase, "lowercase", false, "ignore case; TER does so unless --lowercase=false")
	flags.BoolVar(&s.options.ScliteCosts, "sclite-costs", false,
		"align for WER and CER as sclite does, not by the fewest edits")
	flags.BoolVar(&s.asIs, "as-is", false, "score tabs, and marks that only one side has, as they stand")
	flags.BoolVar(&s.missingAsEmpty, "missing-as-empty", false, "score any number of missing hypotheses as empty")
	flags.BoolVar(&s.allowLong, "allow-long", false, "score lines so long that METEOR, WER or CER take minutes")
	flags.StringVar(&meteor.WordNet, "wordnet", "", "let METEOR match synonyms from the WordNet in `FOLDER`")
	flags.StringVar(&meteor.Language, "language", "",
		"stem for METEOR, and tokenise for moses, in the language `CODE` (default: en, if the references are)")
	flags.StringSliceVar(&meteor.Stages, "meteor-stages", nil,
		"run only these of METEOR's `STAGES`: exact,stem,synonym")
	flags.Float64SliceVar(&meteor.Parameters, "meteor-parameters", nil, "set METEOR's `ALPHA,BETA,GAMMA`")
	flags.Lookup("meteor-parameters").DefValue = "0.9,3,0.5"
	s.loop = filter.New(cmd)
	return s
}

// Loop returns the loop that reads the input, for a program that can also run without references.
func (s *Set) Loop() *filter.Loop { return s.loop }

// Open makes the named metrics, and reads the references of --ref. Without it, the first Read finds them.
func (s *Set) Open(metrics ...string) (err error) {
	if len(metrics) == 0 {
		return cli.Usagef("no metric is named; choose from %s", metric.Names)
	}
	s.names = metrics
	if len(s.paths) > 0 {
		if err := s.load(s.paths); err != nil {
			return err
		}
	}
	// One sentence is enough to try the names and settings on.
	s.Metrics, err = s.newMetrics([][]string{{"a"}})
	return err
}

func (s *Set) newMetrics(references [][]string) (metrics []*metric.Metric, err error) {
	s.options.References = references
	for _, name := range s.names {
		m, err := metric.NewEach(name, s.optionsFor)
		if err != nil {
			return nil, cli.Usagef("%w", err)
		}
		metrics = append(metrics, m)
	}
	return metrics, nil
}

var defaultName = regexp.MustCompile(`^ref\d*$`)

// defaultPaths returns ref alone, or ref0, ref1, … with none left out.
func defaultPaths() ([]string, error) {
	found, _ := filepath.Glob("ref*")
	found = slices.DeleteFunc(found, func(path string) bool {
		info, err := os.Stat(path)
		return !defaultName.MatchString(path) || err != nil || info.IsDir()
	})
	if len(found) == 0 {
		return nil, cli.Usagef("the input has no references, and there is no ref or ref0 in this directory; " +
			"name the references with --ref")
	}
	if slices.Equal(found, []string{"ref"}) {
		return found, nil
	}
	numbered := make([]string, len(found))
	for i := range numbered {
		numbered[i] = "ref" + strconv.Itoa(i)
		if !slices.Contains(found, numbered[i]) {
			return nil, fmt.Errorf("this directory has %s, so it is not clear which are the references; "+
				"name each with --ref", strings.Join(found, " and "))
		}
	}
	return numbered, nil
}

// count returns "1 line" or "2 lines".
func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprintf("%d %s", n, noun)
}

// Rounded returns a score to the four decimals that are printed.
func Rounded(score float64) float64 {
	return math.Round(score*1e4)/1e4 + 0 // adding 0 turns -0 into 0
}

// AllRounded is Rounded for each of the scores.
func AllRounded(scores []float64) []float64 {
	rounded := make([]float64, len(scores))
	for i, score := range scores {
		rounded[i] = Rounded(score)
	}
	return rounded
}
