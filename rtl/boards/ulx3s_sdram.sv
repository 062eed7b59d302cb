// Radiona's ULX3S with an LFE5U-85F, for a chip that uses its SDRAM. The pins are in ulx3s.lpf.
module ulx3s_sdram #(
    parameter int KHZ = 50000  // from 37,500
) (
    input  logic        oscillator_i,
    input  logic        rx_i,
    output logic        tx_o,
    output logic [ 1:0] leds_o,
    output logic        sdram_clk_o,
    output logic        sdram_cke_o,
    output logic        sdram_cs_no,
    output logic        sdram_ras_no,
    output logic        sdram_cas_no,
    output logic        sdram_we_no,
    output logic [ 1:0] sdram_dqm_o,
    output logic [ 1:0] sdram_ba_o,
    output logic [12:0] sdram_a_o,
    inout  wire  [15:0] sdram_dq_io
);

  logic [35:0] to_sdram;
  logic [31:0] wdata, rdata;
  logic [15:0] from_sdram;
  logic [9:0] addr;
  logic [1:0] running_q = '0;
  logic clk, locked, rst, req, write, ack, irq, used_q;

  assign rst = !running_q[1];
  assign leds_o = {used_q, running_q[1]};
  assign {sdram_cke_o, sdram_cs_no} = 2'b10;

  always_ff @(posedge clk) {running_q, used_q} <= {running_q[0], locked, !rst && (used_q ^ req)};

  ecp5_pll #(.OSCILLATOR_KHZ(25000), .KHZ(KHZ)) u_pll (.oscillator_i, .clk_o(clk), .locked_o(locked));

  uart_adaptor #(.CLOCKS_PER_BIT((KHZ + 750) / 1500)) u_uart (
      .clk_i(clk), .rst_i(rst), .rx_i, .tx_o, .req_o(req), .write_o(write), .addr_o(addr), .wdata_o(wdata), .ack_i(ack),
      .rdata_i(rdata), .irq_i(irq)
  );

  configured_chip u_chip (
      .clk_i(clk), .rst_i(rst), .req_i(req), .write_i(write), .addr_i(addr), .wdata_i(wdata), .ack_o(ack), .rdata_o(rdata),
      .irq_o(irq), .sdram_o(to_sdram), .sdram_i(from_sdram)
  );

  ecp5_sdram_pads u_pads (
      .clk_i(clk), .sdram_i(to_sdram), .sdram_o(from_sdram), .clk_o(sdram_clk_o),
      .control_o({sdram_dqm_o, sdram_ras_no, sdram_cas_no, sdram_we_no, sdram_ba_o, sdram_a_o}), .data_io(sdram_dq_io)
  );

endmodule
