package align

import (
	"fmt"
	"slices"
	"strings"

	"github.com/shortlist-mt/shortlist/internal/compute/buffer"
)

// A Method is a way of choosing links from what the two directions say.
type Method int

// The methods. All but Posterior start from each direction's best link, if any, for each word that it predicts.
const (
	Posterior        Method = iota // the links whose mean posterior exceeds a threshold
	ForwardOnly                    // at most one link for each target word
	InverseOnly                    // at most one for each source word
	Intersection                   // the links of both directions
	Union                          // those of either
	GrowDiagFinalAnd               // the intersection, grown within the union (Koehn et al. 2005)
)

var methodNames = []string{"posterior", "forward", "inverse", "intersection", "union", "grow-diag-final-and"}

// ParseMethod returns the method of that name.
func ParseMethod(name string) (Method, error) {
	index := slices.Index(methodNames, name)
	if index < 0 {
		return 0, fmt.Errorf("there is no method %q; choose from %s", name, strings.Join(methodNames, ", "))
	}
	return Method(index), nil
}

// The marks of a cell of a grid.
const (
	inForward uint8 = 1 << iota
	inInverse
	chosen
	inBoth = inForward | inInverse
)

// A grid has a cell for each link that a pair could have.
type grid struct {
	sources, targets           int
	marks                      []uint8 // by source and then target position
	sourceLinked, targetLinked []bool
}

func (g *grid) at(i, j int) *uint8 { return &g.marks[i*g.targets+j] }

func cleared[T any](s []T, n int) []T {
	s = buffer.Resized(s, n)
	clear(s)
	return s
}

func (g *grid) choose(p *pair, method Method, threshold float32) {
	g.sources, g.targets = p.trellises[Inverse].rows-1, p.trellises[Forward].rows-1
	g.marks = cleared(g.marks, g.sources*g.targets)
	g.sourceLinked = cleared(g.sourceLinked, g.sources)
	g.targetLinked = cleared(g.targetLinked, g.targets)
	if method != Posterior {
		g.markBest(p)
	}
	switch method {
	case Posterior:
		g.linkWhere(func(i, j int) bool {
			return p.posterior(Forward, i+1, j+1)+p.posterior(Inverse, i+1, j+1) > 2*threshold
		})
	case ForwardOnly:
		g.linkWhere(func(i, j int) bool { return *g.at(i, j)&inForward != 0 })
	case InverseOnly:
		g.linkWhere(func(i, j int) bool { return *g.at(i, j)&inInverse != 0 })
	case Intersection:
		g.linkWhere(func(i, j int) bool { return *g.at(i, j) == inBoth })
	case Union:
		g.linkWhere(func(i, j int) bool { return *g.at(i, j) != 0 })
	case GrowDiagFinalAnd:
		g.linkWhere(func(i, j int) bool { return *g.at(i, j) == inBoth })
		for g.growDiagonally() {
		}
		g.finalAnd(inForward)
		g.finalAnd(inInverse)
	}
}

// markBest marks each direction's likeliest link for each word, unless no link is likelier.
func (g *grid) markBest(p *pair) {
	for _, d := range directions {
		t := &p.trellises[d]
		for word := range t.rows - 1 {
			posteriors := t.row(t.posterior, word+1)
			best := slices.Index(posteriors, slices.Max(posteriors)) - 1
			switch {
			case best < 0:
			case d == Forward:
				*g.at(best, word) |= inForward
			default:
				*g.at(word, best) |= inInverse
			}
		}
	}
}

// linkWhere visits the cells in order, and reports whether it linked any.
func (g *grid) linkWhere(wanted func(i, j int) bool) (linked bool) {
	for i := range g.sources {
		for j := range g.targets {
			if wanted(i, j) {
				*g.at(i, j) |= chosen
				g.sourceLinked[i], g.targetLinked[j] = true, true
				linked = true
			}
		}
	}
	return linked
}

// growDiagonally adds the links of the union that touch a chosen one and have a word that is still free.
func (g *grid) growDiagonally() (grew bool) {
	return g.linkWhere(func(i, j int) bool {
		return *g.at(i, j) != 0 && !(g.sourceLinked[i] && g.targetLinked[j]) && g.touchesChosen(i, j)
	})
}

func (g *grid) touchesChosen(i, j int) bool {
	for source := max(i-1, 0); source < min(i+2, g.sources); source++ {
		for target := max(j-1, 0); target < min(j+2, g.targets); target++ {
			if *g.at(source, target)&chosen != 0 {
				return true
			}
		}
	}
	return false
}

// finalAnd adds the links of one direction whose words are both still free.
func (g *grid) finalAnd(mark uint8) {
	g.linkWhere(func(i, j int) bool { return *g.at(i, j)&mark != 0 && !g.sourceLinked[i] && !g.targetLinked[j] })
}

// appendLinks appends the chosen links, counted from origin.
func (g *grid) appendLinks(links []Link, origin Link) []Link {
	for cell, mark := range g.marks {
		if mark&chosen != 0 {
			links = append(links, Link{origin.Source + cell/g.targets, origin.Target + cell%g.targets})
		}
	}
	return links
}
