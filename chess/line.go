package chess

import (
	"strconv"
	"strings"
)

// LineSAN returns each move of a line of play in standard algebraic notation, with "--" for the
// null move [NoMove]. An illegal move comes in UCI notation, and is the last.
func (p *Position) LineSAN(line []Move) []string {
	names, now := make([]string, 0, len(line)), *p
	for _, m := range line {
		if m == NoMove && now.Pass() == nil {
			names = append(names, "--")
			continue
		}
		names = append(names, now.SAN(m))
		if now.Play(m) != nil {
			break
		}
	}
	return names
}

// NumberedSAN is [Position.LineSAN] as a score sheet has it: "7... Nf6 8. O-O".
func (p *Position) NumberedSAN(line []Move) string {
	words := p.LineSAN(line)
	for i, word := range words {
		ply := i + int(p.turn)
		if number := strconv.Itoa(p.FullmoveNumber() + ply/2); ply%2 == 0 {
			words[i] = number + ". " + word
		} else if i == 0 {
			words[i] = number + "... " + word
		}
	}
	return strings.Join(words, " ")
}
