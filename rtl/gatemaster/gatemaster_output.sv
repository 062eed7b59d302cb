// The network's output layer, for one side in each cycle: the products of 64 pairs, their weights, and
// a tree of adders. The score comes three cycles after the second side's values.
module gatemaster_output (
    input  logic         clk_i,
    input  logic [  8:0] row_i,      // {bucket, second side}, a cycle before the values; also the row that the host writes
    input  logic         valid_i,
    input  logic [767:0] clipped_i,
    output logic [ 11:0] score_o,
    input  logic [ 15:0] write_i,    // by slice
    input  logic [ 31:0] weights_i
);

  logic [1:0] valid_q;

  always_ff @(posedge clk_i) valid_q <= {valid_q[0], valid_i};

  for (genvar slice = 0; slice < 16; slice++) begin : g_slice
    localparam logic [32*512-1:0] BUILT_IN = gatemaster_network_pkg::outputs(slice);

    (* no_rw_check *)
    logic [31:0] weights[512];
    logic [31:0] four;

    initial for (int row = 0; row < 512; row++) weights[row] = BUILT_IN[32*row+:32];

    always_ff @(posedge clk_i) begin
      if (write_i[slice]) weights[row_i] <= weights_i;
      four <= weights[row_i];
    end

    for (genvar j = 0; j < 4; j++) begin : g_pair
      logic [17:0] product;
      gatemaster_pair u_pair (.clipped_i(clipped_i[48*slice+12*j+:12]), .weight_i(four[8*j+:8]), .product_o(product));
    end

    logic signed [18:0] left_q, right_q;
    logic signed [19:0] total;

    always_ff @(posedge clk_i) begin
      if (valid_i) begin
        left_q  <= {g_pair[0].product[17], g_pair[0].product} + {g_pair[1].product[17], g_pair[1].product};
        right_q <= {g_pair[2].product[17], g_pair[2].product} + {g_pair[3].product[17], g_pair[3].product};
      end
    end

    assign total = {left_q[18], left_q} + {right_q[18], right_q};
  end

  for (genvar quarter = 0; quarter < 4; quarter++) begin : g_quarter
    logic [20:0] left, right;
    logic [21:0] total_q;

    assign left  = {g_slice[4*quarter].total[19], g_slice[4*quarter].total} + {g_slice[4*quarter+1].total[19], g_slice[4*quarter+1].total};
    assign right = {g_slice[4*quarter+2].total[19], g_slice[4*quarter+2].total} + {g_slice[4*quarter+3].total[19], g_slice[4*quarter+3].total};

    always_ff @(posedge clk_i) if (valid_q[0]) total_q <= {left[20], left} + {right[20], right};
  end

  logic [22:0] left, right;
  logic [23:0] side, first_side_q;
  logic [24:0] both;
  logic unused_fraction;

  assign left = {g_quarter[0].total_q[21], g_quarter[0].total_q} + {g_quarter[1].total_q[21], g_quarter[1].total_q};
  assign right = {g_quarter[2].total_q[21], g_quarter[2].total_q} + {g_quarter[3].total_q[21], g_quarter[3].total_q};
  assign side = {left[22], left} + {right[22], right};
  assign both = {side[23], side} + {first_side_q[23], first_side_q};
  assign unused_fraction = ^both[7:0];

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      first_side_q <= side;
      score_o <= both[24:19] == {6{both[24]}} ? both[19:8] : {both[24], {11{!both[24]}}};
    end
  end

endmodule
