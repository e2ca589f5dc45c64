package kernel

// Correlate sets y[i] = Σ weights[k]×x[i+k]. It is quickest where the length of y is a multiple of 8.
func Correlate(y, x, weights []float32) {
	x = x[:len(y)+len(weights)-1]
	for p, s := range stretches(len(y)) {
		p.correlate(s.of(y), x[s.from:], weights, len(weights))
	}
}

func correlateGo(y, x, weights []float32, _ int) {
	// Four sums side by side keep the processor busy.
	for ; len(y) >= 4; y, x = y[4:], x[4:] {
		var a, b, c, d float32
		for k, weight := range weights {
			window := x[k : k+4 : k+4]
			a += weight * window[0]
			b += weight * window[1]
			c += weight * window[2]
			d += weight * window[3]
		}
		y[0], y[1], y[2], y[3] = a, b, c, d
	}
	for i := range y {
		y[i] = dotGo(weights, x[i:])
	}
}
