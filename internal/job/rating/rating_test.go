package rating

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestAgreesWithFastchess(t *testing.T) {
	small, large := Pairs{3, 4, 19, 8, 6}, Pairs{6, 9, 41, 15, 29}
	got := fmt.Sprintf("%.2f ± %.2f; %.2f ± %.2f, normalised %.2f, LLR %.2f", small.Elo().Elo, small.Elo().Margin(),
		large.Elo().Elo, large.Elo().Margin(), large.NormalisedElo().Elo, SPRT{Elo0: 0, Elo1: 10}.LLR(large))
	if want := "43.66 ± 58.91; 92.46 ± 43.00, normalised 109.16, LLR 1.58"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOnePairHasNoInterval(t *testing.T) {
	if e := (Pairs{1: 1}).Elo(); math.Round(e.Elo) != -191 || !math.IsNaN(e.Margin()) {
		t.Errorf("got %v ± %v", e.Elo, e.Margin())
	}
}

func TestThesisEquations(t *testing.T) {
	got := fmt.Sprintf("%.1f %.1f %.1f ± %.4f", WinRatio(88, 100).Elo, WinRatio(70, 100).Elo, WinRatio(77, 100).Elo, WinRatioMargin(77, 100))
	if want := "346.1 147.2 209.9 ± 0.0825"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if !math.IsInf(WinRatio(4, 4).Elo, 1) || !math.IsInf(WinRatio(1, 4).Low, -1) {
		t.Error("a score of 0 or 1 has a finite rating")
	}
}

func TestOneSidedMatchesAreDecided(t *testing.T) {
	test := SPRT{0, 10, 0.05, 0.05}
	for pairs, want := range map[Pairs]Verdict{
		{}: Undecided, {4: 1}: Undecided, {2: 5}: Undecided, {4: 200}: AcceptH1, {3: 200}: AcceptH1, {0: 200}: AcceptH0, {2: 5000}: AcceptH0,
	} {
		if llr := test.LLR(pairs); test.Verdict(pairs) != want || math.IsNaN(llr) || math.IsInf(llr, 0) {
			t.Errorf("%v: verdict %d, LLR %v", pairs, test.Verdict(pairs), llr)
		}
	}
}

func TestEqualEnginesRarelyPass(t *testing.T) {
	const runs = 100
	test, rng, passed := SPRT{0, 100, 0.05, 0.05}, rand.New(rand.NewPCG(1, 1)), 0
	for range runs {
		var pairs Pairs
		verdict := Undecided
		for ; verdict == Undecided; verdict = test.Verdict(pairs) {
			pairs[rng.IntN(3)+rng.IntN(3)]++
		}
		if verdict == AcceptH1 {
			passed++
		}
	}
	if passed == 0 || passed > 12 {
		t.Errorf("%d of %d passed, and about 5 should", passed, runs)
	}
}

func TestPlotKeepsNamesAsText(t *testing.T) {
	var svg bytes.Buffer
	err := Plot(&svg, "A & B", []Series{{"<script>", []float64{1, 0, 0.5, 1, 1, 0, 0.5, 0.5}}, {"all wins", []float64{1, 1}}, {"none", nil}})
	if err != nil {
		t.Fatal(err)
	}
	var picture struct {
		Texts []string `xml:"g>text"`
	}
	if err := xml.Unmarshal(svg.Bytes(), &picture); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"A & B", "<script>", "Games played", "all wins (no finite estimate)"} {
		if !strings.Contains(strings.Join(picture.Texts, "\n"), want) {
			t.Errorf("%q is not among %q", want, picture.Texts)
		}
	}
}

func TestPairsThatAreAllAlikeHaveNoNormalisedElo(t *testing.T) {
	if e := (Pairs{3: 1}).NormalisedElo(); !math.IsNaN(e.Elo) {
		t.Errorf("got %v", e)
	}
}
