#!/bin/sh
# Prints the licences of all that is linked into the programs.
set -eu
cat internal/app/web/static/notices.txt
{
	echo "Go $(go env GOROOT)"
	GOOS=windows go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/...
	GOOS=linux go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/...
} | sort -u | while read -r module dir; do
	printf '\n\n======== %s ========\n\n' "$module"
	find "$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
done
