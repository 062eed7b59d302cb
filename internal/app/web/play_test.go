package web

import (
	"fmt"
	"net"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/check/reference"
	"github.com/gatechess/gatechess/internal/job/backend"
)

func TestAWholeGameByClicks(t *testing.T) {
	p := openTab(t, "http://"+serve(t))
	p.await(textOf("#play-status"), "Your move")
	p.fill("#opponent", "1")
	e, err := engine.Open("cpu")
	if err != nil {
		t.Fatal(err)
	}
	over := textOf("#play-status") + ".includes(' by ')"
	game := chess.NewGame() // without its history, the engine would walk into a repetition
	for moves := 0; ; moves++ {
		p.await(fmt.Sprintf("%s.childElementCount >= %d && %s.dataset.moves > 0 || %s", element("#play-moves"), 2*moves, element("#board"), over), "true")
		if p.value(over) == "true" {
			break
		}
		if moves > 0 {
			playTo(t, game, reference.Position(p.value(boardFEN)))
		}
		info, err := e.Search(t.Context(), game, engine.Limits{Depth: 9}, nil)
		if err == nil {
			err = game.Play(info.BestMove())
		}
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

// playTo plays the move that leads to a position.
func playTo(t *testing.T, game *chess.Game, to chess.Position) {
	t.Helper()
	for _, m := range game.Position().LegalMoves() {
		next := *game.Position()
		next.PlayUnchecked(m)
		if next.Hash() == to.Hash() && game.Play(m) == nil {
			return
		}
	}
	t.Fatalf("no move leads from %v to %v", game.Position(), to)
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
	p.await(element("#promotion")+".open", "true")
	p.do(chromedp.MouseClickXY(5, 5))
	p.await(element("#promotion")+".open + ' ' + "+element("#pieces .pieces [data-square=b8]"), "false null")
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
	p.move("a2a4")
	p.await(boardFEN, "/P")
	p.await(textOf("#play-moves")+" + "+textOf("#play-status")+" + "+element("#download")+".disabled", "2. a4a4 was played. Waiting for the server…true")
	serveAt(t, address)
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
	p.awaitTurn()
	p.click("#resign")
	p.await(textOf("#play-status"), "0-1: Black wins by resignation")

	// The next opponent does not rename this game.
	p.fill("#opponent", "1")
	p.click("#to-analysis")
	p.await(element("#source")+".value + "+textOf("#bottom-name"), "0-1\n\ncpu")
	p.await(element("#source")+".value", `[Black "gatechess cpu"]`)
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
func openStored(t *testing.T, game string) *tab { return openStoredAt(t, serve(t), game) }

func openStoredAt(t *testing.T, address, game string) *tab {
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
	p.click("#give-up[open] [value=new]")
	p.await(boardFEN, fen)
	p.move("f1g1")
	p.await(textOf("#play-moves"), "1. O-O")
	p.await(textOf("#play-status"), "was played")
	p.do(chromedp.Reload())
	p.await(boardFEN, "RNBBQRKN w ")

	// Only Black can castle now, which KQkq would give as stale rights.
	p.fill("#start-fen", "r4kr1/pppppppp/8/8/8/8/PPPPPPPP/R4RK1 w ga - 0 1")
	p.click("#start")
	p.click("#give-up[open] [value=new]")
	p.await(boardFEN, "R4RK1 w ga - 0 1")
	p.do(chromedp.Reload())
	p.await(boardFEN, "R4RK1 w ga - 0 1")
	p.click("#play-to-chip")
	p.await(textOf("#chip-error"), "cannot play Chess960")
}

// stored is a game of version 1 with 10+5 on the clocks.
func stored(fen, moves string, machineLeft int) string {
	return fmt.Sprintf(`{"version":1,"fen":%q,"moves":[%s],"human":"w","bottom":"w","player":"cpu","level":1,"date":"2026.01.02",`+
		`"base":600000,"increment":5000,"left":{"w":600000,"b":%d}}`, fen, moves, machineLeft)
}

func (p *tab) typeMove(text string) {
	p.t.Helper()
	p.fill("#typed-move", "")
	p.do(chromedp.SendKeys("#typed-move", text+kb.Enter))
}

func TestTakingBackRewindsTheClocks(t *testing.T) {
	p := openTab(t, "http://"+serve(t))
	clocks := textOf("#top-clock") + " + ' ' + " + textOf("#bottom-clock")
	p.move("e2e4")
	p.await(textOf("#play-status"), "Your move")
	p.await(textOf("#top-clock"), "10:0")
	p.await(element("#play-moves")+".childElementCount", "2")
	p.awaitTurn()
	p.click("#take-back")
	p.await(element("#play-moves")+".childElementCount + ' ' + "+clocks, "0 10:00 10:00")
}

func TestANewGameAsksAndCanBeUndone(t *testing.T) {
	p := openStored(t, stored("", `"e2e4","e7e5"`, 600_000))
	p.awaitTurn()
	p.do(chromedp.SendKeys("#start-fen", kb.Enter))
	p.click("#give-up[open] [value='']")
	p.await(element("#give-up")+".open + "+textOf("#play-moves"), "false1. e4e5")
	p.click("#start")
	p.click("#give-up[open] [value=new]")
	p.await(boardFEN, "PPPPPPPP/RNBQKBNR w")
	p.do(chromedp.Reload())
	p.awaitTurn()
	p.click("#previous-game")
	p.await(textOf("#play-moves"), "1. e4e5")
}

func TestTypedMoves(t *testing.T) {
	p := openTab(t, "http://"+serve(t)+"/#analyse")
	for _, c := range []struct{ line, typed, played, complaint string }{
		{line: "1. e4 e5", typed: "Nb1-c3", played: "Nc3"},
		{line: "1. d4 d5 2. Nf3 Nf6", typed: "Nb1d2", played: "Nbd2"},
		{line: "1. e4 d5 2. e5 f5", typed: "exf6 e.p.", played: "exf6"},
		{line: "1. d4 d5 2. Nf3 Nf6 3. a3 a6", typed: "Nd2", complaint: "mbiguous"},
		{line: "1. e4 e5", typed: "bxa6", complaint: "llegal"},
	} {
		p.load(c.line + " *")
		p.click("#analyse-last")
		p.await(textOf("#analyse-moves [aria-current]")+" + "+textOf("#typed-error")+" + '|'", c.line[len(c.line)-2:]+"|")
		p.awaitTurn()
		p.typeMove(c.typed)
		p.await(textOf("#analyse-moves [aria-current]"), c.played)
		p.await(textOf("#typed-error"), c.complaint)
	}
}

func TestTheKingMayBePutOnItsRook(t *testing.T) {
	p := openStored(t, stored("4k3/8/8/8/8/8/8/4K2R w K", "", 600_000))
	p.awaitTurn()
	x, y := p.centre(square("e1"))
	toX, toY := p.centre(square("h1"))
	p.do(chromedp.DragAndDropXY(x, y, toX, toY, 5))
	p.await(textOf("#play-moves"), "1. O-O")
}

func TestAnotherMachineDoesNotPlayUnderTheOldName(t *testing.T) {
	address, stop := serveAt(t, "127.0.0.1:0")
	p := openStoredAt(t, address, stored("", `"e2e4","e7e5"`, 600_000))
	p.awaitTurn()
	p.expect("WebSocket connection")
	stop()
	serveAt(t, address, backend.Choice{Machine: "mbchess"})
	p.move("g1f3")
	p.await(textOf("#play-error")+" + "+textOf("#top-name"), `does not offer "cpu"cpu`)
	p.typeMove("d4")
	p.await(textOf("#typed-error"), "No move can be made now")
	p.fill("#opponent", "0")
	p.await(textOf("#play-status")+" + "+textOf("#top-name")+" + "+textOf("#typed-error")+" + '|'", "Your move.mbchess|")
}

// A relay passes bytes between a browser and the server, except while it is locked.
type relay struct{ sync.RWMutex }

func (r *relay) start(t *testing.T, server string) (address string) {
	listener, err := Listen("127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	pass := func(to, from net.Conn) {
		defer func() { _ = to.Close() }()
		for buffer := make([]byte, 1<<16); ; {
			n, err := from.Read(buffer)
			r.RLock()
			_, _ = to.Write(buffer[:n])
			r.RUnlock()
			if err != nil {
				return
			}
		}
	}
	go func() {
		for browser, err := listener.Accept(); err == nil; browser, err = listener.Accept() {
			if far, err := net.Dial("tcp", server); err == nil {
				go pass(far, browser)
				go pass(browser, far)
			}
		}
	}()
	return listener.Addr().String()
}

func TestASuspendedServerDoesNotLoseOnTime(t *testing.T) {
	var r relay
	// The long increment has the machine think for about a second.
	p := openStoredAt(t, r.start(t, serve(t)), strings.Replace(stored("", `"e2e4","e7e5"`, 2500), `"level":1`, `"level":0`, 1))
	p.move("g1f3")
	p.await("/Thinking|Nf3.+/.test("+textOf("#play-status")+".replace('Nf3', '') + "+textOf("#play-moves")+")", "true")
	r.Lock()
	p.await(textOf("#trouble"), "does not answer")
	time.Sleep(2500 * time.Millisecond)
	r.Unlock()
	p.await(element("#play-moves")+".childElementCount", "4")
	p.await(textOf("#play-status"), "Your move")
}
