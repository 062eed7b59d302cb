package lab

import (
	"fmt"
	"strings"
)

// The papers.
const (
	boule      = "Boulé, “An FPGA Move Generator for the Game of Chess” (2002)"
	condon     = "Condon and Thompson, “Belle Chess Hardware” (1982)"
	vuckovic   = "Vučković, “An Alternative Efficient Chessboard Representation Based on 4-bit Piece Coding” (2012)"
	tsoi       = "Tsoi, Dano and Blim, “Hardware Accelerated Chess Engine” (2020)"
	bettadapur = "Bettadapur, “Experiments in Chess Capture Search” (1986)"
)

// A Figure is a paper's, in the unit of the row that it stands beside.
type Figure struct {
	Value  float64
	Source string
}

// table52 is Boulé's Table 5.2: millions of nodes and thousands of nodes a second, for the
// program alone and with the chip. The nodes of {CF,AB,P,Q} are its times by its rates, as the
// printed ones are ten times too small.
var table52 = []struct {
	set                                  string
	nodes, chipNodes, rate, chipSpeedsUp float64
}{
	{"CF,AB", 3.765, 3.597, 48.91, 5.77},
	{"CF,AB,Q", 4.114, 5.848, 34.26, 6.30},
	{"CF,AB,TT", 3.903, 2.663, 57.67, 4.22},
	{"CF,AB,K", 3.794, 3.025, 92.53, 3.09},
	{"CF,AB,P", 6.702, 6.706, 32.58, 2.43},
	{"CF,AB,P,TT", 4.335, 4.581, 30.65, 2.38},
	{"CF,AB,P,Q", 10.16, 11.97, 33.43, 1.84},
	{"CF,AB,P,TT,K", 3.288, 3.618, 46.06, 1.47},
	{"CF,AB,P,TT,Q", 6.050, 7.519, 34.30, 2.11},
	{"CF,AB,P,TT,Q,K", 4.980, 6.080, 44.99, 1.68},
}

// table56 is Boulé's Table 5.6, each match with the row of Table 5.2 that is nearest to it.
// A move took thesisSeconds.
var table56 = []struct {
	label, set string
	speeds     int
	elo        float64
}{
	{"H1", "CF,AB,Q", 1, 346.12},
	{"H2", "CF,AB,TT,P,Q", 8, 147.19},
	{"H3", "CF,AB,TT,P,Q,K,CE", 9, 209.91},
}

const thesisSeconds = 5

// davis is the tables of Tsoi, Dano and Blim for the six perft positions: microseconds for a
// list (Tables 3 and 4), and milliseconds for a search (Tables 5 and 6).
var davis = [6]struct{ software, load, readBack, generate, softwareSearch, chipSearch float64 }{
	{4.099, 3.263, 15.818, 7.342, 32.088, 65.330},
	{5.146, 3.185, 35.240, 13.262, 478.250, 708.242},
	{2.430, 3.177, 12.373, 5.843, 3.553, 4.738},
	{4.769, 3.203, 29.285, 11.353, 617.346, 829.156},
	{4.726, 3.213, 30.667, 11.698, 112.105, 171.825},
	{4.925, 3.103, 35.212, 13.375, 255.072, 329.328},
}

const (
	davisMHz                 = 129.5                  // section VII C
	davisRate, davisChipRate = 134467, 108272         // nodes a second, Table 7
	davisWrite, davisRead    = 3.185 / 9, 35.240 / 49 // microseconds: Table 4's second position, over its words
)

// appendixA1 is Bettadapur's nodes for each order over those of order 1, on his two sets.
var appendixA1 = map[string][2]float64{
	"1a": {0.643, 0.59}, "1": {1, 1}, "2": {1.423, 1.802}, "4": {1.369, 1.245}, "5": {3.55, 3.326},
	"6": {8.628, 16.64}, "B": {71.5, 150.55}, "C": {93.07, 21.66},
}

// appendixA2 is his percentages by depth, on the two sets.
var appendixA2 = map[int]struct{ saved, wrong [2]float64 }{
	2: {[2]float64{61.84, 66.59}, [2]float64{13.77, 11.03}},
	3: {[2]float64{48.64, 57.21}, [2]float64{9.67, 9.04}},
	4: {[2]float64{34.99, 46.24}, [2]float64{5.46, 4.99}},
	5: {[2]float64{27.21, 35.26}, [2]float64{2.71, 2.81}},
	6: {[2]float64{17.36, 28.64}, [2]float64{1.77, 1.63}},
	7: {[2]float64{14.44, 19.98}, [2]float64{0.36, 0.72}},
	8: {[2]float64{10.26, 15.39}, [2]float64{0.12, 0.38}},
	9: {[2]float64{6.78, 8.97}, [2]float64{0.08, 0.15}},
}

// papers has the figures by experiment, and by the name of our row.
var papers = func() map[string]map[string]Figure {
	all := map[string]map[string]Figure{
		"heuristics": {}, "rating": {},
		"ordering": {
			"most valuable aggressor first":                {100 * (1 - 10.626/12.261), "Table 5.3"},
			"ties toward the centre":                       {100 * (1 - 6.706/10.626), "Table 5.3"},
			"both together":                                {100 * (1 - 6.706/12.261), "Table 5.3"},
			"least valuable aggressor in quiescence":       {100 * (1 - 1.63/1.80), "Table 5.4"},
			"checks first, against checks after captures":  {100 * (1 - 3.962/4.126), "Table 5.5"},
			"raster ties, least valuable aggressor: nodes": {12.261, "Table 5.3"},
			"raster ties, most valuable aggressor: nodes":  {10.626, "Table 5.3"},
			"centre ties, most valuable aggressor: nodes":  {6.706, "Table 5.3"},
		},
		"bus":           {"fifo (paper) against software": {100 * (1.0*davisChipRate/davisRate - 1), "Table 7"}},
		"capture-order": {"order 3": {3978.8, "Table 5.3, on five simple positions"}, "order 1: nodes for a leaf": {481383.0 / 37138, "Appendices A1 and A2, KOPEC1"}},
		"capture-depth": {},
	}
	for _, row := range table52 {
		for name, value := range map[string]float64{
			"mbchess nodes": row.nodes, "codeblue nodes": row.chipNodes, "mbchess speed": row.rate / 1000, "speed-up on the thesis' host": row.chipSpeedsUp,
		} {
			source := "Table 5.2"
			if row.set == "CF,AB,P,Q" && strings.HasSuffix(name, "nodes") {
				source += ", its time by its rate: the printed count is a tenth of that"
			}
			all["heuristics"]["{"+row.set+"}: "+name] = Figure{value, source}
		}
	}
	for _, row := range table56 {
		all["rating"][row.label+": draws as half"] = Figure{row.elo, "Table 5.6"}
		all["rating"][row.label+": by the thesis' rules"] = Figure{row.elo, "Table 5.6"}
	}
	for i, row := range davis {
		name, list := fmt.Sprint("position ", i+1), row.load+row.readBack+row.generate
		all["bus"][name+": a list in software"] = Figure{row.software, "Table 3"}
		all["bus"][name+": a list from the chip"] = Figure{list, "Table 4"}
		all["bus"][name+": share of transfers"] = Figure{100 * (row.load + row.readBack) / list, "Table 4"}
		all["bus"][name+": time of a search"] = Figure{row.chipSearch / row.softwareSearch, "Tables 5 and 6"}
	}
	both := func(appendix string, values [2]float64) Figure {
		return Figure{values[0], fmt.Sprintf("Appendix %s, KOPEC1 (KOPEC2: %g)", appendix, values[1])}
	}
	for order, ratios := range appendixA1 {
		all["capture-order"]["order "+order] = both("A1", ratios)
	}
	for depth, row := range appendixA2 {
		all["capture-depth"][fmt.Sprintf("depth %d: error", depth)] = both("A2", row.wrong)
		all["capture-depth"][fmt.Sprintf("depth %d: savings", depth)] = both("A2", row.saved)
	}
	return all
}()
