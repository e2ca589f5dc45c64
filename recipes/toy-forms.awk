# Rewrites the files of toy-task in the forms of one tutorial, which the variable "kind" names.

function raw(text) {
	sub(/ \.$/, ".", text)
	return toupper(substr(text, 1, 1)) substr(text, 2)
}

function spoken(text) {
	sub(/ \.$/, "", text)
	return toupper(text)
}

# A language with its adjectives after the noun, and words of its own.
function foreign(text,    word, n, i, line) {
	n = split(text, word, " ")
	for (i = 1; i < n; i++) {
		if (word[i] ~ /^(old|small|quiet|hungry|clever|red)$/) { line = line word[i + 1] "o " word[i] "o "; i++ }
		else line = line word[i] "o "
	}
	return raw(line ".")
}

function key(id) { return (id < 20 ? "anna" : "bob") "-" set "-" id }

function speech(id, rank, text, score,    folder) {
	folder = set "/logdir/output.1/" rank "best_recog"
	if (id == 0) system("mkdir -p " folder)
	print key(id), spoken(text) > (folder "/text")
	print key(id), "tensor(" score ".)" > (folder "/score")
	if (rank == 1) {
		print key(id), spoken(reference[set, id]) > (set "/text")
		texts = scores = ""
	}
	texts = texts (rank > 1 ? ", " : "") "\" " raw(text) "\""
	scores = scores (rank > 1 ? ", " : "") score
	if (rank == 5) printf "{\"id\": \"%s\", \"input\": [%s], \"am_score\": [%s], \"output\": \"%s\"}\n", \
		key(id), texts, scores, tolower(spoken(reference[set, id])) > (set ".json")
}

function neural(id, rank, text, score) {
	if (rank == 1) printf "S-%d\t%s\nT-%d\t%s\n", id, foreign(reference[set, id]), id, raw(reference[set, id]) > (set ".log")
	printf "H-%d\t%d\t%s\nD-%d\t%d\t%s\n", id, score, text, id, score, raw(text) > (set ".log")
	if (set != "test") return
	if (rank == 1) print raw(reference[set, id]) > "test.ref"
	print raw(text) > (substr("ABCDE", rank, 1) ".hyp")
}

FNR == 1 {
	set = ending = FILENAME
	sub(/.*\//, "", set)
	sub(/\..*/, "", set)
	sub(/.*\./, "", ending)
}

kind == "corpus" && ending ~ /train|ref/ {
	print foreign($0) > ((set == "lm" ? "train" : set) ".es")
	print raw($0) > ((set == "lm" ? "train" : set) ".en")
}

kind == "corpus" { next }

set == "lm" { print raw($0) > ("lm." ending) }

ending == "ref" { reference[set, FNR - 1] = $0 }

ending == "nbest" {
	split($0, field, / \|\|\| /)
	if (kind == "speech") speech(field[1] + 0, (FNR - 1) % 5 + 1, field[2], field[4])
	else neural(field[1] + 0, (FNR - 1) % 5 + 1, field[2], field[4])
}
