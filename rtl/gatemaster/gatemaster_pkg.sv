// What Gatemaster's modules share. The bundles are in types.svh, and cross ports as vectors of the widths here.
package gatemaster_pkg;

  localparam int MOVE_BITS = 21;
  localparam int ENTRY_BITS = MOVE_BITS + 15;
  localparam int WAYS_BITS = 9;
  localparam int PICK_BITS = 39;
  localparam int NODE_BITS = 251;
  localparam int CHANGE_BITS = 53;
  localparam int SLOT_BITS = 36;
  localparam int ACCESS_BITS = 41 + SLOT_BITS;
  localparam int COMMAND_BITS = 49;
  localparam int RULES_BITS = 16 + 8 * 32;  // CONTROL, and room for so many margins
  localparam int EVENT_BITS = 42;
  localparam int REPORT_BITS = 25;
  localparam int VERDICTS_BITS = 21;
  localparam int ACTIONS_BITS = 13;

  localparam int QUEUE_SIZE = 8;

  // Scores have 14 bits. Those of mates have two different bits at the top.
  localparam logic signed [13:0] MATE = 14'sd8000;
  localparam logic signed [13:0] INFINITE = 14'sd8001;

  localparam logic [1:0] LOWER = 2'b01;  // the bounds of a table entry
  localparam logic [1:0] UPPER = 2'b10;

  localparam logic [6:0] FIFTY_MOVES = 7'd100;
  localparam logic signed [6:0] MAX_DEPTH = 7'sd60;
  localparam logic signed [6:0] RECAPTURE_DEPTH = -7'sd5;  // at which a node tries only one recapture

  // The kinds of move. That of a promotion is the kind of the new piece, 4 to 7.
  localparam logic [2:0] NORMAL = 3'd0;
  localparam logic [2:0] EN_PASSANT = 3'd1;
  localparam logic [1:0] CASTLING = 2'b01;  // the upper bits; the lowest is set for the kingside

  // A move's class comes before its value in the order. These are of the first list,
  localparam logic [1:0] LOSING = 2'd0;
  localparam logic [1:0] KILLER = 2'd1;
  localparam logic [1:0] GOOD_CAPTURE = 2'd2;
  localparam logic [1:0] TABLE_MOVE = 2'd3;
  // and these of the second, which has LOSING too.
  localparam logic [1:0] PLAIN = 2'd1;
  localparam logic [1:0] ESCAPE = 2'd2;
  localparam logic [1:0] CHECK = 2'd3;
  localparam logic [9:0] NO_HISTORY = 10'd384;  // the value of a quiet move that has none
  localparam int WINS = 5;  // the bit of a capture's value that says so

  // What the generator is asked for.
  localparam logic [1:0] LIST_CAPTURES = 2'd0;
  localparam logic [1:0] LIST_QUIETS = 2'd1;
  localparam logic [1:0] LIST_MEN = 2'd2;

  // What the array is asked in one cycle.
  localparam logic [3:0] LOOK_NONE = 4'd0;
  localparam logic [3:0] LOOK_OWN = 4'd1;  // what do all own men attack?
  localparam logic [3:0] LOOK_MINORS = 4'd2;  // the enemy's pawns, knights and bishops?
  localparam logic [3:0] LOOK_ENEMY = 4'd3;  // all the enemy's men, through the own king?
  localparam logic [3:0] LOOK_KING = 4'd4;  // who attacks the own king?
  localparam logic [3:0] LOOK_ENEMY_KING = 4'd5;  // from where can a slider check?
  localparam logic [3:0] LOOK_VICTIM = 4'd6;  // who attacks and who defends one square?
  localparam logic [3:0] LOOK_MAN = 4'd7;  // who is on one square?
  localparam logic [3:0] LOOK_QUIETS = 4'd8;  // where can one man go without a capture?
  localparam logic [3:0] LOOK_TABLE_MOVE = 4'd9;  // can one man go to one square?
  localparam logic [3:0] LOOK_KILLER = 4'd10;
  localparam logic [3:0] LOOK_END = 4'd11;

  // The stages of a node: what its child is, or was.
  localparam logic [2:0] STAGE_CAPTURES = 3'd0;
  localparam logic [2:0] STAGE_QUIETS = 3'd1;
  localparam logic [2:0] STAGE_NULL_MOVE = 3'd4;
  localparam logic [2:0] STAGE_VERIFY = 3'd6;  // these two search the node's own position
  localparam logic [2:0] STAGE_SINGULAR = 3'd7;

  // The states of a core, one-hot. Those in a row follow each other when nothing is special.
  localparam logic [16:0] IDLE = 17'd1 << 0;
  localparam logic [16:0] AIM = 17'd1 << 1;  // set up the root and its window
  localparam logic [16:0] FETCH = 17'd1 << 2;  // the next entry of the list, once there is one
  localparam logic [16:0] NEXT = 17'd1 << 3;  // prune it, or send it to the evaluator
  localparam logic [16:0] MAKE = 17'd1 << 4;
  localparam logic [16:0] WAIT = 17'd1 << 5;  // for the evaluator, the table and the repetitions
  localparam logic [16:0] DECIDE = 17'd1 << 6;
  localparam logic [16:0] RETURN = 17'd1 << 7;
  localparam logic [16:0] RESUME = 17'd1 << 8;  // take the move back, and weigh its score
  localparam logic [16:0] FINISH = 17'd1 << 9;  // store the result
  localparam logic [16:0] PASS = 17'd1 << 10;  // NEXT for a null move, or for another search of this position
  localparam logic [16:0] LIFT = 17'd1 << 11;  // the extra step before MAKE,
  localparam logic [16:0] UNLIFT = 17'd1 << 12;  // and before RESUME
  localparam logic [16:0] REFRESH = 17'd1 << 13;  // add the accumulators up anew
  localparam logic [16:0] RETRY = 17'd1 << 14;  // go back to the entry before
  localparam logic [16:0] LINE = 17'd1 << 15;  // copy the principal variation
  localparam logic [16:0] LEARN = 17'd1 << 16;  // update the histories

  // Where a change of an accumulator starts from.
  localparam logic [1:0] FROM_PARENT = 2'd0;
  localparam logic [1:0] FROM_ITSELF = 2'd1;
  localparam logic [1:0] FROM_NOTHING = 2'd2;
  localparam logic [9:0] BIAS_ROW = 10'd128;

  // Whether a plane has any square. It joins neighbours first: a plain reduction pairs the squares
  // in whatever order synthesis finds them, and its wires then cross the whole array.
  function automatic logic any_of(input logic [63:0] plane);
    logic [63:0] joined;
    joined = plane;
    for (int step = 1; step < 8; step = 2 * step) begin
      joined = joined | joined >> step;
      joined = joined | joined >> 8 * step;
    end
    any_of = joined[0];
  endfunction

  function automatic logic is_decisive(input logic [1:0] top_bits);
    is_decisive = top_bits[1] != top_bits[0];
  endfunction

  function automatic logic is_loss(input logic [1:0] top_bits);
    is_loss = top_bits == 2'b10;
  endfunction

  // Moves a mate nearer by so many plies, or further off. The table counts from the position, and not from the root.
  function automatic logic [13:0] shift_mate(input logic [13:0] score, input logic [5:0] plies, input logic nearer);
    logic [13:0] step;
    step = score[13] != score[12] ? {8'b0, plies} : '0;
    shift_mate = score[13] == nearer ? score - step : score + step;
  endfunction

  // A small product, in logic: the evaluator needs the multipliers, which lie far from a core.
  function automatic logic [15:0] times(input logic [15:0] a, input logic [5:0] b);
    times = (b[0] ? a : '0) + (b[1] ? a << 1 : '0) + (b[2] ? a << 2 : '0) + (b[3] ? a << 3 : '0) + (b[4] ? a << 4 : '0) + (b[5] ? a << 5 : '0);
  endfunction

  // A man's value in the exchange test.
  function automatic logic [3:0] pawns_of(input logic [2:0] kind);
    case (kind)
      array_pkg::PAWN: pawns_of = 4'd1;
      array_pkg::KNIGHT, array_pkg::BISHOP: pawns_of = 4'd3;
      array_pkg::ROOK: pawns_of = 4'd5;
      array_pkg::QUEEN: pawns_of = 4'd9;
      array_pkg::KING: pawns_of = 4'd15;
      default: pawns_of = 4'd0;
    endcase
  endfunction

  function automatic logic is_castling(input logic [2:0] special);
    is_castling = special == {CASTLING, special[0]};
  endfunction

  // The word of the bus for the upper bits of a move.
  function automatic logic [13:0] word_of(input logic [2:0] special, input logic [5:0] from, input logic [5:0] to);
    word_of = {special[2] ? special[1:0] : 2'b0, from, to};
  endfunction

  // The men that a move puts down and takes up, each as {black, kind, square}: {second put, second taken, put, taken}.
  function automatic logic [39:0] men_of(input logic [20:0] move, input logic black);
    logic [5:0] from, to;
    logic [2:0] special, piece, captured;
    logic kingside;
    {special, from, to, piece, captured} = move;
    kingside = special[0];
    men_of = {10'b0, !black, captured, to ^ {2'b0, special == EN_PASSANT, 3'b0}, black, special[2] ? special : piece, to, black, piece, from};
    if (special[2:1] == CASTLING) begin
      men_of[39:10] = {
        black, array_pkg::ROOK, to[5:3], kingside ? 3'd5 : 3'd3, black, array_pkg::ROOK, to, black, piece, to[5:3], kingside ? 3'd6 : 3'd2
      };
    end
  endfunction

endpackage
