package web

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
)

const opera = `[White "Paul Morphy"] [Black "Duke of Brunswick and Count Isouard"] [Site "Paris"] [Date "1858.??.??"]
1. e4 e5 2. Nf3 d6 3. d4 Bg4 4. dxe5 Bxf3 5. Qxf3 dxe5 6. Bc4 Nf6 7. Qb3 Qe7 8. Nc3 c6 9. Bg5 b5 10. Nxb5 cxb5
11. Bxb5+ Nbd7 12. O-O-O Rd8 13. Rxd7 Rxd7 14. Rd1 Qe6 15. Bxd7+ Nxd7 16. Qb8+ Nxb8 17. Rd8# 1-0`

// With GATECHESS_SCREENSHOTS set to a folder, this also keeps a picture of each.
func TestEveryViewFitsEveryScreen(t *testing.T) {
	p := openTab(t, "http://"+serve(t))
	p.expect("without parentNode") // the board's remark on being resized while pieces fade
	p.move("e2e4")
	p.await(textOf("#play-status"), "was played")
	p.click("nav [href='#analyse']")
	p.load(opera)
	p.await(textOf("#accuracy-w"), "accuracy")
	p.click("#analyse-moves span:is(.mistake, .blunder, .inaccuracy)")
	for _, view := range []struct{ name, ready, want string }{
		{"analyse", element("#arrows") + ".childElementCount", "4"},
		{"play", textOf("#play-status"), "Your move"},
		{"chip", textOf("#chip-count"), "Step 1 of"},
		{"watch", "(" + element("#watch-step") + ".value = 60, " + element("#watch-step") + ".dispatchEvent(new Event('input')), " + textOf("#watch-count") + ")", "Step 61 of"},
	} {
		p.click("nav [href='#" + view.name + "']")
		p.await(view.ready, view.want)
		for _, screen := range [][2]int64{{1280, 800}, {390, 720}, {667, 375}, {320, 568}} {
			p.do(chromedp.EmulateViewport(screen[0], screen[1]))
			p.await(fmt.Sprintf("Math.abs(%s.clientWidth - %s.clientWidth) < 2", element("#pieces svg"), element("#board")), "true")
			p.await("document.documentElement.scrollWidth <= innerWidth", "true")
			p.await("(scrollTo(0, 0), "+element("#board")+".getBoundingClientRect().bottom <= innerHeight)", "true")
			p.value("document.documentElement.style.fontSize = '200%'")
			p.await("'too wide: ' + "+each("body *:not(svg *)", "e.getBoundingClientRect().right > innerWidth ? e.id || e.tagName : ''")+".trim() + '|'", ": |")
			p.await("document.documentElement.scrollWidth <= innerWidth", "true")
			p.value("document.documentElement.style.fontSize = ''")
			if dir := os.Getenv("GATECHESS_SCREENSHOTS"); dir != "" {
				p.screenshots(filepath.Join(dir, fmt.Sprint(view.name, "-", screen[0])))
			}
		}
	}
}

func TestButtonsStayWhereTheyAre(t *testing.T) {
	p := openTab(t, "http://"+serve(t))
	p.expect("without parentNode")
	p.do(chromedp.EmulateViewport(390, 720))
	places := each("#panel :is(button, select, input):not(.line, .expand, #better, #unload, #game-number)", "Math.round(e.offsetParent ? e.getBoundingClientRect().top + scrollY : 0)")
	for _, c := range []struct {
		view   string
		change func()
	}{
		{"play", func() {
			p.typeMove("nonsense")
			p.await(textOf("#typed-error"), "nonsense")
			p.click("#resign")
			p.await(textOf("#play-status"), "resignation")
		}},
		{"analyse", func() {
			p.load(opera)
			p.await(textOf("#accuracy-w"), "accuracy")
			p.click("#analyse-moves span:is(.mistake, .blunder, .inaccuracy)")
			p.await(textOf("#better"), "Better")
		}},
		{"chip", func() {
			p.click("#chip-forward")
			p.await(textOf("#sentence"), "temporary")
		}},
		{"watch", func() {
			p.click("#watch-last")
			p.await(textOf("#watch-sentence"), "The root's score")
		}},
	} {
		p.click("nav [href='#" + c.view + "']")
		p.await(fmt.Sprintf("document.body.dataset.view + (%s.dataset.moves > 0 || %s !== '')", element("#board"), textOf("#sentence")), c.view+"true")
		before := p.value(places)
		c.change()
		if after := p.value(places); after != before {
			t.Errorf("%s: from\n%s to\n%s", c.view, before, after)
		}
	}
}

func (p *tab) screenshots(stem string) {
	for _, scheme := range []string{"light", "dark"} {
		_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}})
		time.Sleep(800 * time.Millisecond) // for the animations
		var picture []byte
		if err == nil {
			picture, err = chromedp.Run(p.ctx, chromedp.FullScreenshot(100))
		}
		if err == nil {
			err = os.WriteFile(stem+"-"+scheme+".png", picture, 0o644)
		}
		if err != nil {
			p.t.Fatal(err)
		}
	}
}
