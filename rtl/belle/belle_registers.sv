// The bus. A read is answered in the next cycle, whatever the chip is doing. A write waits
// until the chip rests, and meanwhile asks a search to stop.
module belle_registers #(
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
    output logic [31:0] rdata_o,
    output logic        irq_o,
    // The writes, each in the cycle at whose end it acts
    output logic        load_o,
    output logic [ 5:0] load_square_o,
    output logic [ 3:0] load_nibble_o,
    output logic        write_state_o,
    output logic        write_key_o,
    output logic        write_weight_o,
    output logic [11:0] weight_index_o,
    output logic        start_o,
    output logic        clear_o,
    output logic [15:0] control_o,
    output logic [14:0] margin_o,
    // The search
    input  logic [ 4:0] step_i,
    input  logic [ 7:0] ply_i,
    input  logic        horizon_i,
    input  logic        done_i,
    input  logic        note_score_i,
    input  logic [15:0] score_i,
    input  logic [13:0] line_i,
    output logic        stop_o,
    output logic [15:0] cycles_o
);

  logic [9:0] addr_q;
  logic [2:0] file_q;
  logic pending_q, writing, written;

  assign writing = pending_q && step_i == belle_pkg::IDLE;
  assign load_o = writing && addr_q[9:3] == belle_map_pkg::REG_RANKS[9:3];
  assign written = writing && (!load_o || &file_q);
  assign load_nibble_o = wdata_i[4*file_q+:4];
  assign load_square_o = ~{addr_q[2:0], file_q};
  assign write_state_o = writing && addr_q == belle_map_pkg::REG_STATE;
  assign write_key_o = writing && addr_q == belle_map_pkg::REG_KEY;
  assign write_weight_o = writing && addr_q == belle_map_pkg::REG_WEIGHT;
  assign start_o = writing && addr_q == belle_map_pkg::REG_SEARCH;
  assign clear_o = writing && addr_q == belle_map_pkg::REG_CLEAR;

  logic [47:0] cycles_q, nodes_q;
  logic [31:0] limit_q;
  logic [15:0] score_q;
  logic [7:0] reach_q;
  logic [1:0] phase_q;
  logic at_limit_q, counts, stops;

  // Nodes are at least two cycles apart, so the comparison has one to itself.
  assign stop_o = pending_q || at_limit_q;
  assign counts = step_i == belle_pkg::TEST_CHECK && !stop_o && (horizon_i || !control_o[belle_map_pkg::CONTROL_COUNT]);
  assign stops = step_i == belle_pkg::TEST_CHECK && stop_o;
  assign cycles_o = cycles_q[15:0];

  always_ff @(posedge clk_i) begin
    if (req_i) addr_q <= addr_i;
    pending_q <= req_i && write_i || pending_q && !written;
    ack_o <= req_i && !write_i || written;
    file_q <= load_o ? file_q + 3'd1 : '0;

    if (writing && addr_q == belle_map_pkg::REG_CONTROL) {margin_o, control_o} <= wdata_i[belle_map_pkg::CONTROL_MARGIN+14:0];
    if (ALL_EXTRAS == 0) {control_o[belle_map_pkg::CONTROL_HISTORY], control_o[belle_map_pkg::CONTROL_CHECKS]} <= '0;
    if (writing && addr_q == belle_map_pkg::REG_NODE_LIMIT) limit_q <= wdata_i;
    if (writing && addr_q == belle_map_pkg::REG_WEIGHT_INDEX) weight_index_o <= wdata_i[11:0];
    if (write_weight_o) weight_index_o <= weight_index_o + 12'd1;

    if (writing || step_i != belle_pkg::IDLE) cycles_q <= cycles_q + 48'd1;
    if (counts) nodes_q <= nodes_q + 48'd1;
    if (counts && ply_i > reach_q) reach_q <= ply_i;
    at_limit_q <= nodes_q[31:0] == limit_q && limit_q != '0;
    if (note_score_i) score_q <= score_i;

    if (start_o || clear_o) phase_q <= belle_map_pkg::PHASE_BUSY;
    if (done_i) phase_q <= belle_map_pkg::PHASE_DONE;
    if (stops) phase_q <= belle_map_pkg::PHASE_STOPPED;
    irq_o <= done_i || stops || irq_o && !writing && !(ack_o && addr_q == belle_map_pkg::REG_STATUS);
    if (start_o || rst_i) {nodes_q, reach_q, score_q} <= '0;
    if (rst_i) {pending_q, ack_o, irq_o, cycles_q, limit_q, control_o, margin_o, phase_q} <= '0;
  end

  always @* begin
    rdata_o = '0;
    case (addr_q)
      belle_map_pkg::REG_IDENTITY: begin
        rdata_o[belle_map_pkg::IDENTITY_CHIP+:8] = belle_map_pkg::CHIP;
        rdata_o[belle_map_pkg::IDENTITY_VERSION+:8] = belle_map_pkg::VERSION;
        rdata_o[belle_map_pkg::IDENTITY_HASH_BITS+:5] = 5'(HASH_BITS);
        rdata_o[belle_map_pkg::IDENTITY_ALL_EXTRAS] = ALL_EXTRAS != 0;
        rdata_o[belle_map_pkg::IDENTITY_SLOW] = SLOW_EVALUATION != 0;
        rdata_o[belle_map_pkg::IDENTITY_DEPTH+:8] = 8'(DEPTH);
      end
      belle_map_pkg::REG_CYCLES_LOW: rdata_o = cycles_q[31:0];
      belle_map_pkg::REG_CYCLES_HIGH: rdata_o[15:0] = cycles_q[47:32];
      belle_map_pkg::REG_NODES_LOW: rdata_o = nodes_q[31:0];
      belle_map_pkg::REG_NODES_HIGH: rdata_o[15:0] = nodes_q[47:32];
      belle_map_pkg::REG_STATUS: begin
        rdata_o[belle_map_pkg::STATUS_SCORE+:16] = score_q;
        rdata_o[belle_map_pkg::STATUS_REACH+:8]  = reach_q;
        rdata_o[belle_map_pkg::STATUS_PHASE+:2]  = phase_q;
      end
      default: if (addr_q[9:4] == belle_map_pkg::REG_LINE[9:4]) rdata_o[13:0] = line_i;
    endcase
  end

endmodule
