// Finds a new node among three lists in one RAM, a word a cycle: the positions on its path, those that have
// stood twice in the game, and for a move of the root, the moves that the host has excluded.
// With n words to compare, done_o is high from the (n + 2)th cycle after the start.
module gatemaster_repetition (
    input  logic                                    clk_i,
    input  logic                                    rst_i,
    input  logic [gatemaster_pkg::COMMAND_BITS-1:0] command_i,
    input  logic                                    start_i,       // the rest holds from the next cycle
    input  logic [                            31:0] identity_i,
    input  logic [                             5:0] ply_i,
    input  logic [                             5:0] reversible_i,
    input  logic                                    of_root_i,
    input  logic [                            13:0] move_i,
    output logic                                    done_o,
    output logic                                    repeats_o,
    output logic                                    excluded_o
);

  `include "gatemaster/types.svh"

  /* verilator lint_off UNUSEDSIGNAL */
  command_t command;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [31:0] word;
  logic [8:0] index;
  logic [7:0] excluded_q, next_excluded_q;
  logic [6:0] repeated_q, next_repeated_q, back_q;
  logic scanning_q, starting_q, on_path, in_game, in_excluded, of_key_q, of_move_q;

  assign command = command_i;
  assign on_path = back_q <= {1'b0, reversible_i};
  assign in_game = reversible_i == ply_i && ply_i != '0 && next_repeated_q != repeated_q;
  assign in_excluded = of_root_i && next_excluded_q != excluded_q;
  assign index = on_path ? {3'b0, ply_i - back_q[5:0]} : in_game ? {3'b001, next_repeated_q[5:0]} : {1'b1, next_excluded_q};

  stack_ram #(
      .WIDTH(32),
      .DEPTH(512)
  ) u_ram (
      .clk_i, .write_i(starting_q || command.repeated && !repeated_q[6] || command.exclude && excluded_q != '1),
      .write_index_i(command.exclude ? {1'b1, excluded_q} : command.repeated ? {3'b001, repeated_q[5:0]} : {3'b0, ply_i}),
      .data_i({identity_i[31:14], command.exclude ? command_i[13:0] : identity_i[13:0]}), .read_index_i(index), .data_o(word)
  );

  always_ff @(posedge clk_i) begin
    if (command.repeated && !repeated_q[6]) repeated_q <= repeated_q + 7'd1;
    if (command.exclude && excluded_q != '1) excluded_q <= excluded_q + 8'd1;
    if (rst_i || command.forget && command_i[gatemaster_map_pkg::FORGET_REPEATED]) repeated_q <= '0;
    if (rst_i || command.forget && command_i[gatemaster_map_pkg::FORGET_EXCLUDED]) excluded_q <= '0;

    if (scanning_q) begin
      if (on_path) back_q <= back_q + 7'd2;
      else if (in_game) next_repeated_q <= next_repeated_q + 7'd1;
      else if (in_excluded) next_excluded_q <= next_excluded_q + 8'd1;
      else {scanning_q, done_o} <= 2'b01;
    end
    {of_key_q, of_move_q} <= scanning_q ? {on_path || in_game, !on_path && !in_game && in_excluded} : 2'b0;
    if (of_key_q && word == identity_i) repeats_o <= 1'b1;
    if (of_move_q && word[13:0] == move_i) excluded_o <= 1'b1;

    starting_q <= start_i && !rst_i;
    if (start_i) begin
      {scanning_q, back_q} <= {1'b1, 7'd4};
      {done_o, repeats_o, excluded_o, of_key_q, of_move_q, next_repeated_q, next_excluded_q} <= '0;
    end
  end

endmodule
