package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/app/web/walkthrough"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/movegen"
)

func TestAWholeGameByClicks(t *testing.T) {
	p := openTab(t, "http://"+serve(t))
	p.await(textOf("#play-status"), "Your move")
	p.fill("#opponent", "1")
	e, err := engine.Open("cpu")
	if err != nil {
		t.Fatal(err)
	}
	for moves := 0; ; moves++ {
		p.await(fmt.Sprintf("%s.childElementCount >= %d && %s.dataset.moves > 0 || %s.disabled", element("#play-moves"), 2*moves, element("#board"), element("#resign")), "true")
		if p.value(element("#resign")+".disabled") == "true" {
			break
		}
		info, err := e.Search(t.Context(), chess.NewGameFrom(reference.Position(p.value(boardFEN))), engine.Limits{Depth: 9}, nil)
		if err != nil {
			t.Fatal(err)
		}
		uci := info.BestMove().String()
		p.move(uci)
		if len(uci) == 5 {
			p.click("#promotion[open] [value=" + uci[4:] + "]")
		}
	}
	p.await(textOf("#play-status"), "1-0: White wins by checkmate")
	p.await(textOf("#effort"), "chip cycles")
	p.click("#to-analysis")
	p.await(element("#source")+".value", "# 1-0")
	p.await(textOf("#tags"), "codeblue")
}

func TestPlaying(t *testing.T) {
	address, stop := serveAt(t, "127.0.0.1:0")
	p := openTab(t, "http://"+address)
	p.await(textOf("#play-status"), "Your move")
	const start = "8/1P6/8/7k/7p/8/P7/K7 w - - 0 1"
	p.fill("#start-fen", "8/8 w")
	p.click("#start")
	p.await(textOf("#start-error"), "Invalid position")
	p.await(element("#start-fen")+".value", "8/8 w")
	p.fill("#start-fen", start)
	p.click("#start")
	p.await(boardFEN, start)

	// Underpromotion, after thinking better of a first try.
	p.move("b7b8")
	p.await(element("#promotion")+".open", "true")
	p.do(chromedp.KeyEvent(kb.Escape))
	p.await(element("#pieces .pieces [data-square=b8]"), "null")
	p.move("b7b8")
	p.click("#promotion[open] [value=n]")
	p.await(textOf("#play-moves"), "1. b8=N")
	p.await(textOf("#play-status"), "Your move")

	// A reload and a lost server both keep the game.
	before := p.value(boardFEN)
	p.do(chromedp.Reload())
	p.await(boardFEN, before)
	p.expect("WebSocket connection")
	stop()
	p.await(textOf("#trouble"), "lost")
	p.do(chromedp.SendKeys("#typed-move", "a9"+kb.Enter))
	p.await(textOf("#typed-error"), "not a legal move")
	p.do(chromedp.SendKeys("#typed-move", kb.Backspace+"4"+kb.Enter))
	serveAt(t, address)
	p.await(textOf("#play-moves"), "2. a4")
	p.await(textOf("#play-status")+" + "+textOf("#trouble")+" + '|'", "Your move.|")

	p.click("#take-back")
	p.await(boardFEN, before)
	p.click("#play-flip")
	p.await(element("#pieces .square")+".dataset.square", "h8")
	p.awaitTurn()
	x, y := p.centre(square("a2"))
	toX, toY := p.centre(square("a3"))
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 5))
	p.await(textOf("#play-moves"), "2. a3")
	p.click("#resign")
	p.await(textOf("#play-status"), "0-1: Black wins by resignation")
}

func TestASecondTabDoesNotLoseTheGame(t *testing.T) {
	address := "http://" + serve(t)
	first := openTab(t, address)
	first.awaitTurn()
	ctx, closeSecond := chromedp.NewContext(first.ctx)
	defer closeSecond()
	second := &tab{t: t, ctx: ctx}
	second.do(chromedp.Navigate(address))
	second.move("e2e4")
	second.await(textOf("#play-status"), "was played")
	first.await(textOf("#play-status"), "another tab")
	first.do(chromedp.Reload())
	first.await(textOf("#play-moves"), "1. e4")
}

// openStored opens the page in a browser that has stored a game.
func openStored(t *testing.T, game string) *tab {
	address := serve(t)
	p := openTab(t, "about:blank")
	p.expect("404") // the browser looks for an icon
	p.do(chromedp.Navigate("http://" + address + "/notices.txt"))
	p.value(fmt.Sprintf(`localStorage.setItem("gatechess.game", %q)`, game))
	p.do(chromedp.Navigate("http://" + address))
	return p
}

// This is also the test that a game stored in version 1 opens.
func TestTheFlagFallsInAStoredGame(t *testing.T) {
	p := openStored(t, `{"version":1,"fen":"","moves":["e2e4","e7e5"],"human":"w","bottom":"w",`+
		`"player":"cpu","level":1,"date":"2026.01.02","base":60000,"increment":0,"left":{"w":300,"b":61000}}`)
	p.await(textOf("#play-status"), "0-1: Black wins by timeout")
	p.await(textOf("#top-clock")+" + "+textOf("#bottom-clock")+" + "+textOf("#play-moves"), "1:010:00.01. e4e5")
}

func TestASpoiltGameIsKept(t *testing.T) {
	p := openStored(t, `{"version":1,"moves":["e2e4",`)
	p.await(textOf("#play-status"), "Your move")
	p.await(`localStorage.getItem("gatechess.unreadable-game")`, "e2e4")
}

func TestOnlyANewGameIsChess960ByItsRights(t *testing.T) {
	const fen = "rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBBQKRN w KQkq - 0 1"
	p := openStored(t, `{"version":1,"fen":"`+fen+`","moves":["e2e4","e7e5"],"human":"w","bottom":"w",`+
		`"player":"cpu","level":1,"date":"2026.01.02","base":0,"increment":0,"left":{"w":0,"b":0}}`)
	p.await(boardFEN, "4P3/8/PPPP1PPP/RNBBQKRN w - - 0 2")

	p.fill("#start-fen", fen)
	p.click("#start")
	p.await(boardFEN, fen)
	p.move("f1g1")
	p.await(textOf("#play-moves"), "1. O-O")
	p.await(textOf("#play-status"), "was played")
	p.do(chromedp.Reload())
	p.await(boardFEN, "RNBBQRKN w ")

	// Only Black can castle now, which KQkq would give as stale rights.
	p.fill("#start-fen", "r4kr1/pppppppp/8/8/8/8/PPPPPPPP/R4RK1 w ga - 0 1")
	p.click("#start")
	p.await(boardFEN, "R4RK1 w ga - 0 1")
	p.do(chromedp.Reload())
	p.await(boardFEN, "R4RK1 w ga - 0 1")
	p.click("#play-to-chip")
	p.await(textOf("#chip-error"), "cannot play Chess960")
}

func TestAnalysing(t *testing.T) {
	p := openTab(t, "http://"+serve(t)+"/#analyse")
	p.await(element("#lines")+".childElementCount", "3")
	const markup = `<img src=x onerror=console.log(1)><b>bold</b>`
	const game = "[White \"" + markup + "\"]\n\n1. f3 e5 2. g4 Qh4# 0-1"
	p.value(fmt.Sprintf(`(d => (d.items.add(new File([%q], "a.pgn")), dispatchEvent(new DragEvent("drop", {dataTransfer: d}))))(new DataTransfer)`, game))
	p.await(textOf("#tags dd"), markup)
	p.await(element("#tags :is(img, b)"), "null")
	p.await(element("#graph .white")+".dataset.scores", "5")
	p.do(chromedp.KeyEvent(kb.End), chromedp.KeyEvent(kb.ArrowLeft))
	p.await(textOf("#lines li"), "−#12… Qh4#")
	p.await(element("#bar-white")+".style.height + ' ' + "+element("#arrows")+".childElementCount", "0% 3")
	p.move("d7d5")
	p.await(textOf("#tried"), "2… d5")

	p.fill("#source", "1. e4 e5 2. Ke3 *")
	p.click("#load-text")
	p.await(textOf("#load-error"), "Ke3")
	p.await(element("#source")+".value + "+textOf("#analyse-moves"), "2. Ke3 *1. f3")
}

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
