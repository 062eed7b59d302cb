// The 8x8 array, with its planes brought out. In each cycle some men transmit as themselves, or one
// square as the super-piece, and every square reports what it has received. It is combinational.
module gatemaster_array (
    input  logic [255:0] board_i,
    input  logic         black_i,        // is to move
    input  logic [gatemaster_pkg::WAYS_BITS-1:0] ways_i,
    input  logic [ 63:0] chosen_i,       // the one square of the look, or else all
    input  logic [  5:0] target_i,       // of the table's move or the killer
    input  logic [  3:0] ep_i,
    input  logic [  7:0] castling_i,     // the files of the rooks that are free to castle
    output logic [ 63:0] partners_o,     // the aggressors, checkers or destinations
    output logic [ 63:0] defenders_o,
    output logic [ 63:0] attacked_o,
    output logic [ 63:0] twice_o,        // an empty square in two different ways; another along its file
    output logic [ 63:0] by_pawn_o,
    output logic [ 63:0] by_straight_o,
    output logic [ 63:0] by_diagonal_o,
    output logic [ 63:0] victims_o       // with the squares for promotion and en passant
);

  `include "array/planes.svh"
  `include "gatemaster/types.svh"

  localparam logic [63:0] BACK_RANKS = RANK_1 | RANK_1 << 56;

  logic [63:0] black, kind2, kind1, kind0, empty, own, enemy, kings, knights, pawns;

  assign {black, kind2, kind1, kind0} = board_i;
  assign empty = ~(kind2 | kind0);
  assign own = ~empty & (black_i ? black : ~black);
  assign enemy = ~empty & ~own;
  assign {kings, knights, pawns} = {~kind2 & ~kind1 & kind0, kind2 & ~kind1 & ~kind0, ~kind2 & kind1};

  // ---- Transmit

  logic [63:0] senders, open, as_straight, as_diagonal, as_knight, as_king, as_white_pawn, as_black_pawn;
  logic as_super, is_hint;
  ways_t ways;

  assign ways = ways_i;
  assign {as_super, is_hint} = {ways.of_king || ways.of_victim, ways.for_hint};

  always @* begin
    senders = chosen_i;
    if (!ways.of_victim) senders = senders & (black_i != ways.of_enemy ? black : ~black);
    if (ways.of_king) senders = senders & kings;
    if (ways.of_minors) senders = senders & (kind2 ^ kind1);
  end

  assign open = empty | only_if(ways.through_king, own & kings);
  assign as_straight = as_super ? senders : senders & kind2 & kind1;
  assign as_diagonal = as_super ? senders : senders & kind2 & kind0;
  assign as_knight = as_super ? senders : senders & knights;
  assign as_king = as_super ? senders : senders & kings;
  assign as_white_pawn = as_super ? senders : senders & pawns & ~black;
  assign as_black_pawn = as_super ? senders : senders & pawns & black;

  // ---- Propagate

  logic [63:0] by_file, by_rank, by_rising, by_falling, by_knight, by_king, by_white_pawn, by_black_pawn, by_piece, steps, pushes;

  always @* begin
    {by_file, by_rank, by_rising, by_falling} = 'x;  // costs no logic, and spares a simulator the work
    if (ways.is_wanted) begin
      {by_file, by_rank} = {rays(as_straight, open, 1, 0), rays(as_straight, open, 0, 1)};
      {by_rising, by_falling} = {rays(as_diagonal, open, 1, 1), rays(as_diagonal, open, -1, 1)};
    end
  end

  assign by_straight_o = by_file | by_rank;
  assign by_diagonal_o = by_rising | by_falling;
  assign by_knight = ranks_away(one_aside(as_knight), 2) | ranks_away(two_aside(as_knight), 1);
  assign by_king = one_aside(as_king) | ranks_away(as_king | one_aside(as_king), 1);
  assign by_white_pawn = one_aside(as_white_pawn << 8);
  assign by_black_pawn = one_aside(as_black_pawn >> 8);
  assign by_pawn_o = by_white_pawn | by_black_pawn;
  assign by_piece = by_straight_o | by_diagonal_o | by_knight | by_king;
  assign attacked_o = by_piece | by_pawn_o;
  assign twice_o = ~empty & by_file | empty & (by_file & by_rank | by_rising & by_falling | by_straight_o & by_diagonal_o | by_knight & by_king
                                             | (by_straight_o | by_diagonal_o) & (by_knight | by_king) | by_piece & by_pawn_o);
  assign steps = (as_white_pawn << 8 | as_black_pawn >> 8) & empty;
  assign pushes = steps | advance(steps & (black_i ? RANK_1 << 40 : RANK_1 << 16), black_i) & empty;

  // ---- Receive

  logic [63:0] ep_square, pawn_attackers, attackers, takers, reach;
  logic [7:0] home_king;
  logic is_vacant;

  assign ep_square = only_if(ep_i[3], (black_i ? RANK_1 << 16 : RANK_1 << 40) & FILE_A << ep_i[2:0]);
  assign victims_o = attacked_o & enemy | steps & BACK_RANKS | ep_square;

  // The super-piece finds the men that it hits the way they move.
  assign pawn_attackers = pawns & (black & by_white_pawn | ~black & by_black_pawn);
  assign attackers = kind2 & (kind1 & by_straight_o | kind0 & by_diagonal_o) | knights & by_knight | kings & by_king | pawn_attackers;
  assign defenders_o = attackers & enemy;

  // An empty victim is a square for promotion, or for en passant.
  assign is_vacant = gatemaster_pkg::any_of(chosen_i & empty & (BACK_RANKS | RANK_1 << 16 | RANK_1 << 40));
  assign takers = ranks_away(chosen_i & BACK_RANKS, 1) | pawn_attackers & (RANK_1 << 24 | RANK_1 << 32);

  assign home_king = black_i ? as_king[63:56] : as_king[7:0];
  assign reach = by_piece & ~own | by_pawn_o & (enemy | only_if(is_hint, ep_square)) | pushes
               | on_back_rank(home_king != '0 ? castling_i : 8'b0, black_i);

  assign partners_o = only_if(ways.for_checkers, defenders_o) | only_if(ways.of_victim, own & (is_vacant ? takers : attackers))
                    | reach & (only_if(ways.for_quiets, ~enemy) | only_if(is_hint, RANK_1 << {target_i[5:3], 3'b0} & FILE_A << target_i[2:0]));

endmodule
