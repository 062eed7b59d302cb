// The chip's state machine. A command is a set of steps, which always run in the
// order unmake, reset or write, solo, generate, make, test for check. Each output
// step is high in the cycle at whose end it takes effect.
//
// A walk is the command "generate and make", run over and over: after a legal move
// it goes on in the new node, and after a leaf, an illegal move or a node's last
// move it unmakes first. Register reads pass it by; any other request ends it.
module codeblue_control (
    input  logic       clk_i,
    input  logic       rst_i,
    // The bus
    input  logic       req_i,
    input  logic       write_i,
    input  logic [9:0] addr_i,
    output logic       ack_o,
    output logic [9:0] addr_o,               // of the request in hand
    output logic [8:0] command_o,            // the steps in hand
    output logic       working_o,            // this cycle is counted
    input  logic [5:0] stalls_i,
    // The array
    output logic [2:0] find_o,
    input  logic [2:0] priority_i,
    input  logic       check_i,
    // The node
    input  logic       stack_empty_i,
    input  logic       stack_full_i,
    input  logic       has_move_i,
    input  logic       spent_i,              // the victim has no aggressor left
    input  logic       two_step_i,           // the move is castling or en passant
    input  logic       top_two_step_i,
    input  logic       resumes_i,            // from the next cycle on, there is a victim to go on with
    // The walk
    input  logic       start_walk_i,         // with write_register_o
    input  logic       at_leaf_i,
    input  logic       underpromotes_i,      // the move just unmade is to be made again
    output logic       walking_o,
    output logic       count_leaf_o,
    output logic       walk_done_o,
    // The steps
    output logic       load_square_o,
    output logic [2:0] load_file_o,
    output logic       write_register_o,
    output logic       unmake_o,
    output logic       unmake_extra_o,
    output logic       reset_node_o,
    output logic       write_move_o,
    output logic       solo_o,
    output logic       take_victim_o,        // or a pivot
    output logic       take_discoverer_o,
    output logic       take_aggressor_o,
    output logic       found_o,              // with a take: the array's winner is wanted
    output logic       make_extra_o,
    output logic       make_o,
    output logic       push_masks_o,
    output logic       pop_masks_o,
    // The reply
    output logic       made_o,               // this command has made a move
    output logic       failed_o,
    output logic [1:0] failure_o
);

  typedef enum logic [4:0] {
    IDLE,
    LOAD_RANK,
    WRITE_REGISTER,
    UNMAKE,
    UNMAKE_EXTRA,
    PREPARE,
    SOLO,
    FIND_VICTIM,
    LOOK_FROM_KING,
    LOOK_FROM_QUEENS,
    FIND_PIVOT,
    FIND_DISCOVERER,
    FIND_AGGRESSOR,
    DROP_VICTIM,
    MAKE,
    MAKE_REST,
    TEST_CHECK,
    BACK_OUT
  } state_e;

  localparam logic [8:0] WALK = 9'(1 << codeblue_map_pkg::DO_MOVE | 1 << codeblue_map_pkg::DO_MAKE);

  state_e state_q;
  logic write_q;
  logic [2:0] count_q;  // of stalls, or of the files of a rank
  logic [1:0] list, stalls;
  logic settled;

  assign list = command_o[codeblue_map_pkg::LIST+:2];

  // ---- What this cycle does

  always @* begin
    case (find_o)
      array_pkg::FIND_NOTHING: stalls = 2'd0;
      array_pkg::FIND_VICTIM, array_pkg::FIND_CHECK: stalls = stalls_i[codeblue_map_pkg::STALL_VICTIM+:2];
      array_pkg::FIND_AGGRESSOR: stalls = stalls_i[codeblue_map_pkg::STALL_AGGRESSOR+:2];
      default: stalls = stalls_i[codeblue_map_pkg::STALL_PIVOT+:2];
    endcase
  end

  logic can_make, on_leaf;

  assign settled = count_q == (state_q == LOAD_RANK ? 3'd7 : {1'b0, stalls});
  assign can_make = state_q == MAKE && has_move_i && !stack_full_i;
  assign on_leaf = walking_o && at_leaf_i;  // it needs no masks, so the parent's stay in place

  assign load_square_o = state_q == LOAD_RANK;
  assign load_file_o = count_q;
  assign write_register_o = state_q == WRITE_REGISTER;
  assign unmake_o = state_q == UNMAKE && !stack_empty_i;
  assign unmake_extra_o = state_q == UNMAKE_EXTRA;
  assign reset_node_o = state_q == PREPARE && command_o[codeblue_map_pkg::DO_RESET];
  assign write_move_o = state_q == PREPARE && command_o[codeblue_map_pkg::DO_MOVE] && write_q;
  assign solo_o = state_q == SOLO;
  assign take_victim_o = (state_q == FIND_VICTIM || state_q == FIND_PIVOT) && settled;
  assign take_discoverer_o = state_q == FIND_DISCOVERER && settled;
  assign take_aggressor_o = state_q == FIND_AGGRESSOR && settled;
  assign make_extra_o = can_make && two_step_i;
  assign make_o = can_make && !two_step_i || state_q == MAKE_REST;
  assign push_masks_o = state_q == TEST_CHECK && settled && made_o && !on_leaf;
  assign pop_masks_o = unmake_o && !on_leaf;
  assign walk_done_o = walking_o && state_q == UNMAKE && stack_empty_i;

  logic captures_only;

  assign captures_only = state_q == FIND_VICTIM && list == codeblue_map_pkg::LIST_CAPTURES;
  assign found_o = priority_i != array_pkg::NOTHING && !(captures_only && priority_i == array_pkg::VICTIM_EMPTY)
                && !check_i && !(state_q == FIND_AGGRESSOR && spent_i);

  // ---- What comes next

  logic [8:0] command;
  logic accepts, writing;
  state_e find_first, after_list, after_generate, after_solo, after_prepare, after_unmake;

  assign accepts = req_i && (write_i || addr_i[codeblue_map_pkg::COMMAND]);
  assign command = accepts ? addr_i[8:0] : command_o;
  assign writing = accepts ? write_i : write_q;

  always @* begin
    if (command[codeblue_map_pkg::LIST+:2] == codeblue_map_pkg::LIST_CHECKS) find_first = LOOK_FROM_KING;
    else find_first = FIND_VICTIM;

    if (walking_o) after_list = UNMAKE;
    else after_list = IDLE;

    if (command[codeblue_map_pkg::DO_MAKE]) after_generate = MAKE;
    else if (command[codeblue_map_pkg::DO_CHECK]) after_generate = TEST_CHECK;
    else after_generate = IDLE;

    if (!command[codeblue_map_pkg::DO_MOVE] || writing || underpromotes_i) after_solo = after_generate;
    else if (resumes_i || command[codeblue_map_pkg::LIST+:2] == codeblue_map_pkg::LIST_TARGET) after_solo = FIND_AGGRESSOR;
    else after_solo = find_first;

    if (command[codeblue_map_pkg::DO_SOLO]) after_prepare = SOLO;
    else after_prepare = after_solo;

    if (command[codeblue_map_pkg::DO_RESET] || command[codeblue_map_pkg::DO_MOVE] && writing) after_unmake = PREPARE;
    else after_unmake = after_prepare;
  end

  // The array's answer comes late in the cycle, so it only chooses between two states
  // that are both ready: on_hit if it finds what is sought, and on_miss if not.
  state_e on_hit, on_miss;
  logic hit, branches, fails;
  logic [1:0] failure;

  assign hit = state_q == TEST_CHECK ? check_i : found_o;

  always @* begin
    {branches, fails, failure} = {2'b0, codeblue_map_pkg::REPLY_NONE};
    on_hit = IDLE;
    on_miss = IDLE;
    case (state_q)
      WRITE_REGISTER: if (start_walk_i) on_miss = FIND_VICTIM;
      UNMAKE: begin
        if (stack_empty_i) {fails, failure} = {1'b1, codeblue_map_pkg::REPLY_REFUSED};
        else if (top_two_step_i) on_miss = UNMAKE_EXTRA;
        else on_miss = after_unmake;
      end
      UNMAKE_EXTRA: on_miss = after_unmake;
      PREPARE: on_miss = after_prepare;
      SOLO: on_miss = after_solo;
      FIND_VICTIM: begin
        branches = 1'b1;
        on_hit = FIND_AGGRESSOR;
        on_miss = after_list;
        if (check_i) {fails, failure} = {1'b1, codeblue_map_pkg::REPLY_CHECK};
      end
      LOOK_FROM_KING: on_miss = LOOK_FROM_QUEENS;
      LOOK_FROM_QUEENS: on_miss = FIND_PIVOT;
      FIND_PIVOT: begin
        branches = 1'b1;
        on_hit = FIND_AGGRESSOR;
        on_miss = FIND_DISCOVERER;
      end
      FIND_DISCOVERER: begin
        if (found_o) {fails, failure} = {1'b1, codeblue_map_pkg::REPLY_PIVOT};
      end
      FIND_AGGRESSOR: begin
        branches = 1'b1;
        on_hit = after_generate;
        if (list != codeblue_map_pkg::LIST_TARGET) on_miss = DROP_VICTIM;
      end
      DROP_VICTIM: on_miss = find_first;  // a cycle for the masks to catch up
      MAKE: begin
        if (!can_make) {fails, failure} = {1'b1, codeblue_map_pkg::REPLY_REFUSED};
        else if (two_step_i) on_miss = MAKE_REST;
        else on_miss = TEST_CHECK;
      end
      MAKE_REST: on_miss = TEST_CHECK;
      TEST_CHECK: begin
        branches = walking_o && !at_leaf_i;
        on_hit = BACK_OUT;
        if (branches) on_miss = FIND_VICTIM;
        else on_miss = after_list;
        if (check_i) {fails, failure} = {1'b1, codeblue_map_pkg::REPLY_CHECK};
      end
      BACK_OUT: on_miss = UNMAKE;  // a cycle for the masks to reach their stack
      default: ;
    endcase
    if (!settled) on_miss = state_q;
    if (accepts) begin
      {fails, failure} = {1'b0, codeblue_map_pkg::REPLY_NONE};
      if (!addr_i[codeblue_map_pkg::COMMAND] && addr_i < codeblue_map_pkg::REG_STATE) on_miss = LOAD_RANK;
      else if (!addr_i[codeblue_map_pkg::COMMAND]) on_miss = WRITE_REGISTER;
      else if (addr_i[codeblue_map_pkg::DO_UNMAKE]) on_miss = UNMAKE;
      else on_miss = after_unmake;
    end
    if (!branches || !settled || accepts) on_hit = on_miss;
  end

  // The array's question comes straight from a register, for the same reason.
  function automatic logic [2:0] find_of(input logic [4:0] state);
    case (state)
      FIND_VICTIM: find_of = array_pkg::FIND_VICTIM;
      LOOK_FROM_KING: find_of = array_pkg::LOOK_FROM_KING;
      LOOK_FROM_QUEENS: find_of = array_pkg::LOOK_FROM_QUEENS;
      FIND_PIVOT: find_of = array_pkg::FIND_PIVOT;
      FIND_DISCOVERER: find_of = array_pkg::FIND_DISCOVERER;
      FIND_AGGRESSOR: find_of = array_pkg::FIND_AGGRESSOR;
      TEST_CHECK: find_of = array_pkg::FIND_CHECK;
      default: find_of = array_pkg::FIND_NOTHING;
    endcase
  endfunction

  logic serving;

  assign serving = state_q != IDLE && !walking_o;
  assign working_o = state_q != IDLE || accepts;

  always_ff @(posedge clk_i) begin
    if (hit) state_q <= on_hit;
    else state_q <= on_miss;
    find_o <= hit ? find_of(on_hit) : find_of(on_miss);
    count_q <= settled || accepts ? '0 : count_q + 3'd1;
    ack_o <= req_i && !accepts || start_walk_i || (serving || accepts) && (hit ? on_hit == IDLE : on_miss == IDLE);
    made_o <= !accepts && !unmake_o && state_q != IDLE && (made_o || make_o);
    failed_o <= fails;
    failure_o <= failure;
    count_leaf_o <= state_q == TEST_CHECK && settled && on_leaf && !check_i;
    if (req_i) addr_o <= addr_i;
    if (accepts) {command_o, write_q} <= {addr_i[8:0], write_i};
    if (start_walk_i) {command_o, write_q, walking_o} <= {WALK, 1'b0, 1'b1};
    if (accepts || walk_done_o || state_q == MAKE && !can_make) walking_o <= 1'b0;
    if (rst_i) begin
      state_q <= IDLE;
      find_o <= array_pkg::FIND_NOTHING;
      count_q <= '0;
      ack_o <= 1'b0;
      walking_o <= 1'b0;
    end
  end

endmodule
