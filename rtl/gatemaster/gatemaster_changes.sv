// A core's requests to the evaluator. A move is one change of its parent's accumulators. At the root, and when a
// king crosses between the d-file and the e-file, they are added up anew: the bias, and then a change for each man.
module gatemaster_changes (
    input  logic                                   clk_i,
    input  logic                                   rst_i,
    // The node that is about to be made
    input  logic                                   prepare_i,
    input  logic                                   root_i,
    input  logic                                   again_i,       // it has its parent's position
    input  logic [  gatemaster_pkg::MOVE_BITS-1:0] move_i,
    input  logic                                   black_i,
    input  logic [                            1:0] mirrored_i,
    input  logic [                            5:0] ply_i,
    output logic                                   refreshes_o,   // from the next cycle
    // From the generator
    input  logic                                   man_valid_i,
    output logic                                   man_ready_o,
    input  logic [                            9:0] man_i,
    input  logic                                   last_man_i,
    // To the evaluator
    output logic                                   valid_o,
    input  logic                                   ready_i,
    output logic [gatemaster_pkg::CHANGE_BITS-1:0] change_o
);

  `include "gatemaster/types.svh"

  /* verilator lint_off UNUSEDSIGNAL */
  move_t move;
  change_t change_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [39:0] men;
  logic [1:0] mirrored;
  logic stays, refreshes;

  assign move = move_i;
  assign men = gatemaster_pkg::men_of(move_i, black_i);
  assign stays = root_i || again_i;
  assign refreshes = root_i || move.piece == array_pkg::KING && men[12] != men[2];
  assign mirrored = mirrored_i ^ (refreshes && !root_i ? {black_i, !black_i} : 2'b0);
  assign man_ready_o = !valid_o || ready_i;
  assign change_o = change_q;

  always_ff @(posedge clk_i) begin
    if (ready_i) valid_o <= 1'b0;
    if (prepare_i) begin
      {valid_o, refreshes_o} <= {1'b1, refreshes};
      change_q <= {
        men[39:20], refreshes ? {gatemaster_pkg::BIAS_ROW, 10'b0} : men[19:0],
        !refreshes && (move.captured != array_pkg::EMPTY || gatemaster_pkg::is_castling(move.special)),
        refreshes ? gatemaster_pkg::FROM_NOTHING : again_i ? gatemaster_pkg::FROM_ITSELF : gatemaster_pkg::FROM_PARENT,
        !refreshes, black_i == stays, mirrored, ply_i + {5'b0, !stays}
      };
    end else if (man_valid_i && man_ready_o) begin
      valid_o <= 1'b1;
      change_q.put <= man_i;
      change_q.source <= gatemaster_pkg::FROM_ITSELF;
      change_q.answers <= last_man_i;
    end
    if (rst_i) valid_o <= 1'b0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!rst_i) assert (!(prepare_i && valid_o) && (valid_o || !ready_i));
`endif

endmodule
