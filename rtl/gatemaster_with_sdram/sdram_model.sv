// For simulation: an SDR SDRAM of 4 banks, 8,192 rows, 512 columns and 16 bits, with CKE high and CS# low.
// It reports an error for whatever breaks the data sheets of the ULX3S's parts, Alliance's AS4C16M16SA-7 and
// ISSI's IS42S16160: each limit is the stricter of the two. It knows only sequential bursts, none of them cut short.
module sdram_model #(
    parameter int FASTEST_KHZ = 60000,  // the clock for the least times
    parameter int SLOWEST_KHZ = 35000,  // and for the greatest
    parameter int ROWS = 8192           // that are used
) (
    input  logic        clk_i,
    input  logic [ 2:0] command_i,  // {RAS#, CAS#, WE#}
    input  logic [ 1:0] bank_i,
    input  logic [12:0] address_i,
    input  logic        mask_i,     // both DQM
    input  logic        driven_i,   // the controller drives DQ
    input  logic [15:0] data_i,
    output logic        drives_o,
    output logic [15:0] data_o
);

  function automatic longint cycles(input longint nanoseconds);
    cycles = (nanoseconds * FASTEST_KHZ + 999999) / 1000000;
  endfunction

  localparam longint POWER_UP = cycles(200000), T_RC = cycles(70), T_RFC = cycles(70), T_RCD = cycles(21), T_RP = cycles(21);
  localparam longint T_RAS = cycles(42), T_RRD = cycles(14), T_WR = 2, T_MRD = 2;
  localparam longint T_RAS_MOST = 64'(SLOWEST_KHZ) / 10;        // 100 us
  localparam longint T_REFI = 64'd64 * SLOWEST_KHZ / 64'd8192;  // 8,192 refreshes in 64 ms
  localparam longint POSTPONED = 8;

  // A word holds only in the era in which it was written. An era ends when the refreshes fall behind.
  logic [31:0] words[ROWS*2048];
  logic [15:0] era = 16'd1;

  longint now = 0, quiet_until = POWER_UP, last_active = -100, owed = 0;
  longint active_at[4], idle_at[4], precharge_from[4];
  logic [12:0] row[4];
  logic [3:0] open = '0;
  logic precharged = 1'b0, has_mode = 1'b0, writing = 1'b0;
  int refreshes = 0, latency = 0, length = 0, left = 0, word = 0;
  logic [16:0] out[3];  // {valid, data}, on their way
  logic [1:0] masks = '1;

  initial begin
    for (int i = 0; i < 4; i++) {active_at[i], idle_at[i], precharge_from[i]} = {-64'sd100, 64'd0, 64'd0};
    for (int i = 0; i < 3; i++) out[i] = '0;
    {drives_o, data_o} = '0;
  end

  /* verilator lint_off BLKSEQ */
  task require(input logic holds, input string rule);
    if (!holds) $error("SDRAM, cycle %0d: %s", now, rule);
  endtask

  task close(input logic [1:0] bank, input longint at);
    require(at >= active_at[bank] + T_RAS, "tRAS");
    open[bank] = 1'b0;
    idle_at[bank] = at + T_RP;
  endtask

  task require_idle;
    require(precharged && open == '0, "a bank is not precharged");
    for (int i = 0; i < 4; i++) require(now >= idle_at[i], "tRP");
  endtask

  always @(posedge clk_i) begin
    if (command_i != 3'b111) require(now >= quiet_until, "the power-up time, tRFC or tMRD");
    case (command_i)
      3'b000: begin  // LOAD MODE REGISTER
        require_idle;
        require(refreshes >= 8, "eight refreshes before the mode");
        require({bank_i, address_i[12:5]} == 10'd1 && address_i[3:2] == '0, "the mode");
        {has_mode, latency, length, quiet_until} = {1'b1, 32'(address_i[6:4]), 32'd1 << address_i[1:0], now + T_MRD};
      end
      3'b001: begin  // AUTO REFRESH
        require_idle;
        for (int i = 0; i < 4; i++) require(now >= active_at[i] + T_RC, "tRC");
        {refreshes, quiet_until, owed} = {refreshes + 32'(refreshes < 8), now + T_RFC, owed > T_REFI ? owed - T_REFI : 64'd0};
      end
      3'b010: begin  // PRECHARGE
        for (int i = 0; i < 4; i++) begin
          if (address_i[10] || bank_i == 2'(i)) require(now >= precharge_from[i], "tWR");
          if (address_i[10] || bank_i == 2'(i)) close(2'(i), now);
        end
        precharged = precharged || address_i[10];
      end
      3'b011: begin  // ACTIVE
        require(has_mode && !open[bank_i] && 32'(address_i) < ROWS, "no mode, an open bank or no such row");
        require(now >= idle_at[bank_i], "tRP");
        require(now >= active_at[bank_i] + T_RC, "tRC");
        require(now >= last_active + T_RRD, "tRRD");
        {open[bank_i], row[bank_i], active_at[bank_i], last_active} = {1'b1, address_i, now, now};
      end
      3'b100, 3'b101: begin  // WRITE, READ
        require(open[bank_i] && left == 0, "no open row, or a burst under way");
        require(now >= active_at[bank_i] + T_RCD, "tRCD");
        {writing, left, word} = {!command_i[0], length, 8'b0, row[bank_i], bank_i, address_i[8:0]};
        precharge_from[bank_i] = now + 64'(length) + (writing ? T_WR - 1 : 0);
        if (address_i[10]) close(bank_i, precharge_from[bank_i]);
      end
      3'b110: require(1'b0, "a burst is cut short");
      default: ;
    endcase
    if (left != 0) begin
      require(writing ? driven_i : words[word][31:16] === era, "DQ floats, or the word read was never written or has decayed");
      if (writing && !mask_i) words[word] = {era, data_i};
      if (!writing) out[latency-1] = {1'b1, words[word][15:0]};
      {left, word} = {left - 32'd1, word & -length | word + 32'd1 & length - 32'd1};
    end
    require(!drives_o || !driven_i, "both drive DQ");
    for (int i = 0; i < 4; i++) if (open[i]) require(now <= active_at[i] + T_RAS_MOST, "a row is open too long");
    masks = {masks[0], mask_i};
    {drives_o, data_o} <= masks[1] ? '0 : out[0];
    {out[0], out[1], out[2], now, owed} = {out[1], out[2], 17'b0, now + 64'd1, owed + 64'd1};
    if (owed > POSTPONED * T_REFI) {era, owed} = {era + 16'd1, 64'd0};
  end
  /* verilator lint_on BLKSEQ */

endmodule
