// The bus, and what the cores have in common: their start, their stop and the choice of a result. A read is answered in
// the next cycle, whatever the chip is doing. A write waits until the chip rests, and meanwhile asks a search to stop.
module gatemaster_registers #(
    parameter int CORES = 1,
    parameter int HASH_BITS = 14,
    parameter int DEPTH = 64,
    parameter int SDRAM_BITS = 0,
    parameter int CLEAR_BITS = 13
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  logic                                         req_i,
    input  logic                                         write_i,
    input  logic [                                  9:0] addr_i,
    input  logic [                                 31:0] wdata_i,
    output logic                                         ack_o,
    output logic [                                 31:0] rdata_o,
    output logic                                         irq_o,
    output logic [     gatemaster_pkg::COMMAND_BITS-1:0] command_o,
    output logic [       gatemaster_pkg::RULES_BITS-1:0] rules_o,
    output logic [                                  1:0] helpers_o,
    output logic [                                 13:0] guess_o,
    output logic [                                 16:0] weight_index_o,
    output logic                                         clear_o,
    output logic [                       CLEAR_BITS-1:0] cleared_o,
    output logic                                         stop_o,
    input  logic [CORES*gatemaster_pkg::REPORT_BITS-1:0] reports_i,
    input  logic [                         CORES*14-1:0] lines_i,
    output logic [                                 15:0] cycles_o,
    input  logic                                         sdram_in_use_i,
    input  logic                                         sdram_busy_i
);

  `include "gatemaster/types.svh"

  localparam int REPORT_BITS = gatemaster_pkg::REPORT_BITS;
  localparam int MARGINS = gatemaster_map_pkg::MARGINS;

  // ---- The writes

  command_t command_q;
  logic [8*MARGINS-1:0] margins_q;
  logic [31:0] limit_q;
  logic [31:0] network_q = gatemaster_network_pkg::CHECKSUM;  // like the weights, it outlasts a reset
  logic [15:0] control_q;
  logic [9:0] addr_q;
  logic [3:0] nibble;
  logic [2:0] file_q;
  logic [1:0] phase_q;
  logic pending_q, busy, writing, loads, written, starts, clears;

  assign busy = phase_q == gatemaster_map_pkg::PHASE_BUSY;
  assign writing = pending_q && !busy;
  assign loads = writing && addr_q[9:3] == gatemaster_map_pkg::REG_RANKS[9:3];
  assign written = writing && (!loads || &file_q);
  assign starts = writing && addr_q == gatemaster_map_pkg::REG_SEARCH;
  assign clears = writing && addr_q == gatemaster_map_pkg::REG_CLEAR;
  assign nibble = wdata_i[4*file_q+:4];
  assign command_o = command_q;
  assign rules_o = {{(gatemaster_pkg::RULES_BITS - 16 - 8 * MARGINS) {1'b0}}, margins_q & gatemaster_map_pkg::MARGIN_MASKS, control_q};

  always_ff @(posedge clk_i) begin
    if (req_i) addr_q <= addr_i;
    pending_q <= req_i && write_i || pending_q && !written;
    ack_o <= req_i && !write_i || written;
    file_q <= loads ? file_q + 3'd1 : '0;
    command_q <= {
      starts, writing && addr_q == gatemaster_map_pkg::REG_STATE, loads, writing && addr_q == gatemaster_map_pkg::REG_REPEATED,
      writing && addr_q == gatemaster_map_pkg::REG_EXCLUDE, writing && addr_q == gatemaster_map_pkg::REG_FORGET,
      writing && addr_q == gatemaster_map_pkg::REG_WEIGHT, ~addr_q[2:0], ~file_q, nibble[3], move_pkg::kind_of(nibble[2:0]), wdata_i
    };
    if (command_q.weight) {weight_index_o[9:0], network_q} <= {weight_index_o[9:0] + 10'd1, 32'b0};
    if (writing) begin
      case (addr_q)
        gatemaster_map_pkg::REG_CONTROL: {helpers_o, control_q} <= wdata_i[gatemaster_map_pkg::CONTROL_HELPERS+1:0];
        gatemaster_map_pkg::REG_NODE_LIMIT: limit_q <= wdata_i;
        gatemaster_map_pkg::REG_WEIGHT_INDEX: weight_index_o <= wdata_i[16:0];
        gatemaster_map_pkg::REG_NETWORK: network_q <= wdata_i;
        gatemaster_map_pkg::REG_GUESS: guess_o <= wdata_i[13:0];
        default: ;
      endcase
      for (int i = 0; i < MARGINS; i++) if (addr_q == gatemaster_map_pkg::REG_MARGINS + 10'(i)) margins_q[8*i+:8] <= wdata_i[7:0];
    end
    if (rst_i) begin
      {pending_q, ack_o, limit_q, control_q, helpers_o, guess_o} <= '0;
      {command_q.start, command_q.state, command_q.load, command_q.repeated, command_q.exclude, command_q.forget, command_q.weight} <= '0;
      margins_q <= gatemaster_map_pkg::DEFAULT_MARGINS;
    end
  end

  // ---- The search. The first core to finish stops the others. When all rest, they are compared, one a cycle.

  /* verilator lint_off UNUSEDSIGNAL */
  report_t candidate, winner_q;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [CORES-1:0] idle, finished, overrun;
  logic [47:0] cycles_q, nodes_q;
  logic [2:0] counted;
  logic [1:0] candidate_q, winning_core_q;
  logic clearing_q, rests, wins, ends;

  always @* begin
    counted = '0;
    for (int core = 0; core < CORES; core++) begin
      {overrun[core], idle[core]} = reports_i[REPORT_BITS*core+1+:2];
      finished[core] = reports_i[REPORT_BITS*core+REPORT_BITS-1];
      counted = counted + 3'(reports_i[REPORT_BITS*core]);
    end
  end

  assign candidate = reports_i[REPORT_BITS*candidate_q+:REPORT_BITS];
  assign rests = busy && !clear_o && !command_q.start && &idle && !sdram_busy_i;
  assign wins = candidate_q == '0 || {candidate.finished, candidate.has_line, candidate.score ^ 14'h2000}
                                   > {winner_q.finished, winner_q.has_line, winner_q.score ^ 14'h2000};
  assign ends = rests && (32'(candidate_q) == CORES - 1 || clearing_q);
  assign cycles_o = cycles_q[15:0];

  always_ff @(posedge clk_i) begin
    if (writing || busy) cycles_q <= cycles_q + 48'd1;
    nodes_q <= nodes_q + 48'(counted);
    stop_o <= pending_q || finished != '0 || limit_q != '0 && nodes_q[32:0] >= {1'b0, limit_q};
    candidate_q <= rests && !ends ? candidate_q + 2'd1 : '0;
    if (rests && wins && !clearing_q) {winner_q, winning_core_q} <= {candidate, candidate_q};
    clear_o <= clears || clear_o && !(&cleared_o);
    cleared_o <= clear_o ? cleared_o + 1'b1 : '0;
    if (starts || clears) {phase_q, clearing_q} <= {gatemaster_map_pkg::PHASE_BUSY, clears};
    if (ends) phase_q <= clearing_q || finished != '0 ? gatemaster_map_pkg::PHASE_DONE : gatemaster_map_pkg::PHASE_STOPPED;
    irq_o <= ends || irq_o && !writing && !(ack_o && addr_q == gatemaster_map_pkg::REG_STATUS);
    if (starts || rst_i) {nodes_q, winner_q, winning_core_q} <= '0;
    if (rst_i) {irq_o, cycles_q, phase_q, clear_o} <= '0;
  end

  // ---- The reads

  always @* begin
    rdata_o = '0;
    case (addr_q)
      gatemaster_map_pkg::REG_IDENTITY: begin
        rdata_o[gatemaster_map_pkg::IDENTITY_CHIP+:8] = gatemaster_map_pkg::CHIP;
        rdata_o[gatemaster_map_pkg::IDENTITY_VERSION+:8] = gatemaster_map_pkg::VERSION;
        rdata_o[gatemaster_map_pkg::IDENTITY_HASH_BITS+:5] = 5'(HASH_BITS);
        rdata_o[gatemaster_map_pkg::IDENTITY_CORES+:3] = 3'(CORES);
        rdata_o[gatemaster_map_pkg::IDENTITY_DEPTH+:8] = 8'(DEPTH);
      end
      gatemaster_map_pkg::REG_CYCLES_LOW: rdata_o = cycles_q[31:0];
      gatemaster_map_pkg::REG_CYCLES_HIGH: rdata_o[15:0] = cycles_q[47:32];
      gatemaster_map_pkg::REG_NODES_LOW: rdata_o = nodes_q[31:0];
      gatemaster_map_pkg::REG_NODES_HIGH: rdata_o[15:0] = nodes_q[47:32];
      gatemaster_map_pkg::REG_NETWORK: rdata_o = network_q;
      gatemaster_map_pkg::REG_SDRAM_BITS: rdata_o = SDRAM_BITS;
      gatemaster_map_pkg::REG_STATUS: begin
        rdata_o[gatemaster_map_pkg::STATUS_SCORE+:16] = 16'($signed(winner_q.score));
        rdata_o[gatemaster_map_pkg::STATUS_REACH+:6] = winner_q.reach;
        rdata_o[gatemaster_map_pkg::STATUS_SDRAM] = sdram_in_use_i;
        rdata_o[gatemaster_map_pkg::STATUS_OVERRUN] = overrun != '0;
        rdata_o[gatemaster_map_pkg::STATUS_PHASE+:2] = phase_q;
      end
      default: if (addr_q[9:5] == gatemaster_map_pkg::REG_LINE[9:5]) rdata_o[13:0] = lines_i[14*winning_core_q+:14];
    endcase
  end

endmodule
