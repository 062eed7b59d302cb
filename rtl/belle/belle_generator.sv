// The move generator: the array and its masks, asked what the step and the stage call for.
// The answers are those of the same cycle.
module belle_generator #(
    parameter bit HAS_CHECKS = 1'b1,
    parameter int DEPTH = 64,
    parameter bit LUT_RAM = 1'b0
) (
    input  logic                     clk_i,
    input  logic [              4:0] step_i,
    input  logic                     start_i,
    input  logic                     make_i,
    input  logic [$clog2(DEPTH)-1:0] write_index_i,
    input  logic [$clog2(DEPTH)-1:0] read_index_i,
    // The board
    input  logic [             63:0] black_i,
    input  logic [             63:0] kind2_i,
    input  logic [             63:0] kind1_i,
    input  logic [             63:0] kind0_i,
    input  logic                     black_to_move_i,
    input  logic [              5:0] king_i,           // of the side to move
    input  logic [              5:0] enemy_king_i,
    input  logic [              1:0] castled_i,
    // The node
    input  logic [              3:0] stage_i,
    input  logic [              5:0] from_i,
    input  logic [              5:0] victim_i,
    input  logic [              2:0] captured_i,
    input  logic                     spent_i,
    input  logic                     in_check_i,
    input  logic [              3:0] castling_i,
    input  logic [              3:0] ep_file_i,
    // TRY
    input  logic [             11:0] trial_i,
    input  logic                     trial_is_first_i,
    output logic [              2:0] trial_kind_o,     // on its victim's square
    output logic                     rejected_o,
    // The array
    output logic [              2:0] priority_o,
    output logic [              5:0] square_o,
    output logic                     several_o,
    output logic                     check_o,
    // What the board shows at once
    output logic                     can_promote_o,
    output logic                     ep_possible_o        // an enemy pawn is beside the victim's file, on the fourth rank
);

  logic [63:0] own, pawns, mask;
  logic [9:0] ep_takers;
  logic unused_ranks;

  assign pawns = ~kind2_i & kind1_i;
  assign unused_ranks = ^{pawns[63:56], pawns[47:40], pawns[23:16], pawns[7:0]};
  assign can_promote_o = black_to_move_i ? |(pawns[15:8] & black_i[15:8]) : |(pawns[55:48] & ~black_i[55:48]);
  assign ep_takers = {1'b0, black_to_move_i ? pawns[39:32] & ~black_i[39:32] : pawns[31:24] & black_i[31:24], 1'b0};
  assign ep_possible_o = |(ep_takers >> victim_i[2:0] & 10'b101);

  logic [5:0] at;

  assign at = trial_i[5:0];
  assign trial_kind_o = {kind2_i[at], kind1_i[at], kind0_i[at]};
  assign rejected_o = stage_i == belle_pkg::FIRST_MOVE ? trial_kind_o != array_pkg::EMPTY && black_i[at] == black_to_move_i
                    : stage_i != belle_pkg::KING_MOVES && (trial_kind_o != array_pkg::EMPTY || trial_is_first_i);

  // ---- The masks follow a find by one cycle, which keeps them off the array's path.

  logic using_up, trying, keeps_victims;

  assign using_up = (step_i == belle_pkg::MAKE || step_i == belle_pkg::DROP) && stage_i != belle_pkg::NULL_MOVE;
  assign trying = step_i == belle_pkg::TRY;
  assign keeps_victims = stage_i == belle_pkg::BLOCKS || belle_pkg::is_trial(stage_i);

  belle_masks #(
      .DEPTH  (DEPTH),
      .LUT_RAM(LUT_RAM)
  ) u_masks (
      .clk_i,
      .write_index_i,
      .read_index_i,
      .push_i(make_i),
      .pop_i(step_i == belle_pkg::UNMAKE),
      .clear_i(start_i || step_i == belle_pkg::RESTART),
      .own_i(own),
      .square_i(!trying ? (spent_i ? victim_i : from_i) : stage_i == belle_pkg::KING_MOVES ? king_i : trial_i[11:6]),
      .disable_square_i(using_up && !(spent_i && keeps_victims)),
      .enable_aggressors_i(using_up && spent_i && stage_i != belle_pkg::KING_MOVES),
      .solo_i(trying && !rejected_o),
      .mask_o(mask)
  );

  // ---- The array. To find a checker or a defender, it is told that the enemy is to move.

  logic [6:0] ways;
  logic [2:0] find;
  logic for_victim, for_enemy, at_victim, checking, for_pivot, promotes, pawn;

  assign for_victim = step_i == belle_pkg::TEST_LEGAL || step_i == belle_pkg::FIND_VICTIM;
  assign for_enemy = step_i == belle_pkg::TEST_CHECK || step_i == belle_pkg::FIND_CHECKER || step_i == belle_pkg::FIND_DEFENDER;
  assign at_victim = step_i == belle_pkg::FIND_AGGRESSOR || step_i == belle_pkg::FIND_DEFENDER;
  assign checking = HAS_CHECKS && stage_i == belle_pkg::CHECKS;
  assign for_pivot = find[2];

  always @* begin
    find = for_victim ? array_pkg::FIND_VICTIM : for_enemy || at_victim ? array_pkg::FIND_AGGRESSOR : array_pkg::FIND_NOTHING;
    if (HAS_CHECKS && step_i == belle_pkg::LOOK_FROM_KING) find = array_pkg::LOOK_FROM_KING;
    if (HAS_CHECKS && step_i == belle_pkg::LOOK_FROM_QUEENS) find = array_pkg::LOOK_FROM_QUEENS;
    if (HAS_CHECKS && step_i == belle_pkg::FIND_PIVOT) find = array_pkg::FIND_PIVOT;
  end

  // A checking move is made by a piece that bears on the enemy king from the victim's square.
  logic [3:0] up, right;
  logic straight, diagonal;

  assign up = {1'b0, enemy_king_i[5:3]} - {1'b0, victim_i[5:3]};
  assign right = {1'b0, enemy_king_i[2:0]} - {1'b0, victim_i[2:0]};
  assign {straight, diagonal} = {up == '0 || right == '0, up == right || up == -right};

  // Promotions have a pass of their own, except among the blocks.
  assign promotes = victim_i[5:3] == 3'd0 || victim_i[5:3] == 3'd7;
  assign pawn = (stage_i == belle_pkg::BLOCKS || promotes == (stage_i == belle_pkg::PROMOTIONS))
             && (!checking || diagonal && up == (black_to_move_i ? -4'd1 : 4'd1));

  always @* begin
    ways = '0;
    ways[array_pkg::AS_STRAIGHT:array_pkg::AS_KNIGHT] = {4{for_enemy || stage_i != belle_pkg::PROMOTIONS}};
    if (for_victim) begin
      ways[array_pkg::AS_KNIGHT] = 1'b0;
      ways[array_pkg::AS_KING]   = 1'b1;
    end else if (for_enemy || for_pivot) begin
      ways[array_pkg::AS_KING] = for_enemy;
      ways[array_pkg::AS_CAPTURE] = 1'b1;
    end else begin
      if (stage_i == belle_pkg::BLOCKS) ways[array_pkg::AS_KING] = 1'b0;
      if (checking) ways[array_pkg::AS_STRAIGHT:array_pkg::AS_KNIGHT] = {straight, diagonal, 1'b0, !straight && !diagonal};
      ways[array_pkg::AS_PUSH] = pawn && captured_i == array_pkg::EMPTY;
      ways[array_pkg::AS_CAPTURE] = pawn && captured_i != array_pkg::EMPTY;
      ways[array_pkg::AS_EN_PASSANT] = stage_i != belle_pkg::PROMOTIONS
                                    && ep_file_i[3] && victim_i == {black_to_move_i ? 3'd3 : 3'd4, ep_file_i[2:0]};
    end
  end

  array_planes #(
      .KING_LAST(1'b1)
  ) u_array (
      .clk_i,
      .black_i,
      .kind2_i,
      .kind1_i,
      .kind0_i,
      .black_to_move_i(black_to_move_i ^ for_enemy),
      .castling_i(in_check_i || for_enemy ? 2'b00 : black_to_move_i ? castling_i[3:2] : castling_i[1:0]),
      .castled_i(step_i == belle_pkg::TEST_LEGAL ? castled_i : 2'b00),
      .en_passant_i(ep_file_i[3] && !checking),
      .en_passant_file_i(ep_file_i[2:0]),
      .mask_i(mask),
      .promoted_i({8{stage_i != belle_pkg::PROMOTIONS}}),
      .find_i(find),
      .target_i(at_victim ? victim_i : for_pivot ? enemy_king_i : king_i),
      .ways_i(ways),
      .least_valuable_i(!for_victim && !for_pivot),
      .priority_o,
      .square_o,
      .several_o,
      .check_o,
      .own_o(own)
  );

endmodule
