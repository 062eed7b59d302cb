// The transposition table, which the cores share: buckets of two entries in a RAM with one port.
//
// A request is taken in a cycle in which valid_i and ready_o are both high. A probe is answered four
// cycles later. A store has no answer, and keeps the table for four cycles.
module gatemaster_table #(
    parameter int CORES = 1,
    parameter int HASH_BITS = 14
) (
    input  logic                                         clk_i,
    input  logic                                         rst_i,
    input  logic                                         clear_i,
    input  logic [                        HASH_BITS-2:0] cleared_i,     // the bucket
    input  logic                                         grow_older_i,
    input  logic [                            CORES-1:0] valid_i,
    output logic [                            CORES-1:0] ready_o,
    input  logic [CORES*gatemaster_pkg::ACCESS_BITS-1:0] access_i,
    output logic [                            CORES-1:0] answers_o,
    output logic [        gatemaster_pkg::SLOT_BITS-1:0] slot_o
);

  `include "gatemaster/types.svh"

  localparam int ACCESS_BITS = gatemaster_pkg::ACCESS_BITS;
  localparam int WAY_BITS = 16 + 2 + gatemaster_pkg::SLOT_BITS;  // {tag, age, slot}
  localparam logic [6:0] DEPTH_SLACK = 7'd3;

  // ---- The request

  /* verilator lint_off UNUSEDSIGNAL */
  access_t access;
  /* verilator lint_on UNUSEDSIGNAL */
  logic [CORES-1:0] oldest;
  logic [2:0] storing_q;
  logic [ACCESS_BITS-1:0] chosen;
  logic free;

  gatemaster_arbiter #(.CLIENTS(CORES)) u_arbiter (.clk_i, .rst_i, .valid_i, .taken_i(ready_o), .oldest_o(oldest));

  always @* begin
    chosen = '0;
    for (int core = 0; core < CORES; core++) begin
      if (oldest[core] || CORES == 1) chosen = chosen | access_i[ACCESS_BITS*core+:ACCESS_BITS];
    end
  end

  assign access = chosen;
  assign free = storing_q == '0;
  assign ready_o = free ? oldest : '0;

  logic [HASH_BITS-2:0] index_q;
  logic [CORES-1:0] probing_q, reading_q, comparing_q;
  logic [15:0] tag_q, read_tag_q, compared_tag_q;
  logic [1:0] age_q;
  slot_t new_q;

  always_ff @(posedge clk_i) begin
    if (free) {tag_q, index_q, new_q} <= {chosen[gatemaster_pkg::SLOT_BITS+24+:16], chosen[gatemaster_pkg::SLOT_BITS+:HASH_BITS-1], access.slot};
    if (clear_i) index_q <= cleared_i;
    storing_q <= {storing_q[1:0], ready_o != '0 && access.store};
    probing_q <= access.store ? '0 : ready_o;
    {answers_o, comparing_q, reading_q, compared_tag_q, read_tag_q} <= {comparing_q, reading_q, probing_q, read_tag_q, tag_q};
    if (grow_older_i) age_q <= age_q + 2'd1;
    if (clear_i) age_q <= '0;
    if (rst_i) {storing_q, probing_q, reading_q, comparing_q, answers_o, age_q} <= '0;
  end

  // ---- The two ways

  logic [WAY_BITS-1:0] written_q;
  logic [1:0] writes_q;

  for (genvar w = 0; w < 2; w++) begin : g_way
    (* no_rw_check *)
    logic [WAY_BITS-1:0] words[2**(HASH_BITS-1)];
    logic [WAY_BITS-1:0] read, word;
    logic [7:0] worth;
    logic [1:0] years;
    logic [gatemaster_pkg::SLOT_BITS-1:0] slot;
    logic [5:0] depth;
    logic [1:0] bound;
    logic matches_tag, is_used;

    always_ff @(posedge clk_i) begin
      if (writes_q[w]) words[index_q] <= written_q;
      {word, read} <= {read, words[index_q]};  // the RAMs lie all across the part
    end

    assign slot = word[gatemaster_pkg::SLOT_BITS-1:0];
    assign years = age_q - word[gatemaster_pkg::SLOT_BITS+:2];
    assign {depth, bound} = slot[7:0];
    assign is_used = bound != '0;
    assign matches_tag = is_used && word[WAY_BITS-1-:16] == compared_tag_q;
    assign worth = {2'b0, depth} + {4'b0, ~years, 2'b0};
  end

  slot_t found, merged;
  logic hits, second, keeps;

  assign hits = g_way[0].matches_tag || g_way[1].matches_tag;
  assign found = g_way[0].matches_tag ? g_way[0].slot : g_way[1].slot;
  assign second = hits ? !g_way[0].matches_tag : g_way[0].is_used && (!g_way[1].is_used || g_way[1].worth <= g_way[0].worth);
  // A much deeper result of this search is worth more than a new bound.
  assign keeps = hits && new_q.bound != 2'b11 && {1'b0, new_q.depth} + DEPTH_SLACK < {1'b0, found.depth}
              && (g_way[0].matches_tag ? g_way[0].years : g_way[1].years) == '0;
  assign merged = {hits && new_q.move == '0 ? found.move : new_q.move, new_q.score, new_q.depth, new_q.bound};

  always_ff @(posedge clk_i) begin
    slot_o <= hits ? found : '0;
    written_q <= {tag_q, age_q, merged};
    writes_q <= storing_q[2] && !keeps ? {second, !second} : 2'b0;
    if (clear_i) {writes_q, written_q[1:0]} <= {2'b11, 2'b0};
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) if (!rst_i) assert (writes_q == '0 || probing_q == '0 && !storing_q[0]);  // no read meets a write
`endif

endmodule
