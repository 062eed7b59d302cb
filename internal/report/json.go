package report

import (
	"encoding/json"
	"fmt"
	"io"
	"regexp"

	"github.com/gatechess/gatechess/chess"
	"github.com/gatechess/gatechess/engine"
	"github.com/gatechess/gatechess/internal/bench"
	"github.com/gatechess/gatechess/internal/rig"
	"github.com/gatechess/gatechess/internal/search"
	"github.com/gatechess/gatechess/internal/suite"
)

// jsonPrinter leaves out what only leads up to a result or sums results up, so
// that a command's lines are all of one kind. Only bench ends with a total.
type jsonPrinter struct{ w io.Writer }

func (jsonPrinter) Board(*chess.Position, string) error      { return nil }
func (jsonPrinter) Depth(*chess.Position, engine.Info) error { return nil }
func (jsonPrinter) Checked(suite.Tally) error                { return nil }
func (jsonPrinter) Analyzed(suite.Tally) error               { return nil }

func (p jsonPrinter) print(object any) error { return WriteJSON(p.w, object) }

// WriteJSON writes an object on a line. It also escapes the control characters that JSON allows
// as they are, which can drive a terminal.
func WriteJSON(w io.Writer, object any) error {
	text, err := json.Marshal(object)
	if err != nil {
		return err
	}
	text = highControl.ReplaceAllFunc(text, func(c []byte) []byte { return fmt.Appendf(nil, `\u%04x`, c[len(c)-1]) })
	_, err = w.Write(append(text, '\n'))
	return err
}

// highControl's characters each end, in UTF-8, with the byte of their number.
var highControl = regexp.MustCompile(`[\x7f-\x9f]`)

// usage is embedded as a pointer, which is nil where nothing is counted.
type usage struct {
	Cycles    uint64 `json:"cycles"`
	Transfers uint64 `json:"transfers"`
}

func usageOf(cycles, transfers uint64) *usage {
	if cycles == 0 {
		return nil
	}
	return &usage{cycles, transfers}
}

func (p jsonPrinter) Moves(pos *chess.Position, moves []chess.Move) error {
	return p.print(struct {
		FEN   string   `json:"fen"`
		Moves []string `json:"moves"`
		SAN   []string `json:"san"`
	}{pos.FEN(), each(moves, chess.Move.String), each(moves, pos.SAN)})
}

type countFields struct {
	Depth   int     `json:"depth"`
	Nodes   uint64  `json:"nodes"`
	Seconds float64 `json:"seconds"`
	*usage
}

func fieldsOfCount(c rig.Count) *countFields {
	return &countFields{c.Depth, c.Nodes, c.Time.Seconds(), (*usage)(c.Usage)}
}

func (p jsonPrinter) Perft(pos *chess.Position, count rig.Count, divide bool) error {
	var parts map[string]uint64
	if divide {
		parts = map[string]uint64{}
		for _, b := range count.Branches {
			parts[b.Move.String()] = b.Nodes
		}
	}
	return p.print(struct {
		FEN string `json:"fen"`
		*countFields
		Divide map[string]uint64 `json:"divide,omitzero"`
	}{pos.FEN(), fieldsOfCount(count), parts})
}

func (p jsonPrinter) Check(c suite.Check) error {
	object := struct {
		FEN     string `json:"fen"`
		Line    int    `json:"line"`
		OK      bool   `json:"ok"`
		Skipped bool   `json:"skipped,omitzero"`
		*countFields
		Expected *uint64 `json:"expected,omitzero"`
	}{FEN: c.Record.Position.FEN(), Line: c.Record.Line, OK: c.Verdict == suite.Passed, Skipped: c.Verdict == suite.Unchecked}
	if !object.Skipped {
		object.countFields, object.Expected = fieldsOfCount(c.Count), &c.Expected
	}
	return p.print(object)
}

type scoreFields struct {
	CP   *int  `json:"cp,omitzero"`
	Mate *int  `json:"mate,omitzero"`
	WDL  []int `json:"wdl,omitzero"`
}

func fieldsOfScore(s engine.Score, c engine.Chances) (f scoreFields) {
	if s.IsMate {
		f.Mate = &s.Mate
	} else {
		f.CP = &s.Centipawns
	}
	if c != (engine.Chances{}) {
		f.WDL = []int{c.Win, c.Draw, c.Loss}
	}
	return f
}

type pvFields struct {
	PV  []string `json:"pv"`
	SAN []string `json:"san"`
}

func fieldsOfPV(pos *chess.Position, pv []chess.Move) pvFields {
	return pvFields{each(pv, chess.Move.String), search.SANLine(*pos, pv)}
}

type otherFields struct {
	scoreFields
	Depth int `json:"depth"`
	pvFields
}

type searchFields struct {
	FEN      string  `json:"fen"`
	Line     int     `json:"line,omitzero"`
	ID       string  `json:"id,omitzero"`
	BestMove *string `json:"bestmove"`
	scoreFields
	countFields
	pvFields
	Others []otherFields `json:"others,omitzero"`
	Solved *bool         `json:"solved,omitzero"`
}

func fieldsOfSearch(pos *chess.Position, id string, i engine.Info) searchFields {
	f := searchFields{
		FEN: pos.FEN(), ID: id, scoreFields: fieldsOfScore(i.Score, i.Chances), pvFields: fieldsOfPV(pos, i.PV),
		countFields: countFields{i.Depth, i.Nodes, i.Time.Seconds(), usageOf(i.Cycles, i.Transfers)},
	}
	if len(f.PV) > 0 {
		f.BestMove = &f.PV[0]
	}
	for _, l := range i.Others {
		f.Others = append(f.Others, otherFields{fieldsOfScore(l.Score, l.Chances), l.Depth, fieldsOfPV(pos, l.PV)})
	}
	return f
}

func (p jsonPrinter) Conclusion(a suite.Analysis) error { return p.Analysis(a) }

func (p jsonPrinter) Analysis(a suite.Analysis) error {
	f := fieldsOfSearch(&a.Record.Position, a.Record.ID(), a.Info)
	f.Line = a.Record.Line
	if a.Verdict != suite.Unchecked {
		f.Solved = new(a.Verdict == suite.Passed)
	}
	return p.print(f)
}

func (p jsonPrinter) Bench(r bench.Result) error {
	return p.print(fieldsOfSearch(r.Position, r.Name, r.Info))
}

func (p jsonPrinter) Benched(t bench.Total, depth int) error {
	return p.print(struct {
		countFields
		NPS uint64 `json:"nps"`
	}{countFields{depth, t.Nodes, t.Time.Seconds(), usageOf(t.Cycles, t.Transfers)}, perSecond(t.Nodes, t.Time)})
}
