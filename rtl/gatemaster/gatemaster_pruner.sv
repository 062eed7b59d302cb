// Decides whether a node's next move is searched, and by how much it is reduced: step 7 of the search.
// The node must have stood for a cycle, but for its best score.
module gatemaster_pruner (
    input  logic                                  clk_i,
    input  logic [gatemaster_pkg::RULES_BITS-1:0] rules_i,
    input  logic [ gatemaster_pkg::NODE_BITS-1:0] node_i,
    input  logic                                  is_root_i,
    input  logic [gatemaster_pkg::ENTRY_BITS-1:0] entry_i,
    output logic                                  duplicate_o,     // it has been tried as the table's move or the killer
    output logic                                  skips_o,
    output logic                                  skips_rest_o,
    output logic                                  wants_quiets_o,  // once the first list is used up
    output logic                                  raises_best_o,   // a capture is skipped, and could score best_o
    output logic [                          13:0] best_o,
    output logic [                           4:0] reduction_o,     // in plies, a cycle later
    // The node with what the move after will need, a cycle after this one is chosen
    input  logic                                  chooses_i,
    input  logic                                  retries_i,
    output logic [ gatemaster_pkg::NODE_BITS-1:0] pushed_o
);

  `include "gatemaster/types.svh"
  `include "gatemaster/macros.svh"

  localparam logic signed [6:0] DEEPEST_LATE = 7'sd7;

  // The natural logarithm, scaled so that a product of two is a reduction in 128ths of a ply.
  localparam logic [179:0] LOGARITHM_STEPS = {
    6'd2, 6'd2, 6'd2, 6'd2, 6'd2, 6'd3, 6'd3, 6'd3, 6'd4, 6'd4, 6'd5, 6'd5, 6'd6, 6'd7, 6'd8,
    6'd9, 6'd10, 6'd12, 6'd13, 6'd15, 6'd17, 6'd20, 6'd23, 6'd26, 6'd30, 6'd34, 6'd39, 6'd45, 6'd51, 6'd59
  };

  function automatic logic [511:0] logarithms(input int offset);
    logic [7:0] steps;
    logarithms = '0;
    for (int x = 0; x < 64; x++) begin
      steps = '0;
      for (int i = 0; i < 30; i++) if (x + offset >= 32'(LOGARITHM_STEPS[6*i+:6])) steps = steps + 8'd1;
      logarithms[8*x+:8] = steps;
    end
  endfunction

  localparam logic [511:0] OF_DEPTH = logarithms(0);
  localparam logic [511:0] OF_TRIED = logarithms(1);
  localparam logic [511:0] OF_NEXT_TRIED = logarithms(2);

  /* verilator lint_off UNUSEDSIGNAL */
  node_t node;
  entry_t entry;
  move_t move;
  /* verilator lint_on UNUSEDSIGNAL */
  logic signed [13:0] alpha, best;
  logic signed [6:0] depth;
  logic [13:0] word;
  logic [9:0] value;
  logic [8:0] last_move;
  logic full_width, quiets, is_quiet, promotes;

  assign {node, entry} = {node_i, entry_i};
  assign move = entry.move;
  assign {alpha, best, depth, value, last_move} = {node.alpha, node.best, node.depth, entry.value, node.last_move};
  assign word = gatemaster_pkg::word_of(move.special, move.from, move.to);
  assign {full_width, quiets, promotes} = {depth > 0, node.stage == gatemaster_pkg::STAGE_QUIETS, move.special >= array_pkg::KNIGHT};
  assign is_quiet = move.captured == array_pkg::EMPTY && !promotes;

  // ---- What follows from the node alone

  function automatic logic [15:0] if_so(input logic condition, input logic [15:0] amount);
    if_so = condition ? amount : '0;
  endfunction

  node_t pushed;
  logic [15:0] product, late_moves, reduction_q, room_q, capture_gain_q, capture_room_q;
  logic [6:0] reduced_depth;
  logic [4:0] of_depth_q, of_tried_q, next_depth;
  logic is_late_q, may_be_futile_q, is_exchange_depth_q;

  assign product = gatemaster_pkg::times(16'(of_depth_q), 6'(of_tried_q));
  assign reduced_depth = depth + ~(7'(product[9:7]));
  assign next_depth = node.reduced_depth;
  assign late_moves = `GM_MARGIN(LATE_MOVES) + gatemaster_pkg::times(16'(depth[2:0]), 6'(depth[2:0]));
  assign pushed_o = pushed;

  always @* begin
    pushed = node;
    pushed.reduction = product[9:3];
    pushed.reduced_depth = reduced_depth[6] ? '0 : reduced_depth[5:4] != '0 ? 5'd16 : reduced_depth[4:0];
  end

  always_ff @(posedge clk_i) begin
    of_depth_q <= OF_DEPTH[{depth[5:0], 3'b0}+:5];
    if (chooses_i) of_tried_q <= retries_i ? OF_TRIED[{node.tried, 3'b0}+:5] : OF_NEXT_TRIED[{node.tried, 3'b0}+:5];
    // By how much the most that a quiet move can gain exceeds alpha.
    room_q <= 16'(node.eval) - 16'(node.alpha) + `GM_MARGIN(FUTILITY_BASE) + gatemaster_pkg::times(`GM_MARGIN(FUTILITY_PER_PLY), 6'(next_depth[3:0]));
    may_be_futile_q <= `GM_HAS(FUTILITY) && !gatemaster_pkg::is_decisive(alpha[13:12]) && 16'(next_depth) <= `GM_MARGIN(FUTILITY_DEPTH);
    is_exchange_depth_q <= 16'(next_depth) < `GM_MARGIN(EXCHANGE_DEPTH);
    is_late_q <= `GM_HAS(LATE_MOVE_PRUNING) && depth <= DEEPEST_LATE && 16'(node.tried) >= late_moves >> !node.improving;
    capture_gain_q <= 16'(node.eval) + `GM_MARGIN(DELTA_MARGIN);
    capture_room_q <= 16'($signed(node.eval)) - 16'(alpha) + `GM_MARGIN(DELTA_MARGIN);
    reduction_q <= 16'(node.reduction) + `GM_MARGIN(REDUCTION_BASE)
                 - if_so(node.pv, `GM_MARGIN(PV_DISCOUNT))
                 + if_so(node.cut, `GM_MARGIN(CUT_NODE_PENALTY))
                 + if_so(!node.improving, `GM_MARGIN(WORSENING_PENALTY))
                 - if_so(!quiets, `GM_MARGIN(CAPTURE_DISCOUNT));
  end

  // ---- Pruning, once a move has shown that this side is not lost

  logic [15:0] history, most, gain, most_by_capture, beyond_alpha, allowed;
  logic [3:0] victim;
  logic may_prune, futile, forcing, losing, exchanges;

  assign history = 16'(value) - 16'(gatemaster_pkg::NO_HISTORY);
  assign most = room_q + {{2{history[15]}}, history[15:2]};
  assign futile = may_be_futile_q && $signed(most[13:0]) <= 0;
  assign may_prune = !is_root_i && !gatemaster_pkg::is_loss(best[13:12]) && !(full_width && node.in_check);
  assign wants_quiets_o = full_width ? !may_prune || !is_late_q && !(may_be_futile_q && $signed(room_q[13:0]) <= 0) : gatemaster_pkg::is_loss(best[13:12]) && node.in_check;

  // The gain is looked up and meets only one adder, since the choice of the next state waits for it.
  localparam logic [15:0] PAWN_GAIN = 16'd96;

  logic [127:0] gains;

  for (genvar kind = 0; kind < 8; kind++) begin : g_gain
    localparam logic [2:0] KIND = kind;
    assign gains[16*kind+:16] = PAWN_GAIN * {12'b0, gatemaster_pkg::pawns_of(KIND)};
  end

  assign gain = if_so(value[gatemaster_pkg::WINS], gains[{move.captured, 4'b0}+:16]);
  assign most_by_capture = capture_gain_q + gain;
  assign beyond_alpha = capture_room_q + gain;
  assign victim = gatemaster_pkg::pawns_of(move.captured);
  assign forcing = move.to == last_move[5:0] || promotes;
  assign allowed = if_so(depth > gatemaster_pkg::RECAPTURE_DEPTH, `GM_MARGIN(QUIESCENCE_MOVES)) + 16'(forcing);
  assign losing = entry.move_class == gatemaster_pkg::LOSING;
  assign exchanges = `GM_HAS(EXCHANGE_PRUNING) && losing;
  assign best_o = most_by_capture[13:0];

  assign duplicate_o = full_width && (word == node.tt_move && (quiets || entry.move_class != gatemaster_pkg::TABLE_MOVE || node.singular) || entry.was_killer);

  always @* begin
    {skips_o, skips_rest_o, raises_best_o} = '0;
    if (may_prune && !full_width) begin
      if (quiets || losing) skips_rest_o = 1'b1;
      else if (16'(node.tried) >= allowed) skips_o = 1'b1;
      else if (`GM_HAS(FUTILITY) && $signed(beyond_alpha) <= 0 && !forcing && !node.in_check) {skips_o, raises_best_o} = {1'b1, $signed(best_o) > best};
    end else if (may_prune && quiets) begin
      skips_rest_o = is_late_q || entry.move_class != gatemaster_pkg::CHECK && futile;
      skips_o = exchanges && is_exchange_depth_q;
    end else if (may_prune) begin
      skips_o = exchanges && {3'b0, gatemaster_pkg::pawns_of(move.piece)} > 7'(victim) + 7'(depth[5:0]);
    end
  end

  // ---- The late-move reduction (LMR), in sixteenths of a ply

  logic [15:0] by_history, reduction, scale;
  logic unused_bits;

  assign scale = `GM_MARGIN(HISTORY_SCALE);
  assign by_history = gatemaster_pkg::times({{3{history[15]}}, history[15:3]}, scale[5:0]);
  assign reduction = reduction_q
      + if_so(is_quiet, if_so(node.tt_capture, `GM_MARGIN(TT_CAPTURE_PENALTY)) - {{3{by_history[15]}}, by_history[15:3]});

  always_ff @(posedge clk_i) reduction_o <= `GM_HAS(REDUCTIONS) && !reduction[9] ? reduction[8:4] : '0;

  assign unused_bits = ^{product, history[1:0], most[15:14], most_by_capture[15:14], last_move, scale, by_history[2:0], reduction, rules_i};

endmodule
