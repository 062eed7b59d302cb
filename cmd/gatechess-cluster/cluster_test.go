//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/check/testtool"
	"github.com/gatechess/gatechess/internal/job/train/dataset"
)

var (
	timings = regexp.MustCompile(`"seconds":[^,}]*`)
	jobName = regexp.MustCompile(`job-[\d-]+\w{4}`)
	rounds  = regexp.MustCompile(`\[Round "\d+"\]`)
)

func (r *site) jobOf(p *process) string {
	r.t.Helper()
	r.await("the job to begin", func() bool { return strings.Contains(p.said.String(), "has begun") })
	return jobName.FindString(p.said.String())
}

func TestTheOutputIsThatOfTheLocalCommands(t *testing.T) {
	r := newSite(t)
	r.worker("--engine sf=" + testtool.Path(t, "stockfish"))
	r.worker("--engine sf=" + testtool.Path(t, "stockfish"))
	r.write("suite.epd", reference.Kiwipete+" ;D1 48 ;D4 4085603\nrubbish\n4k3/8/8/8/8/8/8/4K2R w K - ;D1 14 ;D2 66\n4k3/8/8/8/8/8/8/4K2R w K - bm Rh8+; D2 66\n")
	r.write("games.pgn", "1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n1. e5 *\n\n1. d4 -- 2. c4 *\n\n1. f3 e5 *\n")
	for _, c := range []struct {
		line, flags string
		status      int
	}{
		{"perft --depth 5 --divide", "--batch 15000", 0}, // so many batches that the workflow continues as new
		{"perft --depth 3 --machine codeblue", "", 0},
		{"perft --suite suite.epd", "--batch 1000000", 1},
		{"analyze --depth 6 --multipv 2", "", 0},
		{"analyze suite.epd --depth 5", "", 1},
		{"analyze games.pgn --depth 5", "", 1},
		{"analyze --moves e4 --searchmoves a6 --mate 1 --depth 3", "", 0},
	} {
		want := r.local(c.line+" --json", c.status)
		if got := r.finish(r.start(c.line+" --json "+c.flags), c.status, ""); want == "" || timings.ReplaceAllString(got, "") != timings.ReplaceAllString(want, "") {
			t.Errorf("%s gives\n%s\nand locally\n%s", c.line, got, want)
		}
	}

	for _, match := range []string{
		"match --engine machine=mbchess --engine machine=ccr --depth 2 --games 7",
		"match --round-robin --engine machine=mbchess --engine machine=ccr --engine machine=belle --depth 1 --games 3",
	} {
		if got, want := r.finish(r.start(match+" --batch 2"), 0, ""), r.local(match, 0); got != want {
			t.Errorf("the match gives\n%s\nand locally\n%s", got, want)
		}
	}
	const analyze = "analyze games.pgn --depth 5 --json --engine cmd="
	if got, want := r.finish(r.start(analyze+"sf"), 1, ""), r.local(analyze+"stockfish", 1); want == "" || timings.ReplaceAllString(got, "") != timings.ReplaceAllString(want, "") {
		t.Errorf("Stockfish gives\n%s\nand locally\n%s", got, want)
	}
	r.write("parameters.txt", "Skill Level, int, 10, 0, 20, 8, 0.1\n")
	r.finish(r.start("tune --engine cmd=sf --parameters parameters.txt --depth 2 --games 24 --out tuned.txt"), 0, "")
	if tuned := r.read("tuned.txt"); !regexp.MustCompile(`^Skill Level, \d+\n$`).MatchString(tuned) {
		t.Errorf("the tuned values are %q", tuned)
	}
	// The second test is decided in mid-batch, and no longer at the batch's end.
	for _, line := range []string{
		"match --engine cmd=sf,depth=4 --engine machine=mbchess,depth=1 --sprt 0,100",
		"match --engine machine=mbchess --engine machine=ccr --depth 1 --sprt -30,30 --alpha 0.35 --beta 0.35 --seed 4",
	} {
		sprt := r.start(line)
		if out := r.finish(sprt, 0, ""); strings.Count(out, "\nGame ") > 80 || !strings.Contains(out, "accepted") {
			t.Errorf("the sequential test gives %s", out)
		}
		r.await("the test's job to end", func() bool { return strings.Contains(r.finish(r.start("status "+r.jobOf(sprt)), 0, ""), " done ") })
	}

	for _, positions := range []int{500, 1200} { // the second goes on with the file
		r.finish(r.start(fmt.Sprint("data --out a.data --depth 1 --batch 300 --positions ", positions)), 0, "")
	}
	records, err := dataset.Read(filepath.Join(r.dir, "a.data"))
	distinct := map[dataset.Record]bool{}
	for _, record := range records {
		distinct[record] = true
	}
	if err != nil || len(distinct) < 1190 {
		t.Errorf("%d distinct records (%v)", len(distinct), err)
	}

	t.Run("a worker runs only what it names", func(t *testing.T) {
		r := &site{t, r.dir, r.address, r.server}
		for line, want := range map[string]string{
			"match --depth 1 --engine machine=cpu --engine cmd=stockfish --pgn none.pgn":       "no engine named",
			"match --depth 1 --engine machine=cpu --engine cmd=sf,arg=bench":                   "no arg=",
			"match --depth 1 --engine machine=cpu --engine cmd=sf,option.SyzygyPath=tables":    "could name a file",
			"match --depth 1 --engine machine=cpu --engine machine=codeblue,option.Device=rtl": "no device",
			"analyze --depth 1 --engine cmd=stockfish":                                         "no engine named",
			"tune --depth 1 --engine cmd=stockfish --parameters parameters.txt --out none.txt": "no engine named",
			"data --out none.data --teacher stockfish":                                         "no engine named",
			"perft --depth 1 --machine codeblue --device mmap:board":                           "no device",
			"analyze suite.epd --depth 1 --set eval-file=net.nnue":                             "could name a file",
		} {
			r.finish(r.start(line), 1, want)
		}
		if _, err := os.Stat(filepath.Join(r.dir, "none.pgn")); err == nil {
			t.Error("a match that could not begin has left a file")
		}
	})
}

func TestAMatchOutlivesWorkerServerAndClient(t *testing.T) {
	const games = 60
	r := newSite(t)
	doomed := r.worker("")
	r.worker("")
	client := r.start(fmt.Sprint("match --engine machine=cpu --engine machine=mbchess --nodes 1000 --batch 2 --pgn games.pgn --games ", games))
	job := r.jobOf(client)
	r.await("some batches", func() bool {
		results, _ := filepath.Glob(filepath.Join(r.dir, "shared", job, "result-*"))
		return len(results) >= 4
	})
	doomed.kill()
	r.server.kill()
	r.await("the client to notice", func() bool { return strings.Contains(client.said.String(), "does not answer") })
	r.startServer()
	if err := client.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	r.finish(client, 1, "attach "+job)
	if status := r.finish(r.start("status --json"), 0, ""); !strings.Contains(status, `"batches":30`) || strings.Contains(status, `"state":"done"`) {
		t.Errorf("in mid-run the status is %s", status)
	}
	r.worker("")
	out := r.finish(r.start("attach "+job), 0, "")
	all := rounds.FindAllString(r.read("games.pgn"), -1)
	slices.Sort(all)
	if len(all) != games || len(slices.Compact(all)) != games || !strings.Contains(out, fmt.Sprint(games, ": wins")) {
		t.Errorf("the rounds are %v, and the output ends\n%s", all, out[max(len(out)-600, 0):])
	}
}

// The new workflow goes through the old results again, and must not count them twice.
func TestASequentialTestOutlivesTheServersDatabase(t *testing.T) {
	r := newSite(t)
	worker := r.worker("")
	client := r.start("match --engine machine=mbchess,depth=3 --engine machine=mbchess,depth=1 --resign 2,300 --sprt 0,25 --batch 4 --state test.state")
	job := r.jobOf(client)
	overHalf := regexp.MustCompile(`LLR (1\.[7-9]|2)`)
	r.await("over half of the test", func() bool { return overHalf.MatchString(client.out.String()) })
	worker.kill()
	client.kill()
	r.server.kill()
	database, _ := filepath.Glob(filepath.Join(r.dir, "temporal.db*"))
	for _, file := range database {
		if err := os.Remove(file); err != nil {
			t.Fatal(err)
		}
	}
	r.startServer()
	r.worker("")
	if status := r.finish(r.start("status "+job), 0, ""); !strings.Contains(status, "forgotten") {
		t.Errorf("the status is %s", status)
	}
	if out := r.finish(r.start("attach "+job), 0, ""); !strings.Contains(out, "H1 accepted") {
		t.Errorf("the test gives %s", out)
	}
}

func TestRepeatedGamesDecideNoTest(t *testing.T) {
	const match = "match --engine machine=mbchess --engine machine=ccr --depth 1 --opening-plies 0 --draw 3,1,900 --sprt 0,50"
	r := newSite(t)
	r.worker("")
	want := r.local(match, 1)
	client := r.start(match + " --concurrency 2")
	got := r.finish(client, 1, "only repeated earlier games")
	if said := client.said.String(); got != want || strings.Contains(said, "goes on") || !strings.Contains(said, "--concurrency has no effect") {
		t.Errorf("the match gives\n%s%s\nand locally\n%s", got, said, want)
	}

	// It is resumed, and then left to itself.
	r.local(match+" --games 21 --state test.state", 0)
	client = r.start(match + " --state test.state --resume --allow-rebuilt")
	job := r.jobOf(client)
	r.await("the job's record", func() bool { return r.read(filepath.Join("shared", job, "command.json")) != "" })
	client.kill()
	r.await("the job to end", func() bool { return strings.Contains(r.finish(r.start("status "+job), 0, ""), " done ") })
	if got := r.finish(r.start("attach "+job), 1, "only repeated"); !strings.HasSuffix(got, want[strings.Index(want, "\n\n")+1:]) {
		t.Errorf("attached, it gives\n%s\nand locally\n%s", got, want)
	}
}

// script writes an engine that runs a shell's command before it becomes Stockfish. $n counts its earlier starts.
func (r *site) script(command string) (flag string, starts func() int) {
	r.t.Helper()
	r.write("starts", "")
	r.write("engine", "#!/bin/sh\nn=$(($(wc -l < starts))); echo >> starts\n"+command+"\nexec "+testtool.Path(r.t, "stockfish")+"\n")
	if err := os.Chmod(filepath.Join(r.dir, "engine"), 0o700); err != nil {
		r.t.Fatal(err)
	}
	return "--engine sf=./engine", func() int { return len(r.read("starts")) }
}

func TestOnlyFailuresUseUpTheTries(t *testing.T) {
	const match = "match --engine machine=mbchess --engine cmd=sf --depth 1 --games 1"
	r := newSite(t)
	engine, starts := r.script("case $n in 0|2) exec sleep 100;; 1|3) exit 1;; esac")
	worker := r.worker(engine)
	client := r.start(match)
	for _, hung := range []int{1, 3} {
		r.await("the engine to hang", func() bool { return starts() == hung })
		_ = worker.Process.Signal(os.Interrupt)
		r.finish(worker, 0, "")
		worker = r.worker(engine)
	}
	r.finish(client, 0, "")

	// The failures before a takeover still count after it.
	_, starts = r.script("case $n in 2) exec sleep 100;; *) exit 1;; esac")
	client = r.start(match)
	r.await("the engine to hang", func() bool { return starts() == 3 })
	_ = worker.Process.Signal(os.Interrupt)
	r.finish(worker, 0, "")
	r.worker(engine)
	r.finish(client, 1, "cannot start engine")
	if starts() != 4 {
		t.Errorf("the engine was started %d times, want 4", starts())
	}
}

func TestAllBatchesHaveOneBuild(t *testing.T) {
	r := newSite(t)
	engine, _ := r.script("echo >> book")
	r.worker(engine + " --allow-option SyzygyPath")
	r.write("book", "")
	const match = "match --engine machine=mbchess --engine cmd=sf,option.SyzygyPath=book --depth 1 --games 2"
	r.finish(r.start(match), 1, "the file book of engine 2 is not the one that the match began with")
	r.finish(r.start(match+" --allow-rebuilt"), 0, "")
	r.finish(r.start("data --out a.data --teacher sf --option SyzygyPath=book --depth 1 --batch 20 --positions 40"), 1, "the file book was not the same for all batches")
}

func TestOnlyACommitStandsForABuild(t *testing.T) {
	for version, want := range map[string]string{"v1.2.0": `^v1\.2\.0$`, "devel": `^devel-\w{8}$`, "v1.2.0+dirty": `dirty-\w{8}$`} {
		if got, err := exactVersion(version); err != nil || !regexp.MustCompile(want).MatchString(got) {
			t.Errorf("%s gives %s (%v)", version, got, err)
		}
	}
}

func TestTroubleIsNamed(t *testing.T) {
	r := newSite(t)
	r.finish(r.start("perft --depth 1 --server "+freeAddress(t)), 1, "cannot reach a Temporal server")
	r.finish(r.start("worker --server "+freeAddress(t)), 1, "cannot reach a Temporal server")
	r.finish(r.start("perft --depth 1 --tls"), 1, "cannot reach") // the server speaks no TLS
	r.finish(r.start("perft --depth 1 --tls-ca temporal.db"), 1, "no certificate")
	r.finish(r.start("perft --depth 1"), 1, "there are no workers")
	r.finish(r.start("perft --depth 1 --queue other"), 1, "worker --server="+r.address+" --queue=other --shared=")
	r.worker("", "GATECHESS_TEST_VERSION=v0.0.1")
	r.finish(r.start("perft --depth 1"), 1, "another version are refused: 1 of v0.0.1")
	r.finish(r.start("data --out missing/a.data"), 1, "missing")
	r.finish(r.start("attach job-1"), 1, "there is no job")
	r.finish(r.start("cancel ../x"), 1, "not the name of a job")

	worker := r.worker("")
	r.finish(r.start("perft --depth 1 --shared elsewhere"), 1, "the same folder")
	client := r.start("perft --depth 11")
	job := r.jobOf(client)
	_ = worker.Process.Signal(os.Interrupt)
	r.finish(worker, 0, "")
	r.await("word that no worker is left", func() bool { return strings.Contains(client.said.String(), "no worker is free") })
	r.finish(r.start("cancel "+job), 0, "")
	r.finish(client, 1, "has been cancelled")
	r.finish(r.start("cancel "+job), 1, "is running")
}

// BenchmarkTwoWorkers gives the speed of two workers of one slot, with the server beside them,
// over that of the local command on two cores. The games are the same.
func BenchmarkTwoWorkers(b *testing.B) {
	const match = "match --engine machine=cpu --engine machine=cpu,name=twin --nodes 5000 --games 128"
	r := newSite(b)
	r.worker("")
	r.worker("")
	timed := func(run func()) float64 {
		start := time.Now()
		run()
		return time.Since(start).Seconds()
	}
	var local, cluster float64
	var rounds []float64
	for b.Loop() {
		here := timed(func() { r.local(match+" --concurrency 2", 0) })
		there := timed(func() { r.finish(r.start(match), 0, "") })
		local, cluster, rounds = local+here, cluster+there, append(rounds, here/there)
	}
	b.ReportMetric(local/cluster, "of-local")
	b.ReportMetric(slices.Min(rounds), "worst-round")
	b.ReportMetric(slices.Max(rounds), "best-round")
}
