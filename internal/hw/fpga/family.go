package fpga

import "github.com/gatechess/gatechess/internal/base/text"

// A Family is a kind of part, with the flow that takes a design to one.
type Family struct {
	Name    string
	LUTSize int
	// synthesis is Yosys' command for the area of a chip.
	synthesis string
	lutRAM    bool
	// cells gives the area of each kind of cell, by a pattern for its name.
	cells map[string]Area

	pinFormat, pll string
	clocks         []clockRange

	// The rest is empty if there are no open tools here.
	forSpeed, forArea string // scripts for a board, whose top they call TOP
	router            string
	isPlacedHere      bool     // by package place
	routerFlags       []string // the last one takes the routed file
	routed            string
	packer, extension string
	// logicCell and blockRAM are as the router's report names them.
	logicCell, blockRAM string
}

// A clockRange is clocks in MHz that a board's PLL can make. Each is the UART's speed times a whole number, or within 1.3% of one.
type clockRange struct{ least, most, step float64 }

func lutRAM(luts int) Area { return Area{LUTs: luts, LUTsAsRAM: luts} }

// The scripts leave out the last step of synthesis, which only makes names of thousands of letters.
var ice40 = &Family{
	Name: "ice40", LUTSize: 4, synthesis: "synth_ice40",
	cells:     map[string]Area{"SB_LUT4": {LUTs: 1}, "SB_DFF*": {FlipFlops: 1}, "SB_RAM40*": {RAMs: 1}},
	pinFormat: "pcf", clocks: []clockRange{{18, 30, 1.5}},
	// ABC9 knows the delays of the carry chains and the RAMs, which is worth a sixth of the clock.
	forSpeed: "synth_ice40 -abc9 -run :check -top TOP",
	// Comparisons become plain logic, and ABC maps for the fewest LUTs: a tenth fewer in all.
	forArea: `synth_ice40 -run :coarse -top TOP
opt -nodffe -nosdff; wreduce; opt_clean
techmap -map +/techmap.v t:$lt t:$le t:$gt t:$ge
synth_ice40 -run coarse:map_luts
abc -lut 4 -script +strash;dc2;dch,-f;if,-a,-K,4;mfs2;lutpack
ice40_wrapcarry -unwrap; techmap -map +/ice40/ff_map.v; clean
opt_lut -dlogic SB_CARRY:I0=1:I1=2:CI=3 -dlogic SB_CARRY:CO=3
synth_ice40 -run map_cells:check`,
	router: "nextpnr-ice40", routerFlags: []string{"--asc"}, routed: "routed.asc", packer: "icepack", extension: ".bin",
	logicCell: "ICESTORM_LC", blockRAM: "ICESTORM_RAM",
}

var ecp5 = &Family{
	Name: "ecp5", LUTSize: 4, synthesis: "synth_ecp5 -nowidelut", lutRAM: true,
	cells: map[string]Area{
		"LUT4": {LUTs: 1}, "CCU2C": {LUTs: 2}, "TRELLIS_DPR16X4": lutRAM(6), "TRELLIS_FF": {FlipFlops: 1},
		"*DP*16KD": {RAMs: 1}, "MULT18X18D": {Multipliers: 1},
	},
	pinFormat: "lpf", pll: "boards/ecp5_pll.sv", clocks: []clockRange{{9, 31.5, 1.5}, {37.5, 60, 2.5}},
	// Wire is the limit there. LUT RAM takes too much of it, and ABC9 is told what a route really takes.
	forSpeed: `synth_ecp5 -nowidelut -nolutram -run :map_luts -top TOP
abc9 -maxlut 4 -W 1200; clean
synth_ecp5 -run map_cells:check`,
	router: "nextpnr-ecp5", isPlacedHere: true, routerFlags: []string{"--textcfg"}, routed: "routed.config", packer: "ecppack", extension: ".bit",
	logicCell: "TRELLIS_COMB", blockRAM: "DP16KD",
}

var xc7 = &Family{
	Name: "xc7", LUTSize: 6, synthesis: "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf -nowidelut", lutRAM: true,
	cells: map[string]Area{
		"LUT[1-6]": {LUTs: 1}, "INV": {LUTs: 1}, "SRL*": {LUTs: 1}, "FD*": {FlipFlops: 1},
		"RAM[36][24]M": lutRAM(4), "RAM[36][24]X1S": lutRAM(1), "RAM[36][24]X1D": lutRAM(2),
		"RAM128X1S": lutRAM(2), "RAM128X1D": lutRAM(4), "RAM256X1S": lutRAM(4),
		"RAMB18E1": {RAMs: 0.5}, "RAMB36E1": {RAMs: 1}, "DSP48E1": {Multipliers: 1},
	},
	pinFormat: "xdc", clocks: []clockRange{{15, 30, 1.5}},
}

var families = []*Family{ice40, ecp5, xc7}

// FindFamily returns the family of that name.
func FindFamily(name string) (*Family, error) {
	return text.Find("target", name, families, func(f *Family) string { return f.Name })
}

// FamilyNames returns the name of every family.
func FamilyNames() []string { return text.Names(families, func(f *Family) string { return f.Name }) }
