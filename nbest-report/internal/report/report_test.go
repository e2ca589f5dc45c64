package report

import (
	"flag"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func init() { flag.Set("rapid.seed", "1") }

// Each side keeps all its words, and what is left unmarked is common to both, and as long as can be.
func TestDifferencesAreFewest(t *testing.T) {
	var longest func(a, b []string) int
	longest = func(a, b []string) int {
		switch {
		case len(a) == 0 || len(b) == 0:
			return 0
		case a[0] == b[0]:
			return 1 + longest(a[1:], b[1:])
		}
		return max(longest(a[1:], b), longest(a, b[1:]))
	}
	split := func(spans []span) (all, common []string) {
		for _, s := range spans {
			all = append(all, strings.Fields(s.Text)...)
			if !s.Differs {
				common = append(common, strings.Fields(s.Text)...)
			}
		}
		return all, common
	}
	words := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 0, 8)
	rapid.Check(t, func(t *rapid.T) {
		a, b := words.Draw(t, "a"), words.Draw(t, "b")
		removed, added := markDifferences(strings.Join(a, " "), strings.Join(b, " "))
		allA, commonA := split(removed)
		allB, commonB := split(added)
		keepsAll := slices.Equal(allA, a) && slices.Equal(allB, b)
		if !keepsAll || !slices.Equal(commonA, commonB) || len(commonA) != longest(a, b) {
			t.Fatalf("got %v and %v", removed, added)
		}
	})
}

func TestAxisCoversItsValues(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOfN(rapid.Float64Range(-1e9, 1e9), 1, 3).Draw(t, "values")
		a := newAxis(values, 0, 100)
		n := len(a.Ticks)
		if n < 3 || n > 8 || a.Ticks[0].At != 0 || a.Ticks[n-1].At != 100 {
			t.Fatalf("ticks %v", a.Ticks)
		}
		for _, value := range values {
			at := a.At(value)
			if !(at >= 0 && at <= 100) {
				t.Fatalf("%g is at %g", value, at)
			}
		}
	})
}

// Equal, huge and tiny numbers are refused, or drawn at finite places.
func TestChartsAreFinite(t *testing.T) {
	number := rapid.SampledFrom([]float64{0, 1, -1, 5e-324, 1e-300, 1e15, 1e100, -1e100, 1.7e308, -1.7e308})
	whole := rapid.SampledFrom([]int{1, 2, 1<<53 - 2, 1<<53 - 1, 1<<63 - 1})
	rapid.Check(t, func(t *rapid.T) {
		r := Report{Prediction: "QE"}
		for range rapid.IntRange(1, 3).Draw(t, "rows") {
			x, y, n := number.Draw(t, "x"), number.Draw(t, "y"), whole.Draw(t, "n")
			for _, object := range []string{
				fmt.Sprintf(`{"metric":"bleu","depth":%d,"score":%g}`, n, x),
				fmt.Sprintf(`{"member":1,"epoch":%d,"perplexity_known":%g}`, n, x),
				fmt.Sprintf(`{"id":0,"text":"","features":{"QE":%g},"label":%g}`, x, y),
				fmt.Sprintf(`{"metric":"bleu","score":1,"baseline":1,"p":1,"difference":%g,"interval":[%g,%g],`+
					`"score_interval":[1,1]}`, y, x, y),
			} {
				_ = r.add("label", r.parse(object)) // what is refused must leave no trace
			}
		}
		var page strings.Builder
		if err := r.Write(&page, ""); err != nil {
			t.Fatal(err)
		}
		bad := regexp.MustCompile(`.*(NaN|Inf\b).*`).FindString(page.String())
		if bad != "" {
			t.Fatal(bad)
		}
	})
}

// Whatever is accepted can be drawn.
func FuzzResults(f *testing.F) {
	f.Add(`{"metric":"bleu","score":1,"baseline":2,"p":0,"interval":[-1e308,1e308],"score_interval":[0,1]}`)
	f.Add(`{"metric":"ter","score":1,"depth":1}`)
	f.Add(`{"member":1,"epoch":1,"perplexity_known":0}`)
	f.Add(`{"weights":{"A":[1,2]},"influence":{},"objective":"bleu","before":1,"after":1}`)
	f.Add(`{"id":0,"text":"","features":{"QE":1},"label":1}`)
	f.Fuzz(func(t *testing.T, object string) {
		r := Report{Prediction: "QE"}
		o := r.parse(object)
		if r.parser.Err() == nil && r.add("label", o) == nil {
			if err := r.Write(io.Discard, ""); err != nil {
				t.Fatal(err)
			}
		}
	})
}
