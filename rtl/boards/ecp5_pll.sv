// A clock from an ECP5's PLL.
module ecp5_pll #(
    parameter int OSCILLATOR_KHZ = 25000,  // a multiple of 12,500
    parameter int KHZ = 18000              // a multiple of 1,500, from 9,000 to 31,500
) (
    input  logic oscillator_i,
    output logic clk_o,
    output logic locked_o
);

  // The phase detector runs at 12.5 MHz, and the VCO, which must stay within 400 to 800 MHz, at 25 or 50 times the clock.
  localparam int SCALE = KHZ < 16500 ? 2 : 1;

  logic feedback;

  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .CLKI_DIV(OSCILLATOR_KHZ / 12500),
      .CLKFB_DIV(KHZ / 1500),
      .FEEDBK_PATH("CLKOP"),
      .CLKOP_ENABLE("ENABLED"),
      .CLKOP_DIV(3 * SCALE),
      .CLKOP_CPHASE(3 * SCALE - 1),
      .CLKOS_ENABLE("ENABLED"),
      .CLKOS_DIV(25 * SCALE),
      .CLKOS_CPHASE(25 * SCALE - 1)
  ) u_pll (
      .CLKI(oscillator_i), .CLKFB(feedback), .CLKOP(feedback), .CLKOS(clk_o), .LOCK(locked_o), .RST(1'b0), .STDBY(1'b0),
      .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1), .PLLWAKESYNC(1'b0),
      .ENCLKOP(1'b0)
  );

endmodule
