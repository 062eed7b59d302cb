// The CodeBlue move generator, after Boulé, "An FPGA Move Generator for the Game
// of Chess" (2002). docs/codeblue.md has the registers and the commands.
//
// The bus:
//   1. req_i is high for one cycle, with write_i and addr_i.
//   2. wdata_i is held from then until ack_o.
//   3. ack_o is high for one cycle, at the earliest the next, with rdata_o.
//   4. The next request may come in that same cycle, and no sooner.
module codeblue #(
    parameter int SQUARES = 0,      // the array: 1 for array_squares, 0 for array_planes
    parameter int CENTRE_TIES = 1,  // 0 breaks ties in raster order, from h8
    parameter int DEPTH = 64,       // moves that can be made on top of each other, 2 to 255
    parameter int STALLS = 0,       // what the register STALLS holds after a reset
    parameter int LUT_RAM = 0       // 1 puts the mask stack in LUT RAM, which iCE40 has not
) (
    input  logic        clk_i,
    input  logic        rst_i,    // synchronous
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,   // in words
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o
);

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic reset;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign reset = rst_i || !started_q;

  // From the state machine
  logic [9:0] addr;
  logic [8:0] command;
  logic [2:0] load_file, find;
  logic [1:0] failure;
  logic working, load_square, write_register, unmake, unmake_extra, reset_node, write_move, solo;
  logic take_victim, take_discoverer, take_aggressor, found, make_extra, make, push_masks, pop_masks, made, failed;
  logic walking, count_leaf, walk_done;

  // From the node
  logic [31:0] word;
  logic [8:0] rights;
  logic [7:0] depth;
  logic [$clog2(DEPTH)-1:0] top_index;
  logic [5:0] from, victim, top_from, top_victim;
  logic [2:0] piece, captured, placed, top_piece, top_captured;
  logic [1:0] special, top_special, top_promotion;
  logic has_move, spent, soloing, resumes, underpromotes, black_to_move;

  // From the array
  logic [63:0] own;
  logic [5:0] winner;
  logic [2:0] winner_priority;
  logic several, check;

  // ---- Registers

  logic [31:0] register;
  logic [5:0] stalls;
  logic write_state, clear_node, start_walk, at_leaf, loaded_q;

  assign write_state = write_register && addr == codeblue_map_pkg::REG_STATE;
  assign clear_node = reset_node || start_walk || write_state && wdata_i[codeblue_map_pkg::STATE_RESET_NODE];

  // A reset loses the rights and the side to move, so nothing is made until they are written.
  always_ff @(posedge clk_i) loaded_q <= !reset && (loaded_q || write_state && wdata_i[codeblue_map_pkg::STATE_WRITE]);

  codeblue_registers #(
      .SQUARES(SQUARES),
      .CENTRE_TIES(CENTRE_TIES),
      .DEPTH(DEPTH),
      .STALLS(STALLS)
  ) u_registers (
      .clk_i,
      .rst_i(reset),
      .write_i(write_register),
      .addr_i(addr),
      .wdata_i(wdata_i[7:0]),
      .rdata_o(register),
      .depth_i(depth),
      .loaded_i(loaded_q),
      .black_to_move_i(black_to_move),
      .rights_i(rights),
      .working_i(working),
      .stalls_o(stalls),
      .walking_i(walking),
      .count_leaf_i(count_leaf),
      .walk_done_i(walk_done),
      .start_walk_o(start_walk),
      .at_leaf_o(at_leaf)
  );

  always @* begin
    rdata_o = word;
    if (failed || !word[codeblue_map_pkg::WORD_FLAG]) begin
      rdata_o[codeblue_map_pkg::WORD_SPECIAL+:2] = failure;
      rdata_o[codeblue_map_pkg::WORD_FLAG] = 1'b0;
    end
    if (!addr[codeblue_map_pkg::COMMAND]) rdata_o = register;
  end

  // ---- The state machine and the nodes

  assign top_special = move_pkg::special_of(top_piece, top_from, top_victim);
  assign underpromotes = walking && unmake && top_special == move_pkg::PROMOTION && top_promotion != '0;

  codeblue_control u_control (
      .clk_i,
      .rst_i(reset),
      .req_i,
      .write_i,
      .addr_i,
      .ack_o,
      .addr_o(addr),
      .command_o(command),
      .working_o(working),
      .stalls_i(stalls),
      .find_o(find),
      .priority_i(winner_priority),
      .check_i(check),
      .stack_empty_i(depth == '0),
      .stack_full_i(depth == 8'(DEPTH)),
      .has_move_i(has_move && loaded_q),
      .spent_i(spent),
      .two_step_i(special == move_pkg::CASTLING || special == move_pkg::EN_PASSANT),
      .top_two_step_i(top_special == move_pkg::CASTLING || top_special == move_pkg::EN_PASSANT),
      .resumes_i(resumes),
      .start_walk_i(start_walk),
      .at_leaf_i(at_leaf),
      .underpromotes_i(underpromotes),
      .walking_o(walking),
      .count_leaf_o(count_leaf),
      .walk_done_o(walk_done),
      .load_square_o(load_square),
      .load_file_o(load_file),
      .write_register_o(write_register),
      .unmake_o(unmake),
      .unmake_extra_o(unmake_extra),
      .reset_node_o(reset_node),
      .write_move_o(write_move),
      .solo_o(solo),
      .take_victim_o(take_victim),
      .take_discoverer_o(take_discoverer),
      .take_aggressor_o(take_aggressor),
      .found_o(found),
      .make_extra_o(make_extra),
      .make_o(make),
      .push_masks_o(push_masks),
      .pop_masks_o(pop_masks),
      .made_o(made),
      .failed_o(failed),
      .failure_o(failure)
  );

  codeblue_node #(
      .DEPTH(DEPTH)
  ) u_node (
      .clk_i,
      .rst_i(reset),
      .wdata_i,
      .write_state_i(write_state && wdata_i[codeblue_map_pkg::STATE_WRITE]),
      .reset_depth_i(start_walk || write_state && wdata_i[codeblue_map_pkg::STATE_RESET_DEPTH]),
      .reset_node_i(clear_node),
      .write_move_i(write_move),
      .solo_i(solo),
      .take_victim_i(take_victim),
      .take_discoverer_i(take_discoverer),
      .take_aggressor_i(take_aggressor),
      .make_i(make),
      .unmake_i(unmake),
      .underpromote_i(underpromotes),
      .found_i(found),
      .priority_i(winner_priority),
      .square_i(winner),
      .several_i(several),
      .least_valuable_i(command[codeblue_map_pkg::LEAST_VALUABLE]),
      .from_o(from),
      .victim_o(victim),
      .piece_o(piece),
      .captured_o(captured),
      .placed_o(placed),
      .special_o(special),
      .has_move_o(has_move),
      .spent_o(spent),
      .solo_o(soloing),
      .resumes_o(resumes),
      .black_to_move_o(black_to_move),
      .rights_o(rights),
      .top_from_o(top_from),
      .top_victim_o(top_victim),
      .top_piece_o(top_piece),
      .top_captured_o(top_captured),
      .top_promotion_o(top_promotion),
      .depth_o(depth),
      .top_index_o(top_index),
      .made_i(made),
      .word_o(word)
  );

  // ---- The board

  logic [63:0] black, kind2, kind1, kind0;
  logic [6:0] white_king, black_king;
  logic [5:0] a_square, b_square;
  logic [3:0] a_piece, b_piece;
  logic write_board;

  board_mover u_mover (
      .black_to_move_i(black_to_move),
      .load_i(load_square || write_register && addr == codeblue_map_pkg::REG_PIECE),
      .make_i(make),
      .make_extra_i(make_extra),
      .unmake_i(unmake),
      .unmake_extra_i(unmake_extra),
      .load_square_i(load_square ? {~addr[2:0], ~load_file} : codeblue_pkg::transpose(wdata_i[codeblue_map_pkg::WORD_TO+:6])),
      .load_nibble_i(wdata_i[4*load_file+:4]),
      .from_i(from),
      .victim_i(victim),
      .placed_i(placed),
      .special_i(special),
      .top_from_i(top_from),
      .top_victim_i(top_victim),
      .top_piece_i(top_piece),
      .top_captured_i(top_captured),
      .write_o(write_board),
      .a_square_o(a_square),
      .a_piece_o(a_piece),
      .b_square_o(b_square),
      .b_piece_o(b_piece)
  );

  board_registers u_board (
      .clk_i,
      .write_i(write_board),
      .a_square_i(a_square),
      .a_piece_i(a_piece),
      .b_square_i(b_square),
      .b_piece_i(b_piece),
      .black_o(black),
      .kind2_o(kind2),
      .kind1_o(kind1),
      .kind0_o(kind0),
      .white_king_o(white_king),
      .black_king_o(black_king)
  );

  // ---- The masks. They follow a find by one cycle, which keeps them off the array's path.

  logic [63:0] mask;
  logic [7:0] promoted;
  logic [1:0] castled_q;
  logic checking, promoting, took_aggressor_q, took_discoverer_q, was_promoting_q, drop_victim;

  assign checking = command[codeblue_map_pkg::LIST+:2] == codeblue_map_pkg::LIST_CHECKS;
  assign drop_victim = took_aggressor_q && spent;

  always_ff @(posedge clk_i) begin
    took_aggressor_q <= take_aggressor && !reset;
    took_discoverer_q <= take_discoverer && found && !reset;
    was_promoting_q <= promoting;
    if (make) castled_q <= special != move_pkg::CASTLING ? 2'b00 : victim[2] ? 2'b01 : 2'b10;
  end

  mask_stack #(
      .DEPTH  (DEPTH),
      .LUT_RAM(LUT_RAM != 0)
  ) u_masks (
      .clk_i,
      .index_i(top_index),
      .push_i(push_masks),
      .pop_i(pop_masks),
      .clear_i(clear_node || reset),
      .own_i(own),
      .square_i(drop_victim ? victim : from),
      .disable_square_i(drop_victim ? !was_promoting_q : took_aggressor_q || took_discoverer_q),
      .disable_promotion_i(drop_victim && was_promoting_q),
      .enable_aggressors_i(drop_victim && !soloing),
      .solo_i(solo),
      .mask_o(mask),
      .promoted_o(promoted)
  );

  // ---- The array

  logic [6:0] ways;
  logic [5:0] target;
  logic en_passant, unused_steps;

  assign unused_steps = ^command[codeblue_map_pkg::LEAST_VALUABLE-1:0];
  assign en_passant = rights[codeblue_map_pkg::WORD_EN_PASSANT] && !checking;

  codeblue_target u_target (
      .find_i(find),
      .checking_i(checking),
      .black_to_move_i(black_to_move),
      .own_king_i(black_to_move ? black_king : white_king),
      .enemy_king_i(black_to_move ? white_king : black_king),
      .en_passant_i(en_passant),
      .en_passant_file_i(rights[codeblue_map_pkg::WORD_PASSER+:3]),
      .solo_i(soloing),
      .from_i(from),
      .victim_i(victim),
      .piece_i(piece),
      .captured_i(captured),
      .target_o(target),
      .ways_o(ways),
      .promoting_o(promoting)
  );

  array_select #(
      .SQUARES(SQUARES != 0),
      .CENTRE_TIES(CENTRE_TIES != 0)
  ) u_array (
      .clk_i,
      .black_i(black),
      .kind2_i(kind2),
      .kind1_i(kind1),
      .kind0_i(kind0),
      .black_to_move_i(black_to_move),
      .castling_i(black_to_move ? rights[3:2] : rights[1:0]),
      .castled_i(made ? castled_q : 2'b00),
      .en_passant_i(en_passant),
      .en_passant_file_i(rights[codeblue_map_pkg::WORD_PASSER+:3]),
      .mask_i(mask),
      .promoted_i(promoted),
      .find_i(find),
      .target_i(target),
      .ways_i(ways),
      .least_valuable_i(command[codeblue_map_pkg::LEAST_VALUABLE] && find == array_pkg::FIND_AGGRESSOR),
      .priority_o(winner_priority),
      .square_o(winner),
      .several_o(several),
      .check_o(check),
      .own_o(own)
  );

endmodule
