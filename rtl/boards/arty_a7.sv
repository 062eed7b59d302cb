// Digilent's Arty A7-100T. The pins are in arty_a7.xdc. It has been linted, and never run through Vivado.
module arty_a7 #(
    parameter int KHZ = 18000  // a multiple of 1,500, from 15,000 to 30,000
) (
    input  logic       oscillator_i,
    input  logic       rx_i,
    output logic       tx_o,
    output logic [1:0] leds_o
);

  logic feedback, unbuffered, clk, locked;

  // The VCO, which must stay within 600 to 1,200 MHz, runs at 40 times the clock.
  MMCME2_BASE #(
      .CLKIN1_PERIOD(10.0),
      .DIVCLK_DIVIDE(5),
      .CLKFBOUT_MULT_F(KHZ / 500.0),
      .CLKOUT0_DIVIDE_F(40.0)
  ) u_mmcm (
      .CLKIN1(oscillator_i), .CLKFBIN(feedback), .CLKFBOUT(feedback), .CLKOUT0(unbuffered), .LOCKED(locked), .RST(1'b0),
      .PWRDWN(1'b0)
  );

  BUFG u_buffer (.I(unbuffered), .O(clk));
  serial_top #(.KHZ(KHZ), .LUT_RAM(1)) u_top (.clk_i(clk), .rst_i(!locked), .rx_i, .tx_o, .leds_o);

endmodule
