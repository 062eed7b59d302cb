// An AXI4-Lite subordinate that is master of a chip's bus (docs/buses.md).
//
// Each of AW, W and AR fills a register of its own, so they may come in any order, and
// no output depends on an input of the same cycle. A write of less than a whole word is
// answered with SLVERR, and the chip does not see it.
//
// The AXI ports have no _i or _o, because block-design tools group ports by these names.
module axi4lite_adaptor (
    input  logic        aclk,
    input  logic        aresetn,        // synchronous
    input  logic        s_axi_awvalid,
    output logic        s_axi_awready,
    input  logic [11:0] s_axi_awaddr,   // in bytes
    input  logic [ 2:0] s_axi_awprot,
    input  logic        s_axi_wvalid,
    output logic        s_axi_wready,
    input  logic [31:0] s_axi_wdata,
    input  logic [ 3:0] s_axi_wstrb,
    output logic        s_axi_bvalid,
    input  logic        s_axi_bready,
    output logic [ 1:0] s_axi_bresp,
    input  logic        s_axi_arvalid,
    output logic        s_axi_arready,
    input  logic [11:0] s_axi_araddr,   // in bytes
    input  logic [ 2:0] s_axi_arprot,
    output logic        s_axi_rvalid,
    input  logic        s_axi_rready,
    output logic [31:0] s_axi_rdata,
    output logic [ 1:0] s_axi_rresp,
    // The chip
    output logic        req_o,
    output logic        write_o,
    output logic [ 9:0] addr_o,
    output logic [31:0] wdata_o,
    input  logic        ack_i,
    input  logic [31:0] rdata_i
);

  // Registers are zero after configuration, which need not be the state after a reset.
  logic started_q = 1'b0;
  logic reset;

  always_ff @(posedge aclk) started_q <= 1'b1;
  assign reset = !aresetn || !started_q;

  localparam logic [1:0] OKAY = 2'b00, SLVERR = 2'b10;

  logic [9:0] write_addr_q, read_addr_q;
  logic whole_q, writing_q, reading_q;
  logic write_due, read_due, refuse, write_done, read_done;

  // A transfer waits until its response has a place to go. The response just given thus
  // holds back its own kind for a cycle, which is the other kind's turn.
  assign write_due = !s_axi_awready && !s_axi_wready && !s_axi_bvalid;
  assign read_due = !s_axi_arready && !s_axi_rvalid;
  assign refuse = write_due && !whole_q;
  assign write_done = writing_q && ack_i || refuse;
  assign read_done = reading_q && ack_i;

  assign write_o = write_due && whole_q;
  assign req_o = started_q && (write_o || read_due) && !writing_q && !reading_q;
  assign addr_o = write_o ? write_addr_q : read_addr_q;
  assign s_axi_rresp = OKAY;

  always_ff @(posedge aclk) begin
    if (s_axi_awready) write_addr_q <= s_axi_awaddr[11:2];
    if (s_axi_arready) read_addr_q <= s_axi_araddr[11:2];
    if (s_axi_wready) begin
      wdata_o <= s_axi_wdata;
      whole_q <= &s_axi_wstrb;
    end
    if (write_done) s_axi_bresp <= refuse ? SLVERR : OKAY;
    if (read_done) s_axi_rdata <= rdata_i;

    s_axi_awready <= s_axi_awready ? !s_axi_awvalid : write_done;
    s_axi_wready <= s_axi_wready ? !s_axi_wvalid : write_done;
    s_axi_arready <= s_axi_arready ? !s_axi_arvalid : read_done;
    s_axi_bvalid <= s_axi_bvalid ? !s_axi_bready : write_done;
    s_axi_rvalid <= s_axi_rvalid ? !s_axi_rready : read_done;
    writing_q <= req_o ? write_o : writing_q && !ack_i;
    reading_q <= req_o ? !write_o : reading_q && !ack_i;

    if (reset) begin
      {s_axi_awready, s_axi_wready, s_axi_arready} <= '1;
      {s_axi_bvalid, s_axi_rvalid, writing_q, reading_q} <= '0;
    end
  end

  logic unused_inputs;

  assign unused_inputs = ^{s_axi_awprot, s_axi_arprot, s_axi_awaddr[1:0], s_axi_araddr[1:0]};

endmodule
