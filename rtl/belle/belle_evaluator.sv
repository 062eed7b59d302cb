// All that follows the board by itself: the fast and the slow evaluation, and the hash.
module belle_evaluator #(
    parameter bit SLOW_EVALUATION = 1'b1,
    parameter int HASH_BITS = 14,
    parameter int DEPTH = 64
) (
    input  logic                            clk_i,
    input  logic                            rst_i,
    // The host
    input  logic        [             31:0] wdata_i,
    input  logic                            write_state_i,
    input  logic                            write_key_i,
    input  logic                            write_weight_i,
    input  logic        [             11:0] weight_index_i,
    input  logic                            load_i,
    input  logic        [              5:0] load_square_i,
    input  logic        [              3:0] load_piece_i,
    // The steps
    input  logic                            start_i,
    input  logic                            make_i,
    input  logic                            play_i,           // a make that is no null move
    input  logic                            unmake_i,
    input  logic                            unplay_i,
    input  logic        [$clog2(DEPTH)-1:0] write_index_i,
    input  logic        [$clog2(DEPTH)-1:0] read_index_i,
    // The board
    input  logic        [             63:0] black_i,
    input  logic        [             63:0] kind2_i,
    input  logic        [             63:0] kind1_i,
    input  logic        [             63:0] kind0_i,
    input  logic        [             11:0] kings_i,
    input  logic                            black_to_move_i,
    // The node, and what an unmake takes back
    input  logic        [              5:0] from_i,
    input  logic        [              5:0] victim_i,
    input  logic        [              2:0] piece_i,
    input  logic        [              2:0] captured_i,
    input  logic        [              1:0] special_i,
    input  logic        [              2:0] placed_i,
    input  logic        [              7:0] rights_i,
    input  logic        [              6:0] clock_i,
    input  logic                            top_light_i,      // the colour of its victim's square
    input  logic        [              2:0] top_captured_i,
    input  logic        [              2:0] top_promoted_i,   // to this kind, or EMPTY
    input  logic        [              7:0] top_rights_i,
    output logic        [              1:0] castled_o,
    // The evaluation
    input  logic                            with_slow_i,
    output logic                            fast_ready_o,
    output logic                            slow_ready_o,
    output logic signed [             15:0] value_o,
    output logic                            has_pieces_o,
    output logic                            insufficient_o,
    // The hash
    output logic        [             31:0] tag_o,
    output logic        [             15:0] next_tt_index_o,
    input  logic                            prepare_i,
    input  logic                            compare_i,
    output logic                            repeats_o,
    output logic                            more_o
);

  logic [5:0] square;
  logic [3:0] cycles;
  logic [2:0] kind;
  logic black, apply, apply_black, arrives;


  belle_changes u_changes (
      .*,
      .enter_i(start_i || make_i),
      .castles_i(special_i == move_pkg::CASTLING),
      .black_o(black),
      .kind_o(kind),
      .square_o(square),
      .apply_o(apply),
      .apply_black_o(apply_black),
      .arrives_o(arrives),
      .cycles_o(cycles),
      .ready_o(fast_ready_o)
  );

  // The men gained and lost by the side to move, and above them by the other.
  logic [5:0] gained, lost;
  logic promotes, swapped, light;

  assign promotes = special_i == move_pkg::PROMOTION;
  assign swapped = load_i ? load_piece_i[3] : black_to_move_i;
  assign light = load_i ? load_square_i[3] ^ load_square_i[0] : unplay_i ? top_light_i : victim_i[3] ^ victim_i[0];

  always @* begin
    {gained, lost} = '0;
    if (load_i) gained[2:0] = load_piece_i[2:0];
    if (play_i) lost[5:3] = captured_i;
    if (play_i && promotes) {gained[2:0], lost[2:0]} = {placed_i, array_pkg::PAWN};
    if (unplay_i) {gained[2:0], lost[5:3]} = {top_captured_i, top_promoted_i};
    if (unplay_i && top_promoted_i != array_pkg::EMPTY) gained[5:3] = array_pkg::PAWN;
  end

  logic [31:0] slow_bases, slow_extras;
  logic [63:0] white_pawns, black_pawns;
  logic unused_ranks;

  assign white_pawns = ~kind2_i & kind1_i & ~black_i;
  assign black_pawns = ~kind2_i & kind1_i & black_i;
  assign unused_ranks = ^{white_pawns[63:32], white_pawns[7:0], black_pawns[63:56], black_pawns[31:0], kind0_i};

  belle_fast #(
      .SLOW_EVALUATION(SLOW_EVALUATION),
      .DEPTH(DEPTH)
  ) u_fast (
      .*,
      .clear_i(write_state_i),
      .push_i(make_i),
      .pop_i(unmake_i),
      .store_i(write_weight_i),
      .weight_base_i(wdata_i[belle_map_pkg::WEIGHT_BASE+:12]),
      .weight_extra_i(wdata_i[belle_map_pkg::WEIGHT_EXTRA+:10]),
      .black_i(black),
      .kind_i(kind),
      .square_i(square),
      .apply_i(apply),
      .apply_black_i(apply_black),
      .arrives_i(arrives),
      .cycles_i(cycles),
      .gained_i(swapped ? {gained[2:0], gained[5:3]} : gained),
      .lost_i(swapped ? {lost[2:0], lost[5:3]} : lost),
      .light_i(light),
      .home_pawns_i({black_pawns[39:32], black_pawns[47:40], black_pawns[55:48], white_pawns[31:8]}),
      .slow_bases_i(with_slow_i ? slow_bases : '0),
      .slow_extras_i(with_slow_i ? slow_extras : '0)
  );

  if (SLOW_EVALUATION) begin : g_slow
    always_ff @(posedge clk_i) slow_ready_o <= cycles[3] && !start_i && !make_i;

    for (genvar side = 0; side < 2; side++) begin : g_side
      belle_slow #(
          .BLACK(side == 1)
      ) u_slow (
          .*,
          .enter_i(start_i || make_i),
          .cycles_i(cycles),
          .ready_i(slow_ready_o),
          .store_i(write_weight_i && weight_index_i[11:10] == 2'b10),
          .weight_index_i(weight_index_i[9:0]),
          .weight_i({wdata_i[belle_map_pkg::WEIGHT_EXTRA+:9], wdata_i[belle_map_pkg::WEIGHT_BASE+:9]}),
          .base_o(slow_bases[16*side+:16]),
          .extra_o(slow_extras[16*side+:16])
      );
    end
  end else begin : g_fast_only
    assign {slow_ready_o, slow_bases, slow_extras} = '0;
  end

  belle_key #(
      .HASH_BITS(HASH_BITS)
  ) u_key (
      .*,
      .clear_i(write_state_i),
      .clear_black_i(!wdata_i[belle_map_pkg::STATE_WHITE_TO_MOVE]),
      .store_i(write_key_i),
      .stored_i(wdata_i),
      .push_i(make_i),
      .pop_i(unmake_i),
      .kind_i(kind),
      .square_i(square),
      .apply_i(apply),
      .apply_black_i(apply_black)
  );

endmodule
