package search

import (
	"strings"
	"testing"
)

func TestParseSetting(t *testing.T) {
	settings := []Setting{
		{Key: "killer", Kind: Switch}, {Key: "hash", Kind: Number, Min: 1, Max: 8},
		{Key: "order", Kind: Choice, Choices: []string{"mva", "lva"}}, {Key: "file", Kind: Text},
	}
	for text, want := range map[string][2]int{
		"killer=true": {0, 1}, "Killer=ON": {0, 1}, "killer=1": {0, 1}, "killer=false": {0, 0}, "killer=off": {0, 0}, "killer=0": {0, 0},
		"hash=1": {1, 1}, "hash= 8 ": {1, 8}, "order=LVA": {2, 1}, "file=a b": {3, 0},
	} {
		key, value, _ := strings.Cut(text, "=")
		if index, parsed, err := ParseSetting(settings, key, value); err != nil || [2]int{index, parsed} != want {
			t.Errorf("%s gives %d and %d (error %v), want %v", text, index, parsed, err, want)
		}
	}
	for text, want := range map[string]string{
		"killer=": "true or false", "hash=0": "from 1 to 8", "hash=9": "from 1 to 8", "order=x": "mva or lva",
		"nope=1": "known: killer, hash, order, file",
	} {
		key, value, _ := strings.Cut(text, "=")
		if _, _, err := ParseSetting(settings, key, value); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}
