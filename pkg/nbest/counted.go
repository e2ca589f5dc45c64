package nbest

import (
	"strings"

	"github.com/shortlist-mt/shortlist/internal/format/moses"
	"github.com/shortlist-mt/shortlist/internal/text/textio"
	"github.com/shortlist-mt/shortlist/pkg/record"
)

// A countedLine is a hypothesis of a format that has no ids.
type countedLine struct {
	text, score, extra string
	scored, hasExtra   bool
	foreign            bool // it looks like another decoder's
}

// readCounted makes a list of every ListSize hypotheses. The first line that is
// not blank tells whether they have scores. If not, a blank line is an empty one.
func readCounted(r *reading, expected string, split func(line string) countedLine) error {
	c := counter{reading: r}
	err := r.scanAll(func(line string) error {
		if textio.Trim(line) == "" {
			c.blanks++
			return nil
		}
		fields := split(line)
		if fields.foreign || strings.Contains(fields.extra, moses.Separator) {
			return r.in.Errorf("expected %s; is --from right?", expected)
		}
		return c.line(fields)
	})
	if err != nil {
		return err
	}
	if err := c.checkSize(); err != nil {
		return err
	}
	// Blank lines at the end count only as far as they fill whole lists.
	surplus := (c.count + c.blanks) % r.ListSize
	if err := c.addBlanks(c.blanks - surplus); err != nil {
		return err
	}
	if c.count%r.ListSize != 0 {
		return r.in.Errorf("%d hypotheses do not divide into lists of %d; "+
			"check --list-size, and that the file is complete", c.count+c.blanks, r.ListSize)
	}
	return nil
}

type counter struct {
	*reading
	list            List
	count, blanks   int
	decided, scored bool

	previous      float64 // score
	rises, period int     // how often a score rose, and the greatest divisor of all those places
}

func (c *counter) line(line countedLine) error {
	if !c.decided {
		c.decided = true
		c.scored = line.scored
	}
	if line.scored != c.scored {
		return c.in.Errorf("some lines have a score and some have none; was the file cut off, or joined to another?")
	}
	if err := c.addBlanks(c.blanks); err != nil {
		return err
	}
	return c.hypothesis(line)
}

// addBlanks takes up to count of the waiting blank lines for empty hypotheses, unless hypotheses have scores.
func (c *counter) addBlanks(count int) error {
	if c.scored {
		c.blanks = 0
	}
	for range min(count, c.blanks) {
		c.blanks--
		if err := c.hypothesis(countedLine{}); err != nil {
			return err
		}
	}
	return nil
}

func (c *counter) hypothesis(line countedLine) error {
	added, err := c.add(&c.list, record.LineID(c.count/c.ListSize), line.text)
	if err == nil && line.scored {
		added.Score, err = c.number("the score", line.score)
	}
	if err != nil {
		return err
	}
	if line.hasExtra {
		added.Extra = append(added.Extra, textio.Trim(line.extra))
	}
	if c.count > 0 && added.Score.Float() > c.previous {
		c.rises++
		c.period = gcd(c.period, c.count)
	}
	c.previous = added.Score.Float()
	c.count++
	if c.count%c.ListSize != 0 {
		return nil
	}
	if c.rises >= enoughRises {
		if err := c.checkSize(); err != nil {
			return err
		}
	}
	return c.send(&c.list)
}

// So many rises at multiples of one number are no chance.
const enoughRises = 30

// checkSize refuses scores that fall through lists of another size. Samples rise anywhere, and pass.
func (c *counter) checkSize() error {
	size := c.period
	if c.rises < enoughRises {
		size = gcd(size, c.count)
	}
	if c.TrustListSize || c.rises == 0 || size == 1 {
		return nil
	}
	// A list may well start lower than the one before it ended, but not time after time.
	const enoughFalls = 8
	falls := c.count/c.ListSize - c.count/size
	if size%c.ListSize == 0 && falls < enoughFalls {
		return nil
	}
	return c.in.Errorf("the scores rise only after multiples of %d lines, so the lists seem to be of that size; "+
		"use --list-size %d, or keep to %d with --trust-list-size", size, size, c.ListSize)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}
