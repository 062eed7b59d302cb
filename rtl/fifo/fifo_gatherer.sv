// Empties eight FIFOs, a word a cycle, always from the first that has one. A word that is
// popped in one cycle is carried from the FIFO source_o in the next.
module fifo_gatherer (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic [7:0] ready_i,
    output logic [7:0] pop_o,
    output logic       carrying_o,
    output logic [2:0] source_o
);

  assign pop_o = ready_i & -ready_i;

  always_ff @(posedge clk_i) begin
    carrying_o <= |ready_i && !rst_i;
    source_o <= {|(pop_o & 8'hf0), |(pop_o & 8'hcc), |(pop_o & 8'haa)};
  end

endmodule
