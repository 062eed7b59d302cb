package modern

import (
	"strconv"

	"github.com/gatechess/gatechess/internal/search"
)

//go:generate go run ./gen

// A margin is a row of margins.go. Only the tuning build has any, and all its searches share them.
type margin struct {
	name              string
	value             *int
	least, most, step int
}

var marginSettings = func() (settings []search.Setting) {
	for _, m := range margins {
		settings = append(settings, search.Setting{
			Key: m.name, Kind: search.Number, Default: strconv.Itoa(*m.value), Min: m.least, Max: m.most, Step: m.step, Help: "a margin of the search",
		})
	}
	return settings
}()
