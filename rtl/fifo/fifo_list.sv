// Turns the generator's words into the host's list, a move a cycle: it drops the fillers
// and, if asked, the illegal moves. pair_o follows pair_index_i by one cycle.
module fifo_list #(
    parameter bit FILTER = 1'b1
) (
    input  logic                        clk_i,
    input  logic                        rst_i,
    input  logic                        clear_i,
    input  logic [               255:0] board_i,
    input  logic                        legal_only_i,
    output logic                        working_o,
    // The generator's FIFO
    input  logic                        ready_i,
    output logic                        pop_o,
    input  logic [  fifo_pkg::WORD-1:0] word_i,
    // The list. No board has more than 424 moves.
    output logic [                 8:0] count_o,
    input  logic [                 7:0] pair_index_i,
    output logic [2*fifo_pkg::MOVE-1:0] pair_o
);

  localparam int MOVE = fifo_pkg::MOVE;

  logic [MOVE-1:0] chosen, move_q;
  logic [7:0] valid, left_q, left, first;
  logic fresh_q, legal, keep;

  for (genvar slot = 0; slot < 8; slot++) begin : g_slot
    assign valid[slot] = word_i[MOVE*slot+fifo_map_pkg::MOVE_VALID];
  end

  assign left = fresh_q ? valid : left_q;
  assign first = left & -left;
  assign pop_o = ready_i && left == first;
  assign working_o = ready_i || left != '0 || move_q[fifo_map_pkg::MOVE_VALID];
  assign keep = move_q[fifo_map_pkg::MOVE_VALID] && (legal || !legal_only_i);

  always @* begin
    chosen = '0;
    for (int slot = 0; slot < 8; slot++) chosen = chosen | {MOVE{first[slot]}} & word_i[MOVE*slot+:MOVE];
  end

  always_ff @(posedge clk_i) begin
    {fresh_q, left_q, move_q} <= {pop_o, left & ~first, chosen};
    if (keep) count_o <= count_o + 9'd1;
    if (clear_i || rst_i) count_o <= '0;
    if (rst_i) {fresh_q, left_q, move_q} <= '0;
  end

  if (FILTER) begin : g_filter
    fifo_filter u_filter (
        .board_i,
        .from_i(move_q[fifo_map_pkg::MOVE_FROM+:6]),
        .to_i(move_q[fifo_map_pkg::MOVE_TO+:6]),
        .castling_i(move_q[fifo_map_pkg::MOVE_CASTLING]),
        .en_passant_i(move_q[fifo_map_pkg::MOVE_EN_PASSANT]),
        .legal_o(legal)
    );
  end else begin : g_no_filter
    logic unused;

    assign unused = &board_i;
    assign legal  = 1'b1;
  end

  // The even and the odd moves have a memory each, so that one read gives two.
  for (genvar odd = 0; odd < 2; odd++) begin : g_bank
    (* no_rw_check *)
    logic [MOVE-1:0] moves[256];
    logic [MOVE-1:0] read_q;

    always_ff @(posedge clk_i) begin
      if (keep && count_o[0] == 1'(odd)) moves[count_o[8:1]] <= move_q;
      read_q <= moves[pair_index_i];
    end
    assign pair_o[MOVE*odd+:MOVE] = read_q;
  end

endmodule
