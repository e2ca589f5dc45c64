# A line for each weights file that promises a score on other text: how many features the system adds or drops,
# that score as a loss, its name, how far its own lists flatter it, and its objective.
expected() != "" {
	name = subject(FILENAME)
	size = 0
	for (n = split(name, part, "[+]"); n > 0; n--) size += (part[n] != "retuned")
	objective = field("objective", notes())
	printf "%d %.4f %s %.4f %s\n", size, -sign(objective) * expected(), name, field("after", notes()) - expected(), objective
}
