#!/bin/sh
# Installs the programs that the tests and measurements need and that are missing, on
# Debian and its relatives. Elsewhere it names them. Each argument is one more.
set -eu
PATH=$PATH:/usr/games

missing=
# program:package
for tool in g++:g++ verilator:verilator iverilog:iverilog yosys:yosys stockfish:stockfish \
	pgn-extract:pgn-extract polyglot:polyglot ethereal-chess:ethereal-chess \
	chromium:chromium node:nodejs npm:npm "$@"; do
	command -v "${tool%:*}" >/dev/null || missing="$missing ${tool#*:}"
done
[ -n "$missing" ] || exit 0

if ! command -v apt-get >/dev/null; then
	echo "The tests need these programs; please install them:$missing" >&2
	exit 1
fi
sudo=
[ "$(id -u)" = 0 ] || sudo=sudo
echo "Installing with apt-get:$missing"
$sudo apt-get update -qq
# shellcheck disable=SC2086 # one word per package
$sudo env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends $missing >/dev/null
