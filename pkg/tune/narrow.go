package tune

import "slices"

// narrow sets the space and the lists that the searches see. If there are very many columns, as
// with sparse features, it leaves out those that have no weight and can get none.
func (pl *plan) narrow() {
	pl.searched, pl.searchedLists = pl.space, pl.lists
	if pl.columns <= maxAxes {
		return
	}
	free := make([]bool, pl.columns)
	for _, a := range pl.axes {
		free[a.column] = true
	}
	const leftOut = -1
	places := slices.Repeat([]int32{leftOut}, pl.columns)
	pl.searched = space{axes: slices.Clone(pl.axes), step: pl.step}
	for c, weight := range pl.origin {
		if free[c] || weight != 0 {
			places[c] = int32(len(pl.searched.origin))
			pl.searched.origin = append(pl.searched.origin, weight)
		}
	}
	for a := range pl.axes {
		pl.searched.axes[a].column = int(places[pl.axes[a].column])
	}
	pl.searchedLists = nil
	for _, l := range pl.lists {
		narrow := &list{size: l.size, stats: l.stats}
		for k, c := range l.columns {
			if places[c] != leftOut {
				narrow.columns = append(narrow.columns, places[c])
				narrow.values = append(narrow.values, l.stored(k)...)
			}
		}
		pl.searchedLists = append(pl.searchedLists, narrow)
	}
}
