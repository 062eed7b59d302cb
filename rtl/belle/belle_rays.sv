// One side's rays in one direction, and its knights' jumps in one, across all the squares:
// the entry of each such term of the slow evaluation. The directions go clockwise from
// straight ahead. The board comes turned as for belle_pawns. It is combinational.
module belle_rays (
    input  logic [ 2:0] direction_i,   // and the file, for what stands still
    input  logic        to_move_i,
    input  logic [63:0] own_i,
    input  logic [63:0] enemy_i,
    input  logic [63:0] pawns_i,       // of both sides, as are the next four
    input  logic [63:0] knights_i,
    input  logic [63:0] bishops_i,
    input  logic [63:0] rooks_i,
    input  logic [63:0] queens_i,
    input  logic [ 5:0] enemy_king_i,
    // From the lowest: outpost; the mobility of rook or bishop, of queen and of knight;
    // behind the lines, threat, and near the king
    output logic [41:0] entries_o,
    output logic [ 3:0] attack_o       // hits near the king
);

  localparam logic [63:0] FILE_A = 64'h0101_0101_0101_0101;
  localparam logic [63:0] OUTPOST_RANKS = 64'h0000_ffff_ff00_0000;
  localparam logic [63:0] LAST_RANKS = 64'hffff_0000_0000_0000;

  function automatic logic [63:0] east(input logic [63:0] plane);
    east = (plane & ~(FILE_A << 7)) << 1;
  endfunction

  function automatic logic [63:0] west(input logic [63:0] plane);
    west = (plane & ~FILE_A) >> 1;
  endfunction

  function automatic logic [63:0] aside(input logic [63:0] plane);
    aside = east(plane) | west(plane);
  endfunction

  function automatic logic [63:0] onward(input logic [63:0] plane, input int direction);
    logic [63:0] moved;
    moved  = direction % 4 == 0 ? plane : direction < 4 ? east(plane) : west(plane);
    onward = direction % 4 == 2 ? moved : direction > 2 && direction < 6 ? moved >> 8 : moved << 8;
  endfunction

  function automatic logic [63:0] ray(input logic [63:0] sources, input logic [63:0] open, input int direction);
    ray = '0;
    for (int distance = 0; distance < 7; distance++) ray = onward(sources | ray & open, direction);
  endfunction

  function automatic logic [2:0] count(input logic [63:0] plane, input logic [2:0] most);
    logic [6:0] ones;
    ones  = 7'($countones(plane));
    count = ones > {4'b0, most} ? most : ones[2:0];
  endfunction

  logic [63:0] empty, slider, queen, knight;

  assign empty = ~(own_i | enemy_i);

  always @* begin
    {slider, queen, knight} = '0;
    for (int d = 0; d < 8; d++) begin
      if (direction_i == 3'(d)) begin
        slider = ray(own_i & (d % 2 == 0 ? rooks_i : bishops_i), empty, d);
        queen  = ray(own_i & queens_i, empty, d);
        knight = onward(onward(own_i & knights_i, d), (d + 1) % 8);
      end
    end
  end

  logic [63:0] theirs, guarded, supported, safe, outposts, behind, row, near, majors, pieces, file, minor, loose;
  logic [2:0] near_hits, knight_moves;

  assign theirs = pawns_i & enemy_i;
  assign guarded = aside(theirs >> 8);
  assign supported = aside((pawns_i & own_i) << 8);
  assign safe = ~(own_i | guarded);
  assign outposts = supported & ~aside(ray(theirs, {64{1'b1}}, 4)) & OUTPOST_RANKS;
  assign behind = (ray(theirs, {64{1'b1}}, 0) | LAST_RANKS) & safe;
  assign row = 64'hff << {enemy_king_i[5:3], 3'b0};
  assign near = (row << 8 | row | row >> 8 | row >> 16) & (FILE_A << enemy_king_i[2:0] | aside(FILE_A << enemy_king_i[2:0]));
  assign majors = (rooks_i | queens_i) & enemy_i;
  assign pieces = majors | (knights_i | bishops_i) & enemy_i;
  assign file = FILE_A << direction_i;
  assign minor = direction_i[0] ? knight | slider : knight;
  assign loose = (slider | queen | knight) & ~guarded;

  assign near_hits = count((slider | queen) & near, 3'd7);
  assign knight_moves = count(knight & safe, 3'd3);
  assign attack_o = {1'b0, near_hits} + {3'b0, |(knight & near)};

  assign entries_o[0+:6] = {
    2'b0, direction_i[2] ^ direction_i[1], |(minor & outposts & safe),
    |(bishops_i & own_i & outposts & file), |(knights_i & own_i & outposts & file)
  };
  assign entries_o[6+:6] = {direction_i, count(slider & safe, 3'd7)};
  assign entries_o[12+:6] = {direction_i, count(queen & safe, 3'd7)};
  assign entries_o[18+:6] = {direction_i, knight_moves | {|(knight & near), 2'b0}};
  assign entries_o[24+:6] = {direction_i, count((slider | queen) & behind, 3'd7)};
  assign entries_o[30+:6] = {
    to_move_i, |(supported & pieces & file), |(slider & queens_i & enemy_i), |(minor & majors), |(loose & pieces), |(loose & theirs)
  };
  assign entries_o[36+:6] = {direction_i, near_hits};

endmodule
