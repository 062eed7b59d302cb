// The paper's move generator module: eight columns, the wires between their squares,
// castling and en passant, and the FIFO that gathers all their words.
module fifo_generator #(
    parameter bit LUT_RAM = 1'b0
) (
    input  logic                      clk_i,
    input  logic                      rst_i,
    input  logic                      launch_i,
    input  logic [             255:0] board_i,    // a nibble a square; still while it works
    input  logic [               5:0] rights_i,
    output logic                      working_o,  // words are yet to reach the FIFO
    // The FIFO
    output logic                      ready_o,
    input  logic                      pop_i,
    output logic [fifo_pkg::WORD-1:0] word_o
);

  localparam int PASSED = fifo_pkg::PASSED;

  wire [64*PASSED-1:0] leaving[8];
  wire [fifo_pkg::WORD-1:0] words[8];
  logic [fifo_pkg::WORD-1:0] specials;
  logic [7:0] moving, gathering, ready, pop;
  logic [2:0] source;
  logic holding_q, knights_go, carrying, any_special;

  assign knights_go = holding_q && moving == '0;
  assign working_o = launch_i || holding_q || |gathering || |ready || carrying;

  always_ff @(posedge clk_i) holding_q <= (launch_i || holding_q && !knights_go) && !rst_i;

  for (genvar file = 0; file < 8; file++) begin : g_file
    logic [64*PASSED-1:0] arriving;
    logic [63:0] knights;

    for (genvar wire_ = 0; wire_ < 64; wire_++) begin : g_wire
      localparam int WAY = wire_ % 8;
      localparam int STEP_FILE = file - fifo_pkg::step_file(WAY);
      localparam int STEP_RANK = wire_ / 8 - fifo_pkg::step_rank(WAY);
      localparam int JUMP_FILE = file - fifo_pkg::jump_file(WAY);
      localparam int JUMP_RANK = wire_ / 8 - fifo_pkg::jump_rank(WAY);

      if (fifo_pkg::on_board(STEP_FILE, STEP_RANK)) begin : g_step
        assign arriving[PASSED*wire_+:PASSED] = leaving[STEP_FILE][PASSED*(8*STEP_RANK+WAY)+:PASSED];
      end else begin : g_no_step
        assign arriving[PASSED*wire_+:PASSED] = '0;
      end
      if (fifo_pkg::on_board(JUMP_FILE, JUMP_RANK)) begin : g_jump
        assign knights[wire_] = board_i[32*JUMP_FILE+4*JUMP_RANK+:4] == {1'b0, fifo_pkg::KNIGHT};
      end else begin : g_no_jump
        assign knights[wire_] = 1'b0;
      end
    end

    fifo_column #(
        .FILE(file),
        .LUT_RAM(LUT_RAM)
    ) u_column (
        .clk_i,
        .rst_i,
        .launch_i,
        .knights_go_i(knights_go),
        .pieces_i(board_i[32*file+:32]),
        .arriving_i(arriving),
        .knights_i(knights),
        .leaving_o(leaving[file]),
        .moving_o(moving[file]),
        .gathering_o(gathering[file]),
        .ready_o(ready[file]),
        .pop_i(pop[file]),
        .word_o(words[file])
    );
  end

  fifo_specials u_specials (
      .board_i,
      .rights_i,
      .any_o (any_special),
      .word_o(specials)
  );

  fifo_gatherer u_gatherer (
      .clk_i,
      .rst_i,
      .ready_i(ready),
      .pop_o(pop),
      .carrying_o(carrying),
      .source_o(source)
  );

  // A square makes at most a word for each neighbour and one more, and none has nine: 448 in all.
  fifo_queue #(
      .DEPTH(512)
  ) u_queue (
      .clk_i,
      .rst_i,
      .push_i(launch_i ? any_special : carrying),
      .data_i(launch_i ? specials : words[source]),
      .ready_o,
      .pop_i,
      .data_o(word_o)
  );

endmodule
