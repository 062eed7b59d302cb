// Tells in one cycle whether a move is legal: it makes the move on planes of the board,
// and sends Black's attacks across them.
module fifo_filter (
    input  logic [255:0] board_i,
    input  logic [  5:0] from_i,
    input  logic [  5:0] to_i,
    input  logic         castling_i,
    input  logic         en_passant_i,
    output logic         legal_o
);

  // Moves a plane by so many files and ranks.
  function automatic logic [63:0] shifted(input logic [63:0] plane, input int files, input int ranks);
    shifted = ranks >= 0 ? plane << ranks & {8{8'hff << ranks}} : plane >> -ranks & {8{8'hff >> -ranks}};
    shifted = files >= 0 ? shifted << 8 * files : shifted >> -8 * files;
  endfunction

  function automatic logic [63:0] rays(input logic [63:0] steppers, input logic [63:0] sliders, input logic [63:0] empty,
                                       input int files, input int ranks);
    logic [63:0] sending;
    sending = sliders;
    for (int i = 0; i < 6; i++) sending = sliders | shifted(sending, files, ranks) & empty;
    rays = shifted(sending | steppers, files, ranks);
  endfunction

  logic [63:0] occupied, white_kings, pawns, knights, diagonals, straights, kings;
  logic [63:0] from, to, kept, empty, guarded;
  wire [63:0] attacks[8];

  for (genvar s = 0; s < 64; s++) begin : g_square
    logic [2:0] black;

    assign occupied[s] = board_i[4*s+:3] != '0;
    assign white_kings[s] = board_i[4*s+:4] == {1'b0, fifo_pkg::KING};
    assign black = board_i[4*s+3] && kept[s] ? board_i[4*s+:3] : '0;
    assign pawns[s] = black == fifo_pkg::PAWN;
    assign knights[s] = black == fifo_pkg::KNIGHT;
    assign diagonals[s] = black == fifo_pkg::BISHOP || black == fifo_pkg::QUEEN;
    assign straights[s] = black == fifo_pkg::ROOK || black == fifo_pkg::QUEEN;
    assign kings[s] = black == fifo_pkg::KING;
  end

  assign from = 64'd1 << from_i;
  assign to = 64'd1 << to_i;
  assign kept = ~(from | to | (en_passant_i ? to >> 1 & {8{8'h10}} : '0));
  assign empty = ~(occupied & kept | to);

  // A king that castles must also be safe on e1, and on the square that it crosses.
  assign guarded = white_kings & ~from | (|(white_kings & from) ? to : '0) |
      (castling_i ? 64'd1 << 6'o40 | 64'd1 << (to_i[5] ? 6'o50 : 6'o30) : '0);

  for (genvar way = 0; way < 8; way++) begin : g_way
    localparam int FILES = fifo_pkg::step_file(way);
    localparam int RANKS = fifo_pkg::step_rank(way);
    localparam int JUMP_FILES = fifo_pkg::jump_file(way);
    localparam int JUMP_RANKS = fifo_pkg::jump_rank(way);

    assign attacks[way] = shifted(knights, JUMP_FILES, JUMP_RANKS) |
        rays(way == 3 || way == 5 ? kings | pawns : kings, way % 2 == 0 ? straights : diagonals, empty, FILES, RANKS);
  end

  assign legal_o = (guarded & (attacks[0] | attacks[1] | attacks[2] | attacks[3] | attacks[4] | attacks[5] | attacks[6] | attacks[7])) == '0;

endmodule
