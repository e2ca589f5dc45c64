# Names the file of lm-mix --fit that has the lowest perplexity, and shows each one's on standard error.
{
	perplexity = field("perplexity_known") + 0
	printf "%s: validation perplexity %.1f\n", subject(FILENAME), perplexity | "cat >&2"
	if (NR == 1 || perplexity < least) { least = perplexity; best = subject(FILENAME) }
}

END { print best }
