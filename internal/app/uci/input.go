package uci

import (
	"errors"
	"io"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/gatechess/gatechess/internal/base/text"
)

// maxLine has room for a game of 100,000 moves a side.
const maxLine = 1 << 20

// A command is a line of input.
type command struct {
	name, arguments string
	arrived         time.Time
	stopped, hit    bool // what overtook a go while it was in the queue
}

// The names of lines that are no command.
const (
	unknown  = "(unknown)"
	tooLong  = "(too long)"
	getReady = "(get ready)" // an isready that has had its answer
)

var commandNames = []string{
	"uci", "debug", "isready", "setoption", "register", "ucinewgame", "position", "go", "stop", "ponderhit", "quit",
}

// parseCommand skips unknown words, as the protocol asks.
func parseCommand(line string) command {
	line = strings.TrimSpace(line)
	// These are no commands of the protocol, so only the start of a line names them.
	if word, rest := cutWord(line); line == "d" || line == "eval" || word == "genfens" {
		return command{name: word, arguments: rest}
	}
	for word, rest := cutWord(line); word != ""; word, rest = cutWord(rest) {
		if name := strings.ToLower(word); slices.Contains(commandNames, name) {
			return command{name: name, arguments: rest}
		}
	}
	if line == "" {
		return command{}
	}
	return command{name: unknown, arguments: line}
}

func readCommands(in io.Reader, commands chan<- command, done <-chan struct{}) error {
	lines := text.NewLines(in, maxLine)
	for {
		line, err := lines.Next()
		c := parseCommand(line)
		c.arrived = time.Now()
		switch {
		case errors.Is(err, text.ErrLongLine):
			c.name = tooLong
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		}
		select {
		case commands <- c:
		case <-done:
			return nil
		}
	}
}

// cutWord returns the first word of text and the rest, its inner spaces kept.
func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if i := strings.IndexFunc(text, unicode.IsSpace); i >= 0 {
		return text[:i], strings.TrimSpace(text[i:])
	}
	return text, ""
}

// cutAt returns the words before a keyword, one space apart, and the text after it.
func cutAt(text, keyword string) (before, after string) {
	var words []string
	for word, rest := cutWord(text); word != ""; word, rest = cutWord(rest) {
		if strings.EqualFold(word, keyword) {
			return strings.Join(words, " "), rest
		}
		words = append(words, word)
	}
	return strings.Join(words, " "), ""
}
