// The 8x8 array as Boulé draws it: 64 squares, each wired only to its neighbours
// and to the squares a knight's move away, and an arbiter tree above them.
// This is the one to read. It is combinational.
//
//   find-victim     The own pieces transmit. The most valuable square hit wins.
//   find-aggressor  The target transmits as the super-piece. Of the own pieces
//                   that it hits the way they move, the first in order wins.
//   find-pivot      The own pieces and the enemy king transmit at once. Where
//                   their signals meet, a piece can go to give check; an own
//                   piece between the two can leave to discover one.
//
// Its wires carry all that at once, so it needs neither the clock nor the two
// looks that array_planes takes before find-pivot.
module array_squares #(
    parameter bit CENTRE_TIES = 1'b1
) (
    input  logic        clk_i,
    // The board
    input  logic [63:0] black_i,
    input  logic [63:0] kind2_i,
    input  logic [63:0] kind1_i,
    input  logic [63:0] kind0_i,
    input  logic        black_to_move_i,
    input  logic [ 1:0] castling_i,          // rights of the side to move
    input  logic [ 1:0] castled_i,           // wing on which the enemy has just castled
    input  logic        en_passant_i,        // find-victim only
    input  logic [ 2:0] en_passant_file_i,
    // What has been used up
    input  logic [63:0] mask_i,
    input  logic [ 7:0] promoted_i,          // files on which the push to the last rank is done
    // The question
    input  logic [ 2:0] find_i,
    input  logic [ 5:0] target_i,
    input  logic [ 6:0] ways_i,              // in which the target transmits
    input  logic        least_valuable_i,    // find-aggressor only
    // The answer, in the same cycle
    output logic [ 2:0] priority_o,
    output logic [ 5:0] square_o,
    output logic        several_o,           // more than one square applied
    output logic        check_o,             // find-victim, find-check: the enemy king is attacked
    output logic [63:0] own_o
);

  // Each direction has a bus from every square, and a silent one from off the board.
  localparam int OFF_BOARD = 64;
  localparam int SLOTS = 65;

  function automatic int reach(input int square, input int up, input int right);
    int rank, file;
    rank  = square / 8 + up;
    file  = square % 8 + right;
    reach = rank < 0 || rank > 7 || file < 0 || file > 7 ? OFF_BOARD : 8 * rank + file;
  endfunction

  // Jump j and jump j + 4 are opposites.
  function automatic int jump(input int square, input int j);
    int sign;
    sign = j < 4 ? 1 : -1;
    case (j % 4)
      0: jump = reach(square, 2 * sign, sign);
      1: jump = reach(square, sign, 2 * sign);
      2: jump = reach(square, -sign, 2 * sign);
      default: jump = reach(square, -2 * sign, sign);
    endcase
  endfunction

  wire [4:0] neighbour_bus[8*SLOTS]  /* verilator split_var */;
  wire [15:0] knight_buses[SLOTS];
  logic [191:0] priorities;
  logic [63:0] checks, occupied;
  logic unused_clock;

  assign unused_clock = clk_i;

  for (genvar d = 0; d < 8; d++) begin : g_edge
    assign neighbour_bus[d*SLOTS+OFF_BOARD] = '0;
  end
  assign knight_buses[OFF_BOARD] = '0;
  assign occupied = kind2_i | kind1_i | kind0_i;

  for (genvar s = 0; s < 64; s++) begin : g_square
    localparam int RANK = s / 8;
    localparam int FILE = s % 8;
    localparam int N = reach(s, 1, 0);
    localparam int NE = reach(s, 1, 1);
    localparam int E = reach(s, 0, 1);
    localparam int SE = reach(s, -1, 1);
    localparam int S = reach(s, -1, 0);
    localparam int SW = reach(s, -1, -1);
    localparam int W = reach(s, 0, -1);
    localparam int NW = reach(s, 1, -1);

    logic [15:0] knights;
    logic own_rank, enemy_rank, short_relay, long_relay, inward, guarded;

    for (genvar j = 0; j < 8; j++) begin : g_knight
      localparam int SOURCE = jump(s, j);
      assign knights[2*j+:2] = knight_buses[SOURCE][2*((j+4)%8)+:2];
    end

    // Castling: the f and d squares pass the king's signal on, outward to find the
    // victim and inward to find the aggressor.
    assign own_rank = RANK == (black_to_move_i ? 7 : 0);
    assign enemy_rank = RANK == (black_to_move_i ? 0 : 7);
    assign short_relay = FILE == 5 && own_rank && castling_i[array_pkg::KINGSIDE]
                      && (occupied[8*RANK+:8] & 8'b0110_0000) == '0;
    assign long_relay = FILE == 3 && own_rank && castling_i[array_pkg::QUEENSIDE]
                     && (occupied[8*RANK+:8] & 8'b0000_1110) == '0;
    assign inward = find_i == array_pkg::FIND_AGGRESSOR;
    assign guarded = enemy_rank && (castled_i[array_pkg::KINGSIDE] && (FILE == 4 || FILE == 5)
                                 || castled_i[array_pkg::QUEENSIDE] && (FILE == 4 || FILE == 3));

    array_square #(
        .RANK(RANK)
    ) u_square (
        .from_n_i(neighbour_bus[4*SLOTS+N]),
        .from_ne_i(neighbour_bus[5*SLOTS+NE]),
        .from_e_i(neighbour_bus[6*SLOTS+E]),
        .from_se_i(neighbour_bus[7*SLOTS+SE]),
        .from_s_i(neighbour_bus[0*SLOTS+S]),
        .from_sw_i(neighbour_bus[1*SLOTS+SW]),
        .from_w_i(neighbour_bus[2*SLOTS+W]),
        .from_nw_i(neighbour_bus[3*SLOTS+NW]),
        .to_n_o(neighbour_bus[0*SLOTS+s]),
        .to_ne_o(neighbour_bus[1*SLOTS+s]),
        .to_e_o(neighbour_bus[2*SLOTS+s]),
        .to_se_o(neighbour_bus[3*SLOTS+s]),
        .to_s_o(neighbour_bus[4*SLOTS+s]),
        .to_sw_o(neighbour_bus[5*SLOTS+s]),
        .to_w_o(neighbour_bus[6*SLOTS+s]),
        .to_nw_o(neighbour_bus[7*SLOTS+s]),
        .knights_i(knights),
        .knights_o(knight_buses[s]),
        .black_i(black_i[s]),
        .kind_i({kind2_i[s], kind1_i[s], kind0_i[s]}),
        .masked_i(mask_i[s]),
        .promoted_i(promoted_i[FILE]),
        .target_i(target_i == 6'(s)),
        .ep_pawn_i(en_passant_i && en_passant_file_i == 3'(FILE) && RANK == (black_to_move_i ? 3 : 4)),
        .guarded_i(guarded),
        .relay_east_i(inward ? long_relay : short_relay),
        .relay_west_i(inward ? short_relay : long_relay),
        .black_to_move_i,
        .find_i,
        .ways_i,
        .least_valuable_i,
        .priority_o(priorities[3*s+:3]),
        .check_o(checks[s]),
        .own_o(own_o[s])
    );
  end

  assign check_o = (find_i == array_pkg::FIND_VICTIM || find_i == array_pkg::FIND_CHECK) && |checks;

  arbiter_tree #(
      .CENTRE_TIES(CENTRE_TIES)
  ) u_arbiter (
      .priorities_i(priorities),
      .priority_o,
      .square_o,
      .several_o
  );

endmodule
