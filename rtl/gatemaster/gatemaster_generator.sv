// Streams a node's moves out of the array, one a cycle, each with what the array knows of it.
//
//   sequencer -> look -> pick -> the outputs
//
// A look leaves a plane of partners for its square: the aggressors of a victim, or the destinations of a
// man. The pick takes one a cycle, and holds the next look back until the last.
module gatemaster_generator (
    input  logic                                 clk_i,
    input  logic                                 start_i,
    input  logic [                          1:0] list_i,
    input  logic                                 abort_i,
    input  logic [                        255:0] board_i,
    input  logic                                 black_i,
    input  logic [                          2:0] king_file_i,
    input  logic [                         11:0] rooks_i,
    input  logic [gatemaster_pkg::NODE_BITS-1:0] node_i,
    input  logic                                 hints_known_i,
    input  logic [                         11:0] killer_i,
    // Of a list of captures
    output logic                                 illegal_o,
    output logic                                 check_valid_o,   // in its third cycle
    output logic                                 check_o,
    // Of a list of men
    output logic                                 man_valid_o,
    input  logic                                 man_ready_i,
    output logic [                          9:0] man_o,
    output logic                                 last_man_o,
    // What has been picked
    output logic [gatemaster_pkg::PICK_BITS-1:0] pick_o
);

  `include "gatemaster/types.svh"
  `include "gatemaster/macros.svh"

  function automatic logic [5:0] square_of(input logic [63:0] one);
    square_of = {
      `GM_ANY(one & 64'hffff_ffff_0000_0000), `GM_ANY(one & 64'hffff_0000_ffff_0000), `GM_ANY(one & 64'hff00_ff00_ff00_ff00),
      `GM_ANY(one & {8{8'hf0}}), `GM_ANY(one & {8{8'hcc}}), `GM_ANY(one & {8{8'haa}})
    };
  endfunction

  function automatic logic [2:0] kind_of(input logic [63:0] one, input logic [191:0] kinds);
    kind_of = {`GM_ANY(one & kinds[191:128]), `GM_ANY(one & kinds[127:64]), `GM_ANY(one & kinds[63:0])};
  endfunction

  /* verilator lint_off UNUSEDSIGNAL */
  node_t node;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [63:0] black, occupied, pawns;
  logic [3:0] rights;
  logic [13:0] table_move;
  logic full_width, unused_bits;

  assign node = node_i;
  assign black = board_i[255:192];
  assign occupied = board_i[191:128] | board_i[63:0];
  assign pawns = ~board_i[191:128] & board_i[127:64];
  assign {rights, table_move} = {node.castling, node.tt_move};
  assign full_width = $signed(node.depth) > 0;

  // ---- Look

  logic [63:0] chosen, partners, defenders, attacked, twice, by_pawn, by_straight, by_diagonal, victims;
  logic [63:0] attacked_q, by_minor_q, by_pawn_q, once_q, twice_q, straight_checks_q, diagonal_checks_q, partners_q, defenders_q, partner;
  logic [gatemaster_pkg::WAYS_BITS-1:0] ways;
  logic [7:0] castling;
  logic [5:0] target, square_q;
  logic [3:0] look, look_q;
  logic [2:0] kind_q;
  logic [1:0] list, promotion_q;
  logic advances, repeats_q, first_q, is_black_q, from_attacked_q, from_by_pawn_q, from_by_minor_q, backed_q;

  assign unused_bits = ^{list, occupied, pawns};

  gatemaster_sequencer u_sequencer (
      .clk_i, .start_i, .list_i, .abort_i, .advance_i(advances), .board_i, .black_i, .victims_i(victims), .full_width_i(full_width),
      .hints_known_i, .table_move_i(table_move[11:0]), .killer_i, .list_o(list), .look_o(look), .ways_o(ways), .chosen_o(chosen), .target_o(target),
      .illegal_o
  );

  gatemaster_castling u_castling (
      .clk_i, .rights_i(black_i ? rights[3:2] : rights[1:0]), .rooks_i(black_i ? rooks_i[11:6] : rooks_i[5:0]), .king_i(king_file_i),
      .occupied_i(black_i ? occupied[63:56] : occupied[7:0]), .attacked_i(black_i ? attacked_q[63:56] : attacked_q[7:0]), .free_o(castling)
  );

  gatemaster_array u_array (
      .board_i, .black_i, .ways_i(ways), .chosen_i(chosen), .target_i(target), .ep_i(node.ep),
      .castling_i(castling), .partners_o(partners), .defenders_o(defenders), .attacked_o(attacked), .twice_o(twice), .by_pawn_o(by_pawn),
      .by_straight_o(by_straight), .by_diagonal_o(by_diagonal), .victims_o(victims)
  );

  // Where a pawn may promote, each aggressor stays for four cycles, one for each new piece.
  logic may_promote, repeats, has_partner, has_more;

  gatemaster_lowest u_partner (.plane_i(partners_q), .lowest_o(partner), .any_o(has_partner), .several_o(has_more));

  assign may_promote = (black_i ? pawns[15:8] & black[15:8] : pawns[55:48] & ~black[55:48]) != '0;
  assign repeats = repeats_q && promotion_q != '0 && has_partner;
  assign advances = look_q == gatemaster_pkg::LOOK_MAN ? man_ready_i
                  : look_q == gatemaster_pkg::LOOK_NONE || look_q == gatemaster_pkg::LOOK_KING || !has_more && !repeats;

  always_ff @(posedge clk_i) begin
    if (look == gatemaster_pkg::LOOK_OWN) {once_q, twice_q} <= {attacked, twice};
    if (look == gatemaster_pkg::LOOK_MINORS) {by_minor_q, by_pawn_q} <= {attacked, by_pawn};
    if (look == gatemaster_pkg::LOOK_ENEMY) attacked_q <= attacked;
    if (look == gatemaster_pkg::LOOK_ENEMY_KING) {straight_checks_q, diagonal_checks_q} <= {by_straight, by_diagonal};
    if (advances) begin
      {look_q, partners_q, defenders_q, first_q} <= {look, partners, defenders, 1'b1};
      {square_q, kind_q, is_black_q} <= {square_of(chosen), kind_of(chosen, board_i[191:0]), `GM_ANY(chosen & black)};
      {from_attacked_q, from_by_pawn_q, from_by_minor_q} <= {`GM_ANY(chosen & attacked_q), `GM_ANY(chosen & by_pawn_q), `GM_ANY(chosen & by_minor_q)};
      backed_q <= `GM_ANY(chosen & twice_q);
      repeats_q <= look == gatemaster_pkg::LOOK_VICTIM && full_width && may_promote && (black_i ? chosen[7:0] : chosen[63:56]) != '0;
    end else if (!repeats) begin
      {partners_q, first_q} <= {partners_q & ~partner, 1'b0};
    end
    promotion_q <= repeats && !advances ? promotion_q - 2'd1 : 2'd3;
    if (start_i || abort_i) look_q <= gatemaster_pkg::LOOK_NONE;
  end

  assign check_valid_o = look_q == gatemaster_pkg::LOOK_KING;
  assign check_o = has_partner;
  assign man_valid_o = look_q == gatemaster_pkg::LOOK_MAN;
  assign man_o = {is_black_q, kind_q, square_q};
  assign last_man_o = look == gatemaster_pkg::LOOK_END;

  // ---- Pick

  pick_t pick;
  logic [63:0] unused_defender;
  logic [2:0] partner_kind;
  logic [5:0] partner_square;
  logic of_victim, has_defenders, unused_any;

  gatemaster_lowest u_defender (.plane_i(defenders_q), .lowest_o(unused_defender), .any_o(unused_any), .several_o(has_defenders));

  assign {partner_square, partner_kind} = {square_of(partner), kind_of(partner, board_i[191:0])};
  assign of_victim = look_q == gatemaster_pkg::LOOK_VICTIM;

  always @* begin
    pick.look = abort_i || !has_partner && look_q != gatemaster_pkg::LOOK_END ? gatemaster_pkg::LOOK_NONE : look_q;
    pick.from = of_victim ? partner_square : square_q;
    pick.to = of_victim ? square_q : partner_square;
    pick.piece = of_victim ? partner_kind : kind_q;
    pick.captured = of_victim ? kind_q : partner_kind;
    pick.promotion = of_victim ? promotion_q : table_move[13:12];
    pick.castles = !of_victim && (black_i ? partner[63:56] & black[63:56] & occupied[63:56] : partner[7:0] & ~black[7:0] & occupied[7:0]) != '0;
    pick.from_attacked = from_attacked_q;
    pick.from_by_pawn = from_by_pawn_q;
    pick.from_by_minor = from_by_minor_q;
    pick.to_attacked = `GM_ANY(partner & attacked_q);
    pick.to_by_pawn = `GM_ANY(partner & by_pawn_q);
    pick.to_by_minor = `GM_ANY(partner & by_minor_q);
    // A pawn does not attack the square that it steps to, and a rook or queen behind it guards it there too.
    pick.to_guarded = kind_q == array_pkg::PAWN ? backed_q || `GM_ANY(partner & once_q) : `GM_ANY(partner & twice_q);
    pick.checks_straight = `GM_ANY(partner & straight_checks_q);
    pick.checks_diagonally = `GM_ANY(partner & diagonal_checks_q);
    pick.defender = kind_of(defenders_q, board_i[191:0]);
    pick.lone_defender = !has_defenders;
    pick.lone_aggressor = first_q && !has_more;
  end

  always_ff @(posedge clk_i) pick_o <= pick;

endmodule
