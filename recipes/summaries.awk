# Reads the summaries that the programs print, for the recipes' tables.

# The first number or word under a key in some JSON, by default this line, or "".
function field(key, json,    start) {
	if (json == "") json = $0
	if (!match(json, "\"" key "\":\"?[^\",}]*")) return ""
	start = length(key) + 3 + (substr(json, RSTART + length(key) + 3, 1) == "\"")
	return substr(json, RSTART + start, RLENGTH - start)
}

# What a file is about: its name, less folder and ending.
function subject(path) {
	sub(/.*\//, "", path)
	sub(/\.[a-z]+$/, "", path)
	return path
}

# -1 if a lower score is better, else 1.
function sign(objective) {
	return objective ~ /^(-|[0-9.* ]*(ter|wer|cer)($|[-+]))/ ? -1 : 1
}

# A weights file, less its features, which may have any name.
function notes() {
	return substr($0, index($0, "\"objective\":\""))
}

# The objective to expect of a weights file on other text, or "" if its lists were too few to tell.
# Where tune kept the starting weights, the cross-validated score is that of the weights it rejected.
function expected() {
	if (field("after", notes()) == field("before", notes())) return field("after", notes())
	return match(notes(), /"cross_validated":[{].*/) ? field("score", substr(notes(), RSTART)) : ""
}
