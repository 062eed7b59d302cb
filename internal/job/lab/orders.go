package lab

import (
	"github.com/gatechess/gatechess/internal/hw/codeblue"
	"github.com/gatechess/gatechess/internal/job/chart"
	"github.com/gatechess/gatechess/internal/job/lab/ordering"
	"github.com/gatechess/gatechess/internal/movegen"
	"github.com/gatechess/gatechess/internal/search/machine"
)

func rasterChip() (movegen.Generator, error) {
	return codeblue.NewDriver(codeblue.NewModel(codeblue.Config{Raster: true}))
}

func ordered(order interface{ Generator() movegen.Generator }, settings []string) contender {
	return contender{generator: func() (movegen.Generator, error) { return order.Generator(), nil }, settings: settings}
}

func moveOrdering(r *run) error {
	const plain, quiet, all = "CF,AB,P", "CF,AB,P,Q,TT", "AB,P,Q,TT,K,CE"
	const (
		rasterLVA = iota
		rasterMVA
		centreMVA
		quietMVA
		quietLVA
		checksLate
		checksFirst
		listNoChecks
		listChecksFirst
		checksLateUnextended
		checksFirstUnextended
	)
	depth := size(r, 6, 4)
	t, err := r.searchAll([]contender{
		rasterLVA:             {generator: rasterChip, settings: only(plain, "order=lva")},
		rasterMVA:             {generator: rasterChip, settings: only(plain)},
		centreMVA:             {machine: machine.CodeBlue, settings: only(plain)},
		quietMVA:              {machine: machine.CodeBlue, settings: only(quiet, "quiescence-order=mva")},
		quietLVA:              {machine: machine.CodeBlue, settings: only(quiet)},
		checksLate:            ordered(ordering.ChecksAfterCaptures, only(all)),
		checksFirst:           ordered(ordering.DeepBlue, only(all)),
		listNoChecks:          {machine: machine.MBChess, settings: only(all)},
		listChecksFirst:       {machine: machine.MBChess, settings: only("CF," + all)},
		checksLateUnextended:  ordered(ordering.ChecksAfterCaptures, only(all, "check-extensions=false")),
		checksFirstUnextended: ordered(ordering.DeepBlue, only(all, "check-extensions=false")),
	}, depth)
	if err != nil {
		return err
	}
	r.note("Each position is searched to depth %d with the thesis' heuristics for that table: {%s} for aggressors and ties, {%s} for quiescence, and all of them for checks.", depth, plain, quiet)
	r.note("The row for quiescence counts only quiescence nodes. No machine here has checks after captures, so that row compares two orderings, with centre ties and the least valuable aggressor.")
	gains := r.table("By how much the tree shrinks", Counted)
	gains.over("most valuable aggressor first", "%", saved(t[rasterMVA], t[rasterLVA], nodes))
	gains.over("ties toward the centre", "%", saved(t[centreMVA], t[rasterMVA], nodes))
	gains.over("both together", "%", saved(t[centreMVA], t[rasterLVA], nodes))
	gains.over("least valuable aggressor in quiescence", "%", saved(t[quietLVA], t[quietMVA], func(t trial) float64 { return float64(t.QuiescenceNodes) }))
	gains.over("checks first, against checks after captures", "%", saved(t[checksFirst], t[checksLate], nodes))
	gains.over("the same without check extensions", "%", saved(t[checksFirstUnextended], t[checksLateUnextended], nodes))
	gains.over("checks first, against none (mbchess)", "%", saved(t[listChecksFirst], t[listNoChecks], nodes))
	trees := r.table("The trees of codeblue", Counted)
	trees.over("raster ties, least valuable aggressor: nodes", "million", millions(t[rasterLVA]))
	trees.over("raster ties, most valuable aggressor: nodes", "million", millions(t[rasterMVA]))
	trees.over("centre ties, most valuable aggressor: nodes", "million", millions(t[centreMVA]))
	r.Charts = append(r.Charts, chart.Chart{
		Name: "ordering", Title: "What each choice of move order saves", Categories: namesOf(gains.Rows),
		X:      chart.Axis{Label: "Nodes saved (%)", Marks: []chart.Mark{{At: 0}}},
		Series: []chart.Series{papersDots(gains.Rows), dots(withRange, 0, gains.Rows)},
	})
	return nil
}

func generators(r *run) error {
	depth, settings := size(r, 5, 3), only("CF,AB,P,Q", "hash=1")
	names := []string{
		"raster (CHEOPS)", "victim, then aggressor (Belle, Deep Thought)", "checks and centrality (Deep Blue)",
		"safety of the square (HITECH)", "summed attackers (Berkeley)", "checks, centrality, big aggressor (CodeBlue)",
	}
	const belle, stacked, decoded = 1, 6, 7 // the two kinds of mask follow the named orders
	t, err := r.searchAll([]contender{
		ordered(ordering.Raster, settings), ordered(ordering.Belle, settings), ordered(ordering.DeepBlue, settings),
		ordered(ordering.Hitech, settings), ordered(ordering.Berkeley, settings), {machine: machine.CodeBlue, settings: settings},
		ordered(ordering.Stacked, settings), ordered(ordering.Decoded, settings),
	}, depth)
	if err != nil {
		return err
	}
	r.note("These are orderings in one search, not the machines. Each position is searched to depth %d with alpha-beta, the positional terms and quiescence, and with no hash move or killer to help the order.", depth)
	r.note("The thesis gives no formulas for HITECH and Berkeley. Here a square is safe if the mover has more of the least valuable men that bear on it, and the sum of attackers breaks ties between equal victims.")
	r.note("Both kinds of mask drive the model of the array, in Belle's order with centre ties.")
	ratios, trees := r.table("The tree over that of Belle's order", Counted), r.table("The trees", Counted)
	for i, name := range names {
		ratios.over(name, "times", against(t[i], t[belle], nodes, 1))
		trees.over(name+": nodes", "million", millions(t[i]))
	}
	r.table("Masks", Counted).over("decoded masks: the tree over that of stacked ones", "times", against(t[decoded], t[stacked], nodes, 1))
	storage := r.table("What a ply stores beside its last move", Stated)
	storage.add("stacked masks: storage", "bits", float64(ordering.Stacked.Bits()))
	storage.add("decoded masks: storage", "bits", float64(ordering.Decoded.Bits()))
	r.Charts = append(r.Charts, chart.Chart{
		Name: "generators", Title: "One search under six move orders", Categories: names,
		X:      chart.Axis{Label: "Nodes over those of Belle's order (log scale)", Log: true, Marks: []chart.Mark{{At: 1}}},
		Series: []chart.Series{dots(withRange, 0, ratios.Rows)},
	})
	return nil
}
