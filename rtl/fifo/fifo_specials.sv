// The word of the moves that no square unit makes: castling, and en passant.
module fifo_specials (
    input  logic [             255:0] board_i,
    input  logic [               5:0] rights_i,
    output logic                      any_o,
    output logic [fifo_pkg::WORD-1:0] word_o
);

  localparam int MOVE = fifo_pkg::MOVE;
  localparam logic [MOVE-1:0] CASTLING = 1 << fifo_map_pkg::MOVE_CASTLING;
  localparam logic [MOVE-1:0] EN_PASSANT =
      1 << fifo_map_pkg::MOVE_EN_PASSANT | 1 << fifo_map_pkg::MOVE_CAPTURE | 1 << fifo_map_pkg::MOVE_PAWN;

  function automatic logic [MOVE-1:0] move(input logic valid, input logic [MOVE-1:0] flags, input logic [5:0] from, input logic [5:0] to);
    move = flags | MOVE'({from, to});
    move[fifo_map_pkg::MOVE_VALID] = valid;
  endfunction

  // By file
  logic [7:0] free, rooks, pawns, victims;
  logic [7:0] ep_pawn;
  logic [3:0] valid;
  logic [2:0] file;
  logic king, unused;

  for (genvar f = 0; f < 8; f++) begin : g_file
    assign free[f] = board_i[32*f+:3] == '0;
    assign rooks[f] = board_i[32*f+:4] == {1'b0, fifo_pkg::ROOK};
    assign pawns[f] = board_i[32*f+16+:4] == {1'b0, fifo_pkg::PAWN};
    assign victims[f] = board_i[32*f+16+:4] == {1'b1, fifo_pkg::PAWN} && board_i[32*f+20+:3] == '0;
  end

  assign king = board_i[32*4+:4] == {1'b0, fifo_pkg::KING};
  assign file = rights_i[fifo_map_pkg::FLAGS_PASSER+:3];
  assign ep_pawn = 8'(rights_i[fifo_map_pkg::FLAGS_EN_PASSANT]) << file & victims;
  assign unused = &{board_i, free, rooks};

  assign valid[0] = rights_i[fifo_map_pkg::FLAGS_KINGSIDE] && king && rooks[7] && &free[6:5];
  assign valid[1] = rights_i[fifo_map_pkg::FLAGS_QUEENSIDE] && king && rooks[0] && &free[3:1];
  assign valid[2] = |(ep_pawn >> 1 & pawns);
  assign valid[3] = |(ep_pawn << 1 & pawns);

  assign any_o = |valid;
  assign word_o = {
    {4 * MOVE{1'b0}},
    move(valid[3], EN_PASSANT, {file + 3'd1, 3'd4}, {file, 3'd5}),
    move(valid[2], EN_PASSANT, {file - 3'd1, 3'd4}, {file, 3'd5}),
    move(valid[1], CASTLING, 6'o40, 6'o20),
    move(valid[0], CASTLING, 6'o40, 6'o60)
  };

endmodule
