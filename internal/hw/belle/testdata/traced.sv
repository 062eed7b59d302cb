// Belle with a memory on its trace port. A read of word 1022 gives the upper half of the
// oldest event under a set top bit, or 0; one of word 1023 gives the lower half, and drops it.
module traced #(
    parameter int SLOW_EVALUATION = 1,
    parameter int ALL_EXTRAS = 1,
    parameter int HASH_BITS = 14,
    parameter int DEPTH = 64
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o
);

  logic [58:0] events[2**18], event_now;
  logic [17:0] first = '0, last = '0;
  logic [31:0] from_chip, from_trace;
  logic valid, tracing = 1'b0, resetting = 1'b0, acked;

  // A write to word 1023 resets the chip, and its data chooses among any faults planted.
  belle #(SLOW_EVALUATION, ALL_EXTRAS, HASH_BITS, DEPTH) u_chip (
      .*, .rst_i(rst_i || resetting), .ack_o(acked), .rdata_o(from_chip), .irq_o(), .trace_valid_o(valid), .trace_o(event_now)
  );

  logic was_resetting = 1'b0;
  logic [31:0] fault = '1;

  assign rdata_o = tracing ? from_trace : from_chip;
  assign ack_o = acked || was_resetting;

  always @(posedge clk_i) begin
    {was_resetting, resetting} <= {resetting, req_i && write_i && &addr_i};
    if (resetting) fault <= wdata_i;
    if (valid) {events[last], last} <= {event_now, last + 1'b1};
    if (req_i) begin
      tracing <= addr_i >= 10'd1022;
      from_trace <= first == last ? '0 : addr_i[0] ? events[first][31:0] : {5'b10000, events[first][58:32]};
      if (&addr_i && !write_i && first != last) first <= first + 1'b1;
    end
  end

endmodule
