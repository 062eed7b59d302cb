// The all-moves chip of Tsoi, Dano and Blim, "Hardware Accelerated Chess Engine" (2020).
// This is their control module: the registers. docs/fifo.md is the datasheet.
//
// The bus is that of rtl/codeblue. While a list is being made, all transfers wait for it
// but reads of CONTROL, the identity and the cycle counter.
module fifo #(
    parameter int EXTRAS  = 1,  // the filter of illegal moves, and PAIRS
    parameter int LUT_RAM = 0
) (
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o
);

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic rst;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign rst = rst_i || !started_q;

  localparam int MOVE = fifo_pkg::MOVE;

  // The place in the list of the first move that an address reads.
  function automatic logic [8:0] place(input logic [9:0] addr);
    place = addr[9] ? {addr[7:0], 1'b0} : addr[8:0] - 9'(fifo_map_pkg::REG_MOVES);
  endfunction

  logic [fifo_pkg::WORD-1:0] word;
  logic [2*MOVE-1:0] pair;
  logic [255:0] board;
  logic [47:0] cycles_q;
  logic [9:0] addr_q;
  logic [8:0] count, place_q, next_place;
  logic [7:0] tag_q;
  logic [5:0] rights_q;
  logic pending_q, write_q, legal_only_q, launch_q, busy_q, done_q;
  logic uncounted, store, control, reset, start, generating, listing, ready, pop;

  assign uncounted = !write_q && addr_q >= fifo_map_pkg::REG_IDENTITY && addr_q <= fifo_map_pkg::REG_CYCLES_HIGH;
  assign ack_o = pending_q && (!busy_q || uncounted || !write_q && addr_q == fifo_map_pkg::REG_CONTROL);
  assign store = ack_o && write_q;
  assign control = store && addr_q == fifo_map_pkg::REG_CONTROL;
  assign reset = rst || control && wdata_i[fifo_map_pkg::CONTROL_RESET];
  assign start = control && wdata_i[fifo_map_pkg::CONTROL_START];
  assign next_place = req_i ? place(addr_i) : place_q;

  always_ff @(posedge clk_i) begin
    if (req_i) {write_q, addr_q} <= {write_i, addr_i};
    place_q <= next_place;
    pending_q <= (req_i || pending_q && !ack_o) && !rst;
    if (busy_q || pending_q && !uncounted) cycles_q <= cycles_q + 48'd1;

    if (store && addr_q == fifo_map_pkg::REG_FLAGS) begin
      rights_q <= wdata_i[5:0];
      legal_only_q <= wdata_i[fifo_map_pkg::FLAGS_LEGAL];
      tag_q <= wdata_i[fifo_map_pkg::FLAGS_TAG+:8];
    end
    launch_q <= start;
    if (start) {busy_q, done_q} <= 2'b10;
    if (busy_q && !generating && !listing) {busy_q, done_q} <= 2'b01;

    if (reset) {rights_q, legal_only_q, tag_q, launch_q, busy_q, done_q} <= '0;
    if (rst) cycles_q <= '0;
  end

  for (genvar rank = 0; rank < 8; rank++) begin : g_rank
    logic [31:0] pieces_q;

    always_ff @(posedge clk_i) begin
      if (store && addr_q == fifo_map_pkg::REG_RANKS + 10'(7 - rank)) pieces_q <= wdata_i;
      if (reset) pieces_q <= '0;
    end
    for (genvar file = 0; file < 8; file++) begin : g_file
      assign board[32*file+4*rank+:4] = pieces_q[28-4*file+:4];
    end
  end

  always @* begin
    rdata_o = '0;
    case (addr_q)
      fifo_map_pkg::REG_CONTROL: begin
        rdata_o[fifo_map_pkg::CONTROL_DONE]  = done_q;
        rdata_o[fifo_map_pkg::CONTROL_START] = busy_q;
      end
      fifo_map_pkg::REG_IDENTITY: begin
        rdata_o[fifo_map_pkg::IDENTITY_CHIP+:8] = fifo_map_pkg::CHIP;
        rdata_o[fifo_map_pkg::IDENTITY_VERSION+:8] = fifo_map_pkg::VERSION;
        rdata_o[fifo_map_pkg::IDENTITY_EXTRAS] = EXTRAS != 0;
        rdata_o[fifo_map_pkg::IDENTITY_DEPTH+:8] = 8'd1;
      end
      fifo_map_pkg::REG_CYCLES_LOW:  rdata_o = cycles_q[31:0];
      fifo_map_pkg::REG_CYCLES_HIGH: rdata_o[15:0] = cycles_q[47:32];
      fifo_map_pkg::REG_COUNT: begin
        rdata_o[fifo_map_pkg::COUNT_TAG+:8]   = tag_q;
        rdata_o[fifo_map_pkg::COUNT_MOVES+:9] = count;
      end
      default: ;
    endcase
    if (addr_q >= fifo_map_pkg::REG_MOVES && !addr_q[9] && place_q < count) rdata_o[MOVE-1:0] = place_q[0] ? pair[MOVE+:MOVE] : pair[0+:MOVE];
    if (EXTRAS != 0 && addr_q[9:8] == 2'b10) begin
      if (place_q < count) rdata_o[15:0] = pair[0+:16];
      if ((place_q | 9'd1) < count) rdata_o[31:16] = pair[MOVE+:16];
    end
  end

  fifo_generator #(
      .LUT_RAM(LUT_RAM != 0)
  ) u_generator (
      .clk_i,
      .rst_i(rst),
      .launch_i(launch_q),
      .board_i(board),
      .rights_i(rights_q),
      .working_o(generating),
      .ready_o(ready),
      .pop_i(pop),
      .word_o(word)
  );

  fifo_list #(
      .FILTER(EXTRAS != 0)
  ) u_list (
      .clk_i,
      .rst_i(rst),
      .clear_i(start || reset),
      .board_i(board),
      .legal_only_i(legal_only_q),
      .working_o(listing),
      .ready_i(ready),
      .pop_o(pop),
      .word_i(word),
      .count_o(count),
      .pair_index_i(next_place[8:1]),
      .pair_o(pair)
  );

endmodule
