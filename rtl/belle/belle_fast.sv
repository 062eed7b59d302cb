// The fast evaluation. The men on their squares are summed as they come and go, and the
// sums are stacked with each move. The shelters and the material's own terms are looked up
// in the first two cycles of a node. value_o is valid with belle_changes' ready_o.
module belle_fast #(
    parameter bit SLOW_EVALUATION = 1'b1,
    parameter int DEPTH = 64
) (
    input  logic                            clk_i,
    input  logic                            clear_i,
    input  logic                            push_i,
    input  logic                            pop_i,
    input  logic        [$clog2(DEPTH)-1:0] write_index_i,
    input  logic        [$clog2(DEPTH)-1:0] read_index_i,
    // The host's weights
    input  logic                            store_i,
    input  logic        [             11:0] weight_index_i,
    input  logic        [             11:0] weight_base_i,
    input  logic        [              9:0] weight_extra_i,
    // From belle_changes
    input  logic                            black_i,
    input  logic        [              2:0] kind_i,
    input  logic        [              5:0] square_i,
    input  logic                            apply_i,
    input  logic                            apply_black_i,
    input  logic                            arrives_i,
    input  logic        [              3:0] cycles_i,
    // Each side's, White's lowest
    input  logic        [              5:0] gained_i,
    input  logic        [              5:0] lost_i,
    input  logic        [             11:0] kings_i,
    input  logic        [             47:0] home_pawns_i,    // its second to fourth ranks
    input  logic        [             31:0] slow_bases_i,    // 0 for the fast score
    input  logic        [             31:0] slow_extras_i,
    input  logic                            light_i,         // the colour of the square of gained_i and lost_i
    input  logic                            black_to_move_i,
    output logic signed [             15:0] value_o,         // for the side to move
    output logic                            has_pieces_o,    // it has more than pawns and one minor piece
    output logic                            insufficient_o   // neither side can mate
);

  // ---- The men on their squares

  logic signed [11:0] man_base;
  logic signed [9:0] man_extra;
  logic signed [17:0] base_q, saved_base;  // White's less Black's
  logic [29:0] extras_q, saved_extras;
  logic subtracts;

  stack_ram #(
      .WIDTH(22),
      .DEPTH(512)
  ) u_squares (
      .clk_i,
      .write_i(store_i && weight_index_i[11:9] == 3'd0),
      .write_index_i(weight_index_i[8:0]),
      .data_i({weight_extra_i, weight_base_i}),
      .read_index_i({kind_i, square_i[5:3] ^ {3{black_i}}, square_i[2:0]}),
      .data_o({man_extra, man_base})
  );

  stack_ram #(
      .WIDTH(48),
      .DEPTH(DEPTH)
  ) u_stack (
      .clk_i,
      .write_i(push_i),
      .write_index_i,
      .data_i ({extras_q, base_q}),
      .read_index_i,
      .data_o ({saved_extras, saved_base})
  );

  logic [14:0] extra_sum;

  assign subtracts = arrives_i == apply_black_i;
  assign extra_sum = extras_q[15*apply_black_i+:15] + (15'(man_extra) ^ {15{!arrives_i}}) + {14'b0, !arrives_i};

  always_ff @(posedge clk_i) begin
    if (apply_i) base_q <= base_q + (18'(man_base) ^ {18{subtracts}}) + {17'b0, subtracts};
    if (apply_i && !apply_black_i) extras_q[14:0] <= extra_sum;
    if (apply_i && apply_black_i) extras_q[29:15] <= extra_sum;
    if (pop_i) {extras_q, base_q} <= {saved_extras, saved_base};
    if (clear_i) {extras_q, base_q} <= '0;
  end

  // ---- Material

  logic [7:0] pawns, lead, margin, trade;
  logic [11:0] forces;
  logic [13:0] worths;
  logic [5:0] combinations, other_force;
  logic [3:0] leaders_pawns, only_bishops;
  logic [1:0] two_knights, cannot_win_q;
  logic leader, one_minor;

  for (genvar side = 0; side < 2; side++) begin : g_material
    belle_material u_material (
        .clk_i,
        .clear_i,
        .gained_i(gained_i[3*side+:3]),
        .lost_i(lost_i[3*side+:3]),
        .light_i,
        .pawns_o(pawns[4*side+:4]),
        .force_o(forces[6*side+:6]),
        .worth_o(worths[7*side+:7]),
        .two_knights_o(two_knights[side]),
        .only_bishops_o(only_bishops[2*side+:2]),
        .combination_o(combinations[3*side+:3])
    );

    // With no pawns it takes more than a minor piece, two knights, or bishops of one colour to win.
    always_ff @(posedge clk_i) begin
      cannot_win_q[side] <= pawns[4*side+:4] == '0
          && (forces[6*side+:6] <= forces[6*(1-side)+:6] + 6'd1 || two_knights[side] || only_bishops[2*side+:2] != '0);
    end
  end

  assign has_pieces_o = (black_to_move_i ? forces[11:7] : forces[5:1]) != '0;
  assign one_minor = forces[11:7] == '0 && forces[5:1] == '0 && !(forces[6] && forces[0]);

  always_ff @(posedge clk_i) insufficient_o <= pawns == '0 && (one_minor || (only_bishops[3:2] & only_bishops[1:0]) != '0);

  // The push to trade pieces, but not pawns, goes by the lead, the leader's pawns and the other's pieces.
  assign lead = {1'b0, worths[6:0]} - {1'b0, worths[13:7]};
  assign leader = lead[7];
  assign margin = leader ? -lead : lead;
  assign leaders_pawns = pawns[4*leader+:4];
  assign other_force = leader ? forces[5:0] : forces[11:6];
  assign trade = {
    margin > 8'd7 ? 2'd3 : margin[2:1],
    leaders_pawns[3] ? 3'd7 : leaders_pawns[2:0],
    other_force > 6'd13 ? 3'd7 : other_force[3:1] + {2'b0, other_force[0]}
  };

  // ---- The two look-ups of each table: White's shelter and the combinations, then Black's and the trade

  logic signed [9:0] material, combination_q;
  logic signed [7:0] shelter, white_shelter_q;
  logic [23:0] home;
  logic [8:0] formation;
  logic [5:2] king;
  logic second, leader_q, level_q, unused_files;

  assign second = cycles_i != '0;
  assign home = home_pawns_i[24*second+:24];
  assign king = second ? kings_i[11:8] ^ 4'b1110 : kings_i[5:2];
  assign unused_files = ^{kings_i[7:6], kings_i[1:0], king[3]};

  always @* begin
    for (int rank = 0; rank < 3; rank++) begin
      formation[3*rank+:3] = king[2] ? {home[8*rank+5], home[8*rank+6], home[8*rank+7]} : home[8*rank+:3];
    end
    if (king[5:4] != '0) formation = '0;
  end

  stack_ram #(
      .WIDTH(8),
      .DEPTH(512)
  ) u_shelters (
      .clk_i,
      .write_i(store_i && weight_index_i[11:9] == 3'd1),
      .write_index_i(weight_index_i[8:0]),
      .data_i(weight_extra_i[7:0]),
      .read_index_i(formation),
      .data_o(shelter)
  );

  stack_ram #(
      .WIDTH(10),
      .DEPTH(512)
  ) u_material (
      .clk_i,
      .write_i(store_i && weight_index_i[11:9] == 3'd2),
      .write_index_i(weight_index_i[8:0]),
      .data_i(weight_base_i[9:0]),
      .read_index_i(second ? {1'b0, trade} : {3'b100, black_to_move_i ? combinations : {combinations[2:0], combinations[5:3]}}),
      .data_o(material)
  );

  always_ff @(posedge clk_i) begin
    if (cycles_i == 4'd1) {white_shelter_q, combination_q} <= {shelter, material};
    {leader_q, level_q} <= {leader, lead == '0};
  end

  // ---- The blend: a side's extras count by its stage, which is its enemy's force

  localparam int BITS = SLOW_EVALUATION ? 17 : 15;  // of a side's extras

  // Long multiplication by the stage over 16, which drops each bit as it is done with.
  function automatic logic signed [BITS-1:0] staged(input logic signed [14:0] men, input logic signed [7:0] sheltered,
                                                    input logic signed [BITS-1:0] slow, input logic [5:0] enemy_force);
    logic signed [BITS-1:0] extras;
    logic signed [BITS:0] sum;
    extras = BITS'(men) + BITS'(sheltered) + slow;
    staged = '0;
    for (int i = 0; i < 4; i++) begin
      sum = {staged[BITS-1], staged};
      if (enemy_force[i] || enemy_force[5:4] != '0) sum = sum + {extras[BITS-1], extras};
      staged = sum[BITS:1];
    end
  endfunction

  logic signed [BITS-1:0] white, black;
  logic signed [BITS:0] blend;
  logic signed [18:0] for_white, for_mover;
  logic signed [15:0] bounded;
  logic signed [11:0] traded, bonuses;  // for the side to move
  logic against;

  assign white = staged(extras_q[14:0], white_shelter_q, BITS'($signed(slow_extras_i[15:0])), forces[11:6]);
  assign black = staged(extras_q[29:15], shelter, BITS'($signed(slow_extras_i[31:16])), forces[5:0]);
  assign blend = {white[BITS-1], white} - {black[BITS-1], black};
  assign for_white = 19'(base_q) + 19'(blend) + 19'($signed(slow_bases_i[15:0])) - 19'($signed(slow_bases_i[31:16]));

  // Each negation is an inversion, and a carry into the sum that follows.
  assign against = !level_q && leader_q != black_to_move_i;
  assign traded = level_q ? '0 : 12'(material) ^ {12{against}};
  assign bonuses = 12'(combination_q) + traded + {11'b0, against};
  assign for_mover = (for_white ^ {19{black_to_move_i}}) + 19'(bonuses) + {18'b0, black_to_move_i};
  assign bounded = for_mover[18:13] == {6{for_mover[18]}} ? for_mover[15:0] : {{3{for_mover[18]}}, {13{!for_mover[18]}}};
  assign value_o = cannot_win_q[black_to_move_i^for_mover[18]] ? bounded >>> 3 : bounded;

endmodule
