# Prints the name of the system to use. The decoder stands until a system beats it, and so on from the simplest
# system up. To beat another, a system's held-out gain must be clear of the noise between their two outputs.
# Takes the development set's folder, the systems, and the command that measures on that set.
set -euo pipefail
export LC_ALL=C
home=$(dirname "$0") folder=$1 systems=$2
shift 2
summarize() { awk -f "$home/summaries.awk" -f "$home/$1.awk" "${@:2}"; }

weights=()
for system in $systems; do weights+=("$folder/$system.weights"); done
candidates=$(summarize candidates "${weights[@]}" | sort -s -k 1,1n -k 2,2n)

chosen=decoder chosen_flattery=0
while read -r _ _ system flattery objective && [ -n "$system" ]; do
	comparison=$("$@" --metrics "$objective" --format json --baseline "$folder/$chosen.best" "$folder/$system.best")
	if summarize gains flattery="$flattery" baseline_flattery="$chosen_flattery" <<< "$comparison"; then
		chosen=$system chosen_flattery=$flattery
	fi
done <<< "$candidates"
echo "$chosen"
