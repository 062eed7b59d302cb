#!/bin/sh
# Usage: check-suites.sh PROGRAM FOLDER
# Checks the folder's perft*.epd files on every kernel and machine. A simulated chip
# goes to depth 3 or, in a file with no such counts, to depth 4 on the first RTL_LINES.
set -eu
program=$1
log=$(mktemp)
trap 'rm -f "$log"' EXIT

check() {
	godebug=$1
	shift
	printf '%s %s: ' "$*" "$godebug"
	GODEBUG=$godebug "$program" perft --suite "$@" >"$log" || { cat "$log"; exit 1; }
	tail -n 1 "$log"
}

for file in "$2"/perft*.epd; do
	for kernel in "" cpu.avx512f=off cpu.all=off; do
		check "$kernel" "$file" --depth 5
	done
	for machine in mbchess ccr codeblue fifo belle; do
		check "" "$file" --depth 4 --machine $machine
	done
	check "" "$file" --depth 4 --machine codeblue --on-host
	check "" "$file" --depth 4 --machine fifo --config paper
	for machine in codeblue fifo; do
		if grep -aq 'D3 ' "$file"; then
			check "" "$file" --depth 3 --machine $machine --device rtl
		else
			head -n "${RTL_LINES:-40}" "$file" | check "" - --depth 4 --machine $machine --device rtl
		fi
	done
done
