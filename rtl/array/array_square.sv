// One square of the array: eight transmitters and a receiver. It is combinational.
//
// 56 wires arrive and 56 leave: five to each neighbour, and two to each square a
// knight's move away. An empty square passes sliders' signals straight on; an
// occupied one stops them, and may send its own.
module array_square #(
    parameter int RANK = 0
) (
    // Neighbour buses: {from_victim, straight, diagonal, king, pawn}
    input  logic [ 4:0] from_n_i,
    input  logic [ 4:0] from_ne_i,
    input  logic [ 4:0] from_e_i,
    input  logic [ 4:0] from_se_i,
    input  logic [ 4:0] from_s_i,
    input  logic [ 4:0] from_sw_i,
    input  logic [ 4:0] from_w_i,
    input  logic [ 4:0] from_nw_i,
    output logic [ 4:0] to_n_o,
    output logic [ 4:0] to_ne_o,
    output logic [ 4:0] to_e_o,
    output logic [ 4:0] to_se_o,
    output logic [ 4:0] to_s_o,
    output logic [ 4:0] to_sw_o,
    output logic [ 4:0] to_w_o,
    output logic [ 4:0] to_nw_o,
    // Eight knight buses each way: {from_victim, knight}
    input  logic [15:0] knights_i,
    output logic [15:0] knights_o,
    // This square
    input  logic        black_i,
    input  logic [ 2:0] kind_i,
    input  logic        masked_i,
    input  logic        promoted_i,
    input  logic        target_i,
    input  logic        ep_pawn_i,
    input  logic        guarded_i,
    input  logic        relay_east_i,
    input  logic        relay_west_i,
    // Common to all squares
    input  logic        black_to_move_i,
    input  logic [ 2:0] find_i,
    input  logic [ 6:0] ways_i,
    input  logic        least_valuable_i,
    // To the arbiter, the check gate and the mask stack
    output logic [ 2:0] priority_o,
    output logic        check_o,
    output logic        own_o
);

  localparam bit LAST_RANK = RANK == 0 || RANK == 7;

  logic empty, pawn, as_victim, as_itself, relay_pawn;
  logic [6:0] resident, sending;
  logic [8:0] common;

  assign empty = kind_i == array_pkg::EMPTY;
  assign pawn = kind_i == array_pkg::PAWN;
  assign own_o = !empty && black_i == black_to_move_i;

  // The extended piece word: how the resident piece moves. A pawn sends every way,
  // and the receivers choose.
  assign resident[array_pkg::AS_KNIGHT] = kind_i == array_pkg::KNIGHT;
  assign resident[array_pkg::AS_KING] = kind_i == array_pkg::KING;
  assign resident[array_pkg::AS_DIAGONAL] = kind_i == array_pkg::BISHOP || kind_i == array_pkg::QUEEN;
  assign resident[array_pkg::AS_STRAIGHT] = kind_i == array_pkg::ROOK || kind_i == array_pkg::QUEEN;
  assign resident[array_pkg::AS_PUSH] = pawn;
  assign resident[array_pkg::AS_CAPTURE] = pawn;
  assign resident[array_pkg::AS_EN_PASSANT] = pawn;

  assign as_victim = target_i && ways_i != '0 && find_i != array_pkg::FIND_VICTIM && find_i != array_pkg::FIND_CHECK;
  assign as_itself = own_o && find_i != array_pkg::FIND_AGGRESSOR && !(find_i == array_pkg::FIND_VICTIM && masked_i);

  always @* begin
    sending = as_victim ? ways_i : as_itself ? resident : '0;
    sending[array_pkg::AS_KING] = target_i && ways_i[array_pkg::AS_KING];  // the own king is sent as the target
  end

  assign relay_pawn = RANK == (black_to_move_i ? 5 : 2);
  assign common = {empty, as_victim, relay_pawn, sending[6:1]};

  square_transmitter #(.UP(1), .RIGHT(0)) u_n (
      .behind_i(from_s_i), .bus_o(to_n_o), .relay_king_i(1'b0), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(1), .RIGHT(1)) u_ne (
      .behind_i(from_sw_i), .bus_o(to_ne_o), .relay_king_i(1'b0), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(0), .RIGHT(1)) u_e (
      .behind_i(from_w_i), .bus_o(to_e_o), .relay_king_i(relay_east_i), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(-1), .RIGHT(1)) u_se (
      .behind_i(from_nw_i), .bus_o(to_se_o), .relay_king_i(1'b0), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(-1), .RIGHT(0)) u_s (
      .behind_i(from_n_i), .bus_o(to_s_o), .relay_king_i(1'b0), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(-1), .RIGHT(-1)) u_sw (
      .behind_i(from_ne_i), .bus_o(to_sw_o), .relay_king_i(1'b0), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(0), .RIGHT(-1)) u_w (
      .behind_i(from_e_i), .bus_o(to_w_o), .relay_king_i(relay_west_i), .black_to_move_i, .square_i(common));
  square_transmitter #(.UP(1), .RIGHT(-1)) u_nw (
      .behind_i(from_se_i), .bus_o(to_nw_o), .relay_king_i(1'b0), .black_to_move_i, .square_i(common));

  assign knights_o = {8{as_victim, sending[array_pkg::AS_KNIGHT]}};

  square_receiver u_receiver (
      .buses_i({from_nw_i, from_w_i, from_sw_i, from_s_i, from_se_i, from_e_i, from_ne_i, from_n_i}),
      .knights_i,
      .kind_i,
      .resident_i(resident[4:0]),
      .own_i(own_o),
      .masked_i,
      .last_rank_i(LAST_RANK),
      .promoted_i(promoted_i && LAST_RANK),
      .ep_pawn_i,
      .guarded_i,
      .find_i,
      .least_valuable_i,
      .priority_o,
      .check_o
  );

endmodule
