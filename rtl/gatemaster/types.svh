// The bundles of Gatemaster. A module includes this, since not every tool takes a struct from a package.
// Scores and depths are signed, and are read through $signed. A module reads only some fields of a bundle, so lint is
// told not to mind the others.

// Castling is the king's move onto its rook. The null move is all zeros.
typedef struct packed {
  logic [2:0] special;
  logic [5:0] from;
  logic [5:0] to;
  logic [2:0] piece;
  logic [2:0] captured;
} move_t;

// A move in a list.
typedef struct packed {
  logic [1:0]  move_class;
  logic [9:0]  value;          // its history, or for a capture its victim and aggressor
  logic        was_killer;     // in the first list
  logic        from_attacked;
  logic        to_attacked;
  logic [20:0] move;
} entry_t;

// A frame of the stack.
typedef struct packed {
  logic [13:0] alpha;
  logic [13:0] beta;
  logic [13:0] best;            // before the moves, the bar of the singular search; at the end, the result
  logic [13:0] eval;
  logic [13:0] eval_before;     // a ply ago
  logic [6:0]  depth;           // 0 and below is quiescence
  logic [13:0] tt_move;
  logic [13:0] best_move;
  logic [11:0] child_killer;
  logic [20:0] move;            // to the child
  logic [8:0]  last_move;       // {kind, destination}
  logic [8:0]  earlier_move;
  logic [5:0]  tried;
  logic [6:0]  reduction;       // of the next move, in sixteenths of a ply, by its number and the depth alone
  logic [4:0]  reduced_depth;   // after that, up to 16; both are made as the frame is pushed
  logic [10:0] list_base;
  logic [10:0] list_next;
  logic [10:0] list_end;
  logic [3:0]  castling;
  logic [3:0]  ep;              // 8 plus the file, or 0
  logic [6:0]  clock;
  logic [5:0]  reversible;      // plies since the root, a null move or an irreversible one
  logic [5:0]  checker_square;
  logic [2:0]  stage;
  logic [1:0]  extension;       // of the table's move: 0, 1, 2, or 3 for -2
  logic        pv;
  logic        cut;             // it is expected to fail high
  logic        reduced;
  logic        no_null;
  logic        again;           // it searches its parent's position
  logic        singular;        // and leaves out the table's move
  logic        in_check;
  logic        improving;
  logic        tt_capture;
  logic        wants_singular;
  logic        tt_fails_high;
  logic        best_is_noisy;
} node_t;

// A request to the evaluator. The men are {black, kind, square}, and one of the kind EMPTY changes nothing.
typedef struct packed {
  logic [9:0] second_put;
  logic [9:0] second_taken;
  logic [9:0] put;
  logic [9:0] taken;
  logic       has_second;
  logic [1:0] source;
  logic       answers;      // with the score
  logic       black;        // to move
  logic [1:0] mirrored;     // Black's king, White's king, is on files e to h
  logic [5:0] ply;
} change_t;

// What the transposition table knows of a position. With no bound, it knows nothing.
typedef struct packed {
  logic [13:0] move;
  logic [13:0] score;
  logic [5:0]  depth;
  logic [1:0]  bound;
} slot_t;

// A request to the table.
typedef struct packed {
  logic        store;
  logic [39:0] key;
  logic [35:0] slot;
} access_t;

// A write of the host, for one cycle.
typedef struct packed {
  logic        start;
  logic        state;
  logic        load;
  logic        repeated;
  logic        exclude;
  logic        forget;
  logic        weight;
  logic [5:0]  square;    // of a load
  logic [3:0]  man;       // {black, kind}
  logic [31:0] data;
} command_t;

// How the array takes a look.
typedef struct packed {
  logic is_wanted;
  logic of_enemy;       // whose men transmit
  logic of_minors;      // only its pawns, knights and bishops
  logic through_king;   // of the side to move
  logic of_king;        // only its king, as the super-piece
  logic of_victim;      // the chosen square, as the super-piece
  logic for_checkers;   // what the partners are, if not the victim's aggressors
  logic for_quiets;
  logic for_hint;
} ways_t;

// A pair of squares from the array, with what it has seen around them.
typedef struct packed {
  logic [3:0] look;               // that has found it; LOOK_NONE if there is none
  logic [5:0] from;
  logic [5:0] to;
  logic [2:0] piece;
  logic [2:0] captured;
  logic [1:0] promotion;
  logic       castles;
  logic       from_attacked;      // by the enemy, as are the next five
  logic       from_by_pawn;
  logic       from_by_minor;      // or by a pawn
  logic       to_attacked;
  logic       to_by_pawn;
  logic       to_by_minor;
  logic       to_guarded;         // by another own man
  logic       checks_straight;
  logic       checks_diagonally;
  logic [2:0] defender;           // the kinds of all of them, or'ed
  logic       lone_defender;
  logic       lone_aggressor;
} pick_t;

// What a core tells the registers.
typedef struct packed {
  logic        finished;  // it has searched the root to the end
  logic        has_line;
  logic [13:0] score;
  logic [5:0]  reach;
  logic        overrun;   // a list has had no room
  logic        idle;
  logic        counts;    // a node
} report_t;

// What a core's blocks tell its state machine.
typedef struct packed {
  logic refreshes;     // the accumulators must be added up anew
  logic refreshed;     // the last man goes to the evaluator
  logic all_known;     // the new node can be decided in the next cycle
  logic illegal;       // the move to it was, or the host has excluded it
  logic leaves;
  logic tries_null;
  logic may_defer;     // another core is in the new node
  logic any_deferred;
  logic revisits;      // the list, for those moves
  logic passes_over;
  logic revisited;
  logic list_done;
  logic duplicate;
  logic skips;
  logic skips_rest;
  logic wants_quiets;
  logic raises_best;
  logic few_men;
  logic copied;        // the line
  logic stored;        // the result, or it need not be
  logic settled;       // the root's score needs no wider window
} verdicts_t;

// What the state machine tells them, beside its state.
typedef struct packed {
  logic       prepares;       // a child, or the root
  logic       enters;
  logic       generates;
  logic [1:0] which_list;
  logic       visits;         // a legal node
  logic       counts;
  logic       defers;
  logic       improves;       // the child's score raises alpha
  logic       rewards;        // the entry that LEARN reads is the one that cut off
  logic       returns;        // a score
  logic       settles;        // the root's
  logic       overruns;
} actions_t;
