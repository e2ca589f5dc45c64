package jsontext_test

import (
	"math"
	"strings"
	"testing"

	"github.com/shortlist-mt/shortlist/internal/text/jsontext"
)

func TestObjectKeepsItsOrderAndEscapesNames(t *testing.T) {
	var inner, object jsontext.Object
	inner.Add("\x01\"é", []float64{0.5, 2})
	object.Merge(nil)
	object.Add("z", inner)
	object.Merge(struct{}{})
	object.Merge(struct{ B, A string }{"<b>", ""})
	object.Add("empty", jsontext.Object{})
	const want = `{"z":{"\u0001\"é":[0.5,2]},"B":"<b>","A":"","empty":{}}`
	got, err := object.Append(nil)
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v; want %s", got, err, want)
	}
}

func TestObjectNamesTheFirstValueThatIsNotFinite(t *testing.T) {
	var inner, object jsontext.Object
	inner.Add("LM", []float64{1, math.NaN()})
	object.Add("weights", inner)
	object.Add("after", math.Inf(1))
	if _, err := object.Append(nil); err == nil || !strings.HasPrefix(err.Error(), "weights: LM: ") {
		t.Errorf("got the error %v", err)
	}
}
