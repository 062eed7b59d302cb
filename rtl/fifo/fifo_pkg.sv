// What the units of the all-moves chip pass to each other. A square's number is its
// coordinate {file, rank}, so that a column's eight squares lie together.
package fifo_pkg;

  localparam int PASSED = 9;  // bits of a piece on its way: {its source, its type}
  localparam int MOVE = 19;
  localparam int WORD = 8 * MOVE;  // a move, or a filler, for each direction

  // A nibble is {black, type}. Type 0 is no piece, and type 7 has no moves.
  localparam logic [2:0] PAWN = 3'd1;
  localparam logic [2:0] KNIGHT = 3'd2;
  localparam logic [2:0] BISHOP = 3'd3;
  localparam logic [2:0] ROOK = 3'd4;
  localparam logic [2:0] QUEEN = 3'd5;
  localparam logic [2:0] KING = 3'd6;

  // Directions 0 to 7 go clockwise from north, and so do the knight's jumps.
  function automatic int step_file(input int way);
    step_file = way % 4 == 0 ? 0 : way < 4 ? 1 : -1;
  endfunction

  function automatic int step_rank(input int way);
    step_rank = step_file((way + 2) % 8);
  endfunction

  function automatic int jump_file(input int way);
    jump_file = step_file(way) + step_file((way + 1) % 8);
  endfunction

  function automatic int jump_rank(input int way);
    jump_rank = step_rank(way) + step_rank((way + 1) % 8);
  endfunction

  function automatic bit on_board(input int file, input int rank);
    on_board = file >= 0 && file < 8 && rank >= 0 && rank < 8;
  endfunction

endpackage
