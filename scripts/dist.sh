#!/bin/sh
# Usage: dist.sh FOLDER [OS/ARCH...]
# Builds an archive of both programs for each system, and their checksums.
set -eu
mkdir -p "$1"
out=$(cd "$1" && pwd)
shift
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
version=$(git describe --tags --always --dirty)

for target; do
	name=gatechess-$version-${target%/*}-${target#*/}
	echo "Building $name"
	mkdir "$stage/$name"
	CGO_ENABLED=0 GOOS=${target%/*} GOARCH=${target#*/} go build -buildvcs=true -trimpath -ldflags=-s -o "$stage/$name" ./cmd/...
	git archive HEAD README.md LICENSE docs | tar -x -C "$stage/$name"
	sh scripts/notices.sh >"$stage/$name/NOTICES.txt"
	case $target in
	windows/*) git -C "$stage/$name" init -q && git -C "$stage/$name" add . && # git can zip, where zip is missing
		git -C "$stage/$name" archive --prefix="$name/" -o "$out/$name.zip" "$(git -C "$stage/$name" write-tree)" ;;
	*) tar -czf "$out/$name.tar.gz" -C "$stage" "$name" ;;
	esac
	rm -rf "${stage:?}/$name"
done

cd "$out"
sum=sha256sum
command -v $sum >/dev/null || sum="shasum -a 256"
$sum "gatechess-$version"-* >SHA256SUMS
