// Gatemaster: a modern chess search with a neural network, on one to four cores that share the network and
// the transposition table. docs/gatemaster.md is the datasheet. The bus is that of rtl/codeblue.
module gatemaster #(
    parameter int CORES = 1,       // 1 to 4
    parameter int HASH_BITS = 14,  // the table has 2 to this power entries, from 4 to 20
    parameter int DEPTH = 64,      // of the stack, 4 to 64
    parameter int SDRAM_BITS = 0   // the SDRAM holds 2 to this power entries more, from 13 to 21; 0 if there is none
) (
    input  logic                clk_i,
    input  logic                rst_i,          // synchronous
    input  logic                req_i,
    input  logic                write_i,
    input  logic [         9:0] addr_i,         // in words
    input  logic [        31:0] wdata_i,
    output logic                ack_o,
    output logic [        31:0] rdata_o,
    output logic                irq_o,          // from the end of a search, until a write or a read of STATUS
    // Each node that a core enters and each score that it returns; these may be left open
    output logic [   CORES-1:0] trace_valid_o,
    output logic [58*CORES-1:0] trace_o,        // {leaving, level, move, depth, evaluation or score, cycle}
    // To the registers of the SDRAM's pads, if there is one
    output logic [        35:0] sdram_o,        // {drive, DQM, RAS#, CAS#, WE#, BA, A, DQ}
    input  logic [        15:0] sdram_i
);

  `include "gatemaster/types.svh"

  localparam int CLEAR_BITS = HASH_BITS > 13 ? HASH_BITS - 1 : 12;
  localparam int CHANGE_BITS = gatemaster_pkg::CHANGE_BITS;
  localparam int ACCESS_BITS = gatemaster_pkg::ACCESS_BITS;
  localparam int SLOT_BITS = gatemaster_pkg::SLOT_BITS;
  localparam int REPORT_BITS = gatemaster_pkg::REPORT_BITS;

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic reset;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign reset = rst_i || !started_q;

  /* verilator lint_off UNUSEDSIGNAL */
  command_t command;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [gatemaster_pkg::COMMAND_BITS-1:0] command_bits;
  logic [gatemaster_pkg::RULES_BITS-1:0] rules;
  logic [CORES*REPORT_BITS-1:0] reports;
  logic [CORES*14-1:0] lines;
  logic [CLEAR_BITS-1:0] cleared;
  logic [16:0] weight_index;
  logic [15:0] cycles;
  logic [13:0] guess;
  logic [1:0] helpers;
  logic [CORES-1:0] takes_part;
  logic clear, stop, sdram_in_use, sdram_busy;

  assign command = command_bits;
  assign takes_part = CORES'(~(4'b1110 << helpers));

  gatemaster_registers #(
      .CORES(CORES),
      .HASH_BITS(HASH_BITS),
      .DEPTH(DEPTH),
      .SDRAM_BITS(SDRAM_BITS),
      .CLEAR_BITS(CLEAR_BITS)
  ) u_registers (
      .clk_i, .rst_i(reset), .req_i, .write_i, .addr_i, .wdata_i, .ack_o, .rdata_o, .irq_o, .command_o(command_bits), .rules_o(rules),
      .helpers_o(helpers), .guess_o(guess), .weight_index_o(weight_index), .clear_o(clear), .cleared_o(cleared), .stop_o(stop),
      .reports_i(reports), .lines_i(lines), .cycles_o(cycles), .sdram_in_use_i(sdram_in_use), .sdram_busy_i(sdram_busy)
  );

  logic [CORES*CHANGE_BITS-1:0] changes;
  logic [CORES*ACCESS_BITS-1:0] accesses;
  logic [CORES-1:0] change_valid, change_ready, score_valid, access_valid, access_ready, slot_valid, is_busy;
  logic [CORES*32-1:0] materials;
  logic [CORES*6-1:0] plies;
  logic [CORES*SLOT_BITS-1:0] slots;
  logic [11:0] score;

  for (genvar i = 0; i < CORES; i++) begin : g_core
    gatemaster_core #(.DEPTH(DEPTH), .SPLITS(CORES > 1), .STORES_OLD_MOVE(SDRAM_BITS != 0)) u_core (
        .clk_i, .rst_i(reset), .command_i(command_bits), .rules_i(rules), .guess_i(guess), .takes_part_i(takes_part[i]),
        .stop_i(stop), .clear_i(clear), .cleared_i(cleared[11:0]), .report_o(reports[REPORT_BITS*i+:REPORT_BITS]), .column_i(addr_i[4:0]),
        .line_o(lines[14*i+:14]), .change_valid_o(change_valid[i]), .change_ready_i(change_ready[i]), .material_o(materials[32*i+:32]),
        .change_o(changes[CHANGE_BITS*i+:CHANGE_BITS]), .score_valid_i(score_valid[i]), .score_i(score), .access_valid_o(access_valid[i]),
        .access_ready_i(access_ready[i]), .access_o(accesses[ACCESS_BITS*i+:ACCESS_BITS]), .slot_valid_i(slot_valid[i]),
        .slot_i(slots[SLOT_BITS*i+:SLOT_BITS]), .ply_o(plies[6*i+:6]), .is_busy_i(is_busy[i]),
        .trace_valid_o(trace_valid_o[i]), .trace_o(trace_o[58*i+16+:gatemaster_pkg::EVENT_BITS])
    );
    assign trace_o[58*i+:16] = cycles;
  end

  gatemaster_evaluator #(.CORES(CORES)) u_evaluator (
      .clk_i, .rst_i(reset), .valid_i(change_valid), .ready_o(change_ready), .change_i(changes), .answers_o(score_valid), .score_o(score),
      .material_i(materials), .write_i(command.weight), .index_i(weight_index), .weights_i(command.data)
  );

  logic [CORES-1:0] first_valid, first_answers;
  logic [SLOT_BITS-1:0] first_slot;

  gatemaster_table #(
      .CORES(CORES),
      .HASH_BITS(HASH_BITS)
  ) u_table (
      .clk_i, .rst_i(reset), .clear_i(clear), .cleared_i(cleared[HASH_BITS-2:0]),
      .grow_older_i(command.forget && command_bits[gatemaster_map_pkg::FORGET_SEARCHES]), .valid_i(first_valid), .ready_o(access_ready),
      .access_i(accesses), .answers_o(first_answers), .slot_o(first_slot)
  );

  if (CORES == 1) begin : g_alone
    logic unused_plies;
    assign {is_busy, unused_plies} = {1'b0, ^plies};
  end else begin : g_marks
    gatemaster_marks #(.CORES(CORES)) u_marks (
        .clk_i, .clear_i(clear), .cleared_i(cleared[5:0]), .taken_i(access_ready), .access_i(accesses), .ply_i(plies), .is_busy_o(is_busy)
    );
  end

  if (SDRAM_BITS == 0) begin : g_on_chip
    logic unused_data;
    assign {first_valid, slot_valid, slots} = {access_valid, first_answers, {CORES{first_slot}}};
    assign {sdram_o, sdram_in_use, sdram_busy, unused_data} = {38'b0, ^sdram_i};
  end else begin : g_sdram
    logic [CORES*ACCESS_BITS-1:0] held;
    logic [CORES-1:0] valid, ready, answers;
    logic [SLOT_BITS-1:0] slot;

    for (genvar i = 0; i < CORES; i++) begin : g_buffer
      gatemaster_buffer u_buffer (
          .clk_i, .rst_i(reset), .in_use_i(sdram_in_use), .least_depth_i(rules[16+8*gatemaster_map_pkg::MARGIN_SDRAM_DEPTH+:6]),
          .valid_i(access_valid[i]), .access_i(accesses[ACCESS_BITS*i+:ACCESS_BITS]), .answers_o(slot_valid[i]), .slot_o(slots[SLOT_BITS*i+:SLOT_BITS]),
          .first_valid_o(first_valid[i]), .first_ready_i(access_ready[i]), .first_answers_i(first_answers[i]), .first_slot_i(first_slot),
          .second_valid_o(valid[i]), .second_ready_i(ready[i]), .second_access_o(held[ACCESS_BITS*i+:ACCESS_BITS]),
          .second_answers_i(answers[i]), .second_slot_i(slot)
      );
    end

    gatemaster_sdram_table #(
        .CORES(CORES),
        .SDRAM_BITS(SDRAM_BITS)
    ) u_table (
        .clk_i, .rst_i(reset), .start_i(command.start), .clear_i(clear && cleared == '0), .self_test_i(command_bits[gatemaster_map_pkg::CLEAR_SELF_TEST]),
        .in_use_o(sdram_in_use), .busy_o(sdram_busy), .valid_i(valid), .ready_o(ready), .access_i(held), .answers_o(answers), .slot_o(slot),
        .sdram_o, .sdram_i
    );
  end

endmodule
