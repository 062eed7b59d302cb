// One side's material registers. A man is gained or lost at the clock edge.
module belle_material (
    input  logic       clk_i,
    input  logic       clear_i,
    input  logic [2:0] gained_i,        // a kind, or EMPTY
    input  logic [2:0] lost_i,
    input  logic       light_i,         // the colour of his square
    output logic [3:0] pawns_o,
    output logic [5:0] force_o,         // 1 for a minor piece, 2 for a rook, 4 for a queen
    output logic [6:0] worth_o,         // in pawns
    output logic       two_knights_o,   // and no other piece
    output logic [1:0] only_bishops_o,  // {light, dark}: all its pieces are bishops on that colour
    output logic [2:0] combination_o    // {bishop pair, queen with knight, a lone minor with no pawns}
);

  function automatic logic [3:0] force_of(input logic [2:0] kind);
    force_of = {1'b0, kind == array_pkg::QUEEN, kind == array_pkg::ROOK, kind[2:1] == 2'b10};
  endfunction

  function automatic logic [3:0] counted(input logic [3:0] count, input logic up, input logic down);
    counted = count + {{3{down}}, up || down};
  endfunction

  logic [3:0] knights_q, light_bishops_q, dark_bishops_q, queens_q, force_change;
  logic [4:0] worth_change;

  assign force_change = force_of(gained_i) - force_of(lost_i);
  assign worth_change = {1'b0, belle_pkg::worth(gained_i)} - {1'b0, belle_pkg::worth(lost_i)};
  assign two_knights_o = force_o == 6'd2 && knights_q[1];
  assign only_bishops_o = {force_o == {2'b0, light_bishops_q}, force_o == {2'b0, dark_bishops_q}};
  assign combination_o = {|light_bishops_q && |dark_bishops_q, |queens_q && |knights_q, pawns_o == '0 && force_o == 6'd1};

  always_ff @(posedge clk_i) begin
    pawns_o <= counted(pawns_o, gained_i == array_pkg::PAWN, lost_i == array_pkg::PAWN);
    knights_q <= counted(knights_q, gained_i == array_pkg::KNIGHT, lost_i == array_pkg::KNIGHT);
    if (light_i) light_bishops_q <= counted(light_bishops_q, gained_i == array_pkg::BISHOP, lost_i == array_pkg::BISHOP);
    else dark_bishops_q <= counted(dark_bishops_q, gained_i == array_pkg::BISHOP, lost_i == array_pkg::BISHOP);
    queens_q <= counted(queens_q, gained_i == array_pkg::QUEEN, lost_i == array_pkg::QUEEN);
    force_o <= force_o + {{2{force_change[3]}}, force_change};
    worth_o <= worth_o + {{2{worth_change[4]}}, worth_change};
    if (clear_i) {pawns_o, knights_q, light_bishops_q, dark_bishops_q, queens_q, force_o, worth_o} <= '0;
  end

endmodule
