package fpga

// SynthesizeBoard lets the tests of the netlist, which need package boardsim, stop before routing.
var SynthesizeBoard = Job.synthesizeBoard
