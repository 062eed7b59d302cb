// One side's view of one file, for the slow evaluation: the entry of each pawn term. The
// board comes turned so that the side's pawns move up. It is combinational.
module belle_pawns (
    input  logic [ 2:0] file_i,
    input  logic        to_move_i,
    input  logic [63:0] own_i,
    input  logic [63:0] enemy_i,
    input  logic [63:0] pawns_i,       // of both sides, as are the next three
    input  logic [63:0] bishops_i,
    input  logic [63:0] rooks_i,
    input  logic [63:0] queens_i,
    input  logic [ 5:0] own_king_i,
    input  logic [ 5:0] enemy_king_i,
    // From the lowest: structure, connected, passer, its enemy king, its own king, open
    // file, storm, and bishop with pawn
    output logic [47:0] entries_o
);

  localparam logic [63:0] FILE_A = 64'h0101_0101_0101_0101;
  localparam logic [63:0] LIGHT = 64'h55aa_55aa_55aa_55aa;

  function automatic logic [7:0] column(input logic [63:0] plane, input logic [2:0] file);
    for (int rank = 0; rank < 8; rank++) column[rank] = plane[{3'(rank), file}];
  endfunction

  function automatic logic [63:0] aside(input logic [63:0] plane);
    aside = (plane & ~(FILE_A << 7)) << 1 | (plane & ~FILE_A) >> 1;
  endfunction

  function automatic logic [7:0] below(input logic [7:0] ranks);
    below = ranks >> 1 | ranks >> 2 | ranks >> 3 | ranks >> 4 | ranks >> 5 | ranks >> 6 | ranks >> 7;
  endfunction

  function automatic logic [7:0] above(input logic [7:0] ranks);
    above = ranks << 1 | ranks << 2 | ranks << 3 | ranks << 4 | ranks << 5 | ranks << 6 | ranks << 7;
  endfunction

  function automatic logic [2:0] rank_of(input logic [7:0] one);
    rank_of = {|(one & 8'hf0), |(one & 8'hcc), |(one & 8'haa)};
  endfunction

  function automatic logic [2:0] apart(input logic [2:0] a, input logic [2:0] b);
    apart = a > b ? a - b : b - a;
  endfunction

  function automatic logic [2:0] distance(input logic [5:0] a, input logic [5:0] b);
    distance = apart(a[5:3], b[5:3]) > apart(a[2:0], b[2:0]) ? apart(a[5:3], b[5:3]) : apart(a[2:0], b[2:0]);
  endfunction

  logic [7:0] own, beside, enemy, enemy_beside, front, storm, backward;
  logic [2:0] rank;
  logic centre, opposed, passed, isolated, blocked, near_own, near_enemy;

  assign own = column(pawns_i & own_i, file_i);
  assign beside = column(aside(pawns_i & own_i), file_i);
  assign enemy = column(pawns_i & enemy_i, file_i);
  assign enemy_beside = column(aside(pawns_i & enemy_i), file_i);

  assign front = own & ~below(own);
  assign storm = enemy & ~above(enemy);
  assign rank = rank_of(front);
  assign centre = file_i[2] ^ file_i[1];
  assign opposed = |(front & below(enemy));
  assign passed = |(front & ~below(enemy | enemy_beside));
  assign isolated = beside == '0;
  assign backward = own & ~(beside | above(beside)) & (enemy_beside >> 2 | enemy >> 1);
  assign blocked = |(front << 1 & column(enemy_i, file_i));
  assign near_own = apart(own_king_i[2:0], file_i) <= 3'd1;
  assign near_enemy = apart(enemy_king_i[2:0], file_i) <= 3'd1;

  always @* begin
    entries_o = '0;
    entries_o[0+:6] = {centre, |enemy, 4'b0};
    if (own != '0) begin
      entries_o[0+:6] = {centre, opposed, !isolated && |backward, isolated, own != front, own == front};
      entries_o[6+:6] = {centre, |(front & beside), |(front & beside << 1), rank};
      entries_o[42+:6] = {
        |(bishops_i & own_i & LIGHT), |(bishops_i & own_i & ~LIGHT), rank[0] ^ file_i[0], blocked, centre, 1'b1
      };
    end
    if (passed) begin
      entries_o[12+:6] = {to_move_i, blocked, |(front << 1 & column(own_i, file_i)), rank};
      entries_o[18+:6] = {distance({rank + 3'd1, file_i}, enemy_king_i), rank};
      entries_o[24+:6] = {distance({rank + 3'd1, file_i}, own_king_i), rank};
    end
    entries_o[30+:6] = {near_enemy, near_own, |enemy, |own, |column(queens_i & own_i, file_i), |column(rooks_i & own_i, file_i)};
    if (near_own) entries_o[36+:6] = {1'b1, |(storm >> 1 & own), |own, rank_of(storm)};
  end

endmodule
