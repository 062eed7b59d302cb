// The histories of the quiet moves: one by the piece, its destination and the threats on both squares, and
// two continuation histories, by the move and each of the two before it. Those are hashed into 4,096 entries.
//
// The sum is there a cycle after the move. An update is written then, and the next move already sees it.
module gatemaster_history (
    input  logic        clk_i,
    input  logic        clear_i,
    input  logic [11:0] cleared_i,
    input  logic [11:0] move_i,       // {source attacked, destination attacked, black, kind, destination}
    input  logic [17:0] before_i,     // {earlier move, last move}
    input  logic        update_i,
    input  logic        reward_i,
    input  logic [ 5:0] depth_i,
    output logic [ 9:0] history_o
);

  localparam logic [8:0] MIDDLE = 9'd256;

  function automatic logic [11:0] following(input logic [9:0] one, input logic [8:0] other);
    following = {2'b0, one} ^ {other, 3'b0} ^ {6'b0, other[8:3]} ^ {other[2:0], 9'b0};
  endfunction

  logic [35:0] indices;
  logic [10:0] sum;
  logic [1:0] rate_q;
  logic updating_q, reward_q, clearing_q, unused_half;

  assign indices = {following(move_i[9:0], before_i[17:9]), following(move_i[9:0], before_i[8:0]), move_i};

  always_ff @(posedge clk_i) begin
    {updating_q, reward_q, clearing_q} <= {update_i, reward_i, clear_i};
    rate_q <= depth_i >= 6'd8 ? 2'd3 : depth_i >= 6'd4 ? 2'd2 : depth_i >= 6'd2 ? 2'd1 : 2'd0;
  end

  for (genvar i = 0; i < 3; i++) begin : g_table
    (* no_rw_check *)
    logic [8:0] counters[4096];
    logic [11:0] index, index_q;
    logic [8:0] stored, value, distance, updated, updated_q;
    logic forwards_q;

    assign index = clear_i ? cleared_i : indices[12*i+:12];
    assign value = forwards_q ? updated_q : stored;
    // A counter goes a part of the way to its top or its bottom, the greater the deeper the node.
    assign distance = (reward_q ? ~value : value) >> 2 >> ~rate_q;
    assign updated = clearing_q ? MIDDLE : reward_q ? value + distance : value - distance;

    always_ff @(posedge clk_i) begin
      if (updating_q || clearing_q) counters[index_q] <= updated;
      stored <= counters[index];
      {index_q, updated_q, forwards_q} <= {index, updated, updating_q && index == index_q};
    end
  end

  assign sum = 11'(g_table[0].value) + 11'(g_table[1].value) + 11'(g_table[2].value);
  assign {history_o, unused_half} = sum;

endmodule
