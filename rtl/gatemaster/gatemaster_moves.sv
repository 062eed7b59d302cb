// A core's moves, from the array to a sorted list:
//
//   generator -> scorer -> sorting queue -> list
//                  ^ histories <------------- '
//
// A list of n moves is done about n + 7 cycles after its start, and n + 10 for the quiet ones.
module gatemaster_moves (
    input  logic                                  clk_i,
    input  logic                                  clear_i,
    input  logic [                          11:0] cleared_i,
    input  logic                                  start_i,
    input  logic [                           1:0] list_i,
    input  logic                                  abort_i,
    // The node
    input  logic [                         255:0] board_i,
    input  logic                                  black_i,
    input  logic [                          11:0] kings_i,
    input  logic [                          11:0] rooks_i,
    input  logic [ gatemaster_pkg::NODE_BITS-1:0] node_i,
    input  logic                                  hints_known_i,
    input  logic [                          11:0] killer_i,
    // As gatemaster_generator's
    output logic                                  illegal_o,
    output logic                                  check_valid_o,
    output logic                                  check_o,
    output logic [ gatemaster_pkg::PICK_BITS-1:0] pick_o,
    output logic                                  man_valid_o,
    input  logic                                  man_ready_i,
    output logic [                           9:0] man_o,
    output logic                                  last_man_o,
    // As gatemaster_list's
    output logic                                  done_o,
    output logic [                          10:0] end_o,
    output logic [gatemaster_pkg::ENTRY_BITS-1:0] head_o,
    input  logic [                           9:0] index_i,
    output logic [gatemaster_pkg::ENTRY_BITS-1:0] entry_o,
    // The entry at index_i is punished if it is quiet, or rewarded. The node must stay for a cycle more.
    input  logic                                  learn_i,
    input  logic                                  reward_i
);

  `include "gatemaster/types.svh"

  /* verilator lint_off UNUSEDSIGNAL */
  node_t node;
  pick_t pick;
  entry_t entry;
  move_t move;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [gatemaster_pkg::ENTRY_BITS-1:0] scored;
  logic [9:0] history;
  logic scored_valid, ends, learning_q, reward_q;

  assign {node, pick, entry} = {node_i, pick_o, entry_o};
  assign move = entry.move;

  gatemaster_generator u_generator (
      .clk_i, .start_i, .list_i, .abort_i, .board_i, .black_i, .king_file_i(black_i ? kings_i[8:6] : kings_i[2:0]), .rooks_i, .node_i,
      .hints_known_i, .killer_i, .illegal_o, .check_valid_o, .check_o, .man_valid_o, .man_ready_i, .man_o, .last_man_o, .pick_o
  );

  gatemaster_scorer u_scorer (
      .clk_i, .flush_i(abort_i), .pick_i(pick_o), .black_i, .kings_i, .in_check_i(node.in_check), .checker_i(node.checker_square),
      .killer_i, .history_i(history), .valid_o(scored_valid), .entry_o(scored), .ends_o(ends)
  );

  gatemaster_list u_list (
      .clk_i, .start_i, .base_i(node.list_base), .valid_i(scored_valid), .entry_i(scored), .ends_i(ends), .done_o, .end_o, .head_o, .index_i,
      .entry_o
  );

  always_ff @(posedge clk_i) {learning_q, reward_q} <= {learn_i, reward_i};

  gatemaster_history u_history (
      .clk_i, .clear_i, .cleared_i,
      .move_i(learning_q ? {entry.from_attacked, entry.to_attacked, black_i, move.piece, move.to}
                         : {pick.from_attacked, pick.to_attacked, black_i, pick.piece, pick.to}),
      .before_i({node.earlier_move, node.last_move}),
      .update_i(learning_q && move.captured == array_pkg::EMPTY && move.special < array_pkg::KNIGHT), .reward_i(reward_q),
      .depth_i(6'(node.depth)), .history_o(history)
  );

endmodule
