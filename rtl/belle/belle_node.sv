// The current node and the stack of those above it: the move, the rights, the window, and
// how far the list has got. Every step acts at the clock edge. What is said of the node
// above holds from the second cycle after a make.
module belle_node #(
    parameter bit HAS_TABLE = 1'b1,
    parameter int DEPTH = 64
) (
    input  logic                            clk_i,
    input  logic                            rst_i,
    input  logic        [             31:0] wdata_i,
    input  logic        [             15:0] control_i,
    // The steps
    input  logic                            write_state_i,
    input  logic                            start_i,
    input  logic        [              4:0] step_i,
    input  logic                            make_i,
    input  logic                            unmake_i,
    input  logic        [              3:0] next_stage_i,
    // The generator
    input  logic        [              2:0] priority_i,
    input  logic        [              5:0] square_i,
    input  logic                            several_i,
    input  logic                            hopeless_i,
    input  logic        [              5:0] trial_victim_i,
    input  logic        [              2:0] trial_kind_i,
    input  logic        [              5:0] next_block_i,
    input  logic                            can_promote_i,
    input  logic                            ep_possible_i,
    // The judge, and the search of one move
    input  logic                            decided_i,
    input  logic                            probes_i,
    input  logic        [             11:0] hash_move_i,
    input  logic signed [             15:0] judged_alpha_i,
    input  logic        [              2:0] least_i,
    input  logic        [              1:0] attempt_i,
    input  logic        [              4:0] reduction_i,
    input  logic                            verifies_i,       // with unmake_i: the node takes its null move's depth
    input  logic                            counts_i,         // with unmake_i: the move is done with,
    input  logic                            improves_i,       // and was better than alpha
    input  logic signed [             15:0] returned_i,
    // The position
    output logic        [              7:0] ply_o,
    output logic        [$clog2(DEPTH)-1:0] next_index_o,     // the ply after this cycle's unmake, if any
    output logic                            black_to_move_o,
    output logic        [              7:0] rights_o,         // {ep_file, castling}
    output logic        [              6:0] clock_o,
    // Its move
    output logic        [              5:0] from_o,
    output logic        [              5:0] victim_o,
    output logic        [              2:0] piece_o,
    output logic        [              2:0] captured_o,
    output logic        [              1:0] promotion_o,
    output logic        [              1:0] special_o,
    output logic        [              2:0] placed_o,
    output logic                            spent_o,          // the victim has no aggressor left
    // Its search
    output logic signed [             15:0] alpha_o,
    output logic signed [             15:0] beta_o,
    output logic        [              5:0] depth_o,
    output logic        [              3:0] stage_o,
    output logic        [              3:0] moves_o,          // searched to the end, up to 15
    output logic        [              2:0] least_o,
    output logic        [             11:0] first_o,
    output logic        [             11:0] best_o,
    output logic                            in_check_o,
    output logic                            can_promote_o,
    output logic                            raised_o,         // a move has raised alpha
    output logic                            null_window_o,         // the window is null
    output logic                            scouted_o,        // the parent's is not
    output logic                            reduced_o,
    output logic                            after_null_o,
    // The node above
    output logic        [              7:0] top_rights_o,
    output logic        [              6:0] top_clock_o,
    output logic        [              5:0] top_from_o,
    output logic        [              5:0] top_victim_o,
    output logic        [              2:0] top_piece_o,
    output logic        [              2:0] top_captured_o,
    output logic        [              1:0] top_promotion_o,
    output logic signed [             15:0] top_alpha_o,
    output logic signed [             15:0] top_beta_o,
    // What belle_list needs, of the node above during an unmake, and otherwise of this one
    output logic        [              9:0] place_in_list_o
);

  typedef struct packed {
    logic [11:0] best;  // highest, so that a chip with no table can leave it off the stack
    logic [11:0] first;
    logic [5:0]  from;
    logic [5:0]  victim;
    logic [2:0]  piece;
    logic [2:0]  captured;
    logic [1:0]  promotion;
    logic [3:0]  ep_file;  // {a pawn can be taken en passant, its file}
    logic [3:0]  castling;
    logic [6:0]  clock;
    logic [15:0] alpha;
    logic [15:0] beta;
    logic [5:0]  depth;
    logic [3:0]  stage;
    logic [3:0]  moves;
    logic [2:0]  least;
    logic        spent;
    logic        in_check;
    logic        can_promote;
    logic        raised;
    logic        null_window;
    logic        scouted;
    logic        reduced;
    logic        after_null;
  } node_t;

  localparam int NODE_BITS = 116;
  localparam int STACKED_BITS = HAS_TABLE ? NODE_BITS : NODE_BITS - 12;
  localparam int INDEX_BITS = $clog2(DEPTH);

  node_t node_q, node_d, below, top;
  logic null_move, scouts, extends_line, in_check;

  logic [3:0] rights_lost;

  assign rights_lost = move_pkg::rights_on(node_q.from) | move_pkg::rights_on(node_q.victim);
  assign special_o = move_pkg::special_of(node_q.piece, node_q.from, node_q.victim);
  assign placed_o = special_o == move_pkg::PROMOTION ? {1'b1, node_q.promotion} : node_q.piece;
  assign null_move = node_q.stage == belle_pkg::NULL_MOVE;
  assign scouts = control_i[belle_map_pkg::CONTROL_NULL_WINDOW] && !node_q.null_window && node_q.moves != '0 && node_q.depth != '0
               && attempt_i != belle_pkg::FULL_WINDOW;
  assign extends_line = node_q.in_check && !control_i[belle_map_pkg::CONTROL_COUNT];  // getting out of check costs no ply
  assign in_check = priority_i != array_pkg::NOTHING;

  // The node that a make opens. Until its first find, its victim is the piece just placed.
  always @* begin
    below = node_q;
    below.victim = move_pkg::across(node_q.victim, special_o);
    below.captured = placed_o;
    below.alpha = scouts ? ~node_q.alpha : ~node_q.beta + 16'd1;
    below.beta = ~(null_move ? node_q.beta : node_q.alpha) + (null_move ? 16'd2 : 16'd1);
    below.depth = node_q.depth - {5'b0, node_q.depth != '0 && !extends_line};
    below.null_window = node_q.null_window || scouts || null_move;
    below.scouted = scouts;
    below.after_null = null_move;
    below.first = '0;
    below.ep_file = '0;
    below.clock = '0;
    if (!null_move) begin
      below.castling = node_q.castling & ~rights_lost;
      if (node_q.piece != array_pkg::PAWN && node_q.captured == array_pkg::EMPTY) below.clock = node_q.clock + 7'd1;
      if (node_q.piece == array_pkg::PAWN && (node_q.from ^ node_q.victim) == 6'd16 && ep_possible_i) below.ep_file = {1'b1, node_q.from[2:0]};
    end
  end

  always @* begin
    node_d = node_q;
    if (make_i) node_d = below;
    if (unmake_i) node_d = top;
    if (write_state_i) begin
      node_d.castling = wdata_i[belle_map_pkg::STATE_CASTLING+:4];
      node_d.ep_file = {wdata_i[belle_map_pkg::STATE_EN_PASSANT], wdata_i[belle_map_pkg::STATE_PASSER+:3]};
      node_d.clock = wdata_i[belle_map_pkg::STATE_CLOCK+:7];
    end
    if (start_i) begin
      {node_d.alpha, node_d.beta} = {-belle_pkg::INFINITY, belle_pkg::INFINITY};
      node_d.depth = wdata_i[belle_map_pkg::SEARCH_DEPTH+:6];
      node_d.first = wdata_i[belle_map_pkg::SEARCH_FIRST+:12];
      {node_d.null_window, node_d.scouted, node_d.after_null} = '0;
    end
    if (start_i || make_i) {node_d.best, node_d.moves, node_d.in_check, node_d.raised, node_d.reduced} = '0;

    case (step_i)
      belle_pkg::TEST_LEGAL, belle_pkg::FIND_VICTIM, belle_pkg::FIND_PIVOT: begin
        node_d.victim = square_i;
        node_d.captured = priority_i[2] || &priority_i[1:0] ? priority_i : array_pkg::EMPTY;  // a piece, from PAWN up
        node_d.can_promote = can_promote_i;
      end
      belle_pkg::TEST_CHECK: begin
        node_d.in_check = in_check;
        node_d.reduced = reduction_i != '0;
        if (in_check) node_d.depth = node_q.depth - 6'(reduction_i != '0);  // a late check only loses its free ply
        else node_d.depth = node_q.depth > {1'b0, reduction_i} ? node_q.depth - {1'b0, reduction_i} : '0;
      end
      belle_pkg::DECIDE: begin
        if (decided_i) {node_d.alpha, node_d.least} = {judged_alpha_i, least_i};
        if (probes_i) {node_d.best, node_d.first} = {hash_move_i, control_i[belle_map_pkg::CONTROL_HASH_MOVE] ? hash_move_i : 12'b0};
      end
      belle_pkg::TRY: {node_d.victim, node_d.captured} = {trial_victim_i, trial_kind_i};
      belle_pkg::FIND_CHECKER: {node_d.victim, node_d.captured} = {square_i, belle_pkg::kind_at(priority_i)};
      belle_pkg::FIND_AGGRESSOR: begin
        {node_d.from, node_d.piece} = {square_i, belle_pkg::kind_at(priority_i)};
        {node_d.promotion, node_d.spent} = {2'b11, !several_i};
      end
      belle_pkg::FIND_DEFENDER: if (hopeless_i) node_d.spent = 1'b1;
      belle_pkg::DROP: {node_d.victim, node_d.captured} = {next_block_i, array_pkg::EMPTY};
      belle_pkg::REMAKE: if (attempt_i == belle_pkg::FIRST_ATTEMPT) node_d.promotion = node_q.promotion - 2'd1;
      default: ;
    endcase

    if (unmake_i && verifies_i) node_d.depth = node_q.depth;
    if (unmake_i && counts_i && !(&top.moves)) node_d.moves = top.moves + 4'd1;
    if (unmake_i && counts_i && improves_i) {node_d.best, node_d.alpha, node_d.raised} = {top.from, top.victim, returned_i, 1'b1};
    node_d.stage = next_stage_i;
  end

  always_ff @(posedge clk_i) begin
    node_q <= node_d;
    if (make_i || unmake_i) begin
      ply_o <= ply_o + {{7{unmake_i}}, 1'b1};
      black_to_move_o <= !black_to_move_o;
    end
    if (write_state_i) black_to_move_o <= !wdata_i[belle_map_pkg::STATE_WHITE_TO_MOVE];
    if (write_state_i || rst_i) ply_o <= '0;
  end

  logic [STACKED_BITS-1:0] stacked;
  logic unused_bits;

  assign next_index_o = ply_o[INDEX_BITS-1:0] - INDEX_BITS'(step_i == belle_pkg::UNMAKE);
  assign top = NODE_BITS'(stacked);
  assign unused_bits = ^{wdata_i, control_i};

  stack_ram #(
      .WIDTH(STACKED_BITS),
      .DEPTH(DEPTH)
  ) u_stack (
      .clk_i,
      .write_i(make_i),
      .write_index_i(ply_o[INDEX_BITS-1:0]),
      .data_i(STACKED_BITS'(node_q)),
      .read_index_i(next_index_o - 1'b1),
      .data_o(stacked)
  );

  assign {rights_o, clock_o} = {node_q.ep_file, node_q.castling, node_q.clock};
  assign {from_o, victim_o, piece_o, captured_o} = {node_q.from, node_q.victim, node_q.piece, node_q.captured};
  assign {promotion_o, spent_o, alpha_o, beta_o} = {node_q.promotion, node_q.spent, node_q.alpha, node_q.beta};
  assign {depth_o, stage_o, moves_o, least_o} = {node_q.depth, node_q.stage, node_q.moves, node_q.least};
  assign {first_o, best_o, in_check_o, can_promote_o} = {node_q.first, node_q.best, node_q.in_check, node_q.can_promote};
  assign {raised_o, null_window_o, scouted_o} = {node_q.raised, node_q.null_window, node_q.scouted};
  assign {reduced_o, after_null_o} = {node_q.reduced, node_q.after_null};

  assign {top_rights_o, top_clock_o} = {top.ep_file, top.castling, top.clock};
  assign {top_from_o, top_victim_o, top_piece_o, top_captured_o} = {top.from, top.victim, top.piece, top.captured};
  assign {top_promotion_o, top_alpha_o, top_beta_o} = {top.promotion, top.alpha, top.beta};

  assign place_in_list_o = step_i == belle_pkg::UNMAKE
      ? {top.stage, top.spent, top.first != '0, top.in_check, top.ep_file[3], top.can_promote, top.depth != '0}
      : {node_q.stage, node_q.spent, node_q.first != '0, node_q.in_check, node_q.ep_file[3], node_q.can_promote, node_q.depth != '0};

endmodule
