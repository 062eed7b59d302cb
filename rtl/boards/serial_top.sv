// Any chip behind its UART, with no part of a vendor. A board's top adds only a clock.
// `gatechess fpga export` writes configured_chip, which is the chip with its parameters.
module serial_top #(
    parameter int KHZ = 24000,  // of clk_i: from 9,000, and within 1.5% of a multiple of 1,500, for 1,500,000 baud
    parameter int LUT_RAM = 0   // 1 if the part can use LUTs as RAM
) (
    input  logic       clk_i,
    input  logic       rst_i,  // asynchronous, such as a PLL's lack of lock; it may be tied low
    input  logic       rx_i,
    output logic       tx_o,
    output logic [1:0] leds_o  // {changes with each transfer, out of reset}
);

  logic [31:0] wdata, rdata;
  logic [9:0] addr;
  logic [1:0] running_q = '0;
  logic rst, req, write, ack, irq, used_q;

  assign rst = !running_q[1];
  assign leds_o = {used_q, running_q[1]};

  always_ff @(posedge clk_i) begin
    running_q <= {running_q[0], !rst_i};
    used_q <= !rst && (used_q ^ req);
  end

  uart_adaptor #(
      .CLOCKS_PER_BIT((KHZ + 750) / 1500)
  ) u_uart (
      .clk_i, .rst_i(rst), .rx_i, .tx_o, .req_o(req), .write_o(write), .addr_o(addr), .wdata_o(wdata), .ack_i(ack),
      .rdata_i(rdata), .irq_i(irq)
  );

  configured_chip #(
      .LUT_RAM(LUT_RAM)
  ) u_chip (
      .clk_i, .rst_i(rst), .req_i(req), .write_i(write), .addr_i(addr), .wdata_i(wdata), .ack_o(ack), .rdata_o(rdata),
      .irq_o(irq)
  );

endmodule
