// An Avalon-MM agent that is master of a chip's bus (docs/buses.md).
//
// It takes a command or a write beat whenever the chip is free, and holds waitrequest
// until the chip has done it. A burst counts up through the words, one transfer at a time.
// The chip does not see a write of less than a whole word, nor a read of no bytes.
module avalon_adaptor #(
    parameter int BURST_WIDTH = 4  // 1 to 11: a burst has up to 2**(BURST_WIDTH-1) words
) (
    input  logic                   clk_i,
    input  logic                   rst_i,             // synchronous
    input  logic                   avs_read_i,
    input  logic                   avs_write_i,
    input  logic [            9:0] avs_address_i,     // in words
    input  logic [BURST_WIDTH-1:0] avs_burstcount_i,
    input  logic [            3:0] avs_byteenable_i,
    input  logic [           31:0] avs_writedata_i,
    output logic                   avs_waitrequest_o,
    output logic                   avs_readdatavalid_o,
    output logic [           31:0] avs_readdata_o,
    // The chip
    output logic                   req_o,
    output logic                   write_o,
    output logic [            9:0] addr_o,
    output logic [           31:0] wdata_o,
    input  logic                   ack_i,
    input  logic [           31:0] rdata_i
);

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic reset;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign reset = rst_i || !started_q;

  logic [BURST_WIDTH-1:0] left_q;  // words of the burst, with the one at addr_o
  logic busy_q, start_q, skip_q;
  logic more, take, done, read_on;

  assign more = |(left_q >> 1);
  assign take = (avs_read_i || avs_write_i) && !busy_q;
  assign done = skip_q ? start_q : ack_i;
  assign read_on = done && !write_o && more;

  assign req_o = start_q && !skip_q;
  assign avs_waitrequest_o = busy_q || reset;

  always_ff @(posedge clk_i) begin
    // Only a write burst's first beat carries the address and the count.
    if (take && !more) begin
      addr_o <= avs_address_i;
      left_q <= avs_burstcount_i;
    end else if (take || read_on) begin
      addr_o <= addr_o + 10'd1;
      left_q <= left_q - BURST_WIDTH'(1);
    end
    if (take) begin
      write_o <= avs_write_i;
      wdata_o <= avs_writedata_i;
      skip_q  <= avs_write_i ? avs_byteenable_i != 4'b1111 : avs_byteenable_i == 4'b0000;
    end
    start_q <= take || read_on;
    busy_q <= take || read_on || busy_q && !done;
    avs_readdatavalid_o <= done && !write_o;
    avs_readdata_o <= rdata_i;

    if (reset) begin
      left_q <= '0;
      {busy_q, start_q, skip_q, avs_readdatavalid_o} <= '0;
    end
  end

endmodule
