package web

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/gatechess/gatechess/internal/app/web/replay"
	"github.com/gatechess/gatechess/internal/check/reference"
)

func TestWatchingGatemaster(t *testing.T) {
	position := reference.Position(reference.Kiwipete)
	r, err := replay.Of(t.Context(), &position, 3, 2)
	if err != nil {
		t.Fatal(err)
	}
	p := openTab(t, "http://"+serve(t)+"/#watch?depth=3&cores=2&fen="+url.QueryEscape(position.FEN()))
	var spent [2]uint64
	for i, step := range r.Steps[:40] {
		p.await(textOf("#watch-count"), fmt.Sprintf("Step %d of %d", i+1, len(r.Steps)))
		n, queue := r.Nodes[step.Node], []string{}
		row := n.Label + " " + n.Alpha + " " + n.Beta + "  "
		if step.Leaving {
			row = strings.Join([]string{n.Label, n.Alpha, n.Beta, n.Score, n.End}, " ")
		}
		for j := 0; step.List >= 0 && j < len(r.Lists[step.List]); j++ {
			queue = append(queue, r.Lists[step.List][j].Move)
		}
		spent[n.Core] = step.Spent[1]
		for expression, want := range map[string]string{
			boardFEN:                  n.FEN,
			textOf("#watch-sentence"): fmt.Sprintf("Core %d: %s", n.Core+1, step.Sentence),
			each("#search-tree [aria-current] span", "e.textContent"): row,
			each("#queue b", "e.textContent"):                         strings.Join(queue, " "),
			textOf("#cores [aria-current] b"):                         fmt.Sprint("Core ", n.Core+1),
			textOf("#spent li:nth-child(2) b"):                        fmt.Sprint(spent[0] + spent[1]),
			"[...document.querySelectorAll('#neurons :is(.same, .risen)')].reduce((sum, e) => sum + e.height.baseVal.value, 0)": fmt.Sprint(digitSum(n.Neurons)),
		} {
			if got := p.value(expression); got != want {
				t.Fatalf("step %d: %s is %q, want %q", i+1, expression, got, want)
			}
		}
		p.do(chromedp.KeyEvent(kb.ArrowRight))
	}
	p.await("location.hash", "step=41")
	p.do(chromedp.Reload())
	p.await(textOf("#watch-count"), "Step 41 of")
	p.click("#search-tree li")
	p.await(textOf("#watch-sentence"), "The root is searched")
	p.fill("#pace", "30")
	p.click("#watch-run")
	p.await(element("#watch-step")+".value > 60", "true")

	p.fill("#watch-cores", "1")
	p.await("document.querySelectorAll('#cores li').length + location.hash.match(/cores=./)", "1cores=1")
	p.fill("#watch-fen", "R5k1/5ppp/8/8/8/8/8/4K3 b")
	p.click("#watch-show")
	p.await(textOf("#watch-error"), "The game is over")
	p.await(element("#watch-fen")+".value", position.FEN())
	p.value("history.back()")
	p.await("document.querySelectorAll('#cores li').length", "2")
}

func digitSum(digits string) (sum int) {
	for _, digit := range digits {
		sum += strings.IndexRune("0123456789abcdefghijklmnopqrstuvw", digit)
	}
	return sum
}
