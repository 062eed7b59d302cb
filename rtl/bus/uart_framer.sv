// Frames on a serial line, after RFC 1662: a flag at each end, flags and escapes inside
// escaped, and a CRC-32 behind the last byte. It listens or sends, never both, so the
// two directions share the CRC.
//
//   Listening  Each byte of a frame, the CRC's too, comes with byte_o. Then end_o comes,
//              with sound_o. A frame that began while listen_i was low never ends.
//   Sending    send_i opens a frame. data_i is taken with each taken_o, and may change up
//              to four cycles later; more_i says that it is valid. sent_o closes.
//   Signal     While it listens, signal_i sends a lone flag, which is taken with signalled_o.
module uart_framer #(
    parameter int CLOCKS_PER_BIT = 16
) (
    input  logic       clk_i,
    input  logic       rst_i,
    input  logic       rx_i,
    output logic       tx_o,
    input  logic       listen_i,
    output logic       byte_o,
    output logic [7:0] data_o,
    output logic       end_o,
    output logic       sound_o,
    input  logic       send_i,    // held until sent_o
    input  logic       more_i,
    input  logic [7:0] data_i,
    output logic       taken_o,
    output logic       sent_o,
    input  logic       signal_i,
    output logic       signalled_o
);

  localparam logic [7:0] FLAG = 8'h7e;
  localparam logic [7:0] ESCAPE = 8'h7d;
  localparam logic [31:0] POLYNOMIAL = 32'hedb8_8320;
  localparam logic [31:0] RESIDUE = 32'hdebb_20e3;  // of any frame with its own CRC

  // ---- The CRC takes a bit a cycle, and is done long before the next byte.

  logic [31:0] crc_q;
  logic [8:0] pending_q;  // the bits to take, under a one that marks their end
  logic [7:0] outgoing;
  logic in_crc, stepped, restart;

  always_ff @(posedge clk_i) begin
    if (pending_q[8:1] != '0) begin
      crc_q <= crc_q >> 1 ^ POLYNOMIAL & {32{crc_q[0] ^ pending_q[0]}};
      pending_q <= pending_q >> 1;
    end
    // Fed its own low byte, the CRC only shifts.
    if (byte_o || stepped) pending_q <= {1'b1, byte_o ? data_o : outgoing ^ {8{in_crc}}};
    if (restart) crc_q <= '1;
    if (rst_i) pending_q <= '0;
  end

  // ---- Listening

  logic [7:0] received;
  logic arrives, flag, heard_escape_q, deaf_q, begun_q;

  uart_receiver #(
      .CLOCKS_PER_BIT(CLOCKS_PER_BIT)
  ) u_receiver (
      .clk_i,
      .rst_i,
      .line_i (rx_i),
      .valid_o(arrives),
      .data_o (received)
  );

  assign flag = arrives && received == FLAG;
  assign byte_o = arrives && listen_i && !deaf_q && !flag && received != ESCAPE;
  assign data_o = received ^ {2'b0, heard_escape_q, 5'b0};
  assign end_o = flag && begun_q;
  assign sound_o = crc_q == RESIDUE;

  always_ff @(posedge clk_i) begin
    if (arrives) begin
      heard_escape_q <= received == ESCAPE;
      deaf_q <= !flag && (deaf_q || !listen_i);
      begun_q <= !flag && (begun_q || byte_o);
    end
    if (rst_i) {heard_escape_q, deaf_q, begun_q} <= 3'b010;
  end

  // ---- Sending

  localparam logic [2:0] OPEN = 3'd0;
  localparam logic [2:0] BODY = 3'd1;  // and the CRC's first byte; 2 to 4 are its others
  localparam logic [2:0] CLOSE = 3'd5;

  logic [2:0] phase_q;
  logic ready, at_end, escapes, sent_escape_q;

  assign at_end = phase_q == OPEN || phase_q == CLOSE;
  assign in_crc = !more_i;
  assign outgoing = in_crc ? ~crc_q[7:0] : data_i;
  assign escapes = !at_end && !sent_escape_q && (outgoing == FLAG || outgoing == ESCAPE);
  assign stepped = send_i && ready && !at_end && !escapes;
  assign taken_o = stepped && more_i;
  assign sent_o = ready && phase_q == CLOSE;
  assign signalled_o = signal_i && ready;
  assign restart = rst_i || at_end && !listen_i;

  uart_transmitter #(
      .CLOCKS_PER_BIT(CLOCKS_PER_BIT)
  ) u_transmitter (
      .clk_i,
      .rst_i,
      .valid_i(send_i || signal_i),
      .data_i (at_end ? FLAG : escapes ? ESCAPE : outgoing ^ {2'b0, sent_escape_q, 5'b0}),
      .ready_o(ready),
      .line_o (tx_o)
  );

  always_ff @(posedge clk_i) begin
    if (send_i && ready) begin
      sent_escape_q <= escapes;
      if (!escapes && !(phase_q == BODY && more_i)) phase_q <= phase_q + 3'd1;
    end
    if (sent_o || rst_i) phase_q <= OPEN;
  end

endmodule
