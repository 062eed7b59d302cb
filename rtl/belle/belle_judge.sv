// The step DECIDE: it ends a node without a move if it can, and otherwise says which moves
// are worth trying. It lasts until the evaluation and the search for repetitions are ready,
// and waits for the slow evaluation only if the fast one is too near the window.
module belle_judge #(
    parameter bit SLOW_EVALUATION = 1'b1,
    parameter int DEPTH = 64
) (
    input  logic               clk_i,
    input  logic               deciding_i,
    input  logic        [15:0] control_i,
    input  logic        [14:0] margin_i,
    // The node
    input  logic        [ 7:0] ply_i,
    input  logic        [ 5:0] depth_i,
    input  logic signed [15:0] alpha_i,
    input  logic signed [15:0] beta_i,
    input  logic        [ 6:0] clock_i,
    input  logic        [ 6:0] top_clock_i,
    input  logic               in_check_i,
    input  logic               null_window_i,
    input  logic               after_null_i,
    input  logic        [ 2:0] captured_i,     // the best victim
    input  logic               can_promote_i,
    // The evaluator and the table
    input  logic               fast_ready_i,
    input  logic               slow_ready_i,
    input  logic signed [15:0] value_i,
    input  logic               has_pieces_i,
    input  logic               insufficient_i,
    input  logic               repeats_i,
    input  logic               more_keys_i,
    input  logic               tt_cutoff_i,
    input  logic signed [15:0] tt_score_i,
    output logic               with_slow_o,
    output logic               compare_o,
    // The decision, which holds with decided_o
    output logic               decided_o,
    output logic               leaves_o,       // with score_o
    output logic signed [15:0] score_o,
    output logic               probes_o,       // the table's move counts
    output logic               quiescent_o,
    output logic signed [15:0] alpha_o,
    output logic        [ 2:0] least_o,        // the lowest priority of a victim worth trying
    output logic               null_move_o,
    output logic               far_ahead_o
);

  // Margins in centipawns, and the depths up to which they apply. The reverse futility margin is 64 a ply.
  localparam logic signed [16:0] DELTA_MARGIN = 17'sd128;  // what a capture may gain beyond its victim
  localparam logic signed [16:0] FAR_AHEAD = 17'sd128;
  localparam logic [5:0] REVERSE_FUTILITY_DEPTH = 6'd7;
  localparam logic [5:0] FUTILITY_DEPTH = 6'd3;

  function automatic logic signed [16:0] futility_margin(input logic [1:0] depth);
    futility_margin = depth == 2'd1 ? 17'sd160 : depth == 2'd2 ? 17'sd256 : 17'sd352;
  endfunction

  logic signed [16:0] over, under, deficit;
  logic root, full, skips, may_prune, prunes, futile, draws, tt_cuts, cuts, lazy, waits;

  assign root = ply_i == '0;
  assign full = ply_i == 8'(DEPTH);
  assign over = 17'(value_i) - 17'(beta_i);
  assign under = 17'(alpha_i) - 17'(value_i);
  assign skips = control_i[belle_map_pkg::CONTROL_SKIP_CAPTURES];

  // 1. Draws. Mate outranks the fifty-move rule, so in check it takes a legal move.
  // A count knows no draws, but ends its leaves as such.
  assign draws = control_i[belle_map_pkg::CONTROL_COUNT] ? depth_i == '0
               : !root && (repeats_i || insufficient_i || clock_i >= belle_pkg::FIFTY_MOVES && !in_check_i
                        || ply_i > 8'd1 && top_clock_i >= belle_pkg::FIFTY_MOVES);

  // 2. The transposition table. An open window is searched for its line, if there are null windows for the rest.
  logic non_pv;

  assign non_pv = null_window_i || !control_i[belle_map_pkg::CONTROL_NULL_WINDOW];
  assign probes_o = depth_i != '0 && !root;
  assign tt_cuts = probes_o && non_pv && tt_cutoff_i;

  // 3. Standing pat, also where there is no room for a move.
  assign quiescent_o = depth_i == '0 && !in_check_i || full;
  assign lazy = over >= $signed({2'b0, margin_i}) || skips && under >= $signed({2'b0, margin_i});
  assign alpha_o = quiescent_o && under < 0 ? value_i : alpha_i;

  // 4. Reverse futility, futility and null move, none of them in a PV node.
  assign may_prune = !quiescent_o && !root && !in_check_i && non_pv && !belle_pkg::is_mate(beta_i[15:14]);
  assign prunes = may_prune && control_i[belle_map_pkg::CONTROL_FUTILITY];
  assign futile = prunes && depth_i <= FUTILITY_DEPTH;
  assign cuts = quiescent_o ? over >= 0 : prunes && depth_i <= REVERSE_FUTILITY_DEPTH && over >= $signed({8'b0, depth_i[2:0], 6'b0});
  assign far_ahead_o = over >= FAR_AHEAD;
  assign null_move_o = may_prune && control_i[belle_map_pkg::CONTROL_NULL_MOVE] && depth_i >= 6'd2 && over >= 0
                 && !after_null_i && has_pieces_i;

  assign deficit = under - (quiescent_o ? DELTA_MARGIN : futility_margin(depth_i[1:0]));

  always @* begin
    least_o = quiescent_o ? array_pkg::PAWN : array_pkg::VICTIM_EMPTY;
    if ((quiescent_o ? skips : futile) && deficit >= 0) begin
      case (deficit[15:7])
        9'd0: least_o = array_pkg::PAWN;
        9'd1, 9'd2: least_o = array_pkg::KNIGHT;
        9'd3, 9'd4: least_o = array_pkg::ROOK;
        default: least_o = array_pkg::QUEEN;
      endcase
    end
  end

  assign leaves_o = draws || tt_cuts || cuts || full || quiescent_o && captured_i < least_o && !can_promote_i;
  assign score_o = draws ? '0 : tt_cuts ? tt_score_i : cuts ? beta_i : alpha_o;

  assign compare_o = deciding_i && fast_ready_i && !with_slow_o;
  assign waits = SLOW_EVALUATION && quiescent_o && !draws && !tt_cuts && !lazy;
  assign decided_o = with_slow_o ? slow_ready_i : compare_o && !more_keys_i && !waits;

  always_ff @(posedge clk_i) with_slow_o <= deciding_i && (with_slow_o ? !slow_ready_i : compare_o && !more_keys_i && waits);

  logic unused_bits;

  assign unused_bits = ^{control_i, deficit[6:0]};

endmodule
