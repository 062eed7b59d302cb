// The transposition table's second level: direct-mapped entries of {tag, epoch, slot} in the SDRAM.
//
// A probe is answered eleven cycles after it is taken, with the entry's slot, or else with the slot that it brought.
// A clearing begins a new epoch and wipes one slice of 4,096 entries, so every entry is gone before its epoch comes again.
module gatemaster_sdram_table #(
    parameter int CORES = 1,
    parameter int SDRAM_BITS = 21
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  logic                                         start_i,      // of a search
    input  logic                                         clear_i,      // for one cycle
    input  logic                                         self_test_i,  // with clear_i
    output logic                                         in_use_o,
    output logic                                         busy_o,
    input  logic [                            CORES-1:0] valid_i,
    output logic [                            CORES-1:0] ready_o,
    input  logic [CORES*gatemaster_pkg::ACCESS_BITS-1:0] access_i,
    output logic [                            CORES-1:0] answers_o,
    output logic [        gatemaster_pkg::SLOT_BITS-1:0] slot_o,
    output logic [                                 35:0] sdram_o,
    input  logic [                                 15:0] sdram_i
);

  localparam int ACCESS_BITS = gatemaster_pkg::ACCESS_BITS;
  localparam int SLOT_BITS = gatemaster_pkg::SLOT_BITS;
  localparam int SLICE_BITS = 12;

  // ---- The sweep. The self-test writes every entry and then reads every one. What it writes has no bound, and so is empty.

  logic [SDRAM_BITS-1:0] swept_q;
  logic [63:0] pattern;
  logic [20:0] index;
  logic sweeping_q, testing_q, reading_q, ready, differs;

  assign index = 21'(swept_q);
  assign pattern = {index, ~index, index[19:0], 2'b0};

  always_ff @(posedge clk_i) begin
    if (sweeping_q && ready) begin
      swept_q <= swept_q + 1'b1;
      if (testing_q ? &swept_q : &swept_q[SLICE_BITS-1:0]) {sweeping_q, reading_q} <= {2{testing_q && !reading_q}};
    end
    if (differs) in_use_o <= 1'b0;
    if (clear_i) {sweeping_q, testing_q, reading_q} <= {in_use_o || self_test_i, self_test_i, 1'b0};
    if (clear_i && self_test_i) {swept_q, in_use_o} <= {{SDRAM_BITS{1'b0}}, 1'b1};
    if (rst_i) {sweeping_q, in_use_o} <= '0;
  end

  // ---- The request

  /* verilator lint_off UNUSEDSIGNAL */
  logic [ACCESS_BITS-1:0] chosen;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [CORES-1:0] oldest;
  logic [SDRAM_BITS-1:0] place;
  logic [63:0] entry, found;
  logic [8:0] epoch;
  logic writes, accessing;

  gatemaster_arbiter #(.CLIENTS(CORES)) u_arbiter (.clk_i, .rst_i, .valid_i, .taken_i(ready_o), .oldest_o(oldest));

  always @* begin
    chosen = '0;
    for (int core = 0; core < CORES; core++) begin
      if (oldest[core]) chosen = chosen | access_i[ACCESS_BITS*core+:ACCESS_BITS];
    end
  end

  assign epoch = index[20:SLICE_BITS];
  assign {writes, place, entry} = sweeping_q ? {!reading_q, swept_q, pattern}
      : {chosen[ACCESS_BITS-1], chosen[SLOT_BITS+:SDRAM_BITS], chosen[SLOT_BITS+21+:19], epoch, chosen[SLOT_BITS-1:0]};
  assign ready_o = ready ? oldest : '0;
  assign busy_o = sweeping_q || valid_i != '0 || accessing;

  gatemaster_sdram u_sdram (
      .clk_i, .initialise_i(clear_i && self_test_i), .align_i(start_i || clear_i), .valid_i(sweeping_q || valid_i != '0), .ready_o(ready),
      .write_i(writes), .index_i(22'(place)), .data_i(entry), .busy_o(accessing), .data_o(found), .sdram_o, .sdram_i
  );

  // ---- The answer. The next request may be taken a cycle before it.

  logic [10*CORES-1:0] probing_q;
  logic [63:0] taken_q, asked_q;
  logic [9:0] checking_q;

  assign differs = checking_q[9] && found != asked_q;

  always_ff @(posedge clk_i) begin
    if (ready) taken_q <= entry;
    asked_q <= taken_q;
    {answers_o, probing_q} <= {probing_q, writes ? {CORES{1'b0}} : ready_o};
    checking_q <= {checking_q[8:0], sweeping_q && reading_q && ready};
    slot_o <= found[63:SLOT_BITS] == asked_q[63:SLOT_BITS] && found[1:0] != '0 ? found[SLOT_BITS-1:0] : asked_q[SLOT_BITS-1:0];
    if (rst_i) {answers_o, probing_q, checking_q} <= '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!rst_i) assert (!sweeping_q || valid_i == '0);
`endif

endmodule
