// The hash, and the keys of the game and of the path, in which repetitions are found.
//
// A Zobrist key has a tag of 32 bits, and under it the index into the
// table. The ring of keys is also the stack from which an unmake restores the key.
module belle_key #(
    parameter int HASH_BITS = 14
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        clear_i,        // for a new position
    input  logic        clear_black_i,  // with Black to move
    input  logic        store_i,        // a key of the game
    input  logic [31:0] stored_i,
    input  logic        push_i,
    input  logic        pop_i,
    input  logic [ 7:0] rights_i,       // {ep_file, castling}
    input  logic [ 7:0] top_rights_i,
    // From belle_changes
    input  logic [ 2:0] kind_i,
    input  logic [ 5:0] square_i,
    input  logic        apply_i,
    input  logic        apply_black_i,
    output logic [31:0] tag_o,
    output logic [15:0] next_tt_index_o,   // as it will be in the next cycle, from the top bit down
    // Every second key is compared, one a cycle, from four plies back to clock_i.
    input  logic        prepare_i,      // in the cycle before the first comparison
    input  logic        compare_i,
    input  logic [ 6:0] clock_i,
    output logic        repeats_o,
    output logic        more_o
);

  localparam int WIDTH = 32 + HASH_BITS;
  localparam logic [47:0] BLACK_TO_MOVE = 48'h0000_0100_8000;

  function automatic logic [47:0] scrambled(input int index);
    logic [63:0] x;
    x = 64'(index) * 64'h9e37_79b9_7f4a_7c15;
    x = (x ^ x >> 31) * 64'hd6e8_feb8_6659_fd93;
    x = (x ^ x >> 29) * 64'hd6e8_feb8_6659_fd93;
    scrambled = 48'(x >> 16);
  endfunction

  // White's keys. Black's are the same, rotated.
  logic [47:0] keys[512];
  logic [47:0] man, key_q, key_d, whole;
  logic [WIDTH-1:0] saved;

  initial for (int index = 0; index < 512; index++) keys[index] = scrambled(index);

  always @* begin
    key_d = key_q;
    if (apply_i) key_d = key_d ^ (apply_black_i ? {man[34:16], man[47:35], man[10:0], man[15:11]} : man);
    if (push_i) key_d = key_d ^ BLACK_TO_MOVE;
    if (pop_i) key_d = 48'(saved) << 48 - WIDTH ^ {24'b0, top_rights_i, 16'b0};
    if (clear_i) key_d = clear_black_i ? BLACK_TO_MOVE : '0;
  end

  assign whole = key_q ^ {24'b0, rights_i, 16'b0};
  assign tag_o = whole[47:16];
  assign next_tt_index_o = key_d[15:0];

  logic [7:0] top_q, back;
  logic [6:0] back_q;  // of the key that the ring is showing
  logic unused_place;

  assign repeats_o = compare_i && back_q <= clock_i && saved[WIDTH-1-:32] == tag_o;
  assign more_o = compare_i && !repeats_o && back_q + 7'd2 <= clock_i;
  assign back = prepare_i ? 8'd4 : more_o ? {1'b0, back_q + 7'd2} : pop_i ? 8'd2 : 8'd1;
  assign unused_place = ^whole[15:0];

  stack_ram #(
      .WIDTH(WIDTH),
      .DEPTH(256)
  ) u_ring (
      .clk_i,
      .write_i(push_i || store_i),
      .write_index_i(top_q),
      .data_i(WIDTH'({store_i ? stored_i : tag_o, whole[15:0]} >> 48 - WIDTH)),
      .read_index_i(top_q - back),
      .data_o(saved)
  );

  always_ff @(posedge clk_i) begin
    man <= keys[{kind_i, square_i}];
    key_q <= key_d;
    back_q <= back[6:0];
    if (push_i || store_i || pop_i) top_q <= top_q + {{7{pop_i}}, 1'b1};
    if (rst_i) top_q <= '0;
  end

endmodule
