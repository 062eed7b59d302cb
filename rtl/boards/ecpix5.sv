// LambdaConcept's ECPIX-5 with an LFE5UM5G-85F. The pins are in ecpix5.lpf.
module ecpix5 #(
    parameter int KHZ = 18000
) (
    input  logic       oscillator_i,
    input  logic       rx_i,
    output logic       tx_o,
    output logic [1:0] leds_o
);

  logic [1:0] lit;
  logic clk, locked;

  assign leds_o = ~lit;

  ecp5_pll #(.OSCILLATOR_KHZ(100000), .KHZ(KHZ)) u_pll (.oscillator_i, .clk_o(clk), .locked_o(locked));
  serial_top #(.KHZ(KHZ)) u_top (.clk_i(clk), .rst_i(!locked), .rx_i, .tx_o, .leds_o(lit));

endmodule
