package pgn_test

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/gatechess/gatechess/chess/pgn"
)

const plainGame = "[Event \"a\"]\n[Result \"1-0\"]\n\n1. e4 {[%eval -0.1]} e5 2. Nf3 1-0\n\n"

// A reader that skips must find the games of one that does not, and go back to the same moves.
func TestReadTagsFindsTheGamesOfRead(t *testing.T) {
	texts := []string{plainGame}
	for _, odd := range []string{
		"1-0\n1. d4", "* 1. d4", "1/2-1/2 1. d4", "0-1 1. d4", "\n1. d4", "{", "{1-0\n\n[Event \"b\"]}", "; 1-0\n", "\n% remark\n", "Ke7", "(", "[Event \"b\"] 1. d4",
	} {
		texts = append(texts, strings.Replace(plainGame, "Nf3", "Nf3 "+odd, 1))
	}
	for _, tag := range []string{`[event "b"]`, `[Result "1-0"]`, `[FEN "x"]`, `[A "b\"c"]`, `[A "b"] [C "d"]`, `[A "]`, `[ ""]`, "[A \"\xe9\"]"} {
		texts = append(texts, strings.Replace(plainGame, "\n\n", "\n"+tag+"\n\n", 1))
	}
	names, _ := filepath.Glob("testdata/*.pgn")
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text)+"\n\n")
	}
	for _, text := range texts {
		text += plainGame + plainGame
		open := func() *pgn.Reader { return pgn.NewReader(strings.NewReader(text)) }
		for full, skipping, returning := open(), open(), open(); ; {
			want, wantErr := full.Read()
			tags, err := skipping.ReadTags()
			if wantErr == nil && (err != nil || !reflect.DeepEqual(tags.Tags, want.Tags) || tags.Line != want.Line || tags.Start != want.Start || tags.Moves != nil) {
				t.Fatalf("%.300q: the tags are %+v (%v), want %+v", text, tags, err, want)
			}
			got, err := returning.ReadTags()
			if err == nil {
				got, err = returning.ReadMoves()
			}
			if !reflect.DeepEqual(got, want) || (err == nil) != (wantErr == nil) || err != nil && err.Error() != wantErr.Error() {
				t.Fatalf("%.300q: got %+v (%v), want %+v (%v)", text, got, err, want, wantErr)
			}
			if errors.Is(wantErr, io.EOF) {
				if _, err := skipping.ReadTags(); !errors.Is(err, io.EOF) {
					t.Fatalf("%.300q: skipping goes on with %v", text, err)
				}
				break
			}
		}
	}
	if _, err := pgn.NewReader(strings.NewReader(plainGame)).ReadMoves(); err == nil {
		t.Error("ReadMoves works without ReadTags")
	}
}
