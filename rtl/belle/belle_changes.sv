// Turns loads and moves into men that come and go, for the fast evaluation and the hash.
//
// Their tables have one port, so a move is three look-ups in a row. Each is named in one
// cycle and applied in the next:
//
//   before the make   the victim, in case the move is made
//   the make          the piece on its source
//   1 after           the piece on its destination
//   2, 3 after        a castling rook's two squares
//
// So the sums are ready 3 cycles after a make, or 5 after castling.
module belle_changes (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       black_to_move_i,
    input  logic       load_i,
    input  logic [5:0] load_square_i,
    input  logic [3:0] load_piece_i,     // {black, kind}
    input  logic       enter_i,          // a make, a null move, or the start of a search
    input  logic       play_i,           // a make
    input  logic       unmake_i,
    // The node, which after a make holds the destination as its victim
    input  logic [5:0] from_i,
    input  logic [5:0] victim_i,
    input  logic [2:0] piece_i,
    input  logic [2:0] captured_i,
    input  logic       castles_i,
    // To look up
    output logic       black_o,
    output logic [2:0] kind_o,
    output logic [5:0] square_o,
    // What to do with the last cycle's look-up
    output logic       apply_o,
    output logic       apply_black_o,
    output logic       arrives_o,
    // Since the node was entered
    output logic [1:0] castled_o,        // the wing
    output logic [3:0] cycles_o,         // 0 in the first cycle, up to 8
    output logic       ready_o
);

  logic played_q, named_q, is_man_q, named, arrives, kingside;

  assign kingside = castled_o[array_pkg::KINGSIDE];

  always @* begin
    {named, arrives} = 2'b00;
    {black_o, kind_o, square_o} = {!black_to_move_i, captured_i, victim_i};
    if (load_i) begin
      {named, arrives} = 2'b11;
      {black_o, kind_o, square_o} = {load_piece_i, load_square_i};
    end else if (play_i) begin
      named = 1'b1;
      {black_o, kind_o, square_o} = {black_to_move_i, piece_i, from_i};
    end else if (played_q) begin
      {named, arrives} = 2'b11;
    end else if (castled_o != '0 && (cycles_o == 4'd1 || cycles_o == 4'd2)) begin
      {named, arrives} = {!unmake_i, cycles_o[1]};
      {kind_o, square_o} = {array_pkg::ROOK, {3{black_o}}, kingside, arrives ^ kingside, arrives || kingside};
    end
  end

  assign apply_o = (named_q || play_i) && is_man_q;
  assign ready_o = cycles_o >= (castled_o != '0 ? 4'd4 : 4'd2);

  always_ff @(posedge clk_i) begin
    {named_q, is_man_q, apply_black_o, arrives_o} <= {named, kind_o != array_pkg::EMPTY, black_o, arrives};
    played_q <= play_i;
    if (!cycles_o[3]) cycles_o <= cycles_o + 4'd1;
    if (enter_i) cycles_o <= '0;
    if (enter_i || unmake_i || load_i) castled_o <= !(play_i && castles_i) ? 2'b00 : victim_i[2] ? 2'b01 : 2'b10;
    if (rst_i) {named_q, played_q, castled_o} <= '0;
  end

endmodule
