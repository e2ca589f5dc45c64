package align

import "testing"

// certainPair is a pair of seven words a side, whose directions are sure of the given links.
func certainPair(t *testing.T, links [2]string) *pair {
	var p pair
	for _, d := range directions {
		p.trellises[d].resize(8, 8)
		parsed, err := ParseLinks(links[d])
		if err != nil {
			t.Fatal(err)
		}
		for _, link := range parsed {
			p.trellises[d].posterior[p.cell(d, link.Source+1, link.Target+1)] = 1
		}
	}
	return &p
}

// The last three results are those of fast_align's atools.
func TestMethods(t *testing.T) {
	const forward, inverse = "0-0 1-1 1-2 1-3 1-6 4-5", "0-0 1-1 2-1 3-0 5-5 6-4"
	p := certainPair(t, [2]string{forward, inverse})
	for name, want := range map[string]string{
		"posterior":           "0-0 1-1",
		"forward":             forward,
		"inverse":             inverse,
		"intersection":        "0-0 1-1",
		"union":               "0-0 1-1 1-2 1-3 1-6 2-1 3-0 4-5 5-5 6-4",
		"grow-diag-final-and": "0-0 1-1 1-2 1-3 2-1 3-0 4-5 6-4",
	} {
		method, err := ParseMethod(name)
		if err != nil {
			t.Fatal(err)
		}
		var g grid
		g.choose(p, method, 0.5)
		if got := string(AppendLinks(nil, g.appendLinks(nil, Link{}))); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
