// What Belle's modules share. The Go model has the same names for the steps and stages.
package belle_pkg;

  // A step takes one cycle, unless it says otherwise.
  localparam logic [4:0] IDLE = 5'd0;
  localparam logic [4:0] TEST_LEGAL = 5'd1;  // the node's first find-victim: can the king be taken?
  localparam logic [4:0] TEST_CHECK = 5'd2;  // counts the node; the only step at which a search stops
  localparam logic [4:0] DECIDE = 5'd3;  // lasts until belle_judge has what it needs
  localparam logic [4:0] TRY = 5'd4;  // leaves one piece enabled, for a move from elsewhere
  localparam logic [4:0] FIND_CHECKER = 5'd5;
  localparam logic [4:0] FIND_VICTIM = 5'd6;
  localparam logic [4:0] FIND_AGGRESSOR = 5'd7;
  localparam logic [4:0] FIND_DEFENDER = 5'd8;
  localparam logic [4:0] DROP = 5'd9;  // the victim, which has no more aggressors
  localparam logic [4:0] REMAKE = 5'd10;  // a cycle for the victim's weight to be read
  localparam logic [4:0] MAKE = 5'd11;
  localparam logic [4:0] CONCLUDE = 5'd12;  // writes the transposition table and the killers
  localparam logic [4:0] UNMAKE = 5'd13;
  localparam logic [4:0] MAKE_REST = 5'd14;  // of castling and en passant
  localparam logic [4:0] UNMAKE_EXTRA = 5'd15;  // the same
  localparam logic [4:0] COPY_LINE = 5'd16;  // a cycle a move
  localparam logic [4:0] RESTART = 5'd17;  // clears the masks after the promotions
  localparam logic [4:0] CLEAR = 5'd18;  // a cycle an entry
  localparam logic [4:0] LOOK_FROM_KING = 5'd19;  // this and the next two find a checking square
  localparam logic [4:0] LOOK_FROM_QUEENS = 5'd20;
  localparam logic [4:0] FIND_PIVOT = 5'd21;

  // The parts of a node's list of moves, in their order.
  localparam logic [3:0] NULL_MOVE = 4'd0;
  localparam logic [3:0] FIRST_MOVE = 4'd1;
  localparam logic [3:0] PROMOTIONS = 4'd2;
  localparam logic [3:0] CAPTURES = 4'd3;
  localparam logic [3:0] KILLER_1 = 4'd4;
  localparam logic [3:0] KILLER_2 = 4'd5;
  localparam logic [3:0] QUIETS = 4'd6;
  // In check, with evasions, these two take the place of all after FIRST_MOVE.
  localparam logic [3:0] BLOCKS = 4'd7;  // from the checker's own square toward the king
  localparam logic [3:0] KING_MOVES = 4'd8;
  // Where futility skips the rest, these are still tried.
  localparam logic [3:0] CHECKS = 4'd9;
  // The node has ended with a cut-off.
  localparam logic [3:0] CUT_OFF = 4'd11;
  localparam logic [3:0] CUT_OFF_QUIETLY = 4'd10;

  // How far the search of one move has got.
  localparam logic [1:0] FIRST_ATTEMPT = 2'd0;
  localparam logic [1:0] FULL_DEPTH = 2'd1;
  localparam logic [1:0] FULL_WINDOW = 2'd2;

  localparam logic signed [15:0] MATE = 16'sd30000;
  localparam logic signed [15:0] INFINITY = 16'sd30001;
  localparam logic [6:0] FIFTY_MOVES = 7'd100;

  // Evaluations have 14 bits, so the top two tell a mate.
  function automatic logic is_mate(input logic [1:0] top_bits);
    is_mate = top_bits[1] != top_bits[0];
  endfunction

  function automatic logic is_trial(input logic [3:0] stage);
    is_trial = stage == FIRST_MOVE || stage == KILLER_1 || stage == KILLER_2;
  endfunction

  function automatic logic is_two_step(input logic [1:0] special);
    is_two_step = special == move_pkg::CASTLING || special == move_pkg::EN_PASSANT;
  endfunction

  // In pawns. A king captures only where it is safe, so it risks nothing.
  function automatic logic [3:0] worth(input logic [2:0] kind);
    case (kind)
      array_pkg::PAWN: worth = 4'd1;
      array_pkg::KNIGHT, array_pkg::BISHOP: worth = 4'd3;
      array_pkg::ROOK: worth = 4'd5;
      array_pkg::QUEEN: worth = 4'd9;
      default: worth = 4'd0;
    endcase
  endfunction

  // The aggressor that has this priority, in the order with the king last.
  function automatic logic [2:0] kind_at(input logic [2:0] level);
    kind_at = {level[2] ^ level[1], level[1], level[0] ^ (level[2] || level[1])};
  endfunction

endpackage
