// What a core keeps of the root: the iteration's depth, its aspiration window, and the best move so far.
module gatemaster_root (
    input  logic                                    clk_i,
    input  logic                                    rst_i,
    input  logic [gatemaster_pkg::COMMAND_BITS-1:0] command_i,
    input  logic [                             7:0] window_i,
    input  logic [                            13:0] guess_i,
    output logic [                             5:0] depth_o,
    output logic [                            13:0] first_o,
    output logic [                            13:0] alpha_o,
    output logic [                            13:0] beta_o,
    // A move has raised alpha
    input  logic                                    improves_i,
    input  logic [                            13:0] move_i,
    // The root has returned
    input  logic                                    returns_i,
    input  logic                                    inside_i,     // of its window
    output logic                                    settles_o,
    input  logic [                            13:0] score_i,      // of either
    output logic                                    finished_o,
    output logic                                    has_line_o,
    output logic [                            13:0] score_o
);

  `include "gatemaster/types.svh"

  /* verilator lint_off UNUSEDSIGNAL */
  command_t command;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [13:0] guess_q;
  logic [9:0] window_q;
  logic aspires_q, is_narrow;

  assign command = command_i;
  assign is_narrow = aspires_q && !window_q[9] && !gatemaster_pkg::is_decisive(guess_q[13:12]);
  assign alpha_o = is_narrow ? guess_q - 14'(window_q) : -gatemaster_pkg::INFINITE;
  assign beta_o = is_narrow ? guess_q + 14'(window_q) : gatemaster_pkg::INFINITE;
  assign settles_o = inside_i || !is_narrow;

  always_ff @(posedge clk_i) begin
    if (improves_i) {first_o, score_o, has_line_o} <= {move_i, score_i, 1'b1};
    if (returns_i && settles_o) {score_o, finished_o} <= {score_i, 1'b1};
    if (returns_i) {guess_q, window_q} <= {score_i, window_q[8:0], window_q == '0};
    if (command.start) begin
      depth_o <= command_i[gatemaster_map_pkg::SEARCH_DEPTH+:6] > gatemaster_pkg::MAX_DEPTH[5:0] ? gatemaster_pkg::MAX_DEPTH[5:0]
               : command_i[gatemaster_map_pkg::SEARCH_DEPTH+:6];
      {first_o, aspires_q} <= {command_i[gatemaster_map_pkg::SEARCH_FIRST+:14], command_i[gatemaster_map_pkg::SEARCH_ASPIRE]};
      {guess_q, window_q} <= {guess_i, 2'b0, window_i};
    end
    if (command.start || rst_i) {finished_o, has_line_o, score_o} <= '0;
  end

endmodule
