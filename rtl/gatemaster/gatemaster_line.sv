// The principal variation, in a triangular table of 32 rows. A row's line begins in the column of its
// own number and ends at a zero. A copy takes a cycle for the new move, and one for each word of the row below.
module gatemaster_line (
    input  logic        clk_i,
    input  logic [ 5:0] level_i,
    input  logic        clear_i,
    input  logic        copy_i,    // held until copied_o
    input  logic [13:0] move_i,
    output logic        copied_o,
    input  logic [ 4:0] column_i,  // of the root's row, when there is no copy
    output logic [13:0] word_o     // a cycle later
);

  logic [4:0] row, column, column_q;
  logic copying_q;

  assign row = level_i[4:0];
  assign column = copying_q ? column_q : row;
  assign copied_o = level_i[5] || column == '1 || copying_q && word_o == '0;

  always_ff @(posedge clk_i) {copying_q, column_q} <= {copy_i && !copied_o, column + 5'd1};

  stack_ram #(
      .WIDTH(14),
      .DEPTH(1024)
  ) u_ram (
      .clk_i, .write_i((clear_i || copy_i) && !level_i[5]), .write_index_i({row, column}), .data_i(clear_i ? '0 : copying_q ? word_o : move_i),
      .read_index_i(copy_i ? {row + 5'd1, column + 5'd1} : {5'b0, column_i}), .data_o(word_o)
  );

endmodule
