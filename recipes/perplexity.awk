# A table of what lm-mix --compare wrote. The figure for all words means nothing where the vocabularies differ.
{
	json[NR] = $0
	if (field("words") - field("oov") != field("words_common") + 0) unlike = 1
}

END {
	row = "%-20s %10s %15s %8s %8s\n"
	printf row, "model", "perplexity", "of common words", "words", "unknown"
	for (i = 1; i <= NR; i++) {
		$0 = json[i]
		all = unlike ? "-" : sprintf("%.1f", field("perplexity"))
		printf row, field("model"), all, sprintf("%.1f", field("perplexity_common")), field("words"), field("oov")
	}
}
