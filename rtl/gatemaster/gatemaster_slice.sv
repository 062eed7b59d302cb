// Three neurons of the network: their weights, their accumulators for every core, ply and side, and
// the adders between. The rows and the source are given in one cycle and the target in the next,
// and in the third the new values are there, clipped.
module gatemaster_slice #(
    parameter int SLICE = 0,
    parameter int INDEX_BITS = 7  // of an accumulator
) (
    input  logic                  clk_i,
    input  logic                  read_i,
    input  logic [           9:0] put_row_i,     // also the row that the host writes
    input  logic [           9:0] taken_row_i,
    input  logic [INDEX_BITS-1:0] source_i,
    input  logic                  add_i,
    input  logic [INDEX_BITS-1:0] target_i,
    output logic [          17:0] clipped_o,
    input  logic                  write_i,
    input  logic [          17:0] weights_i
);

  localparam logic [18*1024-1:0] BUILT_IN = gatemaster_network_pkg::rows(SLICE);

  (* no_rw_check *)
  logic [17:0] weights[1024];
  // The last ply's are never written, and are the source of a sum from nothing.
  (* no_rw_check *)
  logic [32:0] accumulators[2**INDEX_BITS];
  logic [32:0] old;
  logic [17:0] put, taken;

  initial begin
    for (int row = 0; row < 1024; row++) weights[row] = BUILT_IN[18*row+:18];
    for (int index = 0; index < 2 ** INDEX_BITS; index++) accumulators[index] = '0;
  end

  // No sum of 33 weights leaves 11 bits, and one on the way there has at most 32 men too.
  function automatic logic [10:0] sum(input logic [10:0] value, input logic [5:0] plus, input logic [5:0] minus);
    logic [6:0] change;
    change = {plus[5], plus} - {minus[5], minus};
    sum = value + {{4{change[6]}}, change};
  endfunction

  function automatic logic [5:0] clip(input logic [10:0] value);
    clip = value[10] ? 6'd0 : value[9:5] != '0 ? 6'd32 : {1'b0, value[4:0]};
  endfunction

  logic [32:0] sums;

  assign sums = {sum(old[32:22], put[17:12], taken[17:12]), sum(old[21:11], put[11:6], taken[11:6]), sum(old[10:0], put[5:0], taken[5:0])};

  always_ff @(posedge clk_i) begin
    if (write_i) weights[put_row_i] <= weights_i;
    if (read_i) {put, taken, old} <= {weights[put_row_i], weights[taken_row_i], accumulators[source_i]};
    if (add_i) begin
      accumulators[target_i] <= sums;
      clipped_o <= {clip(sums[32:22]), clip(sums[21:11]), clip(sums[10:0])};
    end
  end

endmodule
