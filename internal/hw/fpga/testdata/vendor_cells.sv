// Only their ports and parameters matter to the linter.
/* verilator lint_off UNUSED */
/* verilator lint_off UNDRIVEN */
/* verilator lint_off DECLFILENAME */
module SB_PLL40_CORE #(parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0)
  (input REFERENCECLK, RESETB, BYPASS, output PLLOUTGLOBAL, LOCK);
endmodule

module EHXPLLL #(parameter CLKI_DIV = 0, CLKFB_DIV = 0, FEEDBK_PATH = "", CLKOP_ENABLE = "", CLKOP_DIV = 0, CLKOP_CPHASE = 0,
                 CLKOS_ENABLE = "", CLKOS_DIV = 0, CLKOS_CPHASE = 0)
  (input CLKI, CLKFB, RST, STDBY, PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG, PLLWAKESYNC, ENCLKOP, output CLKOP, CLKOS, LOCK);
endmodule

module ODDRX1F (input SCLK, RST, D0, D1, output Q);
endmodule

module TRELLIS_FF #(parameter REGSET = "", CLKMUX = "") (input CLK, LSR, DI, output Q);
endmodule

module TRELLIS_IO #(parameter DIR = "") (inout B, input I, T, output O);
endmodule

module MMCME2_BASE #(parameter CLKIN1_PERIOD = 0.0, DIVCLK_DIVIDE = 0, CLKFBOUT_MULT_F = 0.0, CLKOUT0_DIVIDE_F = 0.0)
  (input CLKIN1, CLKFBIN, RST, PWRDWN, output CLKFBOUT, CLKOUT0, LOCKED);
endmodule

module BUFG (input I, output O);
endmodule
