// Puts both levels of the table behind a core's one port. Every request goes to the first level. If its depth is great
// enough, a store is then written through to the SDRAM, and a probe that has found no slot so deep goes on to it.
// The buffer holds that request, and the core's next one waits until the SDRAM has taken it.
module gatemaster_buffer (
    input  logic                                   clk_i,
    input  logic                                   rst_i,
    input  logic                                   in_use_i,
    input  logic [                            5:0] least_depth_i,
    // The core
    input  logic                                   valid_i,
    input  logic [gatemaster_pkg::ACCESS_BITS-1:0] access_i,
    output logic                                   answers_o,
    output logic [  gatemaster_pkg::SLOT_BITS-1:0] slot_o,
    // The first level
    output logic                                   first_valid_o,
    input  logic                                   first_ready_i,
    input  logic                                   first_answers_i,
    input  logic [  gatemaster_pkg::SLOT_BITS-1:0] first_slot_i,
    // The second
    output logic                                   second_valid_o,
    input  logic                                   second_ready_i,
    output logic [gatemaster_pkg::ACCESS_BITS-1:0] second_access_o,
    input  logic                                   second_answers_i,
    input  logic [  gatemaster_pkg::SLOT_BITS-1:0] second_slot_i
);

  localparam int SLOT_BITS = gatemaster_pkg::SLOT_BITS;

  logic probing_q, stores, is_deep, misses;

  assign stores = access_i[gatemaster_pkg::ACCESS_BITS-1];
  assign is_deep = in_use_i && access_i[7:2] >= least_depth_i;
  assign misses = probing_q && first_slot_i[7:2] < least_depth_i;
  assign first_valid_o = valid_i && !second_valid_o;
  assign answers_o = first_answers_i && !misses || second_answers_i;
  assign slot_o = second_answers_i ? second_slot_i : first_slot_i;

  always_ff @(posedge clk_i) begin
    if (!probing_q && !second_valid_o) second_access_o <= access_i;
    if (probing_q) second_access_o[SLOT_BITS-1:0] <= first_slot_i;
    probing_q <= first_ready_i && is_deep && !stores || probing_q && !first_answers_i;
    second_valid_o <= first_ready_i && is_deep && stores || first_answers_i && misses || second_valid_o && !second_ready_i;
    if (rst_i) {probing_q, second_valid_o} <= '0;
  end

endmodule
