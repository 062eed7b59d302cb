// One side's slow evaluation. It starts again as each node is entered, and runs beside
// the node's other steps. In each of eight cycles it looks at one file and one direction,
// and reads an entry from each of its tables, which is added in the cycle after. That lets the
// tables be block RAM. The sums hold from the tenth.
module belle_slow #(
    parameter bit BLACK = 1'b0
) (
    input  logic               clk_i,
    input  logic               enter_i,
    input  logic        [ 3:0] cycles_i,        // since then, up to 8
    input  logic               ready_i,         // from the cycle after that
    // The host's weights
    input  logic               store_i,
    input  logic        [ 9:0] weight_index_i,
    input  logic        [17:0] weight_i,        // {extra, base}
    // The board
    input  logic        [63:0] black_i,
    input  logic        [63:0] kind2_i,
    input  logic        [63:0] kind1_i,
    input  logic        [63:0] kind0_i,
    input  logic        [11:0] kings_i,         // White's lowest
    input  logic               black_to_move_i,
    output logic signed [15:0] base_o,
    output logic signed [15:0] extra_o
);

  localparam int TERMS = 16;

  function automatic logic [63:0] turned(input logic [63:0] plane);
    turned = !BLACK ? plane : {
      plane[7:0], plane[15:8], plane[23:16], plane[31:24], plane[39:32], plane[47:40], plane[55:48], plane[63:56]
    };
  endfunction

  logic [63:0] own, enemy, pawns, knights, bishops, rooks, queens;
  logic [5:0] own_king, enemy_king;

  assign own = turned((kind2_i | kind0_i) & (BLACK ? black_i : ~black_i));
  assign enemy = turned((kind2_i | kind0_i) & (BLACK ? ~black_i : black_i));
  assign pawns = turned(~kind2_i & kind1_i);
  assign knights = turned(kind2_i & ~kind1_i & ~kind0_i);
  assign bishops = turned(kind2_i & ~kind1_i & kind0_i);
  assign rooks = turned(kind2_i & kind1_i & ~kind0_i);
  assign queens = turned(kind2_i & kind1_i & kind0_i);
  assign {enemy_king, own_king} = BLACK ? {kings_i[5:0], kings_i[11:6]} ^ 12'o7070 : kings_i;

  logic [6*TERMS-1:0] entries;
  logic [6:0] attack_q, attack;
  logic [3:0] hits;

  belle_pawns u_pawns (
      .file_i(cycles_i[2:0]),
      .to_move_i(black_to_move_i == BLACK),
      .own_i(own),
      .enemy_i(enemy),
      .pawns_i(pawns),
      .bishops_i(bishops),
      .rooks_i(rooks),
      .queens_i(queens),
      .own_king_i(own_king),
      .enemy_king_i(enemy_king),
      .entries_o(entries[47:0])
  );

  belle_rays u_rays (
      .direction_i(cycles_i[2:0]),
      .to_move_i(black_to_move_i == BLACK),
      .own_i(own),
      .enemy_i(enemy),
      .pawns_i(pawns),
      .knights_i(knights),
      .bishops_i(bishops),
      .rooks_i(rooks),
      .queens_i(queens),
      .enemy_king_i(enemy_king),
      .entries_o(entries[89:48]),
      .attack_o(hits)
  );

  // The attack on the king is more than the sum of its parts, so it is looked up once, at the end.
  assign attack = attack_q + {3'b0, hits};
  assign entries[95:90] = {|(queens & own), attack > 7'd31 ? 5'd31 : attack[4:0]};

  for (genvar term = 0; term < TERMS; term++) begin : g_term
    (* no_rw_check *)
    logic [17:0] weights[64];
    logic [17:0] weight_q, weight;
    logic signed [12:0] base, extra;  // of the terms up to this one

    always_ff @(posedge clk_i) begin
      if (store_i && weight_index_i[9:6] == 4'(term)) weights[weight_index_i[5:0]] <= weight_i;
      weight_q <= weights[entries[6*term+:6]];
    end

    assign weight = term < TERMS - 1 || cycles_i[3] ? weight_q : '0;

    if (term == 0) begin : g_first
      assign {extra, base} = {13'($signed(weight[17:9])), 13'($signed(weight[8:0]))};
    end else begin : g_next
      assign base  = g_term[term-1].base + 13'($signed(weight[8:0]));
      assign extra = g_term[term-1].extra + 13'($signed(weight[17:9]));
    end
  end

  always_ff @(posedge clk_i) begin
    if (cycles_i != '0 && !ready_i) begin
      base_o  <= base_o + 16'(g_term[TERMS-1].base);
      extra_o <= extra_o + 16'(g_term[TERMS-1].extra);
    end
    if (!cycles_i[3]) attack_q <= attack;
    if (enter_i) {base_o, extra_o, attack_q} <= '0;
  end

endmodule
