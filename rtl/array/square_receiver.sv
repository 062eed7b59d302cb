// A square's receiver: it turns the 56 wires that arrive into the priority with
// which the square applies to the arbiter. It is combinational.
module square_receiver (
    // Neighbour buses, by the side that they come from: N lowest, then clockwise.
    input  logic [39:0] buses_i,
    input  logic [15:0] knights_i,         // eight of {from_victim, knight}
    input  logic [ 2:0] kind_i,
    input  logic [ 4:0] resident_i,        // how the piece here moves
    input  logic        own_i,
    input  logic        masked_i,
    input  logic        last_rank_i,
    input  logic        promoted_i,        // the push to this square is done
    input  logic        ep_pawn_i,          // the piece here can be taken en passant
    input  logic        guarded_i,         // a king has just left or crossed this square
    input  logic [ 2:0] find_i,
    input  logic        least_valuable_i,
    output logic [ 2:0] priority_o,
    output logic        check_o
);

  localparam logic [7:0] ON_FILE = 8'b0001_0001;
  localparam logic [7:0] ON_RANK = 8'b0100_0100;
  localparam logic [7:0] STRAIGHT = ON_FILE | ON_RANK;
  localparam logic [7:0] ASLANT = ~STRAIGHT;

  // The same wires again, with one bit for each direction.
  logic [7:0] victim, straight, diagonal, king, pawn, knight_victim, knight;

  for (genvar d = 0; d < 8; d++) begin : g_direction
    assign {victim[d], straight[d], diagonal[d], king[d], pawn[d]} = buses_i[5*d+:5];
    assign {knight_victim[d], knight[d]} = knights_i[2*d+:2];
  end

  logic empty, enemy, enemy_king;

  assign empty = kind_i == array_pkg::EMPTY;
  assign enemy = !empty && !own_i;
  assign enemy_king = enemy && kind_i == array_pkg::KING;

  // ---- As a victim: can a piece of the side to move land here?

  logic [7:0] mover_straight, mover_diagonal, mover_pawn;
  logic by_knight, by_piece, by_push, by_pawn;

  assign mover_straight = straight & ~victim;
  assign mover_diagonal = diagonal & ~victim;
  assign mover_pawn = pawn & ~victim;
  assign by_knight = |(knight & ~knight_victim);
  assign by_piece = |(mover_straight | mover_diagonal | king) || by_knight;
  assign by_push = empty && !promoted_i && |(mover_pawn & ON_FILE);
  assign by_pawn = by_push || enemy && (|(mover_pawn & ASLANT) || ep_pawn_i && |(mover_pawn & ON_RANK));

  assign check_o = (enemy_king || guarded_i) && (by_piece || |(mover_pawn & ASLANT));

  // ---- As a pivot: do the enemy king's signals meet the right ones here?

  logic [7:0] king_ray, slider_ray;
  logic direct, discovered;

  assign king_ray = victim & straight;
  assign slider_ray = mover_straight | mover_diagonal;
  assign direct = |(king_ray & STRAIGHT) && |mover_straight
               || |(king_ray & ASLANT) && |mover_diagonal
               || |(knight & knight_victim) && by_knight
               || |(pawn & victim & ASLANT) && by_pawn;
  assign discovered = |(king_ray & {slider_ray[3:0], slider_ray[7:4]});

  // ---- As an aggressor: does the victim's signal arrive the way this piece moves?

  logic [7:0] my_lines, my_signals;
  logic reaches;

  assign my_lines = STRAIGHT & {8{resident_i[array_pkg::AS_STRAIGHT]}} | ASLANT & {8{resident_i[array_pkg::AS_DIAGONAL]}};
  assign my_signals = straight & {8{resident_i[array_pkg::AS_STRAIGHT]}} | diagonal & {8{resident_i[array_pkg::AS_DIAGONAL]}};
  assign reaches = |(my_lines & my_signals)
                || resident_i[array_pkg::AS_KING] && |king
                || resident_i[array_pkg::AS_PUSH] && |pawn
                || resident_i[array_pkg::AS_KNIGHT] && |knight;

  always @* begin
    priority_o = array_pkg::NOTHING;
    if (!masked_i) begin
      case (find_i)
        array_pkg::FIND_VICTIM: begin
          if (!own_i && (by_piece || by_pawn)) priority_o = empty ? array_pkg::VICTIM_EMPTY : kind_i;
          if (last_rank_i && by_push) priority_o = array_pkg::VICTIM_PROMOTION;
        end
        array_pkg::FIND_AGGRESSOR: begin
          if (own_i && reaches) priority_o = least_valuable_i ? -kind_i : kind_i;
        end
        array_pkg::FIND_PIVOT: begin
          if (!own_i && direct) priority_o = empty ? array_pkg::VICTIM_EMPTY : kind_i;
        end
        array_pkg::FIND_DISCOVERER: begin
          if (own_i && discovered) priority_o = kind_i;
        end
        default: ;
      endcase
    end
  end

endmodule
