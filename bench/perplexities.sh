#!/usr/bin/env bash
# Prints the perplexity tables of docs/results.md. Given a
# network trained on ted-zh-en, it also mixes that with Kneser-Ney.
set -euo pipefail
network=${1:+$(realpath "$1")}
data=$(realpath "${SHORTLIST_DATA:-../shared/data}")
ted=$data/ted-zh-en
PATH=$PWD/bin:$PATH
mkdir -p build/perplexities
cd build/perplexities

known() { awk -F '"perplexity_known":' '{ printf "\t%.1f", $2 }'; }
perplexity() { # of the text $1, under a model trained with the other arguments
	ngram-train --quiet -o ngram.model "${@:2}"
	ngram-score --quiet --perplexity "$1" | known
}

smoothings='modified-kneser-ney modified-kneser-ney-backoff kneser-ney good-turing witten-bell'
printf 'smoothing\tted-zh-en\tpruned\tnews-en-sw\tptb\n'
for smoothing in $smoothings; do
	printf %s $smoothing
	perplexity "$ted/lm.valid" --smoothing $smoothing "$ted/lm.train.gz"
	perplexity "$ted/lm.valid" --smoothing $smoothing --prune 0,0,1 "$ted/lm.train.gz"
	perplexity "$data/news-en-sw/lm.valid" --smoothing $smoothing "$data/news-en-sw/lm.train.gz"
	perplexity "$data/ptb/test.gz" --smoothing $smoothing --order 5 "$data/ptb/train.gz"
	echo
done

printf '\nsmoothing\tpruned by entropy to the size of the cut-offs\n'
size=$(ngram-train --quiet --prune 0,0,1 "$ted/lm.train.gz" | awk -F = '/^ngram [0-9]=/ { sum += $2 } END { print sum }')
for smoothing in $smoothings; do
	printf %s $smoothing
	perplexity "$ted/lm.valid" --smoothing $smoothing --prune-to "$size" "$ted/lm.train.gz"
	echo
done

# Europarl is spelled as TED is, so that selection cannot go by that.
gunzip -c "$ted/lm.train.gz" > ted.txt
head -n 10000 ted.txt > domain.txt
{
	tail -n +10001 ted.txt
	tokenize --lowercase "$data"/qe/corpus/europarl-{20k,5k}.en.gz | sed "s/'/\&apos;/g; s/\"/\&quot;/g"
} | shuf --random-source "$ted/lm.train.gz" > pool.txt
sample() {
	cat > sample.txt
	printf '%s\t%d\t%d\t%d' "$1" $(wc -lw < sample.txt) "$(grep -cFxf ted.txt sample.txt)"
	perplexity "$ted/lm.valid" --vocab domain.txt sample.txt
	echo
}
printf '\nsample\tlines\twords\tfrom TED\tperplexity\n'
for count in 5000 10000 25000; do
	lm-select --quiet --in-domain domain.txt --count $count pool.txt | sample selected
	head -n $count pool.txt | sample random
done
sample all < pool.txt

echo
make --silent -f ../../recipes/adapt.mk DOMAIN=domain.txt POOL=pool.txt VALID="$ted/lm.valid" PERPLEXITY_TEXT="$ted/test.ref"

[ -n "$network" ] || exit 0
ngram-train -o ngram.model ted.txt
scored() { nnlm-score --model "$network" --words "$1" | ngram-score --words; }
echo
scored "$ted/dev.ref" | lm-mix --quiet --fit | tee mix.weights
scored "$ted/lm.valid" > valid.jsonl
for weights in NGRAM=1 NNLM=1 mix.weights; do
	printf %s $weights
	lm-mix --weights $weights --perplexity valid.jsonl | known
	echo
done
