name: test

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    # The RTL is held to the tools of Debian 12, whose Chromium is also a plain package.
    container: golang:1.26-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: apt-get update -qq && apt-get install -qq -y bzip2
      - uses: mamba-org/setup-micromamba@v2 # for the cluster's test server
      - run: make test
