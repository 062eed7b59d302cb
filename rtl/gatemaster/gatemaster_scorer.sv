// Turns what the generator has picked into an entry of the list: it drops the moves that are plainly illegal,
// and gives the others a class by the exchange test, and a value. An entry comes two cycles after its pick,
// and so does the end of the list, less one.
module gatemaster_scorer (
    input  logic                                  clk_i,
    input  logic                                  flush_i,
    input  logic [ gatemaster_pkg::PICK_BITS-1:0] pick_i,
    input  logic                                  black_i,
    input  logic [                          11:0] kings_i,
    input  logic                                  in_check_i,
    input  logic [                           5:0] checker_i,
    input  logic [                          11:0] killer_i,
    input  logic [                           9:0] history_i,   // of the pick a cycle ago
    output logic                                  valid_o,
    output logic [gatemaster_pkg::ENTRY_BITS-1:0] entry_o,
    output logic                                  ends_o
);

  `include "gatemaster/types.svh"

  function automatic logic [2:0] apart(input logic [2:0] a, input logic [2:0] b);
    apart = a > b ? a - b : b - a;
  endfunction

  function automatic logic is_within(input logic [2:0] x, input logic [2:0] a, input logic [2:0] b);
    is_within = (x >= a || x >= b) && (x <= a || x <= b);
  endfunction

  pick_t pick;
  logic [5:0] from, to, king, enemy_king;
  logic is_pawn, is_king, promotes, en_passant, of_victim;

  assign pick = pick_i;
  assign {from, to} = {pick.from, pick.to};
  assign {king, enemy_king} = black_i ? kings_i : {kings_i[5:0], kings_i[11:6]};
  assign {is_pawn, is_king} = {pick.piece == array_pkg::PAWN, pick.piece == array_pkg::KING};
  assign promotes = is_pawn && (to[5:3] == 3'd0 || to[5:3] == 3'd7);
  assign en_passant = is_pawn && pick.captured == array_pkg::EMPTY && from[0] != to[0];
  assign of_victim = pick.look == gatemaster_pkg::LOOK_VICTIM;

  move_t move;

  always @* begin
    move.special = promotes ? {1'b1, pick.promotion} : pick.castles ? {gatemaster_pkg::CASTLING, to[2:0] > from[2:0]}
                 : en_passant ? gatemaster_pkg::EN_PASSANT : gatemaster_pkg::NORMAL;
    move.from = from;
    move.to = to;
    move.piece = pick.piece;
    move.captured = en_passant ? array_pkg::PAWN : pick.castles ? array_pkg::EMPTY : pick.captured;
  end

  // ---- Can it be legal? Only a pin, or a second check, is left for the next node to find.

  logic straight, diagonal, blocks, defended, possible;

  assign straight = king[5:3] == checker_i[5:3] || king[2:0] == checker_i[2:0];
  assign diagonal = apart(king[5:3], checker_i[5:3]) == apart(king[2:0], checker_i[2:0]);
  assign blocks = is_within(to[5:3], king[5:3], checker_i[5:3]) && is_within(to[2:0], king[2:0], checker_i[2:0])
               && (straight || diagonal && apart(to[5:3], king[5:3]) == apart(to[2:0], king[2:0]));
  assign defended = pick.defender != array_pkg::EMPTY;
  assign possible = is_king ? pick.castles || !(of_victim ? defended : pick.to_attacked) : !in_check_i || en_passant || to == checker_i || blocks;

  // ---- The exchange test of a capture: the victim for the aggressor, and a lone defender too if another man can take back.

  logic [4:0] won, lost;
  logic queens;

  assign won = {1'b0, gatemaster_pkg::pawns_of(move.captured)} + (pick.lone_defender && !pick.lone_aggressor ? {1'b0, gatemaster_pkg::pawns_of(pick.defender)} : '0);
  assign lost = defended ? {1'b0, gatemaster_pkg::pawns_of(pick.piece)} : '0;
  assign queens = move.special == array_pkg::QUEEN;

  // ---- That of a quiet move: a man is lost to a lesser one, or to any if no other guards it.

  logic [2:0] ranks, files;
  logic is_piece, is_major, hangs, checks, escapes;

  assign {is_piece, is_major} = {pick.piece >= array_pkg::KNIGHT, pick.piece >= array_pkg::ROOK};
  assign hangs = is_piece && (is_major ? pick.to_by_minor : pick.to_by_pawn) || !is_king && pick.to_attacked && !pick.to_guarded;
  assign escapes = is_piece && (is_major ? pick.from_by_minor : pick.from_by_pawn);
  assign {ranks, files} = {apart(to[5:3], enemy_king[5:3]), apart(to[2:0], enemy_king[2:0])};

  always @* begin
    case (pick.piece)
      array_pkg::PAWN: checks = files == 3'd1 && enemy_king[5:3] == (black_i ? to[5:3] - 3'd1 : to[5:3] + 3'd1);
      array_pkg::KNIGHT: checks = ranks == 3'd1 && files == 3'd2 || ranks == 3'd2 && files == 3'd1;
      array_pkg::BISHOP: checks = pick.checks_diagonally;
      array_pkg::ROOK: checks = pick.checks_straight;
      array_pkg::QUEEN: checks = pick.checks_straight || pick.checks_diagonally;
      default: checks = 1'b0;
    endcase
  end

  entry_t entry, entry_q;
  logic wanted, valid_q, of_victim_q;

  always @* begin
    entry.move = move;
    entry.was_killer = pick.look == gatemaster_pkg::LOOK_QUIETS && {from, to} == killer_i;
    entry.from_attacked = pick.from_attacked;
    entry.to_attacked = pick.to_attacked;
    entry.value = {queens, move.captured, won > lost, ~pick.piece, 2'b0};
    entry.move_class = gatemaster_pkg::LOSING;
    wanted = 1'b1;
    case (pick.look)
      gatemaster_pkg::LOOK_VICTIM: begin
        if (promotes ? queens : won >= lost) entry.move_class = gatemaster_pkg::GOOD_CAPTURE;
        wanted = promotes || pick.promotion == 2'd3;
      end
      gatemaster_pkg::LOOK_QUIETS: begin
        if (!hangs) entry.move_class = checks ? gatemaster_pkg::CHECK : escapes ? gatemaster_pkg::ESCAPE : gatemaster_pkg::PLAIN;
      end
      gatemaster_pkg::LOOK_TABLE_MOVE: entry.move_class = gatemaster_pkg::TABLE_MOVE;
      gatemaster_pkg::LOOK_KILLER: begin
        entry.move_class = gatemaster_pkg::KILLER;
        wanted = move.captured == array_pkg::EMPTY && !promotes;
      end
      default: wanted = 1'b0;
    endcase
  end

  always_ff @(posedge clk_i) begin
    {entry_q, of_victim_q} <= {entry, of_victim};
    entry_o <= {entry_q.move_class, of_victim_q ? entry_q.value : history_i, entry_q.was_killer, entry_q.from_attacked, entry_q.to_attacked, entry_q.move};
    {valid_o, valid_q, ends_o} <= flush_i ? '0 : {valid_q, wanted && possible, pick.look == gatemaster_pkg::LOOK_END};
  end

endmodule
