// Two neurons' product, times its output weight: two of the part's multipliers. It is combinational.
module gatemaster_pair (
    input  logic [11:0] clipped_i,
    input  logic [ 7:0] weight_i,
    output logic [17:0] product_o
);

  logic [10:0] pair;

  assign pair = 11'(clipped_i[5:0]) * 11'(clipped_i[11:6]);
  assign product_o = 18'($signed({1'b0, pair})) * 18'($signed(weight_i));

endmodule
