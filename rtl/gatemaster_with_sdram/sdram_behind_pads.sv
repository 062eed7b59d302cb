// For simulation: the SDRAM behind the registers of boards/ecp5_sdram_pads.sv, to be wired to Gatemaster's ports.
module sdram_behind_pads #(
    parameter int SDRAM_BITS = 21
) (
    input  logic        clk_i,
    input  logic [35:0] sdram_i,
    output logic [15:0] sdram_o
);

  logic [35:0] pins_q = {2'b01, 34'h3ffffffff};
  logic [15:0] data;
  logic drives;

  always @(posedge clk_i) pins_q <= sdram_i;
  always @(negedge clk_i) sdram_o <= drives ? data : 16'hffff;

  sdram_model #(.ROWS(2 ** (SDRAM_BITS - 9))) u_sdram (
      .clk_i(!clk_i), .driven_i(pins_q[35]), .mask_i(pins_q[34]), .command_i(pins_q[33:31]), .bank_i(pins_q[30:29]), .address_i(pins_q[28:16]),
      .data_i(pins_q[15:0]), .drives_o(drives), .data_o(data)
  );

endmodule
