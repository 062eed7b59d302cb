// Radiona's ULX3S with an LFE5U-85F. The pins are in ulx3s.lpf.
module ulx3s #(
    parameter int KHZ = 18000
) (
    input  logic       oscillator_i,
    input  logic       rx_i,
    output logic       tx_o,
    output logic [1:0] leds_o
);

  logic clk, locked;

  ecp5_pll #(.OSCILLATOR_KHZ(25000), .KHZ(KHZ)) u_pll (.oscillator_i, .clk_o(clk), .locked_o(locked));
  serial_top #(.KHZ(KHZ)) u_top (.clk_i(clk), .rst_i(!locked), .rx_i, .tx_o, .leds_o);

endmodule
