package svr

import (
	"runtime"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/shortlist-mt/shortlist/internal/compute/parallel"
)

// A Grid stands for every combination of its values.
type Grid struct {
	Costs, Gammas, Epsilons []float64
}

// Size returns the number of combinations.
func (g Grid) Size() int { return len(g.Costs) * len(g.Gammas) * len(g.Epsilons) }

// A Fold is one split of the points. Folds that have the same Points share their kernel matrices.
type Fold struct {
	Points            *Points
	Training, HeldOut []int
}

// A Trial is a combination with its mean absolute error on the held-out points.
type Trial struct {
	Settings
	MAE    float64
	Errors []float64 // each point's label, less what was predicted while it was held out
}

// A matrixKey names a kernel matrix.
type matrixKey struct {
	points *Points
	gamma  float64
}

// A path is one solver's work: one fold, gamma and epsilon, through the costs in rising order.
type path struct {
	fold    *Fold
	epsilon float64
	cache   *cache
	errors  [][]float64 // [cost][held-out point]
}

// Search cross-validates every combination, on every core, and calls advance
// after each fit. The result does not depend on the number of cores.
func (p Problem) Search(folds []Fold, grid Grid, advance func()) []Trial {
	costs := slices.Sorted(slices.Values(grid.Costs))
	var kernels []matrixKey
	var groups [][]*path // the paths of each pair of gamma and epsilon
	users := map[matrixKey][]*path{}
	for _, gamma := range grid.Gammas {
		for _, epsilon := range grid.Epsilons {
			var group []*path
			for i := range folds {
				k := matrixKey{folds[i].Points, gamma}
				if users[k] == nil {
					kernels = append(kernels, k)
				}
				next := &path{fold: &folds[i], epsilon: epsilon}
				users[k] = append(users[k], next)
				group = append(group, next)
			}
			groups = append(groups, group)
		}
	}

	// As many kernels at once as keep the cores busy, if their matrices fit.
	n := len(p.Labels)
	atOnce := max(1, min(p.CacheBytes/(4*n*n), 4*parallel.Threads()/len(users[kernels[0]])))
	for wave := range slices.Chunk(kernels, atOnce) {
		var paths []*path
		for _, k := range wave {
			c := newCache(k.points, k.gamma, p.CacheBytes/len(wave))
			c.fill()
			for _, user := range users[k] {
				user.cache = c
				paths = append(paths, user)
			}
		}
		parallel.For(len(paths), func(i int) { p.follow(paths[i], costs, advance) })
		runtime.GC() // or the next matrices would pile up on these
	}

	var trials []Trial
	for g, group := range groups {
		for c, cost := range costs {
			trial := Trial{Settings: Settings{cost, grid.Gammas[g/len(grid.Epsilons)], group[0].epsilon}}
			trial.Errors = make([]float64, n)
			for _, done := range group {
				trial.MAE += floats.Norm(done.errors[c], 1) / float64(n)
				for k, i := range done.fold.HeldOut {
					trial.Errors[i] = done.errors[c][k]
				}
			}
			trials = append(trials, trial)
		}
	}
	return trials
}

func (p Problem) follow(path *path, costs []float64, advance func()) {
	s := newSolver(path.cache, p.Labels, path.fold.Training, path.epsilon)
	path.cache = nil
	for _, cost := range costs {
		s.setCost(cost)
		intercept, _ := s.solve(searchTolerance * p.spread())
		var errors []float64
		for _, i := range path.fold.HeldOut {
			errors = append(errors, s.residuals[i]-intercept)
		}
		path.errors = append(path.errors, errors)
		advance()
	}
}
