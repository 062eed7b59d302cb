// The move lists of all nodes on the path, end to end in one RAM, and the sorting queue before it.
//
// The queue takes an entry a cycle and keeps the best few in order. One that drops out goes straight to the
// RAM, behind the place for those. When the list is done the queue is copied out, its first entry last, since
// the node takes that from head_o. The copy is always ahead of the node, and over before the next list begins.
module gatemaster_list (
    input  logic                                  clk_i,
    input  logic                                  start_i,
    input  logic [                          10:0] base_i,
    input  logic                                  valid_i,
    input  logic [gatemaster_pkg::ENTRY_BITS-1:0] entry_i,
    input  logic                                  ends_i,    // with the last entry, at the earliest
    output logic                                  done_o,    // until the next start
    output logic [                          10:0] end_o,     // beyond 1,024 if the list has no room
    output logic [gatemaster_pkg::ENTRY_BITS-1:0] head_o,
    input  logic [                           9:0] index_i,
    output logic [gatemaster_pkg::ENTRY_BITS-1:0] entry_o    // a cycle later
);

  localparam int SIZE = gatemaster_pkg::QUEUE_SIZE;
  localparam int BITS = gatemaster_pkg::ENTRY_BITS;
  localparam int KEY_BITS = 12;  // the class and the value

  logic [SIZE*BITS-1:0] queue_q;
  logic [SIZE-1:0] used_q, beaten;

  for (genvar i = 0; i < SIZE; i++) begin : g_place
    assign beaten[i] = !used_q[i] || entry_i[BITS-1-:KEY_BITS] > queue_q[BITS*i+BITS-1-:KEY_BITS];
    if (i == 0) begin : g_head
      always_ff @(posedge clk_i) if (valid_i && beaten[i]) queue_q[0+:BITS] <= entry_i;
    end else begin : g_rest
      always_ff @(posedge clk_i) if (valid_i && beaten[i]) queue_q[BITS*i+:BITS] <= beaten[i-1] ? queue_q[BITS*(i-1)+:BITS] : entry_i;
    end
  end

  logic [10:0] copied_base_q, written;
  logic [8:0] count_q;
  logic [$clog2(SIZE)-1:0] copied_q, place;
  logic [BITS-1:0] placed;
  logic copying_q, drops;

  assign drops = valid_i && used_q[SIZE-1];
  assign end_o = base_i + 11'(count_q);
  assign head_o = queue_q[0+:BITS];
  assign place = copying_q ? copied_q : '1;
  assign written = copying_q ? copied_base_q + 11'(copied_q) : end_o;

  always @* begin
    placed = '0;
    for (int i = 0; i < SIZE; i++) if (32'(place) == i) placed = placed | queue_q[BITS*i+:BITS];
  end

  always_ff @(posedge clk_i) begin
    if (valid_i) {used_q, count_q} <= {used_q[SIZE-2:0], 1'b1, count_q + 9'd1};
    if (copying_q) {copying_q, copied_q} <= {copied_q != '0, copied_q + 1'b1};
    if (ends_i) {done_o, copying_q, copied_q, copied_base_q} <= {2'b11, $clog2(SIZE)'(1), base_i};
    if (start_i) {done_o, used_q, count_q} <= '0;
  end

  stack_ram #(
      .WIDTH(BITS),
      .DEPTH(1024)
  ) u_ram (
      .clk_i, .write_i((copying_q || drops) && !written[10]), .write_index_i(written[9:0]),
      .data_i(copying_q || beaten[SIZE-1] ? placed : entry_i), .read_index_i(index_i), .data_o(entry_o)
  );

`ifndef SYNTHESIS
  always @(posedge clk_i) if (valid_i === 1'b1 && copying_q === 1'b1) assert (!drops && copied_q == '0);
`endif

endmodule
