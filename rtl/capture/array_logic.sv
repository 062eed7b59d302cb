// The sliding-piece array logic of Bettadapur, "Experiments in Chess Capture Search" (1986),
// Figures 3.1 and 3.2, for all 64 bits. Bit 0 is a1, and bit 7 is h1.
//
// The thesis wires the squares to each other in a loop. Here that is unrolled into the seven
// steps of the longest ray. A queen takes two passes: with both kinds of ray in moves_i, a
// signal would leak from one to its neighbour.
module array_logic (
    input  logic [63:0] source_i,
    input  logic [63:0] moves_i,     // LMREG: a rook's or a bishop's, on an empty board
    input  logic [63:0] friendly_i,  // FPXR
    input  logic [63:0] enemy_i,     // EPXR
    output logic [63:0] asserted_o
);

  function automatic logic [63:0] come_in(input logic [63:0] send_out);
    logic [63:0] row;
    row = send_out | send_out << 1 & {8{8'hfe}} | send_out >> 1 & {8{8'h7f}};
    come_in = row | row << 8 | row >> 8;
  endfunction

  logic [63:0] reached;

  always @* begin
    reached = '0;
    for (int step = 0; step < 7; step++) reached = moves_i & come_in(source_i | reached & ~(friendly_i | enemy_i));
  end

  assign asserted_o = reached & ~friendly_i;

endmodule
