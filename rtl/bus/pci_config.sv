// The type-0 configuration space of pci_target: one function with one 4 KiB memory BAR and
// no interrupt. Whatever is not named here reads as 0 and ignores writes.
module pci_config #(
    parameter logic [15:0] VENDOR_ID = '0,
    parameter logic [15:0] DEVICE_ID = '0,
    parameter logic [23:0] CLASS_CODE = '0,
    parameter logic [7:0] REVISION = '0
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic [  5:0] addr_i,            // in words
    input  logic         write_i,
    input  logic [  3:0] bytes_i,
    input  logic [ 31:0] wdata_i,
    output logic [ 31:0] rdata_o,           // in the same cycle
    input  logic         parity_error_i,
    input  logic         system_error_i,
    output logic [31:12] base_o,
    output logic         memory_enabled_o,
    output logic         parity_enabled_o,
    output logic         serr_enabled_o
);

  localparam logic [5:0] IDENTITY = 6'd0, COMMAND = 6'd1, CLASS = 6'd2, BAR0 = 6'd4;
  localparam logic [1:0] DEVSEL_MEDIUM = 2'b01;
  localparam logic FAST_BACK_TO_BACK = 1'b1;

  logic [15:0] command, status;
  logic [1:0] errors_q, cleared;  // {detected a parity error, signalled a system error}

  assign command = {7'b0, serr_enabled_o, 1'b0, parity_enabled_o, 4'b0, memory_enabled_o, 1'b0};
  assign status = {errors_q, 3'b0, DEVSEL_MEDIUM, 1'b0, FAST_BACK_TO_BACK, 7'b0};
  assign cleared = write_i && addr_i == COMMAND && bytes_i[3] ? wdata_i[31:30] : 2'b00;

  always @* begin
    case (addr_i)
      IDENTITY: rdata_o = {DEVICE_ID, VENDOR_ID};
      COMMAND: rdata_o = {status, command};
      CLASS: rdata_o = {CLASS_CODE, REVISION};
      BAR0: rdata_o = {base_o, 12'b0};  // 32-bit memory, not prefetchable
      default: rdata_o = '0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (write_i && addr_i == COMMAND) begin
      if (bytes_i[0]) {parity_enabled_o, memory_enabled_o} <= {wdata_i[6], wdata_i[1]};
      if (bytes_i[1]) serr_enabled_o <= wdata_i[8];
    end
    if (write_i && addr_i == BAR0) begin
      if (bytes_i[1]) base_o[15:12] <= wdata_i[15:12];
      if (bytes_i[2]) base_o[23:16] <= wdata_i[23:16];
      if (bytes_i[3]) base_o[31:24] <= wdata_i[31:24];
    end
    errors_q <= errors_q & ~cleared | {parity_error_i, system_error_i};
    if (rst_i) {base_o, memory_enabled_o, parity_enabled_o, serr_enabled_o, errors_q} <= '0;
  end

  logic unused_read_only;

  assign unused_read_only = ^{wdata_i[11:9], wdata_i[7], wdata_i[5:2], wdata_i[0]};

endmodule
