package web

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"github.com/gatechess/gatechess/internal/check/testtool"
)

// A tab is a page in headless Chromium. Any error on its console fails the test.
type tab struct {
	t   *testing.T
	ctx context.Context

	mu       sync.Mutex
	expected string // errors with this in them are no failure
}

func openTab(t *testing.T, url string) *tab {
	if testing.Short() {
		t.Skip("a browser is slow to start")
	}
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testtool.Path(t, "chromium")), chromedp.WindowSize(1366, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("no-proxy-server", true), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	ctx, endTime := context.WithTimeout(context.Background(), 3*time.Minute)
	ctx, endBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, endTab := chromedp.NewContext(ctx)
	p, console := &tab{t: t, ctx: ctx}, chromedp.Console(ctx)
	var listening sync.WaitGroup
	listening.Go(func() {
		for m, err := range console {
			if err != nil {
				return
			}
			// cm-chessboard warns when a resize has already removed a piece that was fading out.
			if m.Type != "debug" && m.Type != "info" && !strings.HasSuffix(m.String(), "without parentNode") {
				p.complain(m.String())
			}
		}
	})
	t.Cleanup(func() { endTab(); endBrowser(); endTime(); listening.Wait() })
	p.do(chromedp.Navigate(url))
	return p
}

// expect lets errors with that text pass from now on.
func (p *tab) expect(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.expected = text
}

func (p *tab) complain(text string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.expected == "" || !strings.Contains(text, p.expected) {
		p.t.Errorf("on the console: %s", text)
	}
}

func (p *tab) do(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	if err := chromedp.Do(p.ctx, actions...); err != nil {
		p.t.Fatal(err)
	}
}

// value returns a JavaScript expression as text.
func (p *tab) value(expression string) string {
	p.t.Helper()
	text, err := chromedp.Run(p.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		p.t.Fatalf("%s: %v", expression, err)
	}
	return text
}

// await waits until an expression's text has want in it.
func (p *tab) await(expression, want string) {
	p.t.Helper()
	for deadline := time.Now().Add(40 * time.Second); !strings.Contains(p.value(expression), want); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			p.t.Fatalf("%s is %q, want %q in it; the board is %s, and the page says %s", expression, p.value(expression), want,
				p.value(boardFEN), p.value(each("[role=status], [role=alert]", "e.textContent")))
		}
	}
}

func element(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

func textOf(selector string) string { return element(selector) + "?.textContent" }

// each joins an expression of e for all the elements.
func each(selector, expression string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => %s).join(' ')", selector, expression)
}

var boardFEN = element("#board") + "?.dataset.fen"

func (p *tab) centre(selector string) (x, y float64) {
	p.t.Helper()
	p.await(element(selector)+" !== null", "true")
	place := p.value("(e => (e.scrollIntoView({block: 'nearest'}), e = e.getBoundingClientRect(), `${e.x + e.width/2} ${e.y + e.height/2}`))(" + element(selector) + ")")
	if _, err := fmt.Sscan(place, &x, &y); err != nil {
		p.t.Fatal(err)
	}
	return x, y
}

func (p *tab) click(selector string) {
	p.t.Helper()
	p.do(chromedp.MouseClickXY(p.centre(selector)))
}

func square(name string) string { return fmt.Sprintf("#pieces .square[data-square=%s]", name) }

// awaitTurn waits until the board is at rest, and takes a move.
func (p *tab) awaitTurn() {
	p.t.Helper()
	p.await(fmt.Sprintf("%s.dataset.moves > 0 && %[1]s.ariaBusy === 'false'", element("#board")), "true")
}

// move clicks on two squares.
func (p *tab) move(uci string) {
	p.t.Helper()
	p.awaitTurn()
	p.click(square(uci[:2]))
	p.click(square(uci[2:4]))
}

func (p *tab) fill(selector, text string) {
	p.t.Helper()
	p.value(fmt.Sprintf("(e => (e.value = %q, e.dispatchEvent(new Event('change'))))(%s)", text, element(selector)))
}
