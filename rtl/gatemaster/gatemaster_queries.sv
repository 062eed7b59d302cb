// A node's dealings with the shared blocks: it probes the table and collects the answers when it is entered,
// and stores its result when it finishes.
module gatemaster_queries #(
    parameter bit STORES_OLD_MOVE = 1'b0
) (
    input  logic                                   clk_i,
    input  logic                                   rst_i,
    input  logic [ gatemaster_pkg::RULES_BITS-1:0] rules_i,
    input  logic [  gatemaster_pkg::NODE_BITS-1:0] node_i,
    input  logic                                   is_root_i,
    input  logic [                            5:0] ply_i,
    input  logic [                           39:0] key_i,
    input  logic [                           13:0] root_move_i,
    // Entering
    input  logic                                   enters_i,
    input  logic                                   evaluated_i,
    input  logic [                           13:0] eval_i,
    input  logic                                   check_valid_i,
    input  logic                                   check_i,
    input  logic [  gatemaster_pkg::PICK_BITS-1:0] pick_i,
    output logic [  gatemaster_pkg::NODE_BITS-1:0] entered_o,
    output logic                                   probed_o,
    output logic                                   answered_o,     // by both, the evaluator perhaps just now
    // Finishing
    input  logic                                   finishes_i,
    output logic [                           13:0] result_o,
    output logic                                   stored_o,
    output logic                                   corrects_o,     // the result tells how far off the evaluation was
    // The table
    output logic                                   valid_o,
    input  logic                                   ready_i,
    output logic [gatemaster_pkg::ACCESS_BITS-1:0] access_o,
    input  logic                                   answers_i,
    input  logic [  gatemaster_pkg::SLOT_BITS-1:0] slot_i
);

  `include "gatemaster/types.svh"
  `include "gatemaster/macros.svh"

  /* verilator lint_off UNUSEDSIGNAL */
  node_t node, entered;
  pick_t pick;
  slot_t slot;
  /* verilator lint_on UNUSEDSIGNAL */
  logic has_table, probing_q, evaluated_q, unused_bits;

  assign {node, pick, slot} = {node_i, pick_i, slot_i};
  assign has_table = `GM_HAS(TABLE);
  assign unused_bits = ^rules_i;

  always @* begin
    entered = node;
    if (evaluated_i) entered.eval = eval_i;
    // A move that turns out to give check has been reduced too much.
    if (check_valid_i) {entered.in_check, entered.depth} = {check_i, node.depth + 7'(check_i && node.reduced)};
    if (pick.look == gatemaster_pkg::LOOK_KING) entered.checker_square = pick.to;
    if (answers_i && !node.singular) entered.tt_move = is_root_i && root_move_i != '0 ? root_move_i : has_table ? slot.move : '0;
  end

  assign entered_o = entered;
  assign answered_o = probed_o && (evaluated_q || evaluated_i);

  always_ff @(posedge clk_i) begin
    if (ready_i) probing_q <= 1'b0;
    if (answers_i) probed_o <= 1'b1;
    if (evaluated_i) evaluated_q <= 1'b1;
    if (enters_i) {probing_q, probed_o, evaluated_q} <= 3'b100;
    if (rst_i) probing_q <= 1'b0;
  end

  logic signed [13:0] result, eval;
  logic [13:0] move;
  logic [5:0] depth;
  logic [1:0] bound;
  logic stores, full_width;

  assign eval = node.eval;
  assign full_width = $signed(node.depth) > 0;
  assign result = node.best != -gatemaster_pkg::INFINITE ? node.best : node.singular ? node.alpha
                : node.in_check ? 14'(ply_i) - gatemaster_pkg::MATE : '0;
  assign result_o = result;
  assign bound = result >= $signed(node.beta) ? gatemaster_pkg::LOWER : {1'b1, node.best_move != '0};
  assign stores = has_table && !is_root_i && !node.singular;
  assign stored_o = !stores || ready_i;
  assign corrects_o = `GM_HAS(CORRECTION) && full_width && !node.in_check && !node.singular && !node.best_is_noisy
                   && (bound & (result > eval ? gatemaster_pkg::LOWER : result < eval ? gatemaster_pkg::UPPER : 2'b0)) != '0;

  assign valid_o = probing_q || finishes_i && stores;
  assign depth = full_width ? 6'(node.depth) : '0;  // not inside the braces, where Yosys would give it seven bits
  assign move = STORES_OLD_MOVE && node.best_move == '0 ? node.tt_move : node.best_move;
  assign access_o = {!probing_q, key_i, move, gatemaster_pkg::shift_mate(result, ply_i, 1'b1), depth, bound};

endmodule
