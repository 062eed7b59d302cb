#!/bin/sh
# Usage: install-temporal.sh FOLDER
# Installs the server that the cluster's tests run against, unless it is there or on the PATH.
set -eu
[ ! -x "$1/bin/temporal" ] && ! command -v temporal >/dev/null || exit 0
if command -v micromamba >/dev/null; then
	echo "Installing the Temporal CLI into $1"
	micromamba create --quiet --yes --prefix "$1" --channel conda-forge --override-channels temporalio-cli >/dev/null
else
	echo "The cluster's tests will be skipped: they need the Temporal CLI. Install micromamba, or put" >&2
	echo "\`temporal\` on the PATH (https://docs.temporal.io/cli), and run this again." >&2
fi
