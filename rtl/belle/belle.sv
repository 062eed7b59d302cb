// Belle on one chip, after Condon and Thompson, "Belle Chess Hardware" (1982): move
// generator, evaluation, transposition table and alpha-beta search. docs/belle.md is the datasheet.
// The bus is that of rtl/codeblue.
module belle #(
    parameter int SLOW_EVALUATION = 1,  // 0 leaves only the fast one
    parameter int ALL_EXTRAS = 1,       // 0 leaves out the history and the checks
    parameter int HASH_BITS = 14,       // of the table's address, 6 to 16; 0 for no table
    parameter int DEPTH = 64,           // the longest line, 4 to 128 plies
    parameter int LUT_RAM = 0           // 1 puts the mask stack in LUT RAM, which iCE40 has not
) (
    input  logic        clk_i,
    input  logic        rst_i,          // synchronous
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,         // in words
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o,
    output logic        irq_o,          // from the end of a search, until a write or a read of STATUS
    // Each node entered and each score returned; these may be left open
    output logic        trace_valid_o,
    output logic [58:0] trace_o         // {leaving, ply, move, depth, alpha or score, cycle}
);

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic reset;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign reset = rst_i || !started_q;

  localparam int INDEX_BITS = $clog2(DEPTH);
  localparam int CLEAR_BITS = HASH_BITS > 10 ? HASH_BITS : 10;

  // From the registers
  logic [15:0] control, cycles;
  logic [14:0] margin;
  logic [11:0] weight_index;
  logic [5:0] load_square;
  logic [3:0] load_nibble;
  logic load, write_state, write_key, write_weight, start, clear, stop;

  // From the state machine
  logic signed [15:0] score, returned;
  logic [4:0] step, reduction;
  logic [3:0] next_stage;
  logic [1:0] attempt;
  logic make, make_extra, unmake, done, hopeless, illegal, full_width, verifies, counts, improves;

  // From the node
  logic signed [15:0] alpha, beta, top_alpha, top_beta;
  logic [11:0] first, best;
  logic [9:0] place_in_list;
  logic [7:0] ply, rights, top_rights;
  logic [INDEX_BITS-1:0] next_index;
  logic [6:0] clock, top_clock;
  logic [5:0] from, victim, depth, top_from, top_victim;
  logic [3:0] stage, moves;
  logic [2:0] piece, captured, placed, least, top_piece, top_captured;
  logic [1:0] promotion, special, top_promotion;
  logic black_to_move, spent, in_check, node_can_promote, raised, null_window, scouted, reduced, after_null;

  // From the board, the generator and the trials
  logic [63:0] black, kind2, kind1, kind0;
  logic [11:0] trial;
  logic [6:0] white_king, black_king;
  logic [5:0] square, next_block;
  logic [2:0] level, trial_kind;
  logic several, check, rejected, can_promote, ep_possible, trial_is_first, was_tried, last_block;

  // From the evaluator, the table, the judge and the line
  logic [31:0] tag;
  logic signed [15:0] value, tt_score, judged, judged_alpha;
  logic [15:0] next_tt_index;
  logic [13:0] line;
  logic [11:0] hash_move;
  logic [2:0] judged_least;
  logic [1:0] castled;
  logic fast_ready, slow_ready, has_pieces, insufficient, repeats, more, tt_cutoff;
  logic with_slow, compare, decided, leaves, probes, quiescent, null_move, far_ahead, copied;

  logic [CLEAR_BITS-1:0] cleared_q;
  logic [INDEX_BITS-1:0] write_index, read_index;
  logic [5:0] king;
  logic [1:0] top_special;
  logic clearing, deciding, concluding, copying, play, unplay, has_first;

  assign {clearing, deciding} = {step == belle_pkg::CLEAR, step == belle_pkg::DECIDE};
  assign {concluding, copying} = {step == belle_pkg::CONCLUDE, step == belle_pkg::COPY_LINE};
  assign {play, unplay} = {make && stage != belle_pkg::NULL_MOVE, unmake && !after_null};
  assign {write_index, read_index} = {ply[INDEX_BITS-1:0], next_index - 1'b1};
  assign king = black_to_move ? black_king[5:0] : white_king[5:0];
  assign top_special = move_pkg::special_of(top_piece, top_from, top_victim);
  assign has_first = probes ? control[belle_map_pkg::CONTROL_HASH_MOVE] && hash_move != '0 : first != '0;

  always_ff @(posedge clk_i) cleared_q <= clearing ? cleared_q + 1'b1 : '0;

  belle_registers #(
      .SLOW_EVALUATION(SLOW_EVALUATION),
      .ALL_EXTRAS(ALL_EXTRAS),
      .HASH_BITS(HASH_BITS),
      .DEPTH(DEPTH)
  ) u_registers (
      .clk_i, .rst_i(reset), .req_i, .write_i, .addr_i, .wdata_i, .ack_o, .rdata_o, .irq_o, .load_o(load),
      .load_square_o(load_square), .load_nibble_o(load_nibble), .write_state_o(write_state), .write_key_o(write_key),
      .write_weight_o(write_weight), .weight_index_o(weight_index), .start_o(start), .clear_o(clear),
      .control_o(control), .margin_o(margin), .step_i(step), .ply_i(ply), .horizon_i(depth == '0), .done_i(done),
      .note_score_i((copying || step == belle_pkg::UNMAKE) && ply == '0), .score_i(copying ? alpha : score),
      .line_i(line), .stop_o(stop), .cycles_o(cycles)
  );

  // ---- The search

  belle_control u_control (
      .clk_i, .rst_i(reset), .control_i(control), .start_i(start), .clear_i(clear), .cleared_i(&cleared_q), .stop_i(stop),
      .priority_i(level), .several_i(several), .check_i(check), .rejected_i(rejected), .was_tried_i(was_tried),
      .last_block_i(last_block), .decided_i(decided), .leaves_i(leaves), .judged_i(judged), .quiescent_i(quiescent),
      .null_move_i(null_move), .judged_least_i(judged_least), .has_first_i(has_first), .place_in_list_i(place_in_list),
      .ply_i(ply), .horizon_i(depth == '0), .alpha_i(alpha), .moves_i(moves), .least_i(least), .piece_i(piece),
      .captured_i(captured), .special_i(special), .spent_i(spent), .in_check_i(in_check),
      .scouted_i(scouted), .reduced_i(reduced), .after_null_i(after_null), .top_special_i(top_special),
      .top_captured_i(top_captured), .top_promotion_i(top_promotion), .top_alpha_i(top_alpha), .top_beta_i(top_beta),
      .copied_i(copied), .step_o(step), .next_stage_o(next_stage), .make_o(make), .make_extra_o(make_extra),
      .unmake_o(unmake), .done_o(done), .hopeless_o(hopeless), .attempt_o(attempt),
      .illegal_o(illegal), .score_o(score), .returned_o(returned), .full_width_o(full_width),
      .verifies_o(verifies), .counts_o(counts), .improves_o(improves)
  );

  belle_node #(
      .HAS_TABLE(HASH_BITS != 0),
      .DEPTH(DEPTH)
  ) u_node (
      .clk_i, .rst_i(reset), .wdata_i, .control_i(control), .write_state_i(write_state), .start_i(start), .step_i(step),
      .make_i(make), .unmake_i(unmake), .next_stage_i(next_stage), .priority_i(level), .square_i(square),
      .several_i(several), .hopeless_i(hopeless), .trial_victim_i(trial[5:0]), .trial_kind_i(trial_kind),
      .next_block_i(next_block), .can_promote_i(can_promote), .ep_possible_i(ep_possible), .decided_i(decided),
      .probes_i(probes), .hash_move_i(hash_move), .judged_alpha_i(judged_alpha), .least_i(judged_least),
      .attempt_i(attempt), .reduction_i(reduction), .verifies_i(verifies), .counts_i(counts),
      .improves_i(improves), .returned_i(returned),
      .ply_o(ply), .next_index_o(next_index), .black_to_move_o(black_to_move), .rights_o(rights), .clock_o(clock),
      .from_o(from), .victim_o(victim), .piece_o(piece), .captured_o(captured), .promotion_o(promotion),
      .special_o(special), .placed_o(placed), .spent_o(spent), .alpha_o(alpha), .beta_o(beta), .depth_o(depth),
      .stage_o(stage), .moves_o(moves), .least_o(least), .first_o(first), .best_o(best), .in_check_o(in_check),
      .can_promote_o(node_can_promote), .raised_o(raised), .null_window_o(null_window), .scouted_o(scouted),
      .reduced_o(reduced), .after_null_o(after_null), .top_rights_o(top_rights), .top_clock_o(top_clock),
      .top_from_o(top_from), .top_victim_o(top_victim), .top_piece_o(top_piece), .top_captured_o(top_captured),
      .top_promotion_o(top_promotion), .top_alpha_o(top_alpha), .top_beta_o(top_beta),
      .place_in_list_o(place_in_list)
  );

  belle_judge #(
      .SLOW_EVALUATION(SLOW_EVALUATION != 0),
      .DEPTH(DEPTH)
  ) u_judge (
      .clk_i, .deciding_i(deciding), .control_i(control), .margin_i(margin), .ply_i(ply), .depth_i(depth),
      .alpha_i(alpha), .beta_i(beta), .clock_i(clock), .top_clock_i(top_clock), .in_check_i(in_check),
      .null_window_i(null_window), .after_null_i(after_null), .captured_i(captured), .can_promote_i(node_can_promote),
      .fast_ready_i(fast_ready), .slow_ready_i(slow_ready), .value_i(value), .has_pieces_i(has_pieces),
      .insufficient_i(insufficient), .repeats_i(repeats), .more_keys_i(more), .tt_cutoff_i(tt_cutoff),
      .tt_score_i(tt_score), .with_slow_o(with_slow), .compare_o(compare), .decided_o(decided), .leaves_o(leaves),
      .score_o(judged), .probes_o(probes), .quiescent_o(quiescent), .alpha_o(judged_alpha), .least_o(judged_least),
      .null_move_o(null_move),
      .far_ahead_o(far_ahead)
  );

  belle_reduction #(
      .HAS_HISTORY(ALL_EXTRAS != 0)
  ) u_reduction (
      .clk_i, .reductions_i(control[belle_map_pkg::CONTROL_REDUCTIONS]), .history_i(control[belle_map_pkg::CONTROL_HISTORY]),
      .clear_i(clearing), .cleared_i(cleared_q[9:0]), .start_i(start), .make_i(make), .move_i({black_to_move, piece, victim}),
      .stage_i(stage), .depth_i(depth), .moves_i(moves), .attempt_i(attempt), .in_check_i(in_check), .null_window_i(null_window),
      .far_ahead_i(far_ahead), .reduction_o(reduction),
      .update_history_i(unmake && counts && full_width && top_captured == array_pkg::EMPTY),
      .top_move_i({!black_to_move, top_piece, top_victim}), .improves_i(improves)
  );

  belle_line u_line (
      .clk_i, .ply_i(ply[3:0]), .clear_i(step == belle_pkg::TEST_LEGAL && ply < 8'd16), .copy_i(copying),
      .move_i({promotion, from, victim}), .copied_o(copied), .column_i(addr_i[3:0]), .data_o(line)
  );

  // ---- The board and its moves

  logic [5:0] a_square, b_square;
  logic [3:0] a_piece, b_piece;
  logic write_board, unused_kings;

  assign unused_kings = white_king[6] ^ black_king[6];

  board_mover u_mover (
      .black_to_move_i(black_to_move), .load_i(load), .make_i(play), .make_extra_i(make_extra), .unmake_i(unplay),
      .unmake_extra_i(step == belle_pkg::UNMAKE_EXTRA), .load_square_i(load_square), .load_nibble_i(load_nibble),
      .from_i(from), .victim_i(victim), .placed_i(placed), .special_i(special), .top_from_i(top_from),
      .top_victim_i(top_victim), .top_piece_i(top_piece), .top_captured_i(top_captured), .write_o(write_board),
      .a_square_o(a_square), .a_piece_o(a_piece), .b_square_o(b_square), .b_piece_o(b_piece)
  );

  board_registers u_board (
      .clk_i, .write_i(write_board), .a_square_i(a_square), .a_piece_i(a_piece), .b_square_i(b_square),
      .b_piece_i(b_piece), .black_o(black), .kind2_o(kind2), .kind1_o(kind1), .kind0_o(kind0),
      .white_king_o(white_king), .black_king_o(black_king)
  );

  belle_generator #(
      .HAS_CHECKS(ALL_EXTRAS != 0),
      .DEPTH(DEPTH),
      .LUT_RAM(LUT_RAM != 0)
  ) u_generator (
      .clk_i, .step_i(step), .start_i(start), .make_i(make), .write_index_i(write_index), .read_index_i(read_index),
      .black_i(black), .kind2_i(kind2), .kind1_i(kind1), .kind0_i(kind0), .black_to_move_i(black_to_move),
      .king_i(king), .castled_i(castled),
      .enemy_king_i(black_to_move ? white_king[5:0] : black_king[5:0]), .stage_i(stage), .from_i(from), .victim_i(victim), .captured_i(captured),
      .spent_i(spent), .in_check_i(in_check), .castling_i(rights[3:0]), .ep_file_i(rights[7:4]), .trial_i(trial),
      .trial_is_first_i(trial_is_first), .trial_kind_o(trial_kind), .rejected_o(rejected), .priority_o(level),
      .square_o(square), .several_o(several), .check_o(check), .can_promote_o(can_promote), .ep_possible_o(ep_possible)
  );

  belle_trials #(
      .DEPTH(DEPTH)
  ) u_trials (
      .clk_i, .clear_i(clearing), .conclude_i(concluding),
      .write_index_i(clearing ? cleared_q[INDEX_BITS-1:0] : write_index), .next_index_i(next_index),
      .has_killers_i(control[belle_map_pkg::CONTROL_KILLERS] && depth != '0), .stage_i(stage),
      .move_i({from, victim}), .captured_i(captured), .first_i(first), .king_i(king), .trial_o(trial),
      .trial_is_first_o(trial_is_first), .was_tried_o(was_tried), .next_block_o(next_block),
      .last_block_o(last_block)
  );

  // ---- The evaluation and the transposition table

  belle_evaluator #(
      .SLOW_EVALUATION(SLOW_EVALUATION != 0),
      .HASH_BITS(HASH_BITS),
      .DEPTH(DEPTH)
  ) u_evaluator (
      .clk_i, .rst_i(reset), .wdata_i, .write_state_i(write_state), .write_key_i(write_key), .write_weight_i(write_weight),
      .weight_index_i(weight_index), .load_i(load), .load_square_i(load_square), .load_piece_i({load_nibble[3], move_pkg::kind_of(load_nibble[2:0])}),
      .start_i(start), .make_i(make), .play_i(play), .unmake_i(unmake), .unplay_i(unplay),
      .write_index_i(write_index), .read_index_i(read_index), .black_i(black), .kind2_i(kind2), .kind1_i(kind1),
      .kind0_i(kind0), .black_to_move_i(black_to_move), .kings_i({black_king[5:0], white_king[5:0]}), .from_i(from),
      .victim_i(victim), .piece_i(piece), .captured_i(captured), .special_i(special), .placed_i(placed),
      .rights_i(rights), .clock_i(clock), .top_light_i(top_victim[3] ^ top_victim[0]), .top_captured_i(top_captured),
      .top_promoted_i(top_special == move_pkg::PROMOTION ? {1'b1, top_promotion} : array_pkg::EMPTY),
      .top_rights_i(top_rights), .castled_o(castled), .with_slow_i(with_slow), .fast_ready_o(fast_ready),
      .slow_ready_o(slow_ready), .value_o(value), .has_pieces_o(has_pieces), .insufficient_o(insufficient),
      .tag_o(tag), .next_tt_index_o(next_tt_index),
      .prepare_i(step == belle_pkg::TEST_CHECK || deciding && !fast_ready), .compare_i(compare), .repeats_o(repeats),
      .more_o(more)
  );

  logic unused_key;

  assign unused_key = ^{next_tt_index, tag, best, raised, cleared_q};  // without a table, or beyond its address

  if (HASH_BITS != 0) begin : g_table
    logic cut_off;

    assign cut_off = stage == belle_pkg::CUT_OFF || stage == belle_pkg::CUT_OFF_QUIETLY;

    belle_table #(
        .HASH_BITS(HASH_BITS)
    ) u_table (
        .clk_i, .enabled_i(!control[belle_map_pkg::CONTROL_NO_HASH]), .clear_i(clearing), .grow_older_i(write_state),
        .index_i(clearing ? cleared_q[HASH_BITS-1:0] : next_tt_index[15-:HASH_BITS]), .tag_i(tag), .ply_i(ply),
        .clock_i(clock), .depth_i(depth), .alpha_i(alpha), .beta_i(beta), .move_o(hash_move), .tt_cutoff_o(tt_cutoff),
        .score_o(tt_score), .store_i(concluding), .bound_i({!cut_off, cut_off || raised || moves == '0}),
        .score_i(score), .move_i(best)
    );
  end else begin : g_no_table
    assign {hash_move, tt_cutoff, tt_score} = '0;
  end

  // ---- The trace port

  logic entered_q, leaving;

  always_ff @(posedge clk_i) entered_q <= step == belle_pkg::TEST_CHECK && !stop;

  assign leaving = step == belle_pkg::UNMAKE && !illegal;
  assign trace_valid_o = entered_q || leaving;
  assign trace_o = {leaving, ply, ply == '0 || after_null ? 12'b0 : {top_from, top_victim}, depth, leaving ? score : alpha, cycles};

endmodule
