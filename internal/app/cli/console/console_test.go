package console

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestProgressNeedsATerminal(t *testing.T) {
	var errOut strings.Builder
	c := New(nil, nil, &errOut)
	end := c.ShowProgress("work", func() int { t.Error("the steps were counted"); return 2 })
	c.Step()
	end()
	if errOut.Len() > 0 {
		t.Errorf("got %q", &errOut)
	}
}

func TestResultsDoNotRunIntoTheBar(t *testing.T) {
	var screen strings.Builder
	c := New(nil, &screen, &screen)
	end := c.showProgress("work", func() int { return 3 })
	c.Step()
	fmt.Fprintln(c, "result")
	c.Step()
	c.Complain(errors.New("bad \x1b[2J\nline"))
	end()
	for _, want := range []string{"(1/3)", "\rresult\n", "(2/3)", "\rgatechess: bad \\x1b[2J\n  line\n"} {
		if !strings.Contains(screen.String(), want) {
			t.Errorf("%q is missing from %q", want, &screen)
		}
	}
}
