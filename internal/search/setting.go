package search

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/gatechess/gatechess/internal/base/text"
)

// Kind is the type of a Setting's value.
type Kind uint8

// The kinds, which UCI calls check, spin, combo and string. It has none for a Decimal, which is a string there.
const (
	Switch Kind = iota
	Number
	Choice
	Text
	Decimal
)

// A Setting describes something that can change between searches.
type Setting struct {
	Key      string
	Kind     Kind
	Default  string
	Min, Max int      // of a Number or a Decimal
	Step     int      // of a Number that is a margin to tune
	Choices  []string // of a Choice
	Help     string
}

// Values says in words what the setting accepts.
func (s Setting) Values() string {
	switch s.Kind {
	case Number:
		return fmt.Sprintf("a whole number from %d to %d", s.Min, s.Max)
	case Decimal:
		return fmt.Sprintf("a number from %d to %d, with a point and at most three decimals", s.Min, s.Max)
	case Text:
		return "any text"
	case Choice:
		return strings.Join(s.Choices, " or ")
	}
	return "true or false"
}

// Parse returns 0 or 1 for a Switch, a Number itself, the index of a Choice, 0 for any Text, and
// a Decimal in thousandths.
func (s Setting) Parse(value string) (int, error) {
	word := strings.ToLower(strings.TrimSpace(value))
	switch s.Kind {
	case Text:
		return 0, nil
	case Switch:
		if i := slices.Index([]string{"false", "true", "off", "on", "0", "1"}, word); i >= 0 {
			return i % 2, nil
		}
	case Number:
		if n, err := strconv.Atoi(word); err == nil && s.Min <= n && n <= s.Max {
			return n, nil
		}
	case Decimal:
		f, err := strconv.ParseFloat(word, 64)
		if n := math.Round(1000 * f); err == nil && float64(s.Min) <= f && f <= float64(s.Max) && n/1000 == f {
			return int(n), nil
		}
	case Choice:
		if i := slices.Index(s.Choices, word); i >= 0 {
			return i, nil
		}
	}
	return 0, fmt.Errorf("setting %s: %q is not %s", s.Key, value, s.Values())
}

// FindSetting returns the index of the setting with that key, in any case.
func FindSetting(settings []Setting, key string) (int, error) {
	i := slices.IndexFunc(settings, func(s Setting) bool { return strings.EqualFold(s.Key, key) })
	if i < 0 {
		return 0, text.Unknown("setting", key, text.Names(settings, func(s Setting) string { return s.Key }))
	}
	return i, nil
}

// ParseSetting is FindSetting, and then that setting's Parse.
func ParseSetting(settings []Setting, key, value string) (index, parsed int, err error) {
	if index, err = FindSetting(settings, key); err != nil {
		return 0, 0, err
	}
	parsed, err = settings[index].Parse(value)
	return index, parsed, err
}
