// The current node (its move, how far its list has got, and the board state) and
// the stack of the nodes above it. Every step acts at the clock edge.
//
// The move stores the victim's square, which for en passant is not the destination.
module codeblue_node #(
    parameter int DEPTH = 64
) (
    input  logic                     clk_i,
    input  logic                     rst_i,
    input  logic [             31:0] wdata_i,
    // The steps
    input  logic                     write_state_i,
    input  logic                     reset_depth_i,
    input  logic                     reset_node_i,
    input  logic                     write_move_i,
    input  logic                     solo_i,
    input  logic                     take_victim_i,
    input  logic                     take_discoverer_i,
    input  logic                     take_aggressor_i,
    input  logic                     make_i,
    input  logic                     unmake_i,
    input  logic                     underpromote_i,     // with unmake_i: to the next lesser piece
    // The array's answer
    input  logic                     found_i,
    input  logic [              2:0] priority_i,
    input  logic [              5:0] square_i,
    input  logic                     several_i,
    input  logic                     least_valuable_i,
    // The current node
    output logic [              5:0] from_o,
    output logic [              5:0] victim_o,
    output logic [              2:0] piece_o,
    output logic [              2:0] captured_o,
    output logic [              2:0] placed_o,           // the piece, or what it is promoted to
    output logic [              1:0] special_o,
    output logic                     has_move_o,
    output logic                     spent_o,
    output logic                     solo_o,
    output logic                     resumes_o,          // valid a cycle ahead
    output logic                     black_to_move_o,
    output logic [              8:0] rights_o,           // as in the move word
    // The node above; valid from the second cycle after a make or an unmake
    output logic [              5:0] top_from_o,
    output logic [              5:0] top_victim_o,
    output logic [              2:0] top_piece_o,
    output logic [              2:0] top_captured_o,
    output logic [              1:0] top_promotion_o,
    output logic [              7:0] depth_o,
    output logic [$clog2(DEPTH)-1:0] top_index_o,
    // The move word, of the node above if made_i
    input  logic                     made_i,
    output logic [             31:0] word_o
);

  typedef struct packed {
    logic [5:0] from;
    logic [5:0] victim;
    logic [2:0] piece;
    logic [2:0] captured;
    logic [1:0] promotion;
    logic       flag;             // a move, or at least its victim, is stored
    logic       spent;            // the victim has no aggressor left
    logic       solo;             // only the piece on `from` may move
    logic       en_passant;
    logic [2:0] en_passant_file;
    logic [3:0] castling;         // {Black's, White's}
  } node_t;

  localparam int NODE_BITS = 31;
  localparam int INDEX_BITS = $clog2(DEPTH);
  localparam int DEPTH_BITS = $clog2(DEPTH + 1);

  node_t node_q, prepared, node_d, top, shown;
  logic [DEPTH_BITS-1:0] depth_q;

  function automatic logic [8:0] rights_word(input logic en_passant, input logic [2:0] file, input logic black,
                                             input logic [3:0] castling);
    rights_word[codeblue_map_pkg::WORD_EN_PASSANT] = en_passant;
    rights_word[codeblue_map_pkg::WORD_PASSER+:3] = file;
    rights_word[codeblue_map_pkg::WORD_WHITE_PASSER] = en_passant && black;
    rights_word[codeblue_map_pkg::WORD_CASTLING+:4] = castling;
  endfunction

  logic [3:0] rights_lost;

  assign rights_lost = move_pkg::rights_on(node_q.from) | move_pkg::rights_on(node_q.victim);
  assign special_o = move_pkg::special_of(node_q.piece, node_q.from, node_q.victim);
  assign placed_o = special_o == move_pkg::PROMOTION ? {1'b1, node_q.promotion} : node_q.piece;

  // The steps that come before a find, apart so that the state machine's choice
  // of the first find does not wait for the array.
  always @* begin
    prepared = node_q;
    if (unmake_i) prepared = top;
    if (underpromote_i) prepared.promotion = top.promotion - 2'd1;
    if (reset_node_i) begin
      prepared.flag  = 1'b0;
      prepared.spent = 1'b0;
      prepared.solo  = 1'b0;
    end
    if (write_move_i) begin
      prepared.from = codeblue_pkg::transpose(wdata_i[codeblue_map_pkg::WORD_FROM+:6]);
      prepared.promotion = wdata_i[codeblue_map_pkg::WORD_PROMOTION+:2];
      prepared.victim = move_pkg::across(codeblue_pkg::transpose(wdata_i[codeblue_map_pkg::WORD_TO+:6]),
                                             wdata_i[codeblue_map_pkg::WORD_SPECIAL+:2]);
      prepared.flag = wdata_i[codeblue_map_pkg::WORD_FLAG];
      prepared.piece = move_pkg::kind_of(wdata_i[codeblue_map_pkg::WORD_PIECE+:3]);
      prepared.captured = move_pkg::kind_of(wdata_i[codeblue_map_pkg::WORD_CAPTURED+:3]);
    end
    if (write_state_i) begin
      prepared.en_passant = wdata_i[codeblue_map_pkg::WORD_EN_PASSANT];
      prepared.en_passant_file = wdata_i[codeblue_map_pkg::WORD_PASSER+:3];
      prepared.castling = wdata_i[codeblue_map_pkg::WORD_CASTLING+:4];
    end
    if (solo_i) prepared.solo = 1'b1;
  end

  assign resumes_o = prepared.flag && !prepared.spent;

  always @* begin
    node_d = prepared;
    if (take_victim_i) begin
      node_d.victim = square_i;
      // A piece from PAWN up. Here and below, arithmetic would put a carry chain behind the arbiter.
      node_d.captured = priority_i[2] || &priority_i[1:0] ? priority_i : array_pkg::EMPTY;
      // Naming the pawn now keeps the other pieces away from a promotion square.
      node_d.piece = priority_i == array_pkg::VICTIM_PROMOTION ? array_pkg::PAWN : array_pkg::EMPTY;
      node_d.flag = found_i;
      node_d.spent = 1'b0;
    end
    if (take_discoverer_i || take_aggressor_i) node_d.from = square_i;
    if (take_aggressor_i) begin
      node_d.piece = priority_i ^ {3{least_valuable_i}} & {|priority_i[1:0], priority_i[0], 1'b0};
      node_d.promotion = 2'b11;
      node_d.flag = found_i;
      node_d.spent = !found_i || !several_i;
    end
    if (make_i) begin
      // The new node's target is the piece that has just moved.
      node_d.victim = move_pkg::across(node_q.victim, special_o);
      node_d.captured = placed_o;
      node_d.flag = 1'b0;
      node_d.spent = 1'b0;
      node_d.solo = 1'b0;
      node_d.en_passant = node_q.piece == array_pkg::PAWN && (node_q.from ^ node_q.victim) == 6'd16;
      node_d.en_passant_file = node_q.from[2:0];
      node_d.castling = node_q.castling & ~rights_lost;
    end
  end

  always_ff @(posedge clk_i) begin
    node_q <= node_d;
    if (make_i || unmake_i) begin
      depth_q <= depth_q + (make_i ? DEPTH_BITS'(1) : {DEPTH_BITS{1'b1}});
      black_to_move_o <= !black_to_move_o;
    end
    if (write_state_i) black_to_move_o <= !wdata_i[codeblue_map_pkg::STATE_WHITE_TO_MOVE];
    if (reset_depth_i) depth_q <= '0;
    if (rst_i) begin
      node_q <= '0;
      depth_q <= '0;
      black_to_move_o <= 1'b0;
    end
  end

  assign top_index_o = depth_q[INDEX_BITS-1:0] - 1'b1;

  stack_ram #(
      .WIDTH(NODE_BITS),
      .DEPTH(DEPTH)
  ) u_ram (
      .clk_i,
      .write_i(make_i),
      .write_index_i(depth_q[INDEX_BITS-1:0]),
      .data_i(node_q),
      .read_index_i(top_index_o),
      .data_o(top)
  );

  assign {from_o, victim_o, piece_o, captured_o} = {node_q.from, node_q.victim, node_q.piece, node_q.captured};
  assign {top_from_o, top_victim_o, top_piece_o, top_captured_o} = {top.from, top.victim, top.piece, top.captured};
  assign top_promotion_o = top.promotion;
  assign has_move_o = node_q.flag && node_q.piece != array_pkg::EMPTY;
  assign spent_o = node_q.spent;
  assign solo_o = node_q.solo;
  assign depth_o = 8'(depth_q);
  assign rights_o = rights_word(node_q.en_passant, node_q.en_passant_file, black_to_move_o, node_q.castling);

  logic [1:0] shown_special;
  logic unused_bits;

  assign shown = made_i ? top : node_q;
  assign shown_special = move_pkg::special_of(shown.piece, shown.from, shown.victim);
  assign word_o[codeblue_map_pkg::WORD_SPECIAL+:2] = shown_special;
  assign word_o[codeblue_map_pkg::WORD_FROM+:6] = codeblue_pkg::transpose(shown.from);
  assign word_o[codeblue_map_pkg::WORD_PROMOTION+:2] = shown.promotion;
  assign word_o[codeblue_map_pkg::WORD_TO+:6] = codeblue_pkg::transpose(move_pkg::across(shown.victim, shown_special));
  assign word_o[codeblue_map_pkg::WORD_FLAG] = shown.flag;
  assign word_o[codeblue_map_pkg::WORD_PIECE+:3] = codeblue_pkg::type_of(shown.piece);
  assign word_o[codeblue_map_pkg::WORD_CAPTURED+:3] = codeblue_pkg::type_of(shown.captured);
  assign word_o[8:0] = rights_word(shown.en_passant, shown.en_passant_file, black_to_move_o ^ made_i, shown.castling);
  assign unused_bits = ^{shown.spent, shown.solo, wdata_i[codeblue_map_pkg::WORD_WHITE_PASSER]};

endmodule
