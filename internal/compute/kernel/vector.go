package kernel

// stretches yields the paths that share n elements, each with its stretch of them.
func stretches(n int) func(yield func(*path, stretch) bool) {
	return func(yield func(*path, stretch) bool) {
		for p, from := active, 0; from < n; p = p.narrower {
			to := from + (n-from)&-p.lanes
			if to > from && !yield(p, stretch{from, to}) {
				return
			}
			from = to
		}
	}
}

type stretch struct{ from, to int }

func (s stretch) of(x []float32) []float32 { return x[s.from:s.to] }

// Tanh sets x = tanh x.
func Tanh(x []float32) {
	for p, s := range stretches(len(x)) {
		p.tanh(s.of(x))
	}
}

// Swish sets x = x × σ(linear×x + cubic×x³), which is SiLU or GELU by its constants.
func Swish(x []float32, linear, cubic float32) {
	for p, s := range stretches(len(x)) {
		p.swish(s.of(x), linear, cubic)
	}
}

// ExpSum sets y = exp(x − shift) and returns the sum. The vector paths hold
// each result between 2^-60 and 2^120, so shift should be one of the x.
func ExpSum(y, x []float32, shift float32) (sum float32) {
	for p, s := range stretches(len(x)) {
		sum += p.expSum(s.of(y), s.of(x), shift)
	}
	return sum
}

// Dot returns x·y.
func Dot(x, y []float32) (sum float32) {
	for p, s := range stretches(len(x)) {
		sum += p.dot(s.of(x), s.of(y))
	}
	return sum
}

// ScaleAdd sets y = keep×y + add×x.
func ScaleAdd(y []float32, keep float32, x []float32, add float32) {
	for p, s := range stretches(len(x)) {
		p.scaleAdd(s.of(y), keep, s.of(x), add)
	}
}

// Scale sets y = factor×x.
func Scale(y, x []float32, factor float32) {
	for p, s := range stretches(len(x)) {
		p.scale(s.of(y), s.of(x), factor)
	}
}

// Multiply sets y = y×x, element by element.
func Multiply(y, x []float32) {
	for p, s := range stretches(len(x)) {
		p.multiply(s.of(y), s.of(x))
	}
}
