// A FIFO of words. A word can be popped in the cycle after its push, and data_o holds it
// from the cycle after that until the next pop. Each is deep enough never to overflow.
module fifo_queue #(
    parameter int DEPTH   = 8,    // a power of two
    parameter bit LUT_RAM = 1'b0  // 0 leaves the kind of memory to the tools
) (
    input  logic                      clk_i,
    input  logic                      rst_i,
    input  logic                      push_i,
    input  logic [fifo_pkg::WORD-1:0] data_i,
    output logic                      ready_o,
    input  logic                      pop_i,
    output logic [fifo_pkg::WORD-1:0] data_o
);

  localparam int BITS = $clog2(DEPTH);

  logic [BITS:0] head_q, tail_q;

  assign ready_o = head_q != tail_q;

  always_ff @(posedge clk_i) begin
    if (push_i) tail_q <= tail_q + 1'b1;
    if (pop_i) head_q <= head_q + 1'b1;
    if (rst_i) {head_q, tail_q} <= '0;
  end

  if (LUT_RAM) begin : g_lut
    (* no_rw_check, ram_style = "distributed" *)
    logic [fifo_pkg::WORD-1:0] words[DEPTH];

    always_ff @(posedge clk_i) begin
      if (push_i) words[tail_q[BITS-1:0]] <= data_i;
      if (pop_i) data_o <= words[head_q[BITS-1:0]];
    end
  end else begin : g_any
    (* no_rw_check *)
    logic [fifo_pkg::WORD-1:0] words[DEPTH];

    always_ff @(posedge clk_i) begin
      if (push_i) words[tail_q[BITS-1:0]] <= data_i;
      if (pop_i) data_o <= words[head_q[BITS-1:0]];
    end
  end

endmodule
