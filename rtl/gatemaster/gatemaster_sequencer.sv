// Puts one question after another to the array. Each list begins with looks at whole sides, and goes on
// through a plane of squares, the lowest first.
//
//   captures   OWN  KING  VICTIM...  and above the horizon  ENEMY  TABLE_MOVE  KILLER
//   quiets     OWN  MINORS  ENEMY  ENEMY_KING  QUIETS...
//   men        OWN  KING  MAN...
module gatemaster_sequencer (
    input  logic         clk_i,
    input  logic         start_i,
    input  logic [  1:0] list_i,
    input  logic         abort_i,
    input  logic         advance_i,     // the look in hand is taken
    input  logic [255:0] board_i,
    input  logic         black_i,
    input  logic [ 63:0] victims_i,
    input  logic         full_width_i,
    input  logic         hints_known_i,
    input  logic [ 11:0] table_move_i,
    input  logic [ 11:0] killer_i,
    output logic [  1:0] list_o,
    output logic [  3:0] look_o,
    output logic [gatemaster_pkg::WAYS_BITS-1:0] ways_o,  // the look, decoded
    output logic [ 63:0] chosen_o,
    output logic [  5:0] target_o,
    output logic         illegal_o      // the enemy king is a victim; from the third cycle of a list of captures
);

  `include "array/planes.svh"

  function automatic logic [gatemaster_pkg::WAYS_BITS-1:0] ways_of(input logic [3:0] look);
    logic of_enemy, of_king, of_victim, is_hint;
    of_enemy = look == gatemaster_pkg::LOOK_MINORS || look == gatemaster_pkg::LOOK_ENEMY || look == gatemaster_pkg::LOOK_ENEMY_KING;
    of_king = look == gatemaster_pkg::LOOK_KING || look == gatemaster_pkg::LOOK_ENEMY_KING;
    of_victim = look == gatemaster_pkg::LOOK_VICTIM;
    is_hint = look == gatemaster_pkg::LOOK_TABLE_MOVE || look == gatemaster_pkg::LOOK_KILLER;
    ways_of = {
      look != gatemaster_pkg::LOOK_NONE, of_enemy, look == gatemaster_pkg::LOOK_MINORS, of_enemy && !of_king, of_king, of_victim,
      look == gatemaster_pkg::LOOK_KING, look == gatemaster_pkg::LOOK_QUIETS, is_hint
    };
  endfunction

  logic [63:0] black, kind2, kind1, kind0, occupied, own, stuck, left_q, lowest;
  logic [3:0] look_d;
  logic [11:0] hint;
  logic waits_q, waits_d, any_left, unused_several;

  assign {black, kind2, kind1, kind0} = board_i;
  assign occupied = kind2 | kind0;
  assign own = occupied & (black_i ? black : ~black);
  assign stuck = ~kind2 & kind1 & advance(occupied | RANK_1 | RANK_1 << 56, !black_i);  // pawns with no quiet move

  gatemaster_lowest u_lowest (.plane_i(left_q), .lowest_o(lowest), .any_o(any_left), .several_o(unused_several));

  always @* begin
    look_d  = gatemaster_pkg::LOOK_END;
    waits_d = 1'b0;
    case (look_o)
      gatemaster_pkg::LOOK_OWN: look_d = list_o == gatemaster_pkg::LIST_QUIETS ? gatemaster_pkg::LOOK_MINORS : gatemaster_pkg::LOOK_KING;
      gatemaster_pkg::LOOK_MINORS: look_d = gatemaster_pkg::LOOK_ENEMY;
      gatemaster_pkg::LOOK_KING, gatemaster_pkg::LOOK_VICTIM, gatemaster_pkg::LOOK_MAN: begin
        if (any_left) look_d = list_o == gatemaster_pkg::LIST_MEN ? gatemaster_pkg::LOOK_MAN : gatemaster_pkg::LOOK_VICTIM;
        else if (list_o == gatemaster_pkg::LIST_CAPTURES && full_width_i) look_d = gatemaster_pkg::LOOK_ENEMY;
      end
      gatemaster_pkg::LOOK_ENEMY_KING, gatemaster_pkg::LOOK_QUIETS: if (any_left) look_d = gatemaster_pkg::LOOK_QUIETS;
      gatemaster_pkg::LOOK_TABLE_MOVE: if (killer_i != '0) look_d = gatemaster_pkg::LOOK_KILLER;
      gatemaster_pkg::LOOK_KILLER: ;
      default: begin
        if (look_o != gatemaster_pkg::LOOK_ENEMY && !waits_q) look_d = gatemaster_pkg::LOOK_NONE;
        else if (list_o == gatemaster_pkg::LIST_QUIETS) look_d = gatemaster_pkg::LOOK_ENEMY_KING;
        else if (!hints_known_i) {look_d, waits_d} = {gatemaster_pkg::LOOK_NONE, 1'b1};
        else if (table_move_i != '0) look_d = gatemaster_pkg::LOOK_TABLE_MOVE;
        else if (killer_i != '0) look_d = gatemaster_pkg::LOOK_KILLER;
      end
    endcase
  end

  logic takes_square, takes_hint;

  assign takes_square = look_d == gatemaster_pkg::LOOK_VICTIM || look_d == gatemaster_pkg::LOOK_MAN || look_d == gatemaster_pkg::LOOK_QUIETS;
  assign takes_hint = look_d == gatemaster_pkg::LOOK_TABLE_MOVE || look_d == gatemaster_pkg::LOOK_KILLER;
  assign hint = look_d == gatemaster_pkg::LOOK_TABLE_MOVE ? table_move_i : killer_i;

  always_ff @(posedge clk_i) begin
    if (look_o == gatemaster_pkg::LOOK_KING) illegal_o <= gatemaster_pkg::any_of(left_q & ~kind2 & ~kind1 & kind0);
    if (advance_i) begin
      {look_o, ways_o, waits_q, target_o} <= {look_d, ways_of(look_d), waits_d, hint[5:0]};
      chosen_o <= takes_square ? lowest : takes_hint ? RANK_1 << {hint[11:9], 3'b0} & FILE_A << hint[8:6] : '1;
      if (takes_square) left_q <= left_q & ~lowest;
      if (look_o == gatemaster_pkg::LOOK_OWN) begin
        left_q <= list_o == gatemaster_pkg::LIST_CAPTURES ? victims_i : list_o == gatemaster_pkg::LIST_QUIETS ? own & ~stuck : occupied;
      end
    end
    // A list always ends with all squares chosen, so only one that is given up needs them set.
    if (abort_i) chosen_o <= '1;
    if (abort_i) {look_o, ways_o, waits_q} <= {gatemaster_pkg::LOOK_NONE, ways_of(gatemaster_pkg::LOOK_NONE), 1'b0};
    if (start_i) {look_o, ways_o, waits_q, list_o} <= {gatemaster_pkg::LOOK_OWN, ways_of(gatemaster_pkg::LOOK_OWN), 1'b0, list_i};
  end

endmodule
