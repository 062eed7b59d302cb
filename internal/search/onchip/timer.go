package onchip

import (
	"context"
	"time"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/internal/hw/chip"
	"github.com/gatechess/gatechess/internal/search"
)

// ChipMHz is the setting for chip time. Its parsed value is in kHz.
var ChipMHz = search.Setting{
	Key: "chip-mhz", Kind: search.Decimal, Default: "0", Max: 1000, Help: "count time in a simulated chip's cycles at this clock; 0 is the wall clock",
}

// IsSimulated reports whether a bus has a chip whose time can be counted in cycles.
func IsSimulated(bus chip.Bus) bool {
	_, is := bus.(chip.Idler)
	return is
}

// NoteRealClock adds ChipMHz to the settings that a chip lacks, unless it is simulated.
func NoteRealClock(bus chip.Bus, lacks map[string]string) {
	if !IsSimulated(bus) {
		lacks[ChipMHz.Key] = "a real chip runs by the wall clock"
	}
}

// StartChipTimer times a search by the chip's cycles from now on.
func StartChipTimer(ctx context.Context, budget search.Budget, limits *search.Limits, host *chip.Host, khz int) search.Timer {
	first, _ := host.Usage()
	return budget.StartOn(ctx, limits, func() time.Time {
		return time.Time{}.Add(time.Duration(float64(host.Cycles()-first) * float64(time.Millisecond) / float64(khz)))
	})
}

// IsTooFar reports whether the flag would fall before the chip's first answer.
func IsTooFar(bus chip.Bus, c *search.Clock) bool {
	roundTrip := chip.RoundTrip(bus)
	return c != nil && roundTrip > 0 && c.Left < (search.LeastRoundTrips+1)*roundTrip
}

// Past returns a game's positions since its last capture or pawn move, up to the present one.
func Past(game *chess.Game) (past []*chess.Position) {
	for ply := max(game.Len()-game.Position().HalfmoveClock(), 0); ply <= game.Len(); ply++ {
		past = append(past, game.PositionAt(ply))
	}
	return past
}
