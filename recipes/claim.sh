# Claims a folder for a run of make, and fails if another run on this machine is at work in it.
# Takes the folder, and the process ids of this make and of those that started it.
set -eu
folder=$1
shift

# The mark of a process, which no later one with its id shares.
mark() {
	set -- "$1" $({ uname -n; LC_ALL=C TZ=UTC0 ps -o lstart= -p "$1" || true; } 2> /dev/null | cksum)
	echo "$folder/.make.$1.$2"
}

# Marking before looking means that of two runs, at least one sees the other.
own=$(mark "$1")
mkdir -p "$folder"
: > "$own"
for other in "$folder"/.make.*; do
	process=${other##*/.make.}
	process=${process%.*}
	if [[ " $* " = *" $process "* ]]; then
		continue
	elif kill -0 "$process" 2> /dev/null && [ "$other" = "$(mark "$process")" ]; then
		rm -f "$own"
		echo "the folder $folder is in use by another make, process $process; wait for it, or choose another folder" >&2
		exit 1
	fi
	rm -f "$other"
done
