package web

import (
	"fmt"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const threeGames = `[White "Ann"] [Black "Bob"] [Date "2024.05.??"] [Result "0-1"]
1. f3 e5 2. g4 Qh4# 0-1

` + opera + `

[White "Cy"] [Black "Di"]
{Hello} 1. e4 $1 {[%clk 0:05:00] Best by test} (1. d4 d5 (1... Nf6 $14) 2. c4) 1... -- 2. d4 *`

var current = textOf("#analyse-moves [aria-current]")

func openAnalysis(t *testing.T, text string) *tab {
	p := openTab(t, "http://"+serve(t)+"/#analyse")
	p.load(text)
	return p
}

// load waits until the text has been taken.
func (p *tab) load(text string) {
	p.t.Helper()
	p.awaitTurn()
	p.paste("body", text)
	p.await(`JSON.parse(localStorage.getItem("gatechess.analysis"))`, text)
}

func (p *tab) paste(selector, text string) {
	p.t.Helper()
	p.value(fmt.Sprintf(`((e, d) => (e.focus(), d.setData("text/plain", %q), e.dispatchEvent(new ClipboardEvent("paste", {clipboardData: d, bubbles: true, cancelable: true}))))(%s, new DataTransfer)`,
		text, element(selector)))
}

func (p *tab) drop(content string) {
	p.t.Helper()
	p.value(fmt.Sprintf(`(d => (d.items.add(new File([%q], "a.pgn")), dispatchEvent(new DragEvent("drop", {dataTransfer: d}))))(new DataTransfer)`, content))
}

func TestAnalysingAGame(t *testing.T) {
	p := openTab(t, "http://"+serve(t)+"/#analyse")
	p.await(element("#lines")+".childElementCount", "3")
	const markup = `<img src=x onerror=console.log(1)><b>bold</b>`
	p.drop("[White \"" + markup + "\"]\n\n1. f3 {" + markup + "} e5 2. g4 Qh4# 0-1")
	p.await(textOf("#tags dd"), markup)
	p.await(element(":is(#tags, #analyse-moves) :is(img, b)"), "null")
	p.await(textOf("#accuracy-b"), "Black: accuracy")
	p.await(element("#graph .white")+".dataset.scores + "+each("#graph .dot.blunder", "'dot'"), "5dot")

	p.do(chromedp.KeyEvent(kb.End))
	p.await(textOf("#depth")+" + "+element("#bar")+".title", "0-1: checkmate0-1")
	p.click("#analyse-moves span.blunder:nth-of-type(3)")
	p.await(textOf("#lines li"), "−#1 2… Qh4#")
	p.await(element("#bar-white")+".style.height + ' ' + "+element("#arrows")+".childElementCount", "0% 4")
	p.await(textOf("#better"), "g4 is a blunder. Better: 2. ")
	p.click("#better")
	p.await(textOf(".variation [aria-current]"), "2. ")
}

func TestThePlaceOutlastsAReloadAndBadInput(t *testing.T) {
	p := openAnalysis(t, threeGames)
	p.await(each("#game-number option", "e.text"), "1 of 3: Ann – Bob, 2024.05, 0-1 2 of 3: Paul Morphy – Duke")
	p.fill("#game-number", "1")
	p.await(textOf("#tags"), "Morphy")
	p.click("#analyse-moves span:nth-of-type(17)")
	place := element("#game-number") + ".selectedIndex + " + current
	p.await(place, "19. Bg5")
	p.do(chromedp.Reload())
	p.await(place, "19. Bg5")

	for complaint, give := range map[string]func(){
		"Ke3":              func() { p.paste("#source", "1. e4 e5 2. Ke3 *") },
		"Invalid position": func() { p.paste("body", "8/8 w") },
		"is no FEN or PGN": func() { p.drop("PNG\x00\x00") },
	} {
		give()
		p.await(textOf("#load-error"), complaint)
		p.await(place, "19. Bg5")
	}
	p.fill("#game-number", "2")
	p.await(textOf("#tags"), "Cy")

	// A paste into the box replaces its text, and leaves the keys to the board.
	p.paste("#source", "1. c4 c5 *")
	p.await(textOf("#analyse-moves"), "1. c4c5")
	p.do(chromedp.KeyEvent(kb.ArrowRight))
	p.await(current, "c4")
	p.click("#unload")
	p.await(textOf("#tags"), "Cy")
}

func TestSideLinesAreKeptAndSaved(t *testing.T) {
	p := openAnalysis(t, threeGames)
	p.await(textOf("#tags"), "Ann")
	p.fill("#game-number", "2")
	p.await(textOf("#analyse-moves"), "Hello1. e4!Best by test1. d4d51… Nf6 +=2. c41… --2. d4")
	p.do(chromedp.KeyEvent(kb.End))
	p.await(boardFEN+" + "+textOf("#analysis-error")+" + '|'", "3PP3/8/PPP2PPP/RNBQKBNR b KQkq - 0 2|")

	p.do(chromedp.KeyEvent(kb.Home))
	p.await(boardFEN, "PPPPPPPP/RNBQKBNR w")
	p.move("g1f3")
	p.await(current, "1. Nf3")
	p.click("#analyse-back")
	p.await(boardFEN, "PPPPPPPP/RNBQKBNR w")
	p.click("#analyse-forward")
	p.await(current, "1. Nf3")
	p.do(chromedp.Reload())
	p.await(current, "1. Nf3")

	saved := func() string {
		p.value(`(window.saved = "", URL.createObjectURL = blob => (blob.text().then(text => saved = text), ""), HTMLAnchorElement.prototype.click = () => {})`)
		p.click("#save")
		p.await("saved", `[White "Cy"]`)
		return strings.Join(strings.Fields(p.value("saved")), " ")
	}
	if got := saved(); !strings.HasSuffix(got, "{Hello} 1. e4 $1 {[%clk 0:05:00] Best by test} (1. d4 d5 (1... Nf6 $14) 2. c4) (1. Nf3) 1... -- 2. d4 *") {
		t.Error(got)
	}
	p.click("#promote")
	p.do(chromedp.KeyEvent(kb.ArrowDown))
	p.await(current, "1. e4")
	p.click("#remove")
	if got := saved(); !strings.HasSuffix(got, "{Hello} 1. Nf3 (1. d4 d5 (1... Nf6 $14) 2. c4) *") {
		t.Error(got)
	}
}

func TestTheSearchAndItsLines(t *testing.T) {
	p := openAnalysis(t, "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")
	p.fill("#threads", "1")
	p.await("/^\\+\\d+\\.\\d\\d 1\\. .* 6\\. /.test("+textOf("#lines .line")+")", "true")

	// A swipe begins as a tap does.
	p.value(element("#lines .line") + `.dispatchEvent(new PointerEvent("pointerdown", {bubbles: true, pointerType: "touch"}))`)
	p.do(chromedp.EmulateViewport(320, 720))
	height := p.value(element("#lines .line") + ".offsetHeight")
	p.click("#lines .expand")
	p.await(element("#lines .line")+".offsetHeight > "+height+" && "+element("#analyse-moves span")+" === null", "true")
	p.click("#analyse-pause")
	p.await(textOf("#analyse-pause"), "Go")
	p.click("#lines .line")
	p.await(current, "1. ")

	p.click("#analyse-pause")
	p.load("rnbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/RNBB1KRN w KQkq - 0 1")
	p.await(element("#bar")+".title", "−")
	p.fill("#analyst", "1")
	p.await(textOf("#analysis-error")+" + "+element("#bar")+".title + "+element("#bar-white")+".style.height", "castling50%")
}
