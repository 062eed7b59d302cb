package convert

import (
	"slices"
	"strings"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/chess/epd"
	"github.com/gatechess/gatechess/chess/pgn"
	"github.com/gatechess/gatechess/internal/job/records"
)

// operationsTag carries a position's operations through PGN.
const operationsTag = "EPDOperations"

// gameOf returns a game without moves, which so ends in the record's position.
func gameOf(r epd.Record) (*pgn.Game, error) {
	g := &pgn.Game{Start: r.Position, Remarks: r.Remarks}
	if id := r.ID(); id != "" {
		g.SetTag("Event", id)
	}
	// On the start position the counters, which the FEN tag has, are not added.
	operations := slices.DeleteFunc(slices.Clone(r.Operations), func(op epd.Operation) bool {
		return strings.EqualFold(op.Opcode, "hmvc") || strings.EqualFold(op.Opcode, "fmvn")
	})
	var line strings.Builder
	if err := records.WritePosition(&line, epd.Record{Position: chess.StartPosition(), Operations: operations, Comment: r.Comment}); err != nil {
		return nil, err
	}
	if fields := strings.SplitN(strings.TrimSpace(line.String()), " ", 5); len(fields) == 5 {
		g.SetTag(operationsTag, fields[4])
	}
	return g, nil
}

// operationsOf returns what EPD can say about a game's final position.
func operationsOf(g *pgn.Game) (operations []epd.Operation, comment string) {
	if text := g.Tag(operationsTag); text != "" && len(g.Moves) == 0 { // after a move they would be about another position
		if r, err := epd.Parse(chess.StartPosition().String() + " " + text); err == nil {
			return r.Operations, r.Comment
		}
	}
	add := func(opcode, separator string, tags ...string) {
		var known []string
		for _, tag := range tags {
			if value := g.Tag(tag); strings.Trim(value, "?.- ") != "" {
				known = append(known, value)
			}
		}
		if known != nil {
			operations = append(operations, epd.Operation{Opcode: opcode, Operands: []string{strings.Join(known, separator)}})
		}
	}
	add("id", " - ", "White", "Black")
	add("c0", ", ", "Event", "Site", "Date", "Round")
	add("eco", "", "ECO")
	if g.Result != chess.NoResult { // c9 is where tuners look for it
		operations = append(operations, epd.Operation{Opcode: "c9", Operands: []string{g.Result.String()}})
	}
	return operations, ""
}
