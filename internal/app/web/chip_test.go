package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/app/web/walkthrough"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
)

func TestSteppingTheArray(t *testing.T) {
	position := reference.Position("7k/8/8/3q4/4P3/2N5/1B6/K2R4 w - - 0 1")
	p := openTab(t, "http://"+serve(t)+"/#chip?checks=1&fen="+url.QueryEscape(position.FEN()))
	walk := func(r movegen.Request) (w *walkthrough.Walkthrough, list string) {
		w, err := walkthrough.Of(&position, r)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range w.Moves {
			list += " " + m.SAN
		}
		return w, list[1:]
	}
	w, list := walk(movegen.Request{ChecksFirst: true})
	p.await(each("#chip-moves span", "e.textContent"), list)
	for i, step := range w.Steps[:40] {
		p.await(textOf("#chip-count"), fmt.Sprintf("Step %d of", i+1))
		var masked, priorities, winner []string
		for _, s := range step.Masked {
			masked = append(masked, chess.Square(s).String())
		}
		for s, priority := range step.Priorities {
			if priority > 0 {
				priorities = append(priorities, fmt.Sprintf("%v%d", chess.Square(s), priority))
			}
		}
		if step.Winner != nil {
			winner = []string{chess.Square(*step.Winner).String()}
		}
		for expression, want := range map[string]string{
			each("#board .masked", "e.dataset.at"):                    strings.Join(masked, " "),
			each("#board .winner", "e.dataset.at"):                    strings.Join(winner, " "),
			each("#board .priority", "e.dataset.at + e.textContent"):  strings.Join(priorities, " "),
			"document.querySelectorAll('.wire').length":               fmt.Sprint(len(step.Signals) + len(step.Answers)),
			each("#word i", "e.textContent") + ".replaceAll(' ', '')": fmt.Sprintf("%032b", step.Word),
			textOf("#cycles"):   fmt.Sprint("Cycle ", step.Cycles),
			textOf("#sentence"): step.Sentence,
		} {
			if got := p.value(expression); got != want {
				t.Fatalf("step %d: %s is %q, want %q", i+1, expression, got, want)
			}
		}
		p.do(chromedp.KeyEvent(kb.ArrowRight))
	}
	p.click("#chip-back")
	p.await("location.hash", "step=40")
	p.do(chromedp.Reload())
	p.await(textOf("#chip-count"), "Step 40 of")
	p.click("#chip-run")
	p.await(textOf("#chip-count"), "Step 41 of")

	p.click("#checks-first")
	p.fill("#order", "lva")
	if _, other := walk(movegen.Request{LeastValuable: true}); other != list {
		p.await(each("#chip-moves span", "e.textContent"), other)
	} else {
		t.Error("the orders do not differ here")
	}
	p.fill("#chip-fen", "<b>")
	p.click("#chip-show")
	p.await(textOf("#chip-error"), "Invalid position")
}

func TestTheChipViewsPartsAgree(t *testing.T) {
	const castling = "4k3/8/8/8/8/8/5r2/R3K2R w KQ - 0 1"
	p := openTab(t, "http://"+serve(t)+"/#chip")
	p.await(textOf("#sentence"), "the victim")
	example := p.value(boardFEN)
	agree := func(fen, checks string) {
		t.Helper()
		p.await(boardFEN+" + "+element("#chip-fen")+".value + new URLSearchParams(location.hash.split('?')[1]).get('fen')", fen+fen+fen)
		p.await(fmt.Sprintf("Number(%s.checked) + location.hash.match(/checks=./)", element("#checks-first")), checks+"checks="+checks)
	}
	if p.value(element("#primer")+".open && "+element("#primer")+".offsetTop < "+element("#sentence")+".offsetTop") != "true" {
		t.Error("the primer is not first")
	}
	p.do(chromedp.KeyEvent(kb.ArrowRight), chromedp.KeyEvent(kb.ArrowRight))
	p.await(each("#board .victim, #board .masked", "e.dataset.at"), "d1 d5")

	p.click("#checks-first")
	agree(example, "1")
	p.await(textOf("#chip-moves span"), "+")
	p.fill("#chip-fen", castling)
	p.click("#chip-show")
	agree(castling, "1")
	p.click("#checks-first")
	agree(castling, "0")
	p.await("document.querySelectorAll('.wire.special').length", "2")
	p.fill("#chip-fen", "8/8 w")
	p.click("#chip-show")
	p.await(textOf("#chip-error"), "8/8 w")
	agree(castling, "0")
	p.value("history.go(-2)")
	agree(example, "1")

	p.click("#word [aria-label=FROM]")
	p.await(textOf("#field"), "FROM is")
	p.do(chromedp.KeyEvent(kb.Tab))
	p.await(textOf("#field"), "PROMOTION is")
}
