// The top of the benches. Its ports are a chip's, so package verilator can simulate it. Through
// them a test writes a script, has one bus's master play it, and reads back both what the
// master got and what the chip saw.
//
// Behind the adaptors is either codeblue or a stand-in that answers with noise, and late.
module bus_bench
  import bench_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o
);

  // Written. JOB appends to the script; RUN plays it, and then idles for that many cycles.
  localparam logic [9:0] ADDR = 0, DATA = 1, JOB = 2, RUN = 3, SEED = 4, SETTINGS = 5, RESET_AT = 6;
  // Read, in pages of 64 words
  localparam logic [3:0] REPLIES = 0, OUTCOMES = 1, SEEN_ADDRS = 2, SEEN_WORDS = 3, COUNTS = 4;
  localparam int AXI = 0, AVALON = 1, PCI = 2, WISHBONE = 3;

  struct packed {
    logic [15:0] latency;  // of the stand-in; 0 is random
    logic [7:0]  fault;
    logic [3:0]  laziness;
    logic        spare;
    logic        stand_in;
    logic [1:0]  bus;
  } settings_q;

  // ---- The masters, each with its adaptor

  logic [3:0] done, req, write;
  logic [9:0] addr[4];
  logic [31:0] wdata[4], rdata;
  logic running_q, reset, pci_reset, ack;

  axi4lite_bench u_axi (
      .clk_i,
      .rst_i(reset),
      .run_i(running_q && settings_q.bus == AXI),
      .done_o(done[AXI]),
      .req_o(req[AXI]),
      .write_o(write[AXI]),
      .addr_o(addr[AXI]),
      .wdata_o(wdata[AXI]),
      .ack_i(ack && settings_q.bus == AXI),
      .rdata_i(rdata)
  );

  avalon_bench u_avalon (
      .clk_i,
      .rst_i(reset),
      .run_i(running_q && settings_q.bus == AVALON),
      .done_o(done[AVALON]),
      .req_o(req[AVALON]),
      .write_o(write[AVALON]),
      .addr_o(addr[AVALON]),
      .wdata_o(wdata[AVALON]),
      .ack_i(ack && settings_q.bus == AVALON),
      .rdata_i(rdata)
  );

  wishbone_bench u_wishbone (
      .clk_i,
      .rst_i(reset),
      .run_i(running_q && settings_q.bus == WISHBONE),
      .done_o(done[WISHBONE]),
      .req_o(req[WISHBONE]),
      .write_o(write[WISHBONE]),
      .addr_o(addr[WISHBONE]),
      .wdata_o(wdata[WISHBONE]),
      .ack_i(ack && settings_q.bus == WISHBONE),
      .rdata_i(rdata)
  );

  pci_bench u_pci (
      .clk_i,
      .rst_i(reset),
      .run_i(running_q && settings_q.bus == PCI),
      .done_o(done[PCI]),
      .rst_o(pci_reset),
      .req_o(req[PCI]),
      .write_o(write[PCI]),
      .addr_o(addr[PCI]),
      .wdata_o(wdata[PCI]),
      .ack_i(ack && settings_q.bus == PCI),
      .rdata_i(rdata)
  );

  // ---- The chip, and the record of what it saw

  logic [31:0] chip_wdata, chip_rdata, wdata_q;
  logic [15:0] due_q;
  logic [9:0] chip_addr;
  logic chip_reset, chip_req, chip_write, chip_ack, busy_q, writing_q;
  logic [31:0] seen_addrs[JOBS], seen_words[JOBS];
  int seen_q;

  assign chip_reset = settings_q.bus == PCI ? pci_reset : reset;
  assign chip_req = req[settings_q.bus];
  assign chip_write = write[settings_q.bus];
  assign chip_addr = addr[settings_q.bus];
  assign chip_wdata = wdata[settings_q.bus];
  assign ack = settings_q.stand_in ? busy_q && due_q == 1 : chip_ack;
  assign rdata = ack && !settings_q.stand_in ? chip_rdata : noise[31:0];

`ifndef NO_CHIP
  codeblue u_chip (
      .clk_i,
      .rst_i(chip_reset),
      .req_i(chip_req && !settings_q.stand_in),
      .write_i(chip_write),
      .addr_i(chip_addr),
      .wdata_i(chip_wdata),
      .ack_o(chip_ack),
      .rdata_o(chip_rdata)
  );
`endif

  always_ff @(posedge clk_i) begin
    due_q <= due_q - 1;
    if (ack) busy_q <= 1'b0;
    if (ack && !writing_q) seen_words[seen_q-1] <= rdata;
    if (chip_req && !chip_reset) begin
      {busy_q, writing_q, wdata_q} <= {1'b1, chip_write, chip_wdata};
      if (settings_q.latency != 0) due_q <= settings_q.latency;
      else due_q <= 1 + (noise[63:60] == 0 ? noise[7:0] : noise[59] ? noise[3:0] : noise[0]);
      seen_addrs[seen_q] <= {chip_write, 21'b0, chip_addr};
      seen_words[seen_q] <= chip_wdata;
      seen_q <= seen_q + 1;
    end
    if (chip_reset) busy_q <= 1'b0;
    if (starting) seen_q <= 0;

    note(BAD_CHIP_OVERLAP, !chip_reset && busy_q && !ack && chip_req);
    note(BAD_CHIP_WDATA_CHANGED, !chip_reset && busy_q && writing_q && !chip_req && chip_wdata != wdata_q);
    note(CHIP_STALLED, chip_req && chip_write && chip_addr == 13 && chip_wdata != 0 && !settings_q.stand_in);
  end

  // ---- The test's side. Written data comes a cycle after its request.

  logic [31:0] job_addr_q, job_data_q;
  logic [23:0] reset_at_q;
  logic [9:0] register_q;
  logic [2:0] resetting_q;
  logic storing_q, starting, finishing_q;
  int idle_q;

  assign starting = storing_q && register_q == RUN;
  assign reset = resetting_q != 0;

  function automatic logic [63:0] xorshift(logic [63:0] x);
    x ^= x << 13;
    x ^= x >> 7;
    return x ^ x << 17;
  endfunction

  always_ff @(posedge clk_i) begin
    {storing_q, register_q} <= {req_i && write_i, addr_i};
    ack_o <= req_i && !write_i || storing_q && !starting;
    noise <= xorshift(noise);
    cycle <= cycle + 1;
    {fault, laziness} <= {settings_q.fault, settings_q.laziness[2:0]};
    if (reset) resetting_q <= resetting_q - 1;

    case (addr_i[9:6])
      REPLIES: rdata_o <= results[addr_i[5:0]][31:0];
      OUTCOMES: rdata_o <= results[addr_i[5:0]][63:32];
      SEEN_ADDRS: rdata_o <= seen_addrs[addr_i[5:0]];
      SEEN_WORDS: rdata_o <= seen_words[addr_i[5:0]];
      COUNTS: rdata_o <= counts[addr_i[5:0]];
      default: rdata_o <= seen_q;
    endcase

    if (storing_q) begin
      case (register_q)
        ADDR: job_addr_q <= wdata_i;
        DATA: job_data_q <= wdata_i;
        JOB: begin
          jobs[job_count] <= {job_addr_q, job_data_q, wdata_i};
          job_count <= job_count + 1;
          answer(job_count, UNANSWERED, 0);
        end
        RUN: {running_q, idle_q, cycle} <= {1'b1, wdata_i, 24'b0};
        SEED: noise <= {wdata_i, 32'h9e3779b9};
        SETTINGS: settings_q <= wdata_i;
        RESET_AT: reset_at_q <= wdata_i[23:0];
        default: ;
      endcase
    end

    if (running_q && reset_at_q != 0 && cycle == reset_at_q) begin
      {running_q, finishing_q, reset_at_q} <= {2'b01, 24'b0};
      resetting_q <= 7;
    end else if (running_q && done[settings_q.bus]) begin
      {running_q, finishing_q} <= 2'b01;
    end
    // A posted write may still be on its way, so the idle cycles count only while the chip is free.
    if (finishing_q && !busy_q && !chip_req && !chip_reset && !reset) begin
      idle_q <= idle_q - 1;
      if (idle_q == 0) {finishing_q, ack_o, job_count} <= {2'b01, 32'd0};
    end
    if (rst_i) resetting_q <= 7;
  end

endmodule
