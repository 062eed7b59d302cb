package text

import (
	"regexp"
	"strings"
	"unicode"
)

const (
	someMove = `[KQRBN♔-♟]?[a-h]?[1-8]?[-x]?[a-h][1-8]|[O0]-[O0]`
	// otherMove is a move in any letter case, with the piece letters of another language, or in descriptive notation.
	otherMove = `\pL{0,2}[1-8]?[-x]?[a-hA-H][1-8]|[KQRBNP]{1,2}t?(-[KQRBNt]{1,3}[1-8]|x[QRBNPt]{1,3})`
)

var (
	moveWord      = regexp.MustCompile(`^(` + someMove + `)(-[O0]|[QRBNqrbn])?$`)
	otherMoveWord = regexp.MustCompile(`^(` + otherMove + `)$`)
	braced        = regexp.MustCompile(`\{[^}]*\}?`)
)

// LooksLikeMoves reports whether a line, made [Plain], is moves and not prose, however they are
// numbered or set apart: three in a row, or more than half of its words outside comments.
func LooksLikeMoves(line string) bool {
	if IsLineComment(line) {
		return false
	}
	words, moves, inRow, standard := 0, 0, 0, false
	for word := range strings.FieldsFuncSeq(braced.ReplaceAllString(line, " "), func(r rune) bool { return r != '-' && !isLetter(r) && !unicode.IsDigit(r) }) {
		if word = strings.Trim(strings.TrimLeftFunc(word, unicode.IsDigit), "-"); !strings.ContainsFunc(word, isLetter) {
			continue
		}
		words++
		isStandard := moveWord.MatchString(word)
		if !isStandard && !otherMoveWord.MatchString(word) {
			inRow = 0
			continue
		}
		moves, inRow, standard = moves+1, inRow+1, standard || isStandard
		if inRow >= 3 && standard {
			return true
		}
	}
	return 2*moves > words && (standard || moves > 1) // "A1" alone is a heading
}

func isLetter(r rune) bool { return unicode.IsLetter(r) || r >= '♔' && r <= '♟' }

// IsLineComment reports whether a line starts with # or //, and so is a remark whatever it holds.
func IsLineComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "//")
}

// HoldsBoard reports whether [Plain] text has the board of a FEN in it.
func HoldsBoard(text string) bool { return wholeBoard.MatchString(text) }

var wholeBoard = regexp.MustCompile(`(?i)[1-8pnbrqk]+(/[1-8pnbrqk]+){7}`)
