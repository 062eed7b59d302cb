// The registers that are no part of the node, and the reply to a register read.
// Writes act at the clock edge; rdata_o follows addr_i in the same cycle.
module codeblue_registers #(
    parameter int SQUARES = 0,
    parameter int CENTRE_TIES = 1,
    parameter int DEPTH = 64,
    parameter int STALLS = 0
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,
    input  logic [ 7:0] wdata_i,
    output logic [31:0] rdata_o,
    // The node
    input  logic [ 7:0] depth_i,
    input  logic        loaded_i,
    input  logic        black_to_move_i,
    input  logic [ 8:0] rights_i,
    // The state machine
    input  logic        working_i,
    output logic [ 5:0] stalls_o,
    // The walk
    input  logic        walking_i,
    input  logic        count_leaf_i,
    input  logic        walk_done_i,
    output logic        start_walk_o,
    output logic        at_leaf_o
);

  logic [47:0] cycles_q, nodes_q;
  logic [7:0] plies_q;
  logic write_perft, done_q;

  assign write_perft = write_i && addr_i == codeblue_map_pkg::REG_PERFT;
  assign start_walk_o = write_perft && loaded_i && wdata_i[codeblue_map_pkg::PERFT_PLIES+:8] != '0;
  assign at_leaf_o = depth_i == plies_q;

  always_ff @(posedge clk_i) begin
    if (working_i) cycles_q <= cycles_q + 48'd1;
    if (count_leaf_i) nodes_q <= nodes_q + 48'd1;
    if (walk_done_i) done_q <= 1'b1;
    if (write_i && addr_i == codeblue_map_pkg::REG_STALLS) stalls_o <= wdata_i[5:0];
    if (write_perft) plies_q <= wdata_i[codeblue_map_pkg::PERFT_PLIES+:8];
    if (write_perft || rst_i) {nodes_q, done_q} <= '0;
    if (rst_i) {cycles_q, stalls_o} <= {48'b0, 6'(STALLS)};
  end

  always @* begin
    rdata_o = '0;
    case (addr_i)
      codeblue_map_pkg::REG_STATE: begin
        rdata_o[codeblue_map_pkg::STATE_DEPTH+:8] = depth_i;
        rdata_o[codeblue_map_pkg::STATE_WHITE_TO_MOVE] = !black_to_move_i;
        rdata_o[codeblue_map_pkg::STATE_RIGHTS+:9] = rights_i;
      end
      codeblue_map_pkg::REG_IDENTITY: begin
        rdata_o[codeblue_map_pkg::IDENTITY_CHIP+:8] = codeblue_map_pkg::CHIP;
        rdata_o[codeblue_map_pkg::IDENTITY_VERSION+:8] = codeblue_map_pkg::VERSION;
        rdata_o[codeblue_map_pkg::IDENTITY_RASTER] = CENTRE_TIES == 0;
        rdata_o[codeblue_map_pkg::IDENTITY_SQUARES] = SQUARES != 0;
        rdata_o[codeblue_map_pkg::IDENTITY_DEPTH+:8] = 8'(DEPTH);
      end
      codeblue_map_pkg::REG_CYCLES_LOW: rdata_o = cycles_q[31:0];
      codeblue_map_pkg::REG_CYCLES_HIGH: rdata_o[15:0] = cycles_q[47:32];
      codeblue_map_pkg::REG_STALLS: rdata_o[5:0] = stalls_o;
      codeblue_map_pkg::REG_PERFT: begin
        rdata_o[codeblue_map_pkg::PERFT_DONE] = done_q;
        rdata_o[codeblue_map_pkg::PERFT_WALKING] = walking_i;
      end
      codeblue_map_pkg::REG_NODES_LOW: rdata_o = nodes_q[31:0];
      codeblue_map_pkg::REG_NODES_HIGH: rdata_o[15:0] = nodes_q[47:32];
      default: ;
    endcase
  end

endmodule
