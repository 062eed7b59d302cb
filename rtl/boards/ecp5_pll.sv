// A clock from an ECP5's PLL.
module ecp5_pll #(
    parameter int OSCILLATOR_KHZ = 25000,  // a multiple of 12,500
    parameter int KHZ = 18000              // a multiple of 1,500, from 9,000 to 31,500, or of 2,500 from 37,500 to 60,000
) (
    input  logic oscillator_i,
    output logic clk_o,
    output logic locked_o
);

  // The phase detector runs at 12.5 MHz, and the VCO, which must stay within 400 to 800 MHz, at 10, 25 or 50 times the clock.
  localparam int OUTPUT_DIV = KHZ > 31500 ? 10 : KHZ >= 16500 ? 25 : 50;
  localparam int FEEDBACK_DIV = KHZ > 31500 ? 2 : KHZ >= 16500 ? 3 : 6;

  logic feedback;

  (* ICP_CURRENT = "12", LPF_RESISTOR = "8", MFG_ENABLE_FILTEROPAMP = "1", MFG_GMCREF_SEL = "2" *)
  EHXPLLL #(
      .CLKI_DIV(OSCILLATOR_KHZ / 12500),
      .CLKFB_DIV(KHZ * OUTPUT_DIV / (12500 * FEEDBACK_DIV)),
      .FEEDBK_PATH("CLKOP"),
      .CLKOP_ENABLE("ENABLED"),
      .CLKOP_DIV(FEEDBACK_DIV),
      .CLKOP_CPHASE(FEEDBACK_DIV - 1),
      .CLKOS_ENABLE("ENABLED"),
      .CLKOS_DIV(OUTPUT_DIV),
      .CLKOS_CPHASE(OUTPUT_DIV - 1)
  ) u_pll (
      .CLKI(oscillator_i), .CLKFB(feedback), .CLKOP(feedback), .CLKOS(clk_o), .LOCK(locked_o), .RST(1'b0), .STDBY(1'b0),
      .PHASESEL0(1'b0), .PHASESEL1(1'b0), .PHASEDIR(1'b1), .PHASESTEP(1'b1), .PHASELOADREG(1'b1), .PLLWAKESYNC(1'b0),
      .ENCLKOP(1'b0)
  );

endmodule
