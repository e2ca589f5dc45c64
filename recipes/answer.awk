# Did rescoring help? From test/systems.json and test/oracle.json; the variable chosen names a system.
FILENAME ~ /systems\.json$/ {
	if (result == "" && index($0, "{\"system\":\"" chosen "\",")) result = $0
	next
}

FNR == 1 { first_best = field("score") }
{ metric = field("metric"); oracle = field("score") }

END {
	printf "On test, %s is %.2f for the first-best and %.2f for the oracle.\n", metric, first_best, oracle
	if (chosen == "decoder") exit
	score = field("score", result)
	printf "%s has %.2f (p = %.3f against the first-best)", chosen, score, field("p", result)
	if (oracle != first_best && score != first_best) printf ": %.0f%% of the oracle's gain", 100 * (score - first_best) / (oracle - first_best)
	print "."
}
