// For simulation: Gatemaster with its SDRAM.
module gatemaster_with_sdram #(
    parameter int CORES = 1,
    parameter int HASH_BITS = 14,
    parameter int DEPTH = 64,
    parameter int SDRAM_BITS = 21
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o,
    output logic        irq_o
);

  logic [58*CORES-1:0] unused_trace;
  logic [CORES-1:0] unused_trace_valid;
  logic [35:0] to_sdram;
  logic [15:0] from_sdram;

  gatemaster #(.CORES(CORES), .HASH_BITS(HASH_BITS), .DEPTH(DEPTH), .SDRAM_BITS(SDRAM_BITS)) u_chip (
      .*, .trace_valid_o(unused_trace_valid), .trace_o(unused_trace), .sdram_o(to_sdram), .sdram_i(from_sdram)
  );

  sdram_behind_pads #(.SDRAM_BITS(SDRAM_BITS)) u_sdram (.clk_i, .sdram_i(to_sdram), .sdram_o(from_sdram));

endmodule
