package tagging

import (
	"errors"
	"fmt"
	"slices"

	"github.com/shortlist-mt/shortlist/internal/app/cli"
	"github.com/shortlist-mt/shortlist/internal/app/treebank"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/tagger"
)

// An outcome is what became of a word that has a gold tag.
type outcome struct {
	gold  string
	tag   int
	known bool
}

// A confusion counts the outcomes for one column of a treebank.
type confusion map[outcome]int

// Evaluate prints the share of a treebank's words that the model tags rightly.
func Evaluate(cmd *cli.Command, model *tagger.Model, path string, reading treebank.Options) error {
	columns := treebank.Columns
	if reading.Column != "" {
		columns = []string{reading.Column}
	}
	confusions := make([]confusion, len(columns))
	for k := range confusions {
		confusions[k] = confusion{}
	}
	var tags []int
	for s, err := range reading.Read(path) {
		if err != nil {
			return err
		}
		tags = model.Tag(tags[:0], s.Words)
		for k, column := range columns {
			for i, gold := range s.Tags(column) {
				if gold != "" {
					confusions[k][outcome{gold, tags[i], model.Knows(s.Words[i])}]++
				}
			}
		}
	}
	c, err := comparableTo(model, confusions)
	if err != nil {
		return textio.FileError(textio.Name(path), err)
	}
	return cmd.Summarize(c.summary(model))
}

// comparableTo returns the column that has most of the model's tags or, for classes, the first with any tags.
func comparableTo(model *tagger.Model, confusions []confusion) (confusion, error) {
	confusions = slices.DeleteFunc(confusions, func(c confusion) bool { return len(c) == 0 })
	if len(confusions) == 0 {
		return nil, errors.New("no word has a tag to compare with; check the file, and any --column")
	}
	if model.Induced() {
		return confusions[0], nil
	}
	inTagSet := func(o outcome) bool { return slices.Contains(model.Tags(), o.gold) }
	best := slices.MaxFunc(confusions, func(a, b confusion) int { return a.count(inTagSet) - b.count(inTagSet) })
	const rare = 20 // two sets of tags can share a few, such as SYM
	if best.count(inTagSet)*rare < best.count(anyOutcome) {
		return nil, fmt.Errorf("its tags are not the model's, which are such as %s; "+
			"take a treebank with the same set of tags, and check any --column", model.Tags()[0])
	}
	return best, nil
}

func anyOutcome(outcome) bool { return true }

func (c confusion) count(where func(outcome) bool) (total int) {
	for o, count := range c {
		if where(o) {
			total += count
		}
	}
	return total
}

func (c confusion) summary(model *tagger.Model) cli.Row {
	names := model.Tags()
	if model.Induced() {
		names = c.manyToOne(len(names))
	}
	isRight := func(o outcome) bool { return names[o.tag] == o.gold }
	words := c.count(anyOutcome)
	unknown := c.count(func(o outcome) bool { return !o.known })
	row := cli.Row{}.With("accuracy", percent(c.count(isRight), words)).With("words", words).With("unknown", unknown)
	if unknown > 0 {
		right := c.count(func(o outcome) bool { return !o.known && isRight(o) })
		row = row.With("accuracy_unknown", percent(right, unknown))
	}
	if model.Induced() {
		row = row.With("mapping", "many-to-one")
	}
	return row
}

// manyToOne names each class after the gold tag that it has most often.
func (c confusion) manyToOne(classes int) []string {
	merged := confusion{}
	for o, count := range c {
		merged[outcome{gold: o.gold, tag: o.tag}] += count
	}
	names := make([]string, classes)
	most := make([]int, classes)
	for o, count := range merged {
		if count > most[o.tag] || count == most[o.tag] && o.gold < names[o.tag] {
			names[o.tag], most[o.tag] = o.gold, count
		}
	}
	return names
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(whole) }
