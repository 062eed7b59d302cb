// Puts any chip behind a serial line. docs/serial.md has the protocol.
//
// A request is stored whole, and its transfers run only if its CRC is right and its
// number is the next. The reply is stored too, so a request that comes twice is
// answered twice and run once. After a reset only a hello is served, which is how the
// host learns that the chip has lost its state.
//
// The chip's interrupt is passed on as a lone flag between frames, once after each reply.
module uart_adaptor #(
    parameter int CLOCKS_PER_BIT = 16  // at least 6
) (
    input  logic        clk_i,
    input  logic        rst_i,    // synchronous
    input  logic        rx_i,
    output logic        tx_o,
    // To the chip
    output logic        req_o,
    output logic        write_o,
    output logic [ 9:0] addr_o,
    output logic [31:0] wdata_o,
    input  logic        ack_i,
    input  logic [31:0] rdata_i,
    input  logic        irq_i     // tie it low for a chip that has none
);

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic reset;

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign reset = rst_i || !started_q;

  // The top three bits of a frame's first byte. The other five are its number.
  localparam logic [2:0] TRANSFERS = 3'd4;
  localparam logic [2:0] HELLO = 3'd5;
  localparam logic [1:0] DONE = 2'd0;
  localparam logic [1:0] WELCOME = 2'd1;
  localparam logic [1:0] DAMAGED = 2'd2;
  localparam logic [1:0] LOST = 2'd3;

  typedef enum logic [3:0] {
    LISTEN,
    JUDGE,
    FETCH,
    ADDRESS_LOW,
    ADDRESS_HIGH,
    DATA,
    REQUEST,
    WAIT,
    STORE,
    SEND_HEADER,
    SEND_DATA
  } state_e;

  state_e state_q, state_d;
  logic [7:0] at_q;  // in the request, then in the reply
  logic [7:0] request_end_q, reply_end_q, header_q, stored, heard;
  logic [4:0] number_q;  // of the last request run
  logic [1:0] status_q, count_q;
  logic greeted_q, sound_q, too_long_q, signalled_q;
  logic byte_heard, frame_ends, sound, taken, sent, listening, at_header, sending, signalled;

  assign listening = state_q == LISTEN;
  assign at_header = state_q == SEND_HEADER;
  assign sending = at_header || state_q == SEND_DATA;

  uart_framer #(
      .CLOCKS_PER_BIT(CLOCKS_PER_BIT)
  ) u_framer (
      .clk_i,
      .rst_i(reset),
      .rx_i,
      .tx_o,
      .listen_i(listening),
      .byte_o(byte_heard),
      .data_o(heard),
      .end_o(frame_ends),
      .sound_o(sound),
      .send_i(sending),
      .more_i(at_header || status_q == DONE && at_q != reply_end_q),
      .data_i(at_header ? {1'b0, status_q, header_q[4:0]} : stored),
      .taken_o(taken),
      .sent_o(sent),
      .signal_i(irq_i && listening && !signalled_q),
      .signalled_o(signalled)
  );

  always_ff @(posedge clk_i) signalled_q <= listening && (signalled_q || signalled);

  // The request is in the lower half, and the reply in the upper.
  (* no_rw_check *)
  logic [7:0] bytes[512];

  always_ff @(posedge clk_i) begin
    if (byte_heard || state_q == STORE) begin
      bytes[state_q == STORE ? {1'b1, reply_end_q} : {1'b0, at_q}] <= state_q == STORE ? wdata_o[7:0] : heard;
    end
    stored <= bytes[{sending, at_q}];
  end

  logic [1:0] status;
  logic is_next, fetching, starved;

  assign is_next = header_q[4:0] == number_q + 5'd1;

  always @* begin
    if (!sound_q || too_long_q) status = DAMAGED;
    else if (header_q[7:5] == HELLO) status = WELCOME;
    else if (header_q[7:5] != TRANSFERS) status = DAMAGED;
    else if (greeted_q && (is_next || header_q[4:0] == number_q)) status = DONE;
    else status = LOST;
  end

  // Each of these states asks for the byte that the next one uses.
  assign fetching = state_q == FETCH || state_q == ADDRESS_LOW || state_q == ADDRESS_HIGH && stored[7]
                 || state_q == DATA && count_q != 2'd3;
  assign starved = fetching && at_q == request_end_q;
  assign req_o = state_q == REQUEST;

  always @* begin
    state_d = state_q;
    case (state_q)
      LISTEN: if (frame_ends) state_d = JUDGE;
      JUDGE: begin
        if (status == DONE && is_next) state_d = FETCH;
        else state_d = SEND_HEADER;
      end
      FETCH: state_d = ADDRESS_LOW;
      ADDRESS_LOW: state_d = ADDRESS_HIGH;
      ADDRESS_HIGH: begin
        if (stored[7]) state_d = DATA;
        else state_d = REQUEST;
      end
      DATA: if (count_q == 2'd3) state_d = REQUEST;
      REQUEST: state_d = WAIT;
      WAIT: begin
        if (ack_i && write_o) state_d = FETCH;
        else if (ack_i) state_d = STORE;
      end
      STORE: if (count_q == 2'd3) state_d = FETCH;
      SEND_HEADER: if (taken) state_d = SEND_DATA;
      default: if (sent) state_d = LISTEN;
    endcase
    if (starved) state_d = SEND_HEADER;
  end

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    count_q <= state_q == DATA || state_q == STORE ? count_q + 2'd1 : 2'd0;
    sound_q <= sound;

    if (byte_heard || fetching || taken) at_q <= at_q + 8'd1;
    if (byte_heard && at_q == 8'd0) header_q <= heard;
    if (byte_heard && at_q == 8'd255) too_long_q <= 1'b1;
    if (state_q == JUDGE) begin
      request_end_q <= at_q - 8'd4;
      at_q <= 8'd1;
      status_q <= status;
      if (status == WELCOME || status == DONE && is_next) begin
        number_q <= header_q[4:0];
        greeted_q <= 1'b1;
        reply_end_q <= '0;
      end
    end

    if (state_q == ADDRESS_LOW) addr_o[7:0] <= stored;
    if (state_q == ADDRESS_HIGH) {write_o, addr_o[9:8]} <= {stored[7], stored[1:0]};
    if (state_q == DATA || state_q == STORE) wdata_o <= {stored, wdata_o[31:8]};
    if (state_q == WAIT && ack_i) wdata_o <= rdata_i;
    if (state_q == STORE) reply_end_q <= reply_end_q + 8'd1;

    if (at_header || sent || reset) {at_q, too_long_q} <= '0;
    if (reset) begin
      state_q   <= LISTEN;
      greeted_q <= 1'b0;
    end
  end

endmodule
