// A board with a terminal on its serial line, worked through the ports of a chip's bus.
// The terminal shares no code with the board's UART, and its clock is off by SKEW
// thousandths. Its bits take BIT_TIME thousandths of the board's cycle.
//
//   write 0  sends a byte, and is acknowledged after its stop bit
//   write 1  takes the lock from the PLL for a moment, which resets the board
//   read 0   waits for a byte, and gives it under bit 8; or 0, once the line is quiet
package bench_pkg;
  logic unlocked = 1'b0;
endpackage

module bench #(
    parameter int BIT_TIME = 15000,
    parameter int SKEW = 20
) (
    input  logic        clk_i,
    input  logic        rst_i,  // not passed on: a board starts from its configuration alone
    input  logic        req_i,
    input  logic        write_i,
    input  logic [ 9:0] addr_i,
    input  logic [31:0] wdata_i,
    output logic        ack_o,
    output logic [31:0] rdata_o
);

  localparam int SENT_BIT = BIT_TIME * (1000 - SKEW) / 1000;
  localparam int HEARD_BIT = BIT_TIME * (1000 + SKEW) / 1000;
  // The cycles to wait for a reply's first byte, and for each after it.
  localparam int FIRST_WAIT = 2000;
  localparam int NEXT_WAIT = 20 * BIT_TIME / 1000;
  localparam logic [7:0] FLAG = 8'h7e;  // alone it is an interrupt, and the reply is yet to come

  logic to_board = 1'b1, from_board;

`ifdef SDRAM_ROWS
  wire [15:0] dq;
  logic [15:0] data;
  logic [12:0] address;
  logic [2:0] command;
  logic [1:0] bank, mask;
  logic clk, cke, cs_n, drives;

  `BOARD u_board (
      .oscillator_i(clk_i), .rx_i(to_board), .tx_o(from_board), .leds_o(), .sdram_clk_o(clk), .sdram_cke_o(cke), .sdram_cs_no(cs_n),
      .sdram_ras_no(command[2]), .sdram_cas_no(command[1]), .sdram_we_no(command[0]), .sdram_dqm_o(mask), .sdram_ba_o(bank),
      .sdram_a_o(address), .sdram_dq_io(dq)
  );

  sdram_model #(.ROWS(`SDRAM_ROWS)) u_sdram (
      .clk_i(clk && cke), .command_i(cs_n ? 3'b111 : command), .bank_i(bank), .address_i(address), .mask_i(|mask), .driven_i(!drives),
      .data_i(dq), .drives_o(drives), .data_o(data)
  );

  assign dq = drives ? data : 'z;
`else
  `BOARD u_board (.oscillator_i(clk_i), .rx_i(to_board), .tx_o(from_board), .leds_o());
`endif

  typedef enum {IDLE, SEND, RESET, RECEIVE} job_e;

  job_e job = IDLE;
  int elapsed = 0, heard_for = -1;
  logic replying = 1'b0;
  logic [7:0] heard;
  logic [7:0] inbox[4096];
  logic [11:0] first = '0, last = '0;

  always @(posedge clk_i) begin
    automatic int sent_bit = elapsed * 1000 / SENT_BIT;
    ack_o <= 1'b0;
    elapsed <= elapsed + 1;
    bench_pkg::unlocked <= job == RESET && elapsed < 4;
    case (job)
      IDLE: if (req_i) begin
        job <= !write_i ? RECEIVE : addr_i == 0 ? SEND : RESET;
        elapsed <= 0;
      end
      SEND: begin
        replying <= 1'b0;
        to_board <= sent_bit == 0 ? 1'b0 : sent_bit > 8 || wdata_i[sent_bit-1];
        if (sent_bit == 10) {job, ack_o} <= {IDLE, 1'b1};
      end
      RESET: if (elapsed == 12) {job, ack_o} <= {IDLE, 1'b1};
      RECEIVE: begin
        rdata_o <= first == last ? 0 : {24'b1, inbox[first]};
        if (first != last) {first, replying} <= {first + 1'b1, replying || inbox[first] != FLAG};
        if (first != last || elapsed == (replying ? NEXT_WAIT : FIRST_WAIT)) {job, ack_o} <= {IDLE, 1'b1};
      end
    endcase
  end

  always @(posedge clk_i) begin
    automatic int halves = 2 * heard_for * 1000 / HEARD_BIT;
    automatic logic middle = halves % 2 == 1 && halves != 2 * (heard_for - 1) * 1000 / HEARD_BIT;
    if (heard_for >= 0) heard_for <= heard_for + 1;
    else if (!from_board) heard_for <= 1;
    if (heard_for > 0 && middle) begin
      heard <= {from_board, heard[7:1]};
      if (halves == 19) begin
        inbox[last] <= from_board ? heard : 8'h00;  // as a port reports a framing error
        last <= last + 1'b1;
        heard_for <= -1;
      end
    end
  end

endmodule

// A PLL passes its clock on, and is locked from the start: only the count of cycles matters here.
module SB_PLL40_CORE #(
    parameter FEEDBACK_PATH = "", DIVR = 0, DIVF = 0, DIVQ = 0, FILTER_RANGE = 0
) (
    input  logic REFERENCECLK, RESETB, BYPASS,
    output logic PLLOUTGLOBAL, LOCK
);
  assign PLLOUTGLOBAL = REFERENCECLK;
  assign LOCK = !bench_pkg::unlocked;
endmodule

module EHXPLLL #(
    parameter CLKI_DIV = 0, CLKFB_DIV = 0, FEEDBK_PATH = "", CLKOP_ENABLE = "", CLKOP_DIV = 0, CLKOP_CPHASE = 0,
    parameter CLKOS_ENABLE = "", CLKOS_DIV = 0, CLKOS_CPHASE = 0
) (
    input  logic CLKI, CLKFB, RST, STDBY, PHASESEL0, PHASESEL1, PHASEDIR, PHASESTEP, PHASELOADREG, PLLWAKESYNC, ENCLKOP,
    output logic CLKOP, CLKOS, LOCK
);
  assign {CLKOP, CLKOS} = {1'b0, CLKI};
  assign LOCK = !bench_pkg::unlocked;
endmodule

module ODDRX1F (input logic SCLK, RST, D0, D1, output logic Q);
  assign Q = SCLK ? D0 : D1;
endmodule

module TRELLIS_IO #(parameter DIR = "") (inout wire B, input logic I, T, output logic O);
  assign B = T ? 1'bz : I;
  assign O = B;
endmodule
