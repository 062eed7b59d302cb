// The neural network, in one pipeline that the cores share. It keeps both sides' accumulators for every
// core and ply, so a move costs an update and taking it back costs nothing.
//
// A change takes a cycle for each side, the side to move first, and two more if it has a second pair of
// men. ready_o is high in the last of them. The score follows six cycles later, if the change asks for it.
//
//   cycle   0        1      2           3          4       5       6
//           address  read   add, clip   multiply   add up  add up  score
module gatemaster_evaluator #(
    parameter int CORES = 1
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  logic [                            CORES-1:0] valid_i,
    output logic [                            CORES-1:0] ready_o,
    input  logic [CORES*gatemaster_pkg::CHANGE_BITS-1:0] change_i,
    input  logic [                         CORES*32-1:0] material_i,  // of the new position, in the cycle after a side's
    output logic [                            CORES-1:0] answers_o,
    output logic [                                 11:0] score_o,
    // From the host, while no core works
    input  logic                                         write_i,
    input  logic [                                 16:0] index_i,   // as the register WEIGHT_INDEX
    input  logic [                                 31:0] weights_i
);

  `include "gatemaster/types.svh"

  localparam int CHANGE_BITS = gatemaster_pkg::CHANGE_BITS;
  localparam int INDEX_BITS = $clog2(CORES) + 7;
  localparam int SLICES = 43;
  localparam logic [5:0] EMPTY_PLY = 6'd63;

  // ---- Whose turn it is. The oldest request stays the oldest until it is done.

  change_t change;
  logic [CHANGE_BITS-1:0] chosen;
  logic [CORES-1:0] owner;
  logic [1:0] core, phase_q;
  logic working, last;

  gatemaster_arbiter #(.CLIENTS(CORES)) u_arbiter (.clk_i, .rst_i, .valid_i, .taken_i(ready_o), .oldest_o(owner));

  always @* begin
    {chosen, core} = '0;
    for (int i = 0; i < CORES; i++) begin
      if (owner[i] || CORES == 1) {chosen, core} = {chosen, core} | {change_i[CHANGE_BITS*i+:CHANGE_BITS], 2'(i)};
    end
  end

  assign change = chosen;
  assign working = valid_i != '0;
  assign last = phase_q[1] == change.has_second;
  assign ready_o = phase_q[0] && last ? owner : '0;

  // ---- The addresses. A side sees its own men as White's, playing upward, with its king on files a to d.

  logic [9:0] view, put_row_q, taken_row_q;
  logic [5:0] source_ply;
  logic [1:0] mirrored;
  logic [INDEX_BITS-1:0] source_q, early_target_q, target_q;
  logic [2:0] scores_q;
  logic [1:0] busy_q;
  logic [5*CORES-1:0] answering_q;
  logic side, from_nothing;

  assign side = change.black ^ phase_q[0];
  assign mirrored = change.mirrored;
  assign from_nothing = change.source == gatemaster_pkg::FROM_NOTHING;
  assign view = from_nothing ? '0 : {side, 3'b0, {3{side}}, {3{mirrored[side]}}};
  assign source_ply = from_nothing ? EMPTY_PLY : change.ply - {5'b0, change.source == gatemaster_pkg::FROM_PARENT && !phase_q[1]};

  logic [SLICES-1:0] write_rows_q;
  logic [15:0] write_outputs_q;
  logic [31:0] weights_q;
  logic unused_core;

  always_ff @(posedge clk_i) begin
    phase_q <= working && !(phase_q[0] && last) ? phase_q + 2'd1 : '0;
    put_row_q <= write_i ? index_i[9:0] : (phase_q[1] ? change.second_put : change.put) ^ view;
    taken_row_q <= (phase_q[1] ? change.second_taken : change.taken) ^ view;
    source_q <= INDEX_BITS'({core, source_ply, side});
    {target_q, early_target_q} <= {early_target_q, INDEX_BITS'({core, change.ply, side})};
    busy_q <= {busy_q[0], working};
    scores_q <= {scores_q[1:0], working && last && change.answers};
    {answers_o, answering_q} <= {answering_q, change.answers ? ready_o : CORES'(0)};
    weights_q <= weights_i;
    write_rows_q <= write_i && !index_i[16] ? SLICES'(1) << index_i[15:10] : '0;
    write_outputs_q <= write_i && index_i[16] ? 16'd1 << index_i[15:10] : '0;
    if (rst_i) {phase_q, busy_q, answering_q, answers_o} <= '0;
  end

  assign unused_core = ^core;  // with fewer than three

  // ---- A side's output bucket is its lead in material, from -8 to 7 pawns, and half the worth of the enemy's pieces.

  /* verilator lint_off UNUSEDSIGNAL */
  logic [15:0] own, enemy;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [31:0] material;
  logic [CORES-1:0] owner_q;
  logic [8:0] lead, output_row_q;
  logic [7:0] bucket;
  logic side_q, second_q;

  always @* begin
    material = '0;
    for (int i = 0; i < CORES; i++) begin
      if (owner_q[i] || CORES == 1) material = material | material_i[32*i+:32];
    end
  end

  assign {enemy, own} = side_q ? {material[15:0], material[31:16]} : material;
  assign lead = {1'b0, own[7:0]} - {1'b0, enemy[7:0]};
  assign bucket = {lead[8:3] == {6{lead[8]}} ? {!lead[3], lead[2:0]} : {4{!lead[8]}}, enemy[15:13] != '0 ? 4'hf : enemy[12:9]};

  always_ff @(posedge clk_i) begin
    {owner_q, side_q, second_q} <= {owner, side, phase_q[0]};
    output_row_q <= write_i ? index_i[8:0] : {bucket, second_q};
  end

  // ---- The neurons

  logic [18*SLICES-1:0] clipped;
  logic unused_neuron;

  for (genvar slice = 0; slice < SLICES; slice++) begin : g_slice
    gatemaster_slice #(
        .SLICE(slice),
        .INDEX_BITS(INDEX_BITS)
    ) u_slice (
        .clk_i, .read_i(busy_q[0]), .put_row_i(put_row_q), .taken_row_i(taken_row_q), .source_i(source_q), .add_i(busy_q[1]),
        .target_i(target_q), .clipped_o(clipped[18*slice+:18]), .write_i(write_rows_q[slice]),
        .weights_i({weights_q[21:16], weights_q[13:8], weights_q[5:0]})
    );
  end

  assign unused_neuron = ^clipped[773:768];

  gatemaster_output u_output (
      .clk_i, .row_i(output_row_q), .valid_i(scores_q[2]), .clipped_i(clipped[767:0]), .score_o, .write_i(write_outputs_q),
      .weights_i(weights_q)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!rst_i) assert (!working || change.ply != EMPTY_PLY && !write_i);
`endif

endmodule
