// Lattice's iCE40-HX8K breakout board. The pins are in hx8k.pcf.
module hx8k #(
    parameter int KHZ = 18000  // a multiple of 1,500, from 18,000 to 30,000
) (
    input  logic       oscillator_i,
    input  logic       rx_i,
    output logic       tx_o,
    output logic [1:0] leds_o
);

  logic clk, locked;

  // 12 MHz times DIVF + 1, over 32.
  SB_PLL40_CORE #(
      .FEEDBACK_PATH("SIMPLE"),
      .DIVR(4'd0),
      .DIVF(7'(KHZ / 375 - 1)),
      .DIVQ(3'd5),
      .FILTER_RANGE(3'd1)
  ) u_pll (
      .REFERENCECLK(oscillator_i), .RESETB(1'b1), .BYPASS(1'b0), .PLLOUTGLOBAL(clk), .LOCK(locked)
  );

  // The lock takes some 50 us, which also covers the time for which block RAM cannot be read.
  serial_top #(.KHZ(KHZ)) u_top (.clk_i(clk), .rst_i(!locked), .rx_i, .tx_o, .leds_o);

endmodule
