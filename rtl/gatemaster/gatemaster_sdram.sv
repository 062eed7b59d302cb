// A controller for an SDR SDRAM of 16 bits with 4 banks of 8,192 rows and 512 columns, at 35 to 60 MHz. An access is one burst
// of four words with auto-precharge, so every one takes nine cycles. The pins want one register each way, as in sdram_pads.
//
// A request is taken in a cycle in which valid_i and ready_o are both high. A read's data is there ten cycles later.
module gatemaster_sdram (
    input  logic        clk_i,
    input  logic        initialise_i,  // with align_i; there is no reset, which might leave a row open
    input  logic        align_i,       // begins a refresh period, so that the timing does not depend on what came before
    input  logic        valid_i,
    output logic        ready_o,
    input  logic        write_i,
    input  logic [21:0] index_i,
    input  logic [63:0] data_i,
    output logic        busy_o,
    output logic [63:0] data_o,
    output logic [35:0] sdram_o,       // {drive, DQM, RAS#, CAS#, WE#, BA, A, DQ}
    input  logic [15:0] sdram_i
);

  localparam logic [2:0] LOAD_MODE = 3'b000, REFRESH = 3'b001, PRECHARGE = 3'b010, ACTIVE = 3'b011, WRITE = 3'b100, READ = 3'b101, NOP = 3'b111;
  localparam logic [12:0] MODE = 13'h022;  // CAS latency 2, sequential bursts of four
  localparam logic [12:0] A10 = 13'h400;   // auto-precharge, or all banks

  // ---- Refresh. Each period of 256 cycles begins with a pause, in which the last access ends and one command is given.

  localparam logic [7:0] COMMAND_AT = 8'd9, PAUSE = 8'd13;
  // The start-up counts periods: 200 us and more of nothing, a precharge, eight refreshes and the mode.
  localparam logic [6:0] OFF = 7'd0, PRECHARGES = 7'd65, LOADS_MODE = 7'd74, RUNNING = 7'd75;

  logic [7:0] timer_q = '0;
  logic [6:0] period_q = OFF;
  logic due;

  assign due = timer_q == COMMAND_AT;

  always_ff @(posedge clk_i) begin
    timer_q <= align_i ? '0 : timer_q + 8'd1;
    if (due && period_q != OFF && period_q != RUNNING) period_q <= period_q + 7'd1;
    if (initialise_i) period_q <= OFF + 7'd1;
  end

  // ---- An access

  logic [9:0] step_q = '0;
  logic [63:0] data_q;
  logic [21:0] index_q;
  logic write_q;

  assign ready_o = period_q == RUNNING && timer_q >= PAUSE && step_q[7:0] == '0;
  assign busy_o = step_q != '0;

  always_ff @(posedge clk_i) begin
    step_q <= {step_q[8:0], valid_i && ready_o};
    if (ready_o) {write_q, index_q, data_q} <= {write_i, index_i, data_i};
    data_o <= {data_o[47:0], sdram_i};
  end

  logic [15:0] word;
  logic [14:0] address;
  logic [2:0] command;

  assign word = step_q[2] ? data_q[63:48] : step_q[3] ? data_q[47:32] : step_q[4] ? data_q[31:16] : data_q[15:0];
  assign sdram_o = {write_q && step_q[5:2] != '0, period_q != RUNNING, command, address, word};

  always @* begin
    {command, address} = {NOP, 2'b0, A10};
    if (step_q[0]) {command, address} = {ACTIVE, index_q[8:7], index_q[21:9]};
    if (step_q[2]) {command, address} = {write_q ? WRITE : READ, index_q[8:7], A10 | {4'b0, index_q[6:0], 2'b0}};
    if (due && period_q >= PRECHARGES) command = period_q == PRECHARGES ? PRECHARGE : REFRESH;
    if (due && period_q == LOADS_MODE) {command, address} = {LOAD_MODE, 2'b0, MODE};
  end

endmodule
