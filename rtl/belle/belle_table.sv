// The transposition table. It always shows the entry of the current node, if the node's index was
// given in the cycle before.
module belle_table #(
    parameter int HASH_BITS = 14
) (
    input  logic                        clk_i,
    input  logic                        enabled_i,
    input  logic                        clear_i,        // the entry at index_i
    input  logic                        grow_older_i,
    input  logic        [HASH_BITS-1:0] index_i,
    // The node
    input  logic        [         31:0] tag_i,
    input  logic        [          7:0] ply_i,
    input  logic        [          6:0] clock_i,
    input  logic        [          5:0] depth_i,
    input  logic signed [         15:0] alpha_i,
    input  logic signed [         15:0] beta_i,
    // What the entry says of it
    output logic        [         11:0] move_o,         // or 0
    output logic                        tt_cutoff_o,
    output logic signed [         15:0] score_o,
    // Its result
    input  logic                        store_i,
    input  logic        [          1:0] bound_i,        // {upper, lower}; an exact score is both
    input  logic signed [         15:0] score_i,
    input  logic        [         11:0] move_i
);

  // From here the fifty-move rule is within a search's sight, so a score no longer holds
  // for the position alone.
  localparam logic [6:0] LATE_CLOCK = 7'd80;

  typedef struct packed {
    logic [31:0] tag;
    logic [15:0] score;  // a mate counts from the node, not from the root
    logic [11:0] move;
    logic [5:0]  depth;
    logic [1:0]  bound;
    logic [1:0]  age;
  } entry_t;

  function automatic logic [15:0] shift_mate(input logic [15:0] score, input logic [7:0] plies, input logic away);
    if (!belle_pkg::is_mate(score[15:14])) shift_mate = score;
    else shift_mate = score[15] == away ? score + {8'b0, plies} : score - {8'b0, plies};
  endfunction

  entry_t entry, result;
  logic [1:0] age_q;
  logic same, hit, late, keeps;

  assign same = entry.tag == tag_i;
  assign hit = enabled_i && same && entry.bound != '0;
  assign late = clock_i >= LATE_CLOCK;
  assign move_o = hit ? entry.move : '0;
  assign score_o = shift_mate(entry.score, ply_i, 1'b1);
  assign tt_cutoff_o = hit && entry.depth >= depth_i && !late
                  && (&entry.bound || entry.bound[0] && score_o >= beta_i || entry.bound[1] && score_o <= alpha_i);

  assign keeps = entry.age == age_q && {1'b0, entry.depth} > {1'b0, depth_i} + 7'd2 && !same;
  assign result = {tag_i, shift_mate(score_i, ply_i, 1'b0), move_i, late ? 6'd0 : depth_i, bound_i, age_q};

  stack_ram #(
      .WIDTH(70),
      .DEPTH(2 ** HASH_BITS)
  ) u_ram (
      .clk_i,
      .write_i(clear_i || store_i && enabled_i && !keeps),
      .write_index_i(index_i),
      .data_i(clear_i ? '0 : result),
      .read_index_i(index_i),
      .data_o(entry)
  );

  always_ff @(posedge clk_i) age_q <= clear_i ? '0 : age_q + {1'b0, grow_older_i};

endmodule
