package nbest

import (
	"strings"
	"testing"
)

func TestSystemNames(t *testing.T) {
	for paths, want := range map[string]string{
		"out/A.hyp.gz out/B.hyp":                  "A B",
		"dev.de-en.A.en dev.de-en.Online-B.en":    "A Online-B",
		"/runs/big/test.txt /runs/small/test.txt": "big small",
		"x/A.hyp y/B.hyp":                         "A B",
		"out out.new":                             "out out.new",
		"gpt-3.5.hyp gpt-4.hyp":                   "gpt-3.5 gpt-4",
		"runs/A.hyp":                              "A",
		"A.hyp ./A.hyp":                           "",
		"Rank.hyp B.hyp":                          "",
	} {
		var inputs []input
		for path := range strings.FieldsSeq(paths) {
			inputs = append(inputs, input{path: path})
		}
		names, err := systemNames(inputs)
		if strings.Join(names, " ") != want || (err != nil) != (want == "") {
			t.Errorf("%s gave %q, %v; want %q", paths, names, err, want)
		}
	}
}
