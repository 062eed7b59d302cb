// Correction history: how far searches have ended from the evaluation, by the side to move and the key of each
// side's pieces and of the pawns, in 32nds of a centipawn. The sum follows the keys by two cycles.
module gatemaster_correction (
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic [ 9:0] cleared_i,
    input  logic        black_i,
    input  logic [26:0] part_keys_i,
    input  logic        learn_i,       // the keys must stay for a cycle more
    input  logic [14:0] gap_i,
    input  logic [ 5:0] depth_i,
    output logic [ 8:0] correction_o   // signed centipawns
);

  logic [15:0] bonus;
  logic [13:0] sum;
  logic [7:0] gap_q;
  logic [3:0] depth_q;
  logic learning_q, unused_bits;

  assign bonus = gatemaster_pkg::times({{8{gap_q[7]}}, gap_q}, {2'b0, depth_q});

  for (genvar part = 0; part < 3; part++) begin : g_part
    (* no_rw_check *)
    logic [11:0] corrections[1024];
    logic [13:0] wide;
    logic [12:0] moved;
    logic [11:0] value;
    logic [9:0] index;

    assign index = clear_i ? cleared_i : {black_i, part_keys_i[9*part+:9]};
    assign wide = {{2{value[11]}}, value};
    assign moved = wide[12:0] + bonus[13:1] - {{7{value[11]}}, value[11:6]};

    always_ff @(posedge clk_i) begin
      if (learning_q || clear_i) corrections[index] <= clear_i ? '0 : moved[12] == moved[11] ? moved[11:0] : {moved[12], {11{!moved[12]}}};
      value <= corrections[index];
    end
  end

  assign sum = g_part[0].wide + g_part[1].wide + g_part[2].wide;
  assign unused_bits = ^{sum[4:0], bonus[15:14], bonus[0]};

  always_ff @(posedge clk_i) begin
    {learning_q, correction_o} <= {learn_i, sum[13:5]};
    gap_q <= gap_i[14:7] == {8{gap_i[14]}} ? gap_i[7:0] : {gap_i[14], {7{!gap_i[14]}}};
    depth_q <= depth_i[5:4] != '0 ? 4'd15 : depth_i[3:0];
  end

endmodule
