//go:build bench

package main

func init() {
	suites["qe"] = benchQE
	suites["qe-large"], longSuites["qe-large"] = benchLargeQE, true
}

const trainQE = "qe-train --threads $THREADS "

func benchQE(s *session) {
	const table, labels = "$DATA/qe/wmt12/train.bl17.tsv", "$DATA/qe/wmt12/train.effort"
	s.compare("search 48 settings in 5 folds, on WMT12's 1,832 rows of 17 features",
		contender{name: "qe-train", command: trainQE + "--table " + table + " --labels " + labels},
		contender{
			name:    "scikit-learn",
			command: "python $ROOT/bench/sklearn_grid.py $THREADS " + table + " " + labels,
			needs:   "python -c 'import sklearn'",
		})
}

func benchLargeQE(s *session) {
	s.prepare("qe-large.jsonl", `zcat $DATA/news-en-sw/dev.nbest.gz | awk 'seen[$1]++ < 23' |
		nbest-read --source $DATA/news-en-sw/dev.src | qe-features --set text -o qe-large.jsonl`)
	s.compare("the same search on over 11,000 hypotheses, labelled with METEOR", contender{
		name:    "qe-train",
		command: trainQE + "--ref $DATA/news-en-sw/dev.ref --meteor-stages exact qe-large.jsonl",
	})

	s.prepare("qe-huge.jsonl", `nbest-read --source $DATA/ted-zh-en/test.src $DATA/ted-zh-en/deep.nbest.gz |
		qe-features --set text | awk 'NR <= 100000' > qe-huge.jsonl`)
	s.prepare("qe-huge.ref", `head -n "$(cut -d, -f1 qe-huge.jsonl | uniq | wc -l)" $DATA/ted-zh-en/test.ref > qe-huge.ref`)
	s.compare("and on 100,000", contender{
		name:    "qe-train",
		command: trainQE + "--ref qe-huge.ref --meteor-stages exact qe-huge.jsonl",
	})
}
