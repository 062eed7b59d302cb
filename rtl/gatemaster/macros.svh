// Short names. The first two read CONTROL and MARGINS, in a module that has them as its port rules_i; a margin has 16 bits.
`ifndef GM_HAS
`define GM_HAS(name) rules_i[gatemaster_map_pkg::CONTROL_``name]
`define GM_MARGIN(name) {8'b0, rules_i[16+8*gatemaster_map_pkg::MARGIN_``name+:8]}
// Whether a core is in a state.
`define GM_IN(state, name) ((state & gatemaster_pkg::name) != '0)
`define GM_ANY(plane) gatemaster_pkg::any_of(plane)
`endif
