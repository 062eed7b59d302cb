// Says whether a stored move fits the board, which asks far less than that it be legal:
// any piece may go anywhere. It is combinational.
module consistent_move (
    input  logic [255:0] board_i,          // as probed_chip gives them
    input  logic [ 13:0] kings_i,
    input  logic         black_to_move_i,
    input  logic [ 17:0] move_i,
    output logic         consistent_o,
    output logic         capture_o,
    output logic         castling_o,
    output logic         en_passant_o,
    output logic         promotion_o
);

  logic [5:0] from, victim;
  logic [2:0] piece, captured;

  assign {from, victim, piece, captured} = move_i;
  assign capture_o = captured != array_pkg::EMPTY;
  assign castling_o = piece == array_pkg::KING && from[2:0] == 3'd4 && (victim[2:0] == 3'd2 || victim[2:0] == 3'd6);
  assign en_passant_o = piece == array_pkg::PAWN && from[5:3] == victim[5:3];
  assign promotion_o = piece == array_pkg::PAWN && !en_passant_o && (victim[5:3] == 3'd0 || victim[5:3] == 3'd7);

  logic [3:0] on_from, on_victim, on_white_king, on_black_king, in_corner, beside_king, behind_ep_pawn;

  piece_on u_from (.board_i, .square_i(from), .piece_o(on_from));
  piece_on u_victim (.board_i, .square_i(victim), .piece_o(on_victim));
  piece_on u_white_king (.board_i, .square_i(kings_i[5:0]), .piece_o(on_white_king));
  piece_on u_black_king (.board_i, .square_i(kings_i[12:7]), .piece_o(on_black_king));
  piece_on u_corner (.board_i, .square_i({victim[5:3], victim[2] ? 3'd7 : 3'd0}), .piece_o(in_corner));
  piece_on u_beside (.board_i, .square_i({victim[5:3], victim[2] ? 3'd5 : 3'd3}), .piece_o(beside_king));
  piece_on u_behind (.board_i, .square_i(victim ^ 6'd8), .piece_o(behind_ep_pawn));

  logic pieces_are_there, kings_are_there, king_is_followed, rook_can_castle;

  assign pieces_are_there = on_from == {black_to_move_i, piece} && on_victim == {capture_o && !black_to_move_i, captured};
  assign kings_are_there = (!kings_i[6] || on_white_king == {1'b0, array_pkg::KING})
                        && (!kings_i[13] || on_black_king == {1'b1, array_pkg::KING});
  assign king_is_followed = (black_to_move_i ? kings_i[13:7] : kings_i[6:0]) == {1'b1, from};
  assign rook_can_castle = in_corner == {black_to_move_i, array_pkg::ROOK} && beside_king == '0;

  assign consistent_o = pieces_are_there && kings_are_there && captured != array_pkg::KING
                     && (piece != array_pkg::KING || king_is_followed)
                     && (!castling_o || rook_can_castle) && (!en_passant_o || behind_ep_pawn == '0);

endmodule
