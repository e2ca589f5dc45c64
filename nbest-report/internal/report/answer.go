package report

import "cmp"

// An answer says whether one system did better than the decoder's first-best or,
// where the page does not know that, than its baseline.
type answer struct {
	System, Baseline string
	Rivals           int // of which the system is the best, if none was named
	Metric           string
	Before, After    float64
	Test             *score   // the bootstrap between the two, or nil
	Oracle           *oracle  // or nil
	Share            *float64 // of the oracle's gain, or nil
	ErrorRate        bool
}

// Answer is about --system, or else the best of the results. It is nil if there is nothing to compare with.
func (r *Report) Answer() *answer {
	a := new(answer)
	var s *score
	if r.Changes != nil {
		s, a.System, a.Baseline = r.Changes.score, r.Changes.System, r.Changes.Baseline
	} else {
		s = r.takeBest(a)
	}
	if s == nil {
		return nil
	}
	a.Metric, a.After, a.ErrorRate = s.Metric, s.Score, s.sign < 0
	a.Oracle = r.oracleOf(s)
	switch {
	case a.Oracle != nil:
		a.Baseline, a.Before, a.Share = "first-best", a.Oracle.FirstBest(), a.Oracle.share(s)
	case s.Baseline != nil:
		a.Before = *s.Baseline
	default:
		return nil
	}
	if s.isAgainst(a.Before) {
		a.Test = s
	}
	return a
}

// takeBest names in a the best system by the first metric, the first-best and the baselines apart.
func (r *Report) takeBest(a *answer) (best *score) {
	r.columns()
	for _, system := range r.systems {
		s := system.Value.by(r.FirstMetric())
		if s == nil || s.column != 0 || !r.competes(s) {
			continue
		}
		a.Rivals++
		if best != nil && s.sign*s.Score <= s.sign*best.Score {
			continue
		}
		best, a.System = s, system.Label
		if s.Baseline != nil {
			a.Baseline = cmp.Or(r.baselineOf(s, system.Value), "baseline")
		}
	}
	return best
}

// competes reports whether a score has something to be compared with, other than itself.
func (r *Report) competes(s *score) bool {
	o := r.oracleOf(s)
	if o != nil && s.Score != o.FirstBest() {
		return true
	}
	return s.Baseline != nil && !s.couldBeBaselineOf(s) && (o == nil || s.isAgainst(o.FirstBest()))
}

// Change is After less Before.
func (a *answer) Change() float64 { return a.After - a.Before }

// Relative is the change as a share of Before, as speech papers give it. It is 0 for other than an error rate.
func (a *answer) Relative() float64 {
	if !a.ErrorRate || a.Before < precision {
		return 0
	}
	return a.Change() / a.Before
}

// Bar is the share, kept within the track that shows it.
func (a *answer) Bar() float64 { return min(max(*a.Share, 0), 1) }
