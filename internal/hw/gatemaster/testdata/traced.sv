// Gatemaster with a memory on each core's trace port. A read of word 1016 + 2 * core gives the upper half of its
// oldest event under a set top bit, or 0; one of the next word gives the lower half, and drops it.
module traced #(
    parameter int CORES = 1,
    parameter int HASH_BITS = 14,
    parameter int DEPTH = 64,
    parameter int SDRAM_BITS = 0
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

  logic [57:0] events[4][2**18];
  logic [17:0] first[4], last[4];
  logic [58*CORES-1:0] now;
  logic [CORES-1:0] valid;
  logic [31:0] from_chip, from_trace, fault = '1;
  logic [35:0] sdram_o;
  logic [15:0] sdram_i;
  logic [1:0] core;
  logic tracing = 1'b0, resetting = 1'b0, was_resetting = 1'b0, acked;

  // A write to word 1023 resets the chip, and its data chooses among any faults planted.
  gatemaster #(CORES, HASH_BITS, DEPTH, SDRAM_BITS) u_chip (
      .*, .rst_i(rst_i || resetting), .ack_o(acked), .rdata_o(from_chip), .irq_o(), .trace_valid_o(valid), .trace_o(now)
  );

  if (SDRAM_BITS != 0) sdram_behind_pads #(SDRAM_BITS) u_sdram (.clk_i, .sdram_i(sdram_o), .sdram_o(sdram_i));

  assign rdata_o = tracing ? from_trace : from_chip;
  assign ack_o = acked || was_resetting;
  assign core = addr_i[2:1];

  always @(posedge clk_i) begin
    {was_resetting, resetting} <= {resetting, req_i && write_i && &addr_i};
    if (resetting) fault <= wdata_i;
    for (int i = 0; i < CORES; i++) begin
      if (valid[i]) events[i][last[i]] <= now[58*i+:58];
      if (valid[i]) last[i] <= last[i] + 1'b1;
    end
    if (req_i) begin
      tracing <= addr_i >= 10'd1016;
      from_trace <= first[core] == last[core] ? '0 : addr_i[0] ? events[core][first[core]][31:0] : {6'b100000, events[core][first[core]][57:32]};
      if (addr_i >= 10'd1016 && addr_i[0] && !write_i && first[core] != last[core]) first[core] <= first[core] + 1'b1;
    end
  end

endmodule
