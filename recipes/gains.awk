# Succeeds if the comparison that bleu printed is a gain all through its interval, once that is
# corrected for how far tuning flatters each side: the variables flattery and baseline_flattery.
{
	match($0, /"interval":\[[^]]*/)
	split(substr($0, RSTART + 12, RLENGTH - 12), ends, ",")
	better = sign(field("metric"))
	excess = flattery - baseline_flattery
	clear = better * (ends[1] - excess) > 0 && better * (ends[2] - excess) > 0
}
END { exit !clear }
