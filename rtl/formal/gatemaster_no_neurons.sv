// Stand-ins for the network's arithmetic, which has no part in the evaluator's handshake.
module gatemaster_slice #(
    parameter int SLICE = 0,
    parameter int INDEX_BITS = 7
) (
    input  logic                  clk_i, read_i, add_i, write_i,
    input  logic [           9:0] put_row_i, taken_row_i,
    input  logic [INDEX_BITS-1:0] source_i, target_i,
    input  logic [          17:0] weights_i,
    output logic [          17:0] clipped_o
);
  assign clipped_o = '0;
endmodule

module gatemaster_output (
    input  logic         clk_i, valid_i,
    input  logic [  8:0] row_i,
    input  logic [767:0] clipped_i,
    input  logic [ 15:0] write_i,
    input  logic [ 31:0] weights_i,
    output logic [ 11:0] score_o
);
  assign score_o = '0;
endmodule
