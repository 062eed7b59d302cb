package text

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain undoes what word processors and web pages do to a character: it gives
// the ASCII space, dash, quote, slash or digit that r stands for, -1 if r is
// invisible, and otherwise r. It suits [strings.Map].
func Plain(r rune) rune {
	switch {
	case r > ' ' && r <= unicode.MaxASCII:
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Pd, r), r == '−':
		return '-'
	case r == '“', r == '”', r == '„':
		return '"'
	case r >= '！' && r <= '～':
		return r - '！' + '!'
	case unicode.Is(unicode.Cf, r):
		return -1
	}
	return r
}

// Harmless gives a space for a character that could end a line, drive a terminal or
// reorder its text, and otherwise r. It suits [strings.Map], which also replaces what
// is not UTF-8.
func Harmless(r rune) rune {
	if unicode.IsControl(r) || r >= '\u2028' && r <= '\u202e' || r >= '\u2066' && r <= '\u2069' {
		return ' '
	}
	return r
}

// HarmlessOrTab is like [Harmless] for a line whose layout is kept.
func HarmlessOrTab(r rune) rune {
	if r == '\t' {
		return r
	}
	return Harmless(r)
}

// Printable writes the control characters in text as escapes, so
// that it stays on one line and cannot drive a terminal.
func Printable(text string) string {
	var b strings.Builder
	for _, r := range text {
		if unicode.IsGraphic(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return b.String()
}

// Quote makes a user's text short and safe, for an error message.
func Quote(text string) string {
	const limit = 40
	if runes := []rune(text); len(runes) > limit {
		return strconv.Quote(string(runes[:limit])) + "..."
	}
	return strconv.Quote(text)
}

// ShellWord quotes text for a POSIX shell, in a command that a person is to paste.
func ShellWord(text string) string {
	plain := func(r rune) bool {
		return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) || strings.ContainsRune("_./+=:@-", r)
	}
	if text != "" && strings.TrimFunc(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
