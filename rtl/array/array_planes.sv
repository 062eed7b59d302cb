// The 8x8 array on 64-bit planes. It gives the answers of array_squares, in less
// logic and far less simulation time, by doing two things differently:
//
//   - There is one target, so all its signals but the sliding ones come from its
//     rank and file lines, with no wires from square to square.
//   - There is one ray wire per direction, so find-pivot shares it in time. It
//     notes what the enemy king sees, then which of that a queen reaches (she can
//     come one way and check another), and then the other pieces transmit.
//
// Only find-pivot has state: those notes, and the king's diagonals.
module array_planes #(
    parameter bit CENTRE_TIES = 1'b1,
    parameter bit KING_LAST   = 1'b0   // Belle's least-valuable order: 6 to 1 for pawn to king
) (
    input  logic        clk_i,
    // The board
    input  logic [63:0] black_i,
    input  logic [63:0] kind2_i,
    input  logic [63:0] kind1_i,
    input  logic [63:0] kind0_i,
    input  logic        black_to_move_i,
    input  logic [ 1:0] castling_i,          // rights of the side to move
    input  logic [ 1:0] castled_i,           // wing on which the enemy has just castled
    input  logic        en_passant_i,        // find-victim only
    input  logic [ 2:0] en_passant_file_i,
    // What has been used up
    input  logic [63:0] mask_i,
    input  logic [ 7:0] promoted_i,          // files on which the push to the last rank is done
    // The question
    input  logic [ 2:0] find_i,
    input  logic [ 5:0] target_i,
    input  logic [ 6:0] ways_i,              // in which the target transmits
    input  logic        least_valuable_i,    // find-aggressor only
    // The answer, in the same cycle
    output logic [ 2:0] priority_o,
    output logic [ 5:0] square_o,
    output logic        several_o,           // more than one square applied
    output logic        check_o,             // find-victim, find-check: the enemy king is attacked
    output logic [63:0] own_o
);

  `include "array/planes.svh"

  localparam logic [63:0] RISING = 64'h8040_2010_0804_0201;  // a1 to h8
  localparam logic [63:0] FALLING = 64'h0102_0408_1020_4080;  // a8 to h1

  // A long diagonal, moved up by so many ranks (from -7 to 7).
  function automatic logic [63:0] lifted(input logic [63:0] diagonal, input logic [3:0] ranks);
    lifted = ranks[3] ? diagonal >> {-ranks[2:0], 3'b0} : diagonal << {ranks[2:0], 3'b0};
  endfunction

  logic find_victim, find_attacks, find_aggressor, target_sends;

  assign find_victim = find_i == array_pkg::FIND_VICTIM;
  assign find_attacks = find_victim || find_i == array_pkg::FIND_CHECK;
  assign find_aggressor = find_i == array_pkg::FIND_AGGRESSOR;
  assign target_sends = find_aggressor || find_i == array_pkg::LOOK_FROM_KING;

  logic [63:0] empty, own, enemy, relay_rank;

  assign empty = ~(kind2_i | kind0_i);
  assign own = ~empty & (black_to_move_i ? black_i : ~black_i);
  assign enemy = ~empty & ~own;
  assign own_o = own;
  assign relay_rank = black_to_move_i ? RANK_1 << 40 : RANK_1 << 16;  // passes a double step on

  // ---- The target's short signals

  logic [63:0] rank, file, rank_behind, king_rank, knight_rank, push_step;
  logic [63:0] target_king, target_knight, target_push, target_capture;

  assign rank = RANK_1 << {target_i[5:3], 3'b0};
  assign file = FILE_A << target_i[2:0];
  assign rank_behind = advance(rank, !black_to_move_i);
  assign king_rank = only_if(ways_i[array_pkg::AS_KING], rank);
  assign knight_rank = only_if(ways_i[array_pkg::AS_KNIGHT], rank);
  assign push_step = only_if(ways_i[array_pkg::AS_PUSH], rank_behind) & file;

  assign target_king = ranks_away(king_rank, 1) & (file | one_aside(file)) | king_rank & one_aside(file);
  assign target_knight = ranks_away(knight_rank, 2) & one_aside(file) | ranks_away(knight_rank, 1) & two_aside(file);
  assign target_push = push_step | advance(push_step & empty & relay_rank, !black_to_move_i);
  assign target_capture = one_aside(file) & (only_if(ways_i[array_pkg::AS_CAPTURE], rank_behind)
                                           | only_if(ways_i[array_pkg::AS_EN_PASSANT], rank));

  // The f and d squares relay the king's signal: out to the victim, back to the aggressor.
  logic [7:0] home_empty, home_king, castling_files;
  logic [63:0] castling_victims, castling_aggressor;

  assign home_empty = black_to_move_i ? empty[63:56] : empty[7:0];
  assign home_king = file[7:0] & (black_to_move_i ? king_rank[63:56] : king_rank[7:0]);
  assign castling_files = {
    1'b0, castling_i[array_pkg::KINGSIDE] && (home_empty | 8'b1001_1111) == '1,
    3'b0, castling_i[array_pkg::QUEENSIDE] && (home_empty | 8'b1111_0001) == '1, 2'b0
  };
  assign castling_victims = on_back_rank(castling_files & {8{home_king[4]}}, black_to_move_i);
  assign castling_aggressor = on_back_rank({3'b0, |(castling_files & home_king), 4'b0}, black_to_move_i);

  // ---- Transmit

  logic [63:0] senders, sliders, target, on_cross, on_diagonals;
  logic [3:0] rising_q, falling_q;  // the target's diagonals, worked out during the looks

  assign senders = only_if(!target_sends, own & ~only_if(find_victim, mask_i));
  assign sliders = senders & kind2_i & ~only_if(find_i == array_pkg::LOOK_FROM_QUEENS, ~(kind1_i & kind0_i));
  assign target = only_if(target_sends, rank) & file;

  always_ff @(posedge clk_i) begin
    rising_q  <= {1'b0, target_i[5:3]} - {1'b0, target_i[2:0]};
    falling_q <= {1'b0, target_i[5:3]} - {1'b0, ~target_i[2:0]};
  end

  // A slider in line with the king meets the king's rays on that line and nowhere else.
  always @* begin
    on_cross = '1;
    on_diagonals = '1;
    if (find_i == array_pkg::FIND_DISCOVERER) begin
      on_cross = rank | file;
      on_diagonals = lifted(RISING, rising_q) | lifted(FALLING, falling_q);
    end
  end

  // ---- Propagate

  logic [63:0] as_straight, as_diagonal, knights, pawns, pawn_step, ep_pawn;
  logic [63:0] by_straight, by_diagonal, by_knight, by_push, by_pawn;

  assign as_straight = sliders & kind1_i & on_cross | target;
  assign as_diagonal = sliders & kind0_i & on_diagonals | target;

  always @* begin
    by_straight = 'x;  // costs no logic, and spares a simulator the work
    by_diagonal = 'x;
    if (find_i != array_pkg::FIND_NOTHING) begin
      by_straight = rays(as_straight, empty, 1, 0) | rays(as_straight, empty, 0, 1);
      by_diagonal = rays(as_diagonal, empty, 1, 1) | rays(as_diagonal, empty, -1, 1);
    end
  end

  assign knights = senders & kind2_i & ~kind1_i & ~kind0_i;
  assign by_knight = ranks_away(one_aside(knights), 2) | ranks_away(two_aside(knights), 1);

  assign pawns = senders & ~kind2_i & kind1_i;
  assign pawn_step = advance(pawns, black_to_move_i);
  assign ep_pawn = only_if(en_passant_i, black_to_move_i ? RANK_1 << 24 : RANK_1 << 32) & FILE_A << en_passant_file_i;
  assign by_push = (pawn_step | advance(pawn_step & empty & relay_rank, black_to_move_i)) & ~{promoted_i, 48'b0, promoted_i};
  assign by_pawn = empty & by_push | ~empty & (one_aside(pawn_step) | one_aside(pawns) & ep_pawn);

  // ---- Receive

  logic [63:0] attacked, guarded, promoting, wanted_slider, aggressors;

  assign attacked = by_straight | by_diagonal | by_knight | target_king;
  assign promoting = only_if(find_victim, by_push & empty & {8'hff, 48'b0, 8'hff});

  // Castling is illegal if the king's old square, or the one it crossed, is attacked.
  assign guarded = enemy & ~kind2_i & ~kind1_i | on_back_rank({
    2'b0, castled_i[array_pkg::KINGSIDE], |castled_i, castled_i[array_pkg::QUEENSIDE], 3'b0
  }, !black_to_move_i);
  assign check_o = find_attacks && |(guarded & (attacked | one_aside(pawn_step)));

  // A queen may come straight to give a diagonal check, so the ways choose among
  // the sliders, not among the rays.
  assign wanted_slider = only_if(ways_i[array_pkg::AS_STRAIGHT], kind1_i) | only_if(ways_i[array_pkg::AS_DIAGONAL], kind0_i);
  assign aggressors = kind2_i & wanted_slider & (kind1_i & by_straight | kind0_i & by_diagonal)
                    | kind2_i & ~kind1_i & ~kind0_i & target_knight
                    | ~kind2_i & kind1_i & (target_push | target_capture)
                    | ~kind2_i & ~kind1_i & (target_king | castling_aggressor);

  logic [63:0] seen_straight_q, seen_diagonal_q, queen_pivots_q, in_line, pivots;

  always_ff @(posedge clk_i) begin
    if (find_i == array_pkg::LOOK_FROM_KING) begin
      seen_straight_q <= ways_i[array_pkg::AS_STRAIGHT] ? by_straight : '0;
      seen_diagonal_q <= ways_i[array_pkg::AS_STRAIGHT] ? by_diagonal : '0;
    end
    if (find_i == array_pkg::LOOK_FROM_QUEENS) begin
      queen_pivots_q <= (seen_straight_q | seen_diagonal_q) & (by_straight | by_diagonal);
    end
  end

  assign in_line = seen_straight_q & by_straight | seen_diagonal_q & by_diagonal;
  assign pivots = in_line | queen_pivots_q | target_knight & by_knight | target_capture & by_pawn;

  logic [63:0] applying, priority2, priority1, priority0;

  assign applying = ~mask_i & (own & (find_aggressor ? aggressors : only_if(find_i == array_pkg::FIND_DISCOVERER, in_line))
                  | ~own & (find_victim ? attacked | by_pawn | castling_victims : only_if(find_i == array_pkg::FIND_PIVOT, pivots)));

  // The kind, negated for least-valuable order; an empty square has 1, or 2 for a promotion.
  if (KING_LAST) begin : g_king_last
    assign priority2 = kind2_i ^ only_if(least_valuable_i, kind1_i);
    assign priority1 = kind1_i | promoting;
    assign priority0 = least_valuable_i ? kind2_i & ~kind0_i | ~kind2_i & ~kind1_i : (kind0_i | ~kind2_i) & ~promoting;
  end else begin : g_king_first
    assign priority2 = kind2_i ^ only_if(least_valuable_i, kind1_i | kind0_i);
    assign priority1 = (kind1_i ^ only_if(least_valuable_i, kind0_i)) | promoting;
    assign priority0 = (kind0_i | ~kind2_i) & ~promoting;
  end

  // ---- Arbitrate

  arbiter_planes #(
      .CENTRE_TIES(CENTRE_TIES)
  ) u_arbiter (
      .wanted_i(find_victim || find_aggressor || find_i == array_pkg::FIND_PIVOT || find_i == array_pkg::FIND_DISCOVERER),
      .applying_i(applying),
      .priority2_i(priority2),
      .priority1_i(priority1),
      .priority0_i(priority0),
      .priority_o,
      .square_o,
      .several_o
  );

endmodule
