// A Wishbone B4 slave that is master of a chip's bus (docs/buses.md).
//
// STALL stays high through the cycle of the answer, so the strobe that a classic master holds
// until then is not taken twice: classic and pipelined masters both work. A write of less than a
// whole word is answered with ERR, and the chip does not see it.
module wishbone_adaptor (
    input  logic        clk_i,
    input  logic        rst_i,       // synchronous
    input  logic        wb_cyc_i,
    input  logic        wb_stb_i,
    input  logic        wb_we_i,
    input  logic [ 9:0] wb_adr_i,    // in words
    input  logic [ 3:0] wb_sel_i,
    input  logic [31:0] wb_dat_i,
    output logic        wb_stall_o,  // a classic master leaves it open
    output logic        wb_ack_o,
    output logic        wb_err_o,
    output logic [31:0] wb_dat_o,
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

  always_ff @(posedge clk_i) started_q <= 1'b1;
  assign reset = rst_i || !started_q;

  logic busy_q, done_q, refused_q;
  logic awaited_q;  // the master has not given the cycle up
  logic take, partial;

  assign take = wb_cyc_i && wb_stb_i && !wb_stall_o;
  assign partial = wb_we_i && wb_sel_i != 4'b1111;

  assign wb_stall_o = busy_q || reset;
  assign wb_ack_o = done_q && awaited_q && wb_cyc_i;
  assign wb_err_o = refused_q && wb_cyc_i;

  always_ff @(posedge clk_i) begin
    if (take) {write_o, addr_o, wdata_o} <= {wb_we_i, wb_adr_i, wb_dat_i};
    req_o <= take && !partial;
    refused_q <= take && partial;
    done_q <= ack_i;
    wb_dat_o <= rdata_i;
    busy_q <= take || busy_q && !done_q && !refused_q;
    awaited_q <= take || awaited_q && wb_cyc_i;
    if (reset) {busy_q, done_q} <= '0;
  end

endmodule
