# One row of qe.mk's table, from tables of qe-score that have a header and one row each.
function figure(heading) { return heading in value ? value[heading] : "-" }
NR % 2 == 1 { split($0, headings); next }
{ for (i = 1; i <= NF; i++) value[headings[i]] = $i }
END {
	printf "%-28s %7s %8s %8s %8s %8s %8s %8s %8s\n", name, figure("columns"), figure("mae"), figure("rmse"), figure("pearson"),
		figure("p"), figure("spearman"), figure("coverage"), figure("validation_mae")
}
