# Fails if text that should be held out is in the training text. The input is each
# held-out text and then the training text, each after a line of \001 and its variable's name.
# The variable "training" names the last.

BEGIN {
	# Short lines recur by chance, and so do a few long ones, such as 1.5% of the Penn Treebank's validation set.
	least_bytes = 25
	most_lines = 2
	most_share = 0.03
}

# A line's letters and digits, which tokenising, escapes and subwords leave alone.
function letters(line) {
	line = tolower(line)
	gsub(/\342\226\201|[\001-\057\072-\140\173-\177]+/, "", line)
	return line
}

/^\001/ {
	name[++sets] = substr($0, 2)
	next
}

name[sets] == training {
	if ((key = letters($0)) in wanted) found[key] = 1
	next
}

# A reference may have an utterance's key before it or after it, or be the text of a manifest.
{
	if (/^[{]/ && match($0, /"text": *"([^"\\]|\\.)*/)) $0 = substr($0, RSTART + 7, RLENGTH - 7)
	line = ++lines[sets]
	wanted[whole[sets, line] = letters($0)] = 1
	if (!sub(/[ \t]\([^ ]*\) *$/, "") && $1 ~ /[0-9_]/) $1 = ""
	wanted[bare[sets, line] = letters($0)] = 1
}

END {
	delete found[""]
	for (set = 1; set < sets; set++) {
		long = leaked = long_leaked = 0
		for (line = 1; line <= lines[set]; line++) {
			is_long = length(bare[set, line]) >= least_bytes
			is_found = (whole[set, line] in found) || (bare[set, line] in found)
			long += is_long
			leaked += is_found
			if (is_long && is_found && !long_leaked++) example = line
		}
		if (long_leaked > most_lines && long_leaked > most_share * long) {
			printf "%d of the %d lines of %s, such as line %d, are in %s, which would flatter the results; ", \
				leaked, lines[set], name[set], example, training
			print "take them out of " training ", or set ALLOW_OVERLAP = yes"
			status = 1
		}
	}
	exit status
}
