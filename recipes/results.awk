# The results table, from dev/SYSTEM.metrics, test/SYSTEM.metrics and
# dev/SYSTEM.weights. The variables baseline and chosen name two systems.
{ name = subject(FILENAME) }

FILENAME ~ /\.weights$/ {
	if (expected() != "") objective[name] = sprintf("%.2f", expected())
	next
}

FILENAME ~ /\/dev\/[^\/]*$/ {
	if (FNR == 1) names[++count] = name
	if (count == 1) {
		dev_head = dev_head sprintf(" %7s", field("metric"))
		test_head = test_head sprintf(" %7s %6s", field("metric"), "p")
	}
	if (length(name) > width) width = length(name)
	dev[name] = dev[name] sprintf(" %7.2f", field("score"))
	next
}

{ test[name] = test[name] sprintf(" %7.2f %6s", field("score"), (name == baseline ? "-" : sprintf("%.3f", field("p")))) }

END {
	row = "%-" width "s %8s %-" length(dev_head) "s  |%s%s\n"
	printf row, "", "dev", "", " test", ""
	printf row, "system", "held-out", dev_head, test_head, ""
	for (i = 1; i <= count; i++) {
		name = names[i]
		printf row, name, (name in objective ? objective[name] : "-"), dev[name], test[name], (name == chosen ? "  chosen on dev" : "")
	}
}
