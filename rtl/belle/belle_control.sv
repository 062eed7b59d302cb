// The state machine that stands in for Belle's microprogram: fail-hard alpha-beta, with the
// steps of belle_pkg. A node is TEST_LEGAL, TEST_CHECK and DECIDE; then for each move
// FIND_VICTIM (unless the victim has another aggressor), FIND_AGGRESSOR, MAKE, the node
// below, and UNMAKE.
module belle_control (
    input  logic               clk_i,
    input  logic               rst_i,
    input  logic        [15:0] control_i,
    input  logic               start_i,
    input  logic               clear_i,
    input  logic               cleared_i,
    input  logic               stop_i,
    // The generator
    input  logic        [ 2:0] priority_i,
    input  logic               several_i,
    input  logic               check_i,
    input  logic               rejected_i,
    input  logic               was_tried_i,      // the move has come before, in a trial
    input  logic               last_block_i,
    // The judge
    input  logic               decided_i,
    input  logic               leaves_i,
    input  logic signed [15:0] judged_i,
    input  logic               quiescent_i,
    input  logic               null_move_i,
    input  logic        [ 2:0] judged_least_i,
    input  logic               has_first_i,
    // The node
    input  logic        [ 9:0] place_in_list_i,
    input  logic        [ 7:0] ply_i,
    input  logic               horizon_i,        // its depth is 0
    input  logic signed [15:0] alpha_i,
    input  logic        [ 3:0] moves_i,
    input  logic        [ 2:0] least_i,
    input  logic        [ 2:0] piece_i,
    input  logic        [ 2:0] captured_i,
    input  logic        [ 1:0] special_i,
    input  logic               spent_i,
    input  logic               in_check_i,
    input  logic               scouted_i,
    input  logic               reduced_i,
    input  logic               after_null_i,
    input  logic        [ 1:0] top_special_i,
    input  logic        [ 2:0] top_captured_i,
    input  logic        [ 1:0] top_promotion_i,
    input  logic signed [15:0] top_alpha_i,
    input  logic signed [15:0] top_beta_i,
    input  logic               copied_i,
    // What this cycle does
    output logic        [ 4:0] step_o,
    output logic        [ 3:0] next_stage_o,
    output logic               make_o,
    output logic               make_extra_o,
    output logic               unmake_o,
    output logic               done_o,
    output logic               hopeless_o,
    output logic        [ 1:0] attempt_o,
    // The score of the node that is being left, and what the one above makes of it
    output logic               illegal_o,
    output logic signed [15:0] score_o,
    output logic signed [15:0] returned_o,
    output logic               full_width_o,
    output logic               verifies_o,
    output logic               counts_o,
    output logic               improves_o
);

  logic [4:0] step_d, opening_step, next_step;
  logic [3:0] stage, opening_stage, next_stage;
  logic unmaking, full_width, passing, skipped, two_step, unused_control;

  assign unmaking = step_o == belle_pkg::UNMAKE;
  assign full_width_o = full_width;
  assign unused_control = ^control_i;

  belle_list u_list (
      .place_i(place_in_list_i),
      .evasions_i(control_i[belle_map_pkg::CONTROL_EVASIONS]),
      .promoted_i(unmaking && !illegal_o && top_special_i == move_pkg::PROMOTION && top_promotion_i != '0),
      .full_width_o(full_width),
      .stage_o(stage),
      .opening_stage_o(opening_stage),
      .opening_step_o(opening_step),
      .next_stage_o(next_stage),
      .next_step_o(next_step)
  );

  assign passing = stage == belle_pkg::NULL_MOVE;
  assign skipped = !passing && special_i != move_pkg::PROMOTION && was_tried_i;
  assign two_step = !passing && belle_pkg::is_two_step(special_i);
  assign make_extra_o = step_o == belle_pkg::MAKE && !skipped && two_step;
  assign make_o = step_o == belle_pkg::MAKE && !skipped && !two_step || step_o == belle_pkg::MAKE_REST;
  assign unmake_o = unmaking && ply_i != '0;
  assign done_o = unmaking && ply_i == '0 || step_o == belle_pkg::CLEAR && cleared_i;

  // ---- Captures. One that may lose material is checked for a defender.

  logic [2:0] found;
  logic [3:0] risk, gain;
  logic doubtful;

  assign found = belle_pkg::kind_at(priority_i);
  assign {risk, gain} = {belle_pkg::worth(piece_i), belle_pkg::worth(captured_i)};

  always @* begin
    {doubtful, hopeless_o} = '0;
    // The array's answer comes late, so it only picks among what is worked out for each kind.
    for (int kind = 1; kind < 8; kind++) begin
      if (found == 3'(kind)) begin
        doubtful   = belle_pkg::worth(3'(kind)) > gain;
        hopeless_o = spent_i || 3'(kind) != array_pkg::KING && {1'b0, risk} > {1'b0, gain} + {1'b0, belle_pkg::worth(3'(kind))};
      end
    end
  end

  logic [7:0] too_low, lower_than_promotion;  // by priority
  logic [4:0] leaving;
  logic doubts;

  assign doubts = control_i[belle_map_pkg::CONTROL_SKIP_CAPTURES] && stage == belle_pkg::CAPTURES && !full_width && !in_check_i;
  // Before its first move a full-width node skips nothing, or a stalemate could not be told.
  assign too_low = ~(8'hff << (full_width && moves_i == '0 ? array_pkg::VICTIM_EMPTY : least_i));
  assign lower_than_promotion = ~(8'hff << array_pkg::VICTIM_PROMOTION);
  assign leaving = full_width ? belle_pkg::CONCLUDE : belle_pkg::UNMAKE;

  // ---- An unmake: what the node above makes of the score

  logic [4:0] resume, resume_q, after_extra;
  logic counting, fails_high, cuts, again, copies, copies_q;

  assign returned_o = -score_o;
  assign counting = control_i[belle_map_pkg::CONTROL_COUNT];
  assign improves_o = counting ? ply_i == 8'd1 : returned_o > top_alpha_i;
  assign again = !illegal_o && !after_null_i && improves_o && (reduced_i || scouted_i && returned_o < top_beta_i);
  assign fails_high = returned_o >= top_beta_i;
  // Verification: a side in zugzwang has no move as good as passing, so the node above
  // goes on at the null move's depth, and only a real move cuts off.
  assign verifies_o = after_null_i && fails_high && !horizon_i;
  assign cuts = !illegal_o && !counting && !again && fails_high && !verifies_o;
  assign counts_o = !illegal_o && !after_null_i && !again;
  assign copies = counts_o && improves_o && !cuts && ply_i <= 8'd16;
  assign resume = again ? belle_pkg::REMAKE : cuts ? leaving : next_step;
  assign after_extra = copies_q ? belle_pkg::COPY_LINE : resume_q;

  // ---- The next step

  always @* begin
    {next_stage_o, step_d} = {stage, step_o};
    case (step_o)
      belle_pkg::IDLE: begin
        if (start_i) {next_stage_o, step_d} = {belle_pkg::CAPTURES, belle_pkg::TEST_LEGAL};
        if (clear_i) step_d = belle_pkg::CLEAR;
      end
      belle_pkg::TEST_LEGAL: step_d = check_i ? belle_pkg::UNMAKE : belle_pkg::TEST_CHECK;
      belle_pkg::TEST_CHECK: step_d = stop_i ? belle_pkg::IDLE : belle_pkg::DECIDE;
      belle_pkg::DECIDE: begin
        if (!decided_i) step_d = belle_pkg::DECIDE;
        else if (leaves_i) step_d = belle_pkg::UNMAKE;
        else if (null_move_i) {next_stage_o, step_d} = {belle_pkg::NULL_MOVE, belle_pkg::MAKE};
        else if (has_first_i && !quiescent_i) {next_stage_o, step_d} = {belle_pkg::FIRST_MOVE, belle_pkg::TRY};
        // The node still has TEST_LEGAL's victim.
        else if (opening_stage == belle_pkg::CAPTURES && captured_i >= judged_least_i) step_d = belle_pkg::FIND_AGGRESSOR;
        else {next_stage_o, step_d} = {opening_stage, opening_step};
      end
      belle_pkg::TRY: begin
        if (stage == belle_pkg::KING_MOVES) step_d = belle_pkg::FIND_VICTIM;
        else if (rejected_i) {next_stage_o, step_d} = {next_stage, next_step};
        else step_d = belle_pkg::FIND_AGGRESSOR;
      end
      belle_pkg::FIND_CHECKER: begin
        if (several_i) {next_stage_o, step_d} = {belle_pkg::KING_MOVES, belle_pkg::TRY};
        else step_d = belle_pkg::FIND_AGGRESSOR;
      end
      belle_pkg::FIND_VICTIM: begin
        step_d = belle_pkg::FIND_AGGRESSOR;
        if (stage == belle_pkg::PROMOTIONS) begin
          if (lower_than_promotion[priority_i]) {next_stage_o, step_d} = {belle_pkg::CAPTURES, belle_pkg::RESTART};
        end else if (too_low[priority_i]) begin
          step_d = leaving;
          if (control_i[belle_map_pkg::CONTROL_CHECKS] && full_width && priority_i != array_pkg::NOTHING) begin
            {next_stage_o, step_d} = {belle_pkg::CHECKS, belle_pkg::LOOK_FROM_KING};
          end
        end else if (stage == belle_pkg::CAPTURES && priority_i == array_pkg::VICTIM_EMPTY) begin
          if (control_i[belle_map_pkg::CONTROL_KILLERS] && full_width) {next_stage_o, step_d} = {belle_pkg::KILLER_1, belle_pkg::TRY};
          else next_stage_o = belle_pkg::QUIETS;
        end
      end
      belle_pkg::LOOK_FROM_KING: step_d = belle_pkg::LOOK_FROM_QUEENS;
      belle_pkg::LOOK_FROM_QUEENS: step_d = belle_pkg::FIND_PIVOT;
      belle_pkg::FIND_PIVOT: step_d = priority_i == array_pkg::NOTHING ? leaving : belle_pkg::FIND_AGGRESSOR;
      belle_pkg::RESTART: step_d = belle_pkg::FIND_VICTIM;
      belle_pkg::FIND_AGGRESSOR: begin
        if (priority_i == array_pkg::NOTHING) step_d = belle_pkg::DROP;
        else step_d = doubts && doubtful ? belle_pkg::FIND_DEFENDER : belle_pkg::MAKE;
      end
      belle_pkg::FIND_DEFENDER: step_d = hopeless_o ? belle_pkg::DROP : belle_pkg::MAKE;
      belle_pkg::DROP: begin
        if (stage != belle_pkg::BLOCKS) {next_stage_o, step_d} = {next_stage, next_step};
        else if (last_block_i) {next_stage_o, step_d} = {belle_pkg::KING_MOVES, belle_pkg::TRY};
        else step_d = belle_pkg::FIND_AGGRESSOR;
      end
      belle_pkg::REMAKE: step_d = belle_pkg::MAKE;
      belle_pkg::MAKE, belle_pkg::MAKE_REST: begin
        if (make_o) {next_stage_o, step_d} = {belle_pkg::CAPTURES, belle_pkg::TEST_LEGAL};
        else step_d = skipped ? next_step : belle_pkg::MAKE_REST;
      end
      belle_pkg::CONCLUDE: step_d = belle_pkg::UNMAKE;
      belle_pkg::UNMAKE: begin
        if (!cuts) next_stage_o = again ? stage : next_stage;
        else if (after_null_i || top_captured_i != array_pkg::EMPTY || top_special_i == move_pkg::PROMOTION) next_stage_o = belle_pkg::CUT_OFF;
        else next_stage_o = belle_pkg::CUT_OFF_QUIETLY;

        if (ply_i == '0) step_d = belle_pkg::IDLE;
        else if (!after_null_i && belle_pkg::is_two_step(top_special_i)) step_d = belle_pkg::UNMAKE_EXTRA;
        else step_d = copies ? belle_pkg::COPY_LINE : resume;
      end
      belle_pkg::UNMAKE_EXTRA: step_d = after_extra;
      belle_pkg::COPY_LINE: if (copied_i) step_d = resume_q;
      default: if (cleared_i) step_d = belle_pkg::IDLE;
    endcase
  end

  always_ff @(posedge clk_i) begin
    step_o <= rst_i ? belle_pkg::IDLE : step_d;
    illegal_o <= step_o == belle_pkg::TEST_LEGAL && check_i;
    if (make_o || start_i) attempt_o <= belle_pkg::FIRST_ATTEMPT;

    if (step_o == belle_pkg::DECIDE) score_o <= judged_i;
    if (step_o == belle_pkg::FIND_VICTIM || step_o == belle_pkg::FIND_PIVOT) begin
      if (moves_i == '0 && in_check_i) score_o <= $signed({8'b0, ply_i}) - belle_pkg::MATE;
      else score_o <= moves_i == '0 && full_width ? '0 : alpha_i;
    end
    if (unmaking) begin
      score_o <= top_beta_i;
      {resume_q, copies_q} <= {resume, copies};
      if (again) attempt_o <= reduced_i ? belle_pkg::FULL_DEPTH : belle_pkg::FULL_WINDOW;
    end
  end

endmodule
