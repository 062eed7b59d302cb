// Claims, for all time in a search, that no core of Gatemaster starves at the SDRAM: a request waits for at most one
// access of each core and one pause for a refresh, and a probe is answered eleven cycles later, to the core that asked.
//
// Assumes that the SDRAM has been initialised, and that a request stays valid until it is taken.
module gatemaster_sdram_proof #(
    parameter int CORES = 2
) (
    input logic                                         clk_i,
    input logic [                            CORES-1:0] valid_i,
    input logic [CORES*gatemaster_pkg::ACCESS_BITS-1:0] access_i
);

  localparam int ACCESS_BITS = gatemaster_pkg::ACCESS_BITS;
  localparam int LONGEST = 9 * CORES + 12;

  logic [CORES-1:0] ready, answers, late, steady, answered, longest;
  logic started_q = 1'b0;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  gatemaster_sdram_table #(
      .CORES(CORES),
      .SDRAM_BITS(13)
  ) u_table (
      .clk_i, .rst_i(!started_q), .start_i(1'b0), .clear_i(1'b0), .self_test_i(1'b0), .in_use_o(), .busy_o(), .valid_i, .ready_o(ready), .access_i,
      .answers_o(answers), .slot_o(), .sdram_o(), .sdram_i(16'b0)
  );

  for (genvar core = 0; core < CORES; core++) begin : g_core
    logic [5:0] wait_q = '0;
    logic [10:0] due_q = '0;

    always_ff @(posedge clk_i) begin
      wait_q <= started_q && valid_i[core] && !ready[core] ? wait_q + 6'd1 : '0;
      due_q <= {due_q[9:0], started_q && ready[core] && !access_i[ACCESS_BITS*core+ACCESS_BITS-1]};
    end

    assign steady[core] = wait_q == '0 || valid_i[core];
    assign {late[core], longest[core]} = {wait_q > 6'(LONGEST), wait_q == 6'(LONGEST - 8)};
    assign answered[core] = answers[core] == due_q[10];
  end

  always_comb begin
    if (started_q) begin
      assume (&steady);

      sdram_serves_in_time : assert (late == '0);
      sdram_answers : assert (&answered);

      a_long_wait : cover (longest != '0);
    end
  end

endmodule
