// Chooses the array's target, and the ways in which it transmits. It is combinational.
//
// For a checking move, the victim's ways are those in which it bears on the enemy
// king. The thesis keeps them in a memory in every square; the two coordinates tell
// the same.
module codeblue_target (
    input  logic [2:0] find_i,
    input  logic       checking_i,
    input  logic       black_to_move_i,
    input  logic [6:0] own_king_i,         // {still there, square}
    input  logic [6:0] enemy_king_i,
    input  logic       en_passant_i,
    input  logic [2:0] en_passant_file_i,
    input  logic       solo_i,
    input  logic [5:0] from_i,
    input  logic [5:0] victim_i,
    input  logic [2:0] piece_i,
    input  logic [2:0] captured_i,
    output logic [5:0] target_o,
    output logic [6:0] ways_o,
    output logic       promoting_o         // the victim is an empty square, for a pawn to promote on
);

  logic [3:0] up, right;
  logic empty, last_rank, straight, diagonal;

  assign up = {1'b0, enemy_king_i[5:3]} - {1'b0, victim_i[5:3]};
  assign right = {1'b0, enemy_king_i[2:0]} - {1'b0, victim_i[2:0]};
  assign straight = up == '0 || right == '0;
  assign diagonal = up == right || up == -right;

  // An empty square on the last rank comes twice: for the pawn, then for the others.
  assign empty = captured_i == array_pkg::EMPTY;
  assign last_rank = empty && (victim_i[5:3] == 3'd0 || victim_i[5:3] == 3'd7);
  assign promoting_o = last_rank && piece_i == array_pkg::PAWN;

  logic pawn;

  assign pawn = checking_i ? diagonal && up == (black_to_move_i ? -4'd1 : 4'd1) : !last_rank || promoting_o;

  always @* begin
    ways_o = '0;
    case (find_i)
      array_pkg::FIND_VICTIM, array_pkg::FIND_CHECK: begin
        target_o = own_king_i[5:0];
        ways_o[array_pkg::AS_KING] = own_king_i[6] && !(find_i == array_pkg::FIND_VICTIM && solo_i && from_i != own_king_i[5:0]);
      end
      array_pkg::FIND_AGGRESSOR: begin
        target_o = victim_i;
        ways_o[array_pkg::AS_KNIGHT] = checking_i ? !straight && !diagonal : !promoting_o;
        ways_o[array_pkg::AS_KING] = !checking_i && !promoting_o;
        ways_o[array_pkg::AS_DIAGONAL] = checking_i ? diagonal : !promoting_o;
        ways_o[array_pkg::AS_STRAIGHT] = checking_i ? straight : !promoting_o;
        ways_o[array_pkg::AS_PUSH] = pawn && empty;
        ways_o[array_pkg::AS_CAPTURE] = pawn && !empty;
        ways_o[array_pkg::AS_EN_PASSANT] = en_passant_i && victim_i == {black_to_move_i ? 3'd3 : 3'd4, en_passant_file_i};
      end
      default: begin
        target_o = enemy_king_i[5:0];
        ways_o[array_pkg::AS_KNIGHT] = enemy_king_i[6];
        ways_o[array_pkg::AS_DIAGONAL] = enemy_king_i[6];
        ways_o[array_pkg::AS_STRAIGHT] = enemy_king_i[6];
        ways_o[array_pkg::AS_CAPTURE] = enemy_king_i[6];
      end
    endcase
  end

endmodule
