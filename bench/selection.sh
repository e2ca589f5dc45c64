#!/usr/bin/env bash
# The figures of docs/results.md on selecting features. "make shah" runs this last, on its records of WMT12.
set -euo pipefail
shopt -s inherit_errexit
data=${SHORTLIST_DATA:-../shared/data}/qe/wmt12
work=build/shah/wmt12
TIMEFORMAT='%U s'

train() { qe-train --quiet --labels "$data/train.effort" -o $work/selection.model "$@"; }
error() { qe-score --model $work/selection.model --labels "$data/test.effort" --format text "$@" | awk 'NR == 2 { print $1 }'; }
describe() { qe-score --model $work/selection.model --describe --format text | sed -n 1,2p; }

released_train=("$work/train.none.jsonl" --table "$data/train.bb79.tsv.gz")
released_test=("$work/test.none.jsonl" --table "$data/test.bb79.tsv")
for ranking in forward gp; do
	echo "$ranking, on the released features"
	time train --select --ranking $ranking "${released_train[@]}"
	describe
	error "${released_test[@]}"
	for records in .AF -all.GA; do
		echo "$ranking, on train$records.jsonl"
		time train --select --ranking $ranking $work/train$records.jsonl
		describe
		error $work/test$records.jsonl
	done
done

# This cheats on purpose: it adds whichever column lowers the test set's error most.
gzip -dc "$data/train.bb79.tsv.gz" > $work/train.bb79.tsv
kept=
for step in $(seq 15); do
	best=$(for column in $(seq 79); do
		train -C 1 --gamma 0.03 --epsilon 0.2 $work/train.none.jsonl --table <(cut -f "$kept$column" $work/train.bb79.tsv)
		echo "$(error $work/test.none.jsonl --table <(cut -f "$kept$column" "$data/test.bb79.tsv")) $column"
	done | sort -n | sed -n 1p)
	kept="$kept${best#* },"
	echo "chosen on the test set: $step columns, MAE ${best% *}"
done
