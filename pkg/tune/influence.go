package tune

import (
	"math"

	"github.com/shortlist-mt/shortlist/pkg/weights"
)

// influence returns each feature's share of the spread of the totals, if the features were independent.
func (pl *plan) influence(columns []float64) map[string]float64 {
	shares := map[string]float64{}
	all := 0.0
	for _, f := range pl.written {
		for c := f.first; c < f.first+len(f.Values); c++ {
			spread := math.Abs(columns[c]) * pl.spreads[c] * float64(pl.support[c])
			shares[f.Name] += spread
			all += spread
		}
	}
	for name, spread := range shares {
		if spread > 0 {
			shares[name] = spread / all
		}
	}
	return shares
}

// checkCollapse warns if one of many features decides the ranking nearly alone.
func (pl *plan) checkCollapse(influence map[string]float64) {
	const nearlyAll, fewestOtherAxes = 0.9, 4
	variance := 0.0
	for _, share := range influence {
		variance += share * share
	}
	for _, f := range pl.written {
		share := influence[f.Name]
		dominates := share*share > nearlyAll*variance
		if dominates && f.Name != weights.DecoderScore && len(f.Values) == 1 && len(pl.axes) > fewestOtherAxes {
			pl.warnf("the weights have collapsed: %s ranks the lists nearly alone; "+
				"check that it was not made from the references", f.Name)
		}
	}
}
