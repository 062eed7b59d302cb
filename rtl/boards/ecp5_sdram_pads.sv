// An SDRAM's pins on an ECP5. Every register is in its pad, so the timing does not depend on the placement.
// The SDRAM's clock is inverted, which gives it half a cycle to either side of its inputs. Its own data comes
// some 12 ns after that edge and stays for most of a cycle, so it is caught on the next falling edge.
module ecp5_sdram_pads (
    input  logic        clk_i,
    input  logic [35:0] sdram_i,    // {drive, DQM, RAS#, CAS#, WE#, BA, A, DQ}
    output logic [15:0] sdram_o,
    output logic        clk_o,
    output logic [19:0] control_o,  // {DQM, DQM, RAS#, CAS#, WE#, BA, A}
    inout  wire  [15:0] data_io
);

  logic [19:0] control;

  assign control = {sdram_i[34], sdram_i[34:16]};

  ODDRX1F u_clock (.SCLK(clk_i), .RST(1'b0), .D0(1'b0), .D1(1'b1), .Q(clk_o));

  // They start high, which is a NOP with DQ left floating.
  for (genvar i = 0; i < 20; i++) begin : g_control
    (* syn_useioff, keep *) TRELLIS_FF #(.REGSET("SET")) u_out (.CLK(clk_i), .LSR(1'b0), .DI(control[i]), .Q(control_o[i]));
  end

  for (genvar i = 0; i < 16; i++) begin : g_data
    logic out, floats, in;
    (* syn_useioff, keep *) TRELLIS_FF #(.REGSET("SET")) u_out (.CLK(clk_i), .LSR(1'b0), .DI(sdram_i[i]), .Q(out));
    (* syn_useioff, keep *) TRELLIS_FF #(.REGSET("SET")) u_floats (.CLK(clk_i), .LSR(1'b0), .DI(!sdram_i[35]), .Q(floats));
    (* syn_useioff, keep *) TRELLIS_FF #(.CLKMUX("INV")) u_in (.CLK(clk_i), .LSR(1'b0), .DI(in), .Q(sdram_o[i]));
    TRELLIS_IO #(.DIR("BIDIR")) u_pad (.B(data_io[i]), .I(out), .T(floats), .O(in));
  end

endmodule
