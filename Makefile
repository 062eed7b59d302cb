# make            build ./gatechess (EXE=name renames it; EVALFILE=path builds that network in)
# make tuning     build it with the margins of the search as options, for gatechess tune
# make test       install what is missing, then run the linters and every test
# make page       check the types of web/src, and bundle it into internal/app/web/static
# make bench      print the figures of docs/performance.md (ONLY="perft memory" picks tables)
# make strength OPENINGS=file WAC=file STOCKFISH17=program    play the matches and solve the tests; resumes
#                 (ONLY="stockfish ethereal mates" picks tables, which docs/matches.md lists; GAMES=n; OUT=folder)
# make pgo        profile cpu and the model of gatemaster, for the compiler to optimise later builds by
# make fpga       synthesise and route the chips, then run the slow proofs and simulations
#                 (POSITIONS=file for Belle's cycles; ONLY="routed area chip fifo belle gatemaster" picks tables alone)
# make bench-cluster    time two workers against the local command
# make dist       build the archives and their checksums into build/dist (TARGETS="linux/amd64" picks systems)
# make release-check    install this system's archive and the module outside the checkout, and try them
# make suites DATA=folder    check the perft*.epd files there on every machine, and the tablebases in its folder syzygy

EXE ?= gatechess
OUT ?= build/strength
GAMES ?= 0
PROGRAM = $(if $(filter /%,$(firstword $(EXE))),,./)$(EXE)
LINT_VERSION := v2.15.0
LINT := .tools/golangci-lint-$(LINT_VERSION)
DIST ?= build/dist
export PATH := $(PATH):$(CURDIR)/.tools/temporal/bin

.PHONY: dist release-check bench-cluster build tuning test test-race test-386 test-arm64 tools lint generated page page-check cross bench strength pgo fpga suites

# OpenBench passes CC=go, which Go must not take for its C compiler.
ifeq ($(CC),go)
unexport CC
endif

# An overlay embeds EVALFILE and leaves the tree as it is. The short search then fails the
# build if that file is no network.
build:
ifeq ($(EVALFILE),)
	CGO_ENABLED=0 go build $(BUILD_FLAGS) -o "$(EXE)" ./cmd/gatechess
else
	@test -f "$(EVALFILE)" || { echo "EVALFILE: there is no file $(EVALFILE)" >&2; exit 2; }
	overlay=$$(mktemp) && trap 'rm -f "$$overlay"' EXIT && \
		echo '{"Replace": {"internal/eval/nnue/default.nnue": "$(subst \,/,$(EVALFILE))"}}' >"$$overlay" && \
		CGO_ENABLED=0 go build $(BUILD_FLAGS) -overlay "$$overlay" -o "$(EXE)" ./cmd/gatechess
	@"$(PROGRAM)" bench --depth 1 >/dev/null || { echo "EVALFILE: $(EVALFILE) cannot be used" >&2; rm -f "$(EXE)"; exit 1; }
endif

tuning:
	$(MAKE) build BUILD_FLAGS="-tags tune"

# The RTL's lint and its lockstep runs are Go tests. Here a missing tool fails them.
test: tools
	$(MAKE) lint generated page-check cross
	GATECHESS_REQUIRE_TOOLS=1 go test -pgo=off ./...
	$(MAKE) test-race test-386 test-arm64

# The packages that start goroutines. The long runs on one goroutine are left out.
CONCURRENT := ./engine ./internal/app/uci ./internal/app/web ./internal/app/cli/console ./internal/job/match ./chess/uci \
	./internal/job/lab ./internal/job/train/fit ./internal/job/train/label ./internal/search/modern ./internal/hw/device/verilator ./internal/movegen/perft
test-race:
	go test -pgo=off -race -short -skip 'Alloc|EverySettingActs|MinMax|Exhaustive|BareKings|KnownAnswers|Endings|GivenAway|Gradient' $(CONCURRENT)

# The compact board was made for 32 bits. Of the hosts here, only Linux on x86 runs such programs.
test-386:
ifeq ($(shell uname -sm),Linux x86_64)
	GOARCH=386 go test ./internal/movegen/ccr
else
	GOOS=linux GOARCH=386 go vet ./internal/movegen/ccr
endif

# Elsewhere the NEON kernels either run in the plain tests, or have no emulator.
test-arm64:
ifeq ($(shell uname -sm),Linux x86_64)
	@sh scripts/install-tools.sh qemu-aarch64:qemu-user
	GOARCH=arm64 go test -exec qemu-aarch64 -run EveryKernel ./internal/eval/nnue
endif

tools: $(LINT)
	@sh scripts/install-tools.sh
	@sh scripts/install-temporal.sh "$(CURDIR)/.tools/temporal"

$(LINT):
	@echo "Installing golangci-lint $(LINT_VERSION) into .tools"
	GOBIN="$(CURDIR)/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@

lint: $(LINT)
	go vet -pgo=off ./...
	go vet -pgo=off -tags tune ./internal/search/modern
	$(LINT) run ./...
	cd peers && ../$(LINT) run

# Generated files are committed, and must be what their generators write.
GENERATED = git grep -l --untracked '^// Code generated' | xargs cksum
generated:
	@before=$$($(GENERATED)) && go generate ./... && [ "$$before" = "$$($(GENERATED))" ] || \
		{ echo "Generated files were out of date: see git status"; exit 1; }

web/node_modules: web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund
	@touch $@

page: web/node_modules
	cd web && npx tsc --strict && sh bundle.sh

# The page's bundle is committed too.
BUNDLE = cksum internal/app/web/static/*
page-check:
	@before=$$($(BUNDLE)) && $(MAKE) -s page && [ "$$before" = "$$($(BUNDLE))" ] || \
		{ echo "The page does not compile, or its bundle was out of date: see git status"; exit 1; }

# One build for each set of files that this computer does not compile.
cross:
	CGO_ENABLED=0 GOOS=windows GOARCH=arm64 go build -pgo=off ./cmd/... ./chess/... ./engine

bench: build
	go run ./internal/app/measure -gatechess "$(PROGRAM)" $(ONLY)

# Built without the commit's stamp, the program changes only with its code, so a run can be
# resumed after a commit.
strength:
	@$(MAKE) -s build EXE="$(OUT)/gatechess" BUILD_FLAGS=-buildvcs=false
	@go run ./internal/app/measure -gatechess "$(OUT)/gatechess" -strength "$(OUT)" \
		-openings "$(OPENINGS)" -tactics "$(WAC)" -stockfish17 "$(STOCKFISH17)" -games "$(GAMES)" $(ONLY)

pgo:
	@mkdir -p build
	go test ./internal/job/bench -run '^$$' -bench '^Benchmark(CPU|Gatemaster)$$' -benchtime 10s -o build/bench.test -cpuprofile build/cpu.prof
	for program in cmd/*; do cp build/cpu.prof $$program/default.pgo; done

fpga: build
	@sh scripts/install-tools.sh nextpnr-ice40:nextpnr-ice40 icepack:fpga-icestorm
	go run ./internal/app/measure -gatechess "$(PROGRAM)" -fpga build -tactics "$(POSITIONS)" $(ONLY)
ifeq ($(ONLY),)
	GATECHESS_SLOW=1 GATECHESS_REQUIRE_TOOLS=1 go test -v -p 1 -timeout 1h ./rtl/formal ./internal/hw/fpga ./internal/hw/device/serial ./internal/hw/belle ./internal/hw/fifo ./internal/hw/gatemaster ./internal/movegen/ccr
endif

suites: build
	@test -d "$(DATA)" || { echo "Set DATA to a folder of perft*.epd files"; exit 2; }
	sh scripts/check-suites.sh "$(PROGRAM)" "$(DATA)"
	@sh scripts/install-tools.sh fathom:fathom
	test ! -d "$(DATA)/syzygy" || GATECHESS_REQUIRE_TOOLS=1 go test -v ./chess/syzygy -run Against -tables "$$(cd "$(DATA)/syzygy" && pwd)"

bench-cluster: tools
	go test ./cmd/gatechess-cluster -run '^$$' -bench TwoWorkers -benchtime 8x -timeout 30m

dist:
	sh scripts/dist.sh "$(DIST)" $(TARGETS)

release-check: tools
	@sh scripts/install-tools.sh qemu-aarch64:qemu-user curl:curl
	sh scripts/dist.sh "$(DIST)" $$(go env GOOS)/$$(go env GOARCH)
	sh scripts/check-release.sh "$(DIST)"
