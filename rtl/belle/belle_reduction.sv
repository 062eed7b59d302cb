// Late-move reductions (LMR) and the null move's, and the history heuristic that adjusts them.
// reduction_o is that of the node just made, from the second cycle after the make.
module belle_reduction #(
    parameter bit HAS_HISTORY = 1'b1
) (
    input  logic       clk_i,
    input  logic       reductions_i,
    input  logic       history_i,
    input  logic       clear_i,         // the history at cleared_i
    input  logic [9:0] cleared_i,
    // A make
    input  logic       start_i,
    input  logic       make_i,
    input  logic [9:0] move_i,          // {black, piece, destination}
    input  logic [3:0] stage_i,
    input  logic [5:0] depth_i,
    input  logic [3:0] moves_i,
    input  logic [1:0] attempt_i,
    input  logic       in_check_i,
    input  logic       null_window_i,
    input  logic       far_ahead_i,     // in the cycle before
    output logic [4:0] reduction_o,
    // The unmake of a quiet move whose search is over
    input  logic       update_history_i,
    input  logic [9:0] top_move_i,
    input  logic       improves_i
);

  // A move's history is the share of its recent searches that raised alpha, out of 1,023.
  localparam logic [9:0] GOOD_HISTORY = 10'd288;
  localparam logic [9:0] BAD_HISTORY = 10'd32;

  logic [9:0] history;

  if (HAS_HISTORY) begin : g_history
    logic [9:0] move_q;
    logic update_history_q, improves_q;

    always_ff @(posedge clk_i) {update_history_q, improves_q, move_q} <= {update_history_i && history_i, improves_i, top_move_i};

    stack_ram #(
        .WIDTH(10),
        .DEPTH(1024)
    ) u_history (
        .clk_i,
        .write_i(clear_i || update_history_q),
        .write_index_i(clear_i ? cleared_i : move_q),
        .data_i(clear_i ? '0 : improves_q ? history + (~history >> 2) : history - (history >> 5)),
        .read_index_i(update_history_i ? top_move_i : move_i),
        .data_o(history)
    );
  end else begin : g_no_history
    logic unused_history;

    assign history = '0;
    assign unused_history = ^{clear_i, cleared_i, move_i, update_history_i, top_move_i, improves_i};
  end

  logic [2:0] late, adjusted;
  logic reduces, reduces_q, far_ahead_q;

  assign reduces = reductions_i && stage_i == belle_pkg::QUIETS && !in_check_i && attempt_i == belle_pkg::FIRST_ATTEMPT
                && depth_i >= 6'd3 && moves_i >= 4'd2;
  assign late = 3'(moves_i >= 4'd7 || depth_i >= 6'd7) + 3'(depth_i >= 6'd6 && &moves_i || depth_i >= 6'd11 && moves_i >= 4'd7)
              + 3'(null_window_i);
  assign adjusted = reduction_o[2:0] + 3'(history_i && history < BAD_HISTORY) - 3'(history_i && history >= GOOD_HISTORY);

  always_ff @(posedge clk_i) begin
    far_ahead_q <= far_ahead_i;
    reduces_q   <= make_i && reduces;
    // By now the depth is that of the node below, which keeps at least a ply.
    if (reduces_q) reduction_o <= {2'b0, depth_i > {3'b0, adjusted} ? adjusted : depth_i[2:0] - 3'd1};
    if (make_i && stage_i == belle_pkg::NULL_MOVE) reduction_o <= 5'd3 + {1'b0, depth_i[5:2]} + {4'b0, far_ahead_q};
    else if (make_i || start_i) reduction_o <= make_i && reduces ? {2'b0, late | 3'(late == '0)} : '0;
  end

endmodule
