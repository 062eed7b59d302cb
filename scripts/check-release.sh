#!/bin/sh
# Usage: check-release.sh FOLDER
# Installs the last commit as a user would, outside the checkout: from this system's archive
# in FOLDER, by `go install`, and as a library. Then it tests the portable code for arm64.
set -eu
repo=$(pwd)
dist=$(cd "$1" && pwd)
module=$(go list -m)
commit=$(git rev-parse HEAD)
short=$(git rev-parse --short=12 HEAD)
work=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$work"' EXIT

# expect WORDS COMMAND... fails unless the command prints them.
expect() {
	words=$1
	shift
	"$@" >"$work/said" && grep -q -- "$words" "$work/said" && return
	echo "FAILED: $* should print $words" >&2
	head -n 20 "$work/said" >&2
	exit 1
}

try() {
	echo "Trying $1"
	expect "$short" "$1/gatechess" --version
	expect "$short" "$1/gatechess-cluster" --version
	expect captures "$1/gatechess" __complete cap
	expect "complete " "$1/gatechess" completion bash
	for device in model rtl; do
		expect '"bestmove":"a1a8"' "$1/gatechess" analyze --json --depth 3 --machine codeblue --device $device --fen "6k1/5ppp/8/8/8/8/8/R3K3 w"
	done
	"$1/gatechess" fpga export --force --out ip >/dev/null
	expect "module codeblue" cat ip/rtl/codeblue/codeblue.sv
	"$1/gatechess" serve --listen 127.0.0.1:0 >address &
	server=$!
	tries=0
	until grep -q http address || [ $((tries += 1)) -gt 10 ]; do sleep 1; done
	expect "Inside the chip" curl -sS --noproxy '*' "$(grep -o 'http://[^ ]*' address)"
	expect "WebSocket" curl -sS --noproxy '*' "$(grep -o 'http://[^ ]*' address)page.js"
	kill $server
	server=
}

(cd "$dist" && { sha256sum --quiet -c SHA256SUMS 2>/dev/null || shasum -a 256 -c SHA256SUMS; })
archive=gatechess-$(git describe --tags --always --dirty)-$(go env GOOS)-$(go env GOARCH)
cd "$work"
export GATECHESS_CACHE="$work/cache"
tar -xzf "$dist/$archive.tar.gz"
try "$work/$archive"

# Go asks git for the module, and git turns to this checkout.
export GOPRIVATE="$module" GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$repo.insteadOf" GIT_CONFIG_VALUE_0="https://$module"
GOBIN="$work/bin" CGO_ENABLED=0 go install -trimpath "$module/cmd/...@$commit"
try "$work/bin"

echo "Running the README's example in a module of its own"
mkdir example && cd example
awk '/^```go/ { on = 1; next } /^```/ { on = 0 } on' "$repo/README.md" >main.go
go mod init example 2>/dev/null
go get "$module@$commit" 2>/dev/null && go mod tidy 2>/dev/null
expect "Qxf7#" go run .

echo "Testing the code for arm64"
cd "$repo"
GOARCH=arm64 CGO_ENABLED=0 go test -short -exec "$(command -v qemu-aarch64 || echo qemu-aarch64-static)" \
	./chess ./engine ./internal/movegen/vector ./internal/eval/nnue ./internal/movegen/perft ./internal/movegen/ccr
GOARCH=arm64 CGO_ENABLED=0 go test -exec "$(command -v qemu-aarch64 || echo qemu-aarch64-static)" ./internal/job/bench -run Pinned/cpu
echo "The release is good"
