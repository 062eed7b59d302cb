package chess_test

import (
	"errors"
	"testing"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/check/reference"
)

const (
	threeQueens = "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1"
	specials    = "r3k3/1P6/8/3pP3/8/2N5/3P4/R3K1NR w KQq d6 0 1"
	pinnedRival = "4k3/4r3/8/8/8/8/4N3/1N2K3 w - - 0 1"
)

func TestSAN(t *testing.T) {
	for _, test := range []struct{ fen, uci, san string }{
		{threeQueens, "h4e1", "Qh4e1"},
		{threeQueens, "e4e1", "Qee1"},
		{threeQueens, "h1e1", "Q1e1"},
		{specials, "e5d6", "exd6"},
		{specials, "b7a8q", "bxa8=Q+"},
		{specials, "b7b8n", "b8=N"},
		{specials, "e1c1", "O-O-O"},
		{specials, "g1e2", "Nge2"},
		{pinnedRival, "b1c3", "Nc3"},
		{"6k1/5ppp/8/8/8/8/8/R3K3 w", "a1a8", "Ra8#"},
	} {
		p := reference.Position(test.fen)
		if m, err := p.ParseUCI(test.uci); err != nil || p.SAN(m) != test.san {
			t.Errorf("%s in %s: got %s, want %s (error %v)", test.uci, test.fen, p.SAN(m), test.san, err)
		}
	}
}

func TestParseSANAsPeopleWrite(t *testing.T) {
	p := reference.Position(specials)
	for want, texts := range map[string][]string{
		"e1c1":  {"O-O-O", "0-0-0+", "O–O–O", "e1c1", "Ke1-c1", "e1a1"},
		"e5d6":  {"exd6", "exd6 e.p.", "exd6e.p.", "exd6ep", "ed6", "e5:d6", "e5×d6"},
		"b7a8q": {"bxa8=Q+", "bxa8Q", "b7a8q", "bxa8(Q)", "bxa8=♕"},
		"b7b8b": {"b8=B", "b8B", "b7b8b"},
		"g1f3":  {"Nf3", "Ngf3", "N1f3", "Ng1-f3", "g1f3", "♘f3", "Nf3!?", " Nf3 #"},
		"d2d4":  {"d4", "Pd4", "d2-d4"},
	} {
		for _, text := range texts {
			if m, err := p.ParseSAN(text); err != nil || m.String() != want {
				t.Errorf("%q: got %v, want %s (error %v)", text, m, want, err)
			}
		}
	}
}

func TestBadMovesSayWhichKindOfBad(t *testing.T) {
	p := reference.Position(specials)
	check := func(parse func(string) (chess.Move, error), want error, texts ...string) {
		for _, text := range texts {
			if m, err := parse(text); m != chess.NoMove || !errors.Is(err, want) {
				t.Errorf("%q: got %v and %v, want %v", text, m, err, want)
			}
		}
	}
	check(p.ParseSAN, chess.ErrAmbiguousMove, "Ne2")
	check(p.ParseSAN, chess.ErrIllegalMove, "O-O", "b8", "b8=K", "d5", "d6", "Qd1", "Bg1f3", "d4=Q", "a1", "Nd2", "xd4", "dxd4")
	check(p.ParseSAN, chess.ErrMalformedMove, "", "+", "N", "Nf9", "Zf3", "Nxxf3", "=Q", "--", "\xff\xfe")
	check(p.ParseUCI, chess.ErrIllegalMove, "e1g1", "b7b8", "b7b8k", "d2d4q", "d5d4", "a1a1")
	check(p.ParseUCI, chess.ErrMalformedMove, "", "0000", "e2", "e2e9", "b7b8x", "Nf3", "d2d4d4")
}

func TestNotationsRoundTrip(t *testing.T) {
	for _, p := range reference.RandomPositions(5, 4000, allCases) {
		for _, m := range p.LegalMoves() {
			bySAN, errSAN := p.ParseSAN(p.SAN(m))
			byUCI, errUCI := p.ParseUCI(m.String())
			if bySAN != m || byUCI != m {
				t.Fatalf("%v: %v (%s) is read as %v and %v: %v, %v", p, m, p.SAN(m), bySAN, byUCI, errSAN, errUCI)
			}
			if got, err := p.ParseSAN(m.String()); got != m {
				t.Fatalf("%v: ParseSAN reads %v as %v, %v", p, m, got, err)
			}
		}
	}
}
