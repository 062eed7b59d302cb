// Turns a step into a write of two squares. It is combinational.
//
// Castling and en passant touch more than two squares, so they take an extra
// step, before the make and after the unmake.
module board_mover (
    input  logic       black_to_move_i,
    // The steps
    input  logic       load_i,
    input  logic       make_i,
    input  logic       make_extra_i,
    input  logic       unmake_i,
    input  logic       unmake_extra_i,
    // For load_i
    input  logic [5:0] load_square_i,
    input  logic [3:0] load_nibble_i,
    // The current node's move
    input  logic [5:0] from_i,
    input  logic [5:0] victim_i,
    input  logic [2:0] placed_i,
    input  logic [1:0] special_i,
    // For unmake_i, the move of the node above
    input  logic [5:0] top_from_i,
    input  logic [5:0] top_victim_i,
    input  logic [2:0] top_piece_i,
    input  logic [2:0] top_captured_i,
    // The write; a piece is {black, kind}, and an empty square's colour is ignored
    output logic       write_o,
    output logic [5:0] a_square_o,
    output logic [3:0] a_piece_o,
    output logic [5:0] b_square_o,
    output logic [3:0] b_piece_o
);

  logic [5:0] to, rook_home, rook_castled;

  assign to = move_pkg::across(victim_i, special_i);
  assign rook_home = {victim_i[5:3], victim_i[2] ? 3'd7 : 3'd0};
  assign rook_castled = {victim_i[5:3], victim_i[2] ? 3'd5 : 3'd3};

  assign write_o = load_i || make_i || make_extra_i || unmake_i || unmake_extra_i;

  always @* begin
    {a_square_o, a_piece_o} = {to, black_to_move_i, placed_i};
    {b_square_o, b_piece_o} = {from_i, black_to_move_i, array_pkg::EMPTY};
    if (load_i) begin
      {a_square_o, a_piece_o} = {load_square_i, load_nibble_i[3], move_pkg::kind_of(load_nibble_i[2:0])};
      b_square_o = load_square_i;
    end else if (unmake_i) begin
      {a_square_o, a_piece_o} = {top_from_i, !black_to_move_i, top_piece_i};
      {b_square_o, b_piece_o} = {top_victim_i, black_to_move_i, top_captured_i};
    end else if ((make_extra_i || unmake_extra_i) && special_i == move_pkg::CASTLING) begin
      {a_square_o, a_piece_o} = {make_extra_i ? rook_castled : rook_home, black_to_move_i, array_pkg::ROOK};
      b_square_o = make_extra_i ? rook_home : rook_castled;
    end else if (make_extra_i || unmake_extra_i) begin
      {a_square_o, a_piece_o} = {make_extra_i ? victim_i : to, black_to_move_i, array_pkg::EMPTY};
      b_square_o = a_square_o;
    end
  end

endmodule
