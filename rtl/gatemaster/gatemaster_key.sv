// A man's Zobrist key, with no ROM: each bit is one look-up table on four of a pool of parities. It is combinational.
module gatemaster_key (
    input  logic        wanted_i,  // if not, or for an empty square, the key is zero
    input  logic [ 9:0] man_i,     // {black, kind, square}
    output logic [39:0] key_o
);

  localparam int POOL = 32;
  localparam logic [63:0] BALANCED_TABLES = {16'h659c, 16'hd2b4, 16'h4de2, 16'h1b6c};

  function automatic logic [13:0] scramble(input int index);
    logic [63:0] x;
    x = (64'(index) + 64'd1) * 64'h9e37_79b9_7f4a_7c15;
    x = (x ^ x >> 31) * 64'hd6e8_feb8_6659_fd93;
    x = (x ^ x >> 29) * 64'hd6e8_feb8_6659_fd93;
    scramble = 14'(x >> 32);
  endfunction

  logic [POOL-1:0] parities;
  logic [39:0] key;

  assign key_o = wanted_i && man_i[8:6] != array_pkg::EMPTY ? key : '0;

  for (genvar i = 0; i < POOL; i++) begin : g_parity
    localparam logic [9:0] MASK = 10'(scramble(i));
    assign parities[i] = ^(man_i & MASK);
  end

  for (genvar i = 0; i < 40; i++) begin : g_bit
    localparam logic [13:0] CHOICE = scramble(POOL + i);
    localparam logic [15:0] TABLE = BALANCED_TABLES[16*CHOICE[13:12]+:16];
    assign key[i] = TABLE[{parities[{2'd3, CHOICE[11:9]}], parities[{2'd2, CHOICE[8:6]}], parities[{2'd1, CHOICE[5:3]}], parities[{2'd0, CHOICE[2:0]}]}];
  end

endmodule
