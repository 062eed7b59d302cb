// Decides what becomes of a new node, from its evaluation and the table's answer: steps 1 to 6 of the search.
// The bars that it compares with are worked out while the node waits, over three cycles from its final depth.
module gatemaster_judge #(
    parameter int DEPTH = 64
) (
    input  logic                                  clk_i,
    input  logic [gatemaster_pkg::RULES_BITS-1:0] rules_i,
    input  logic [ gatemaster_pkg::NODE_BITS-1:0] node_i,
    input  logic [                           5:0] level_i,
    input  logic [                           5:0] ply_i,
    input  logic [                           5:0] root_depth_i,
    input  logic                                  has_pieces_i,
    input  logic                                  is_drawn_i,       // by repetition or for lack of material
    // The network's score, and what it becomes
    input  logic [                          11:0] score_i,
    input  logic [                           8:0] correction_i,
    output logic [                          13:0] eval_o,
    input  logic [                          13:0] eval_earlier_i,   // two plies ago
    // The table's answer, which must be two cycles old for the decision
    input  logic                                  answers_i,
    input  logic [ gatemaster_pkg::SLOT_BITS-1:0] slot_i,
    // The decision
    output logic                                  leaves_o,
    output logic                                  tries_null_o,
    output logic [ gatemaster_pkg::NODE_BITS-1:0] node_o
);

  `include "gatemaster/types.svh"
  `include "gatemaster/macros.svh"

  localparam logic [6:0] NEAR_FIFTY_MOVES = 7'd88;
  localparam logic signed [6:0] NULL_DEPTH = 7'sd3;
  localparam logic signed [6:0] IIR_DEPTH = 7'sd4;
  localparam logic signed [7:0] DEPTH_SLACK = 8'sd3;

  /* verilator lint_off UNUSEDSIGNAL */
  node_t node, decided;
  slot_t slot;
  /* verilator lint_on UNUSEDSIGNAL */
  logic signed [13:0] alpha, beta, eval;
  logic signed [6:0] depth;
  logic [6:0] clock;
  logic full_width;

  assign {node, slot} = {node_i, slot_i};
  assign {alpha, beta, eval, depth, clock} = {node.alpha, node.beta, node.eval, node.depth, node.clock};
  assign full_width = depth > 0;

  // ---- The evaluation. A lead that makes no progress fades, as the fifty-move rule comes nearer.

  logic [15:0] fade, rough;

  assign rough = {{4{score_i[11]}}, score_i};
  assign fade = gatemaster_pkg::times(rough, {2'b0, clock[6:3]});
  assign eval_o = rough[13:0] - {{3{fade[15]}}, fade[15:5]}
                + (`GM_HAS(CORRECTION) ? {{5{correction_i[8]}}, correction_i} : '0);

  // ---- The bars

  logic signed [13:0] tt_score_q, bar_q, improving_bar_q, null_bar_q, singular_bar_q;
  logic signed [7:0] tt_depth_q;
  logic [15:0] per_ply, futility_margin_q, singular_margin_q, null_base;
  logic [1:0] tt_bound_q;
  logic tt_cuts_q, tt_fails_high, tt_fails_high_q, out_of_reach_q, may_prune, reverse_futile_q, tries_null_q, wants_singular_q, unused_bits;

  assign per_ply = `GM_MARGIN(REVERSE_FUTILITY_PER_PLY);
  assign null_base = `GM_MARGIN(NULL_MOVE_BASE);
  assign tt_fails_high = tt_score_q >= beta;
  assign may_prune = !node.pv && !node.in_check && !node.singular && !gatemaster_pkg::is_decisive(beta[13:12]);
  assign unused_bits = ^{fade[4:0], futility_margin_q[15:14], singular_margin_q[15:10], singular_margin_q[3:0], null_base[15:14], rules_i};

  always_ff @(posedge clk_i) begin
    if (answers_i) begin
      tt_score_q <= gatemaster_pkg::shift_mate(slot.score, ply_i, 1'b0);
      tt_depth_q <= {2'b0, slot.depth};
      tt_bound_q <= `GM_HAS(TABLE) && !node.singular ? slot.bound : '0;
    end
    tt_fails_high_q <= tt_fails_high;
    tt_cuts_q <= !node.pv && tt_depth_q >= 8'(depth) && clock < NEAR_FIFTY_MOVES
              && (tt_bound_q & (tt_fails_high ? gatemaster_pkg::LOWER : gatemaster_pkg::UPPER)) != '0;
    out_of_reach_q <= level_i != '0 && alpha >= gatemaster_pkg::MATE - 14'sd1 - $signed({8'b0, ply_i});

    futility_margin_q <= `GM_MARGIN(REVERSE_FUTILITY_BASE) + gatemaster_pkg::times(per_ply, {2'b0, depth[3:0]});
    bar_q <= full_width ? beta + futility_margin_q[13:0] : beta;
    improving_bar_q <= full_width ? bar_q - per_ply[13:0] : beta;
    reverse_futile_q <= may_prune && `GM_HAS(REVERSE_FUTILITY)
                     && 16'(depth[5:0]) <= `GM_MARGIN(REVERSE_FUTILITY_DEPTH);

    null_bar_q <= beta + null_base[13:0] - {5'b0, depth[5:0], 3'b0};
    tries_null_q <= may_prune && `GM_HAS(NULL_MOVE) && node.cut && !node.no_null && depth >= NULL_DEPTH && has_pieces_i;

    singular_margin_q <= gatemaster_pkg::times(`GM_MARGIN(SINGULAR_PER_PLY), depth[5:0]);
    singular_bar_q <= tt_score_q + ~{8'b0, singular_margin_q[9:4]};
    wants_singular_q <= `GM_HAS(SINGULAR) && level_i != '0 && {1'b0, ply_i} < {root_depth_i, 1'b0}
                     && node.tt_move != '0 && depth >= NULL_DEPTH && 16'(depth[5:0]) >= `GM_MARGIN(SINGULAR_DEPTH)
                     && (tt_bound_q & gatemaster_pkg::LOWER) != '0 && tt_depth_q + DEPTH_SLACK >= 8'(depth)
                     && !gatemaster_pkg::is_decisive(tt_score_q[13:12]);
  end

  // ---- The decision

  logic signed [14:0] halfway;
  logic signed [13:0] estimate;
  logic drawn, improving, stands, trusts_table, unused_half;

  assign drawn = ply_i != '0 && (is_drawn_i || clock > gatemaster_pkg::FIFTY_MOVES || clock == gatemaster_pkg::FIFTY_MOVES && !node.in_check);
  assign improving = node.again ? node.improving : ply_i < 6'd2 || eval > $signed(eval_earlier_i);
  assign stands = !full_width && !node.in_check;
  assign trusts_table = !gatemaster_pkg::is_decisive(tt_score_q[13:12])
                     && (tt_bound_q & (tt_score_q >= eval ? gatemaster_pkg::LOWER : gatemaster_pkg::UPPER)) != '0;
  assign estimate = trusts_table ? tt_score_q : eval;
  assign halfway = 15'(estimate) + 15'(beta);  // a score that was not searched for is taken back toward beta
  assign unused_half = halfway[0];

  logic beats_bar, beats_beta;

  assign beats_bar = improving ? (trusts_table ? tt_score_q >= improving_bar_q : eval >= improving_bar_q)
                               : (trusts_table ? tt_score_q >= bar_q : eval >= bar_q);
  assign beats_beta = trusts_table ? tt_fails_high_q : eval >= beta;
  assign tries_null_o = tries_null_q && beats_beta && eval >= null_bar_q;

  always @* begin
    decided = node;
    decided.improving = improving;
    decided.wants_singular = wants_singular_q;
    decided.tt_fails_high = tt_fails_high_q;
    // Internal iterative reduction: with no move from the table, the order will be poor.
    if (`GM_HAS(REDUCTIONS) && node.tt_move == '0 && depth >= IIR_DEPTH && (node.pv || node.cut) && level_i != '0) begin
      decided.depth = depth - 7'sd1;
    end
    if (stands && estimate > alpha) decided.alpha = estimate;
    leaves_o = 1'b1;
    if (drawn) decided.best = '0;
    else if (level_i == 6'(DEPTH - 2)) decided.best = eval;
    else if (out_of_reach_q) decided.best = alpha;
    else if (tt_cuts_q) decided.best = tt_score_q;
    else if ((full_width ? reverse_futile_q : stands) && beats_bar) decided.best = gatemaster_pkg::is_decisive(beta[13:12]) ? estimate : halfway[14:1];
    else {leaves_o, decided.best} = {1'b0, stands ? estimate : wants_singular_q ? singular_bar_q : -gatemaster_pkg::INFINITE};
  end

  assign node_o = decided;

endmodule
