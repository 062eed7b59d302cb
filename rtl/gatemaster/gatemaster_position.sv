// The men on the board, with their keys, their number and their material. A move is made and taken back by the same
// steps, each in one cycle. Castling and en passant touch more than two squares, so they need an extra
// step first.
module gatemaster_position (
    input  logic                                    clk_i,
    input  logic [gatemaster_pkg::COMMAND_BITS-1:0] command_i,
    input  logic [   gatemaster_pkg::MOVE_BITS-1:0] move_i,
    input  logic                                    black_i,         // makes the move, or has made it
    input  logic                                    step_i,
    input  logic                                    extra_i,
    input  logic                                    back_i,
    output logic [                           255:0] board_o,         // the planes {black, kind}
    output logic [                            11:0] kings_o,         // {Black's, White's}
    output logic [                            39:0] key_o,
    output logic [                            26:0] part_keys_o,     // of {all pawns, Black's pieces, White's pieces}
    output logic [                             5:0] men_o,
    output logic [                            31:0] material_o,      // {Black's, White's}, each {pieces, all men} in pawns
    output logic                                    insufficient_o,  // a cycle late
    // What the move does to the state
    output logic [                            11:0] rooks_o,         // the files, as in the register STATE
    output logic [                             3:0] rights_lost_o,
    output logic [                             3:0] ep_o
);

  `include "gatemaster/types.svh"

  localparam logic [63:0] DARK_SQUARES = 64'haa55_aa55_aa55_aa55;

  /* verilator lint_off UNUSEDSIGNAL */
  command_t command;
  move_t move;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [9:0] second_put, second_taken, put, taken, a, b;
  logic castling, en_passant, moves, unused_bits;

  assign command = command_i;
  assign move = move_i;
  assign {second_put, second_taken, put, taken} = gatemaster_pkg::men_of(move_i, black_i);
  assign {castling, en_passant} = {gatemaster_pkg::is_castling(move.special), move.special == gatemaster_pkg::EN_PASSANT};
  assign moves = step_i && move.piece != array_pkg::EMPTY;

  function automatic logic [9:0] vacated(input logic [5:0] square);
    vacated = {4'b0, square};
  endfunction

  // In Chess960 the king and the rook may land on each other's squares, so both are lifted first.
  always @* begin
    if (command.load) {a, b} = {2{command.man, command.square}};
    else if (extra_i && en_passant) {a, b} = {2{back_i ? second_taken : vacated(second_taken[5:0])}};
    else if (extra_i) {a, b} = back_i ? {vacated(put[5:0]), vacated(second_put[5:0])} : {vacated(taken[5:0]), vacated(second_taken[5:0])};
    else if (back_i) {a, b} = {taken, en_passant ? vacated(move.to) : second_taken};
    else {a, b} = {put, castling ? second_put : vacated(move.from)};
  end

  logic [63:0] black, kind2, kind1, kind0;
  logic [6:0] white_king, black_king;

  board_registers u_board (
      .clk_i, .write_i(command.load || moves), .a_square_i(a[5:0]), .a_piece_i(a[9:6]), .b_square_i(b[5:0]), .b_piece_i(b[9:6]),
      .black_o(black), .kind2_o(kind2), .kind1_o(kind1), .kind0_o(kind0), .white_king_o(white_king), .black_king_o(black_king)
  );

  assign board_o = {black, kind2, kind1, kind0};
  assign kings_o = {black_king[5:0], white_king[5:0]};
  assign unused_bits = ^{white_king[6], black_king[6]};

  // ---- The keys

  logic [39:0] put_key, taken_key, third_key;
  logic [9:0] third;

  assign third = command.load ? {command.man, command.square} : extra_i ? second_put : second_taken;

  gatemaster_key u_put (.wanted_i(moves && !extra_i), .man_i(put), .key_o(put_key));
  gatemaster_key u_taken (.wanted_i(moves && !extra_i), .man_i(taken), .key_o(taken_key));
  gatemaster_key u_third (.wanted_i(moves || command.load), .man_i(third), .key_o(third_key));

  function automatic logic [26:0] in_part(input logic [3:0] piece, input logic [8:0] bits);
    in_part = piece[2:0] == array_pkg::PAWN ? {bits, 18'b0} : piece[3] ? {9'b0, bits, 9'b0} : {18'b0, bits};
  endfunction

  logic [63:0] knights, bishops;

  assign knights = kind2 & ~kind1 & ~kind0;
  assign bishops = kind2 & ~kind1 & kind0;

  always_ff @(posedge clk_i) begin
    key_o <= key_o ^ put_key ^ taken_key ^ third_key;
    part_keys_o <= part_keys_o ^ in_part(put[9:6], put_key[8:0]) ^ in_part(taken[9:6], taken_key[8:0]) ^ in_part(third[9:6], third_key[8:0]);
    if (command.load ? third[8:6] != array_pkg::EMPTY : step_i && !extra_i && move.captured != array_pkg::EMPTY) begin
      men_o <= command.load || back_i ? men_o + 6'd1 : men_o - 6'd1;
    end
    if (command.state) {key_o, part_keys_o, men_o, rooks_o} <= {73'b0, command_i[gatemaster_map_pkg::STATE_ROOKS+:12]};
    // Pawns, rooks and queens are the kinds with the middle bit.
    insufficient_o <= !gatemaster_pkg::any_of(kind1) && (men_o <= 6'd3 || !gatemaster_pkg::any_of(knights | bishops & DARK_SQUARES)
                                                        || !gatemaster_pkg::any_of(knights | bishops & ~DARK_SQUARES));
  end

  // ---- The material. A capture changes the enemy's, and a promotion the mover's.

  function automatic logic [3:0] worth(input logic [2:0] kind);
    worth = kind == array_pkg::KING ? 4'd0 : gatemaster_pkg::pawns_of(kind);
  endfunction

  for (genvar side = 0; side < 2; side++) begin : g_material
    logic [7:0] pieces_q, all_q, of_pieces, of_all;
    logic [2:0] kind;
    logic promotes, loses, changes;

    assign promotes = !command.load && black_i == 1'(side);
    assign kind = command.load ? command.man[2:0] : promotes ? move.special & {3{move.special[2]}} : move.captured;
    assign of_pieces = {4'b0, worth(kind & {3{kind[2]}})};
    assign of_all = promotes ? {of_pieces[7:1], 1'b0} : {4'b0, worth(kind)};  // every piece's worth is odd
    assign loses = !command.load && promotes == back_i;
    assign changes = command.load ? command.man[3] == 1'(side) : moves && !extra_i;
    assign material_o[16*side+:16] = {pieces_q, all_q};

    always_ff @(posedge clk_i) begin
      if (changes) {pieces_q, all_q} <= {pieces_q + (loses ? -of_pieces : of_pieces), all_q + (loses ? -of_all : of_all)};
      if (command.state) {pieces_q, all_q} <= '0;
    end
  end

  // ---- Castling rights and en passant

  for (genvar right = 0; right < 4; right++) begin : g_right
    localparam bit BLACKS = right >= 2;
    logic [5:0] rook;
    assign rook = {{3{BLACKS}}, rooks_o[3*right+:3]};
    assign rights_lost_o[right] = move.piece != array_pkg::EMPTY
        && (move.from == rook || move.to == rook || move.piece == array_pkg::KING && black_i == BLACKS);
  end

  logic [63:0] pawns;
  logic [7:0] takers, beside_takers;

  assign pawns = ~kind2 & kind1;
  assign takers = black_i ? pawns[39:32] & ~black[39:32] : pawns[31:24] & black[31:24];
  assign beside_takers = takers << 1 | takers >> 1;
  assign ep_o = move.piece == array_pkg::PAWN && (move.from ^ move.to) == 6'd16 && beside_takers[put[2:0]] ? {1'b1, put[2:0]} : '0;

  logic unused_pawns;
  assign unused_pawns = ^pawns;

endmodule
