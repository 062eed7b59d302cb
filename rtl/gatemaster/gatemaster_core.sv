// One search: a board with its array, the state machine with its stack, and all that it learns. The evaluator
// and the transposition table are outside, behind requests that stay valid until they are taken and answers
// that may come any number of cycles later.
module gatemaster_core #(
    parameter int DEPTH = 64,
    parameter bit SPLITS = 1'b0,          // with other cores
    parameter bit STORES_OLD_MOVE = 1'b0  // when there is no new one, for a table that writes without reading
) (
    input  logic                                    clk_i,
    input  logic                                    rst_i,
    // The registers
    input  logic [gatemaster_pkg::COMMAND_BITS-1:0] command_i,
    input  logic [  gatemaster_pkg::RULES_BITS-1:0] rules_i,
    input  logic [                            13:0] guess_i,
    input  logic                                    takes_part_i,
    input  logic                                    stop_i,
    input  logic                                    clear_i,
    input  logic [                            11:0] cleared_i,
    output logic [ gatemaster_pkg::REPORT_BITS-1:0] report_o,
    input  logic [                             4:0] column_i,
    output logic [                            13:0] line_o,           // a cycle later
    // The evaluator
    output logic                                    change_valid_o,
    input  logic                                    change_ready_i,
    output logic [ gatemaster_pkg::CHANGE_BITS-1:0] change_o,
    output logic [                            31:0] material_o,       // holds from the cycle after a move until its score
    input  logic                                    score_valid_i,
    input  logic [                            11:0] score_i,
    // The table
    output logic                                    access_valid_o,
    input  logic                                    access_ready_i,
    output logic [ gatemaster_pkg::ACCESS_BITS-1:0] access_o,
    input  logic                                    slot_valid_i,
    input  logic [   gatemaster_pkg::SLOT_BITS-1:0] slot_i,
    output logic [                             5:0] ply_o,
    input  logic                                    is_busy_i,        // another core is in the node that was probed
    // Each node entered and each score returned; a deferred node returns none
    output logic                                    trace_valid_o,
    output logic [  gatemaster_pkg::EVENT_BITS-1:0] trace_o
);

  `include "gatemaster/types.svh"
  `include "gatemaster/macros.svh"

  localparam int NODE_BITS = gatemaster_pkg::NODE_BITS;
  localparam int ENTRY_BITS = gatemaster_pkg::ENTRY_BITS;
  localparam logic [5:0] FEW_MEN = 6'd10;

  /* verilator lint_off UNUSEDSIGNAL */
  command_t command;
  actions_t act;
  node_t node;
  move_t move;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [NODE_BITS-1:0] node_bits, entered, decided, child, pushed;
  logic [gatemaster_pkg::ACTIONS_BITS-1:0] actions;
  logic [ENTRY_BITS-1:0] head, listed, entry;
  logic [13:0] root_alpha, root_beta, root_move, word, score, result, pruned_best;
  logic [11:0] killer;
  logic [10:0] list_end;
  logic [9:0] list_index;
  logic [5:0] level, ply, root_depth, men;
  logic [16:0] state;
  logic [1:0] retry;
  logic black, starts, is_root, refreshes, man_valid, man_ready, last_man, answered, scanned, illegal, excluded, leaves, tries_null;
  logic list_done, duplicate, skips, skips_rest, wants_quiets, raises_best, copied, stored, settled, is_table_move;
  logic may_defer, any_deferred, revisits, passes_over, revisited;

  assign {command, act, node} = {command_i, actions, node_bits};
  assign move = node.move;
  assign word = gatemaster_pkg::word_of(move.special, move.from, move.to);
  assign starts = command.start && takes_part_i;
  assign is_root = level == '0;
  assign ply_o = ply;

  gatemaster_control #(.DEPTH(DEPTH)) u_control (
      .clk_i, .rst_i, .command_i, .rules_i, .start_i(starts), .stop_i, .state_o(state), .node_o(node_bits), .level_o(level), .ply_o(ply),
      .black_o(black), .killer_o(killer), .entered_i(entered), .decided_i(decided), .child_i(child), .pushed_i(pushed), .root_window_i({root_alpha, root_beta}),
      .root_depth_i(root_depth), .result_i(result), .pruned_best_i(pruned_best),
      .verdicts_i({
        refreshes, man_valid && man_ready && last_man, answered && scanned, illegal || excluded, leaves, tries_null,
        may_defer, any_deferred, revisits, passes_over, revisited, list_done, duplicate,
        skips, skips_rest, wants_quiets, raises_best, men <= FEW_MEN, copied, stored, settled
      }),
      .list_end_i(list_end), .head_i(head), .listed_i(listed), .list_index_o(list_index), .entry_o(entry),
      .is_table_move_o(is_table_move), .retry_o(retry), .actions_o(actions), .score_o(score)
  );

  // ---- The position

  logic [255:0] board;
  logic [39:0] men_key, key;
  logic [26:0] part_keys;
  logic [11:0] kings, rooks;
  logic [8:0] rights;
  logic [3:0] rights_lost, ep;
  logic lifts, goes_back, insufficient, has_pieces_q;

  assign lifts = `GM_IN(state, LIFT) || `GM_IN(state, UNLIFT);
  assign goes_back = `GM_IN(state, RESUME) || `GM_IN(state, UNLIFT);
  assign rights = {node.ep, node.castling, black};
  assign key = men_key ^ {7'b0, rights, 15'b0, rights};

  gatemaster_position u_position (
      .clk_i, .command_i, .move_i(node.move), .black_i(black), .step_i(`GM_IN(state, MAKE) || lifts || goes_back), .extra_i(lifts),
      .back_i(goes_back), .board_o(board), .kings_o(kings), .key_o(men_key), .part_keys_o(part_keys), .men_o(men),
      .material_o, .insufficient_o(insufficient), .rooks_o(rooks), .rights_lost_o(rights_lost), .ep_o(ep)
  );

  always_ff @(posedge clk_i) has_pieces_q <= `GM_ANY(board[191:128] & (black ? board[255:192] : ~board[255:192]));

  // ---- Its moves

  logic [gatemaster_pkg::PICK_BITS-1:0] pick;
  logic [9:0] man;
  logic probed, check_valid, check;

  gatemaster_moves u_moves (
      .clk_i, .clear_i, .cleared_i, .start_i(act.generates), .list_i(act.which_list),
      .abort_i(`GM_IN(state, RETURN) || `GM_IN(state, PASS) || `GM_IN(state, IDLE)), .board_i(board),
      .black_i(black), .kings_i(kings), .rooks_i(rooks), .node_i(node_bits), .hints_known_i(probed), .killer_i(killer), .illegal_o(illegal),
      .check_valid_o(check_valid), .check_o(check), .pick_o(pick), .man_valid_o(man_valid), .man_ready_i(man_ready), .man_o(man),
      .last_man_o(last_man), .done_o(list_done), .end_o(list_end), .head_o(head), .index_i(list_index), .entry_o(listed),
      .learn_i(`GM_IN(state, LEARN)), .reward_i(act.rewards)
  );

  logic [4:0] reduction;

  gatemaster_pruner u_pruner (
      .clk_i, .rules_i, .node_i(node_bits), .is_root_i(is_root), .entry_i(entry), .duplicate_o(duplicate), .skips_o(skips),
      .skips_rest_o(skips_rest), .wants_quiets_o(wants_quiets), .raises_best_o(raises_best), .best_o(pruned_best), .reduction_o(reduction),
      .chooses_i(`GM_IN(state, NEXT)), .retries_i(retry != '0 || revisits), .pushed_o(pushed)
  );

  gatemaster_child u_child (
      .rules_i, .node_i(node_bits), .is_table_move_i(is_table_move), .reduction_i(reduction), .retry_i(retry),
      .rights_lost_i(rights_lost), .ep_i(ep), .child_o(child)
  );

  if (SPLITS) begin : g_splits
    gatemaster_deferred u_deferred (
        .clk_i, .rules_i, .state_i(state), .node_i(node_bits), .level_i(level), .retries_i(retry != '0), .is_busy_i, .defers_i(act.defers),
        .may_defer_o(may_defer), .any_o(any_deferred), .revisits_o(revisits), .passes_over_o(passes_over), .revisited_o(revisited)
    );
  end else begin : g_alone
    logic unused_busy;
    assign {may_defer, any_deferred, revisits, passes_over, revisited, unused_busy} = {5'b0, is_busy_i};
  end

  // ---- What a new node is worth

  logic [13:0] eval, eval_earlier_q;
  logic [8:0] correction;
  logic repeats, corrects;

  gatemaster_changes u_changes (
      .clk_i, .rst_i, .prepare_i(act.prepares), .root_i(`GM_IN(state, AIM)),
      .again_i(`GM_IN(state, PASS) && node.stage >= gatemaster_pkg::STAGE_VERIFY),
      .move_i(`GM_IN(state, NEXT) ? entry[gatemaster_pkg::MOVE_BITS-1:0] : '0), .black_i(black), .mirrored_i({kings[8], kings[2]}),
      .ply_i(ply), .refreshes_o(refreshes), .man_valid_i(man_valid), .man_ready_o(man_ready), .man_i(man),
      .last_man_i(last_man), .valid_o(change_valid_o), .ready_i(change_ready_i), .change_o
  );

  gatemaster_queries #(.STORES_OLD_MOVE(STORES_OLD_MOVE)) u_queries (
      .clk_i, .rst_i, .rules_i, .node_i(node_bits), .is_root_i(is_root), .ply_i(ply), .key_i(key), .root_move_i(root_move),
      .enters_i(act.enters), .evaluated_i(score_valid_i), .eval_i(eval), .check_valid_i(check_valid), .check_i(check), .pick_i(pick),
      .entered_o(entered), .probed_o(probed), .answered_o(answered), .finishes_i(`GM_IN(state, FINISH)), .result_o(result),
      .stored_o(stored), .corrects_o(corrects), .valid_o(access_valid_o), .ready_i(access_ready_i), .access_o, .answers_i(slot_valid_i), .slot_i
  );

  gatemaster_repetition u_repetition (
      .clk_i, .rst_i, .command_i, .start_i(act.enters), .identity_i(key[39:8]), .ply_i(ply), .reversible_i(node.reversible),
      .of_root_i(level == 6'd1), .move_i(word), .done_o(scanned), .repeats_o(repeats), .excluded_o(excluded)
  );

  gatemaster_correction u_correction (
      .clk_i, .clear_i, .cleared_i(cleared_i[9:0]), .black_i(black), .part_keys_i(part_keys),
      .learn_i(`GM_IN(state, FINISH) && stored && corrects), .gap_i(15'($signed(result)) - 15'($signed(node.eval))),
      .depth_i(6'(node.depth)), .correction_o(correction)
  );

  always_ff @(posedge clk_i) if (`GM_IN(state, MAKE)) eval_earlier_q <= node.eval_before;

  gatemaster_judge #(.DEPTH(DEPTH)) u_judge (
      .clk_i, .rules_i, .node_i(node_bits), .level_i(level), .ply_i(ply), .root_depth_i(root_depth), .has_pieces_i(has_pieces_q),
      .is_drawn_i(repeats || insufficient), .score_i, .correction_i(correction), .eval_o(eval), .eval_earlier_i(eval_earlier_q),
      .answers_i(slot_valid_i), .slot_i, .leaves_o(leaves), .tries_null_o(tries_null), .node_o(decided)
  );

  // ---- The result

  logic [13:0] root_score;
  logic [5:0] reach_q;
  logic finished, has_line, overrun_q, counts_q, unused_bits;

  gatemaster_root u_root (
      .clk_i, .rst_i, .command_i, .window_i(8'(`GM_MARGIN(ASPIRATION_WINDOW))), .guess_i, .depth_o(root_depth),
      .first_o(root_move), .alpha_o(root_alpha), .beta_o(root_beta), .improves_i(act.improves && is_root), .move_i(word), .returns_i(act.settles),
      .inside_i(node.best_move != '0 && $signed(node.best) < $signed(node.beta)), .settles_o(settled),
      .score_i(`GM_IN(state, RETURN) ? node.best : score), .finished_o(finished), .has_line_o(has_line), .score_o(root_score)
  );

  gatemaster_line u_line (
      .clk_i, .level_i(level), .clear_i(`GM_IN(state, DECIDE) && !is_root || command.start), .copy_i(`GM_IN(state, LINE)),
      .move_i(word), .copied_o(copied), .column_i, .word_o(line_o)
  );

  always_ff @(posedge clk_i) begin
    counts_q <= act.counts;
    if (act.visits && ply > reach_q) reach_q <= ply;
    if (act.overruns) overrun_q <= 1'b1;
    if (command.start || rst_i) {reach_q, overrun_q, counts_q} <= '0;
  end

  assign report_o = {finished, has_line, root_score, reach_q, overrun_q, `GM_IN(state, IDLE), counts_q};
  assign trace_valid_o = act.visits || act.returns;
  assign trace_o = {act.returns, level, act.returns ? node.best_move : word, node.depth, act.returns ? node.best : node.eval};
  assign unused_bits = ^rules_i;

endmodule
