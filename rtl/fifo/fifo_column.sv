// A column unit: the eight squares of a file, and a FIFO that gathers their words.
module fifo_column #(
    parameter int FILE = 0,
    parameter bit LUT_RAM = 1'b0
) (
    input  logic                           clk_i,
    input  logic                           rst_i,
    input  logic                           launch_i,
    input  logic                           knights_go_i,
    // By rank, and within it by direction
    input  logic [                   31:0] pieces_i,
    input  logic [64*fifo_pkg::PASSED-1:0] arriving_i,
    input  logic [                   63:0] knights_i,
    output logic [64*fifo_pkg::PASSED-1:0] leaving_o,
    output logic                           moving_o,
    output logic                           gathering_o,   // words are yet to reach the FIFO
    // The FIFO
    output logic                           ready_o,
    input  logic                           pop_i,
    output logic [     fifo_pkg::WORD-1:0] word_o
);

  localparam int WIRES = 8 * fifo_pkg::PASSED;

  wire [fifo_pkg::WORD-1:0] words[8];
  logic [7:0] moving, ready, pop;
  logic [2:0] source;
  logic carrying;

  assign moving_o = |moving;
  assign gathering_o = |ready || carrying;

  for (genvar rank = 0; rank < 8; rank++) begin : g_rank
    fifo_square #(
        .FILE(FILE),
        .RANK(rank),
        .LUT_RAM(LUT_RAM)
    ) u_square (
        .clk_i,
        .rst_i,
        .launch_i,
        .knights_go_i,
        .piece_i(pieces_i[4*rank+:4]),
        .arriving_i(arriving_i[WIRES*rank+:WIRES]),
        .knights_i(knights_i[8*rank+:8]),
        .leaving_o(leaving_o[WIRES*rank+:WIRES]),
        .moving_o(moving[rank]),
        .ready_o(ready[rank]),
        .pop_i(pop[rank]),
        .word_o(words[rank])
    );
  end

  fifo_gatherer u_gatherer (
      .clk_i,
      .rst_i,
      .ready_i(ready),
      .pop_o(pop),
      .carrying_o(carrying),
      .source_o(source)
  );

  fifo_queue #(
      .DEPTH  (64),
      .LUT_RAM(LUT_RAM)
  ) u_queue (
      .clk_i,
      .rst_i,
      .push_i(carrying),
      .data_i(words[source]),
      .ready_o,
      .pop_i,
      .data_o(word_o)
  );

endmodule
