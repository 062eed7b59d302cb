// Claims, for all time after a reset, that no core of Gatemaster starves: the table and the evaluator each take a
// request within four cycles for each core, and the evaluator answers six cycles after that if it was asked to.
//
// Assumes that a request stays as it is until it is taken.
module gatemaster_turns_proof #(
    parameter int CORES = 4
) (
    input logic                                         clk_i,
    input logic [                            CORES-1:0] probes_i,
    input logic [CORES*gatemaster_pkg::ACCESS_BITS-1:0] access_i,
    input logic [                            CORES-1:0] changes_i,
    input logic [CORES*gatemaster_pkg::CHANGE_BITS-1:0] change_i
);

  localparam int CHANGE_BITS = gatemaster_pkg::CHANGE_BITS;
  localparam int HAS_SECOND = 12, ANSWERS = 9;  // the bits of a change that set its time

  logic [CORES-1:0] table_ready, evaluator_ready, answers, table_late, evaluator_late, steady, answered, longest;
  logic started_q = 1'b0;

  always_ff @(posedge clk_i) started_q <= 1'b1;

  gatemaster_table #(
      .CORES(CORES),
      .HASH_BITS(2)
  ) u_table (
      .clk_i, .rst_i(!started_q), .clear_i(1'b0), .cleared_i(1'b0), .grow_older_i(1'b0), .valid_i(probes_i), .ready_o(table_ready), .access_i,
      .answers_o(), .slot_o()
  );

  gatemaster_evaluator #(.CORES(CORES)) u_evaluator (
      .clk_i, .rst_i(!started_q), .valid_i(changes_i), .ready_o(evaluator_ready), .change_i, .answers_o(answers), .score_o(), .write_i(1'b0),
      .material_i({32 * CORES{1'b0}}), .index_i(17'b0), .weights_i(32'b0)
  );

  for (genvar core = 0; core < CORES; core++) begin : g_core
    logic [4:0] table_wait_q = '0, evaluator_wait_q = '0;
    logic [5:0] due_q = '0;
    logic has_second, has_second_q;

    assign has_second = change_i[CHANGE_BITS*core+HAS_SECOND];

    always_ff @(posedge clk_i) begin
      table_wait_q <= started_q && probes_i[core] && !table_ready[core] ? table_wait_q + 5'd1 : '0;
      evaluator_wait_q <= started_q && changes_i[core] && !evaluator_ready[core] ? evaluator_wait_q + 5'd1 : '0;
      due_q <= {due_q[4:0], started_q && evaluator_ready[core] && change_i[CHANGE_BITS*core+ANSWERS]};
      has_second_q <= has_second;
    end

    assign steady[core] = (table_wait_q == '0 || probes_i[core]) && (evaluator_wait_q == '0 || changes_i[core] && has_second == has_second_q);
    assign {table_late[core], evaluator_late[core]} = {table_wait_q >= 5'(4 * CORES), evaluator_wait_q >= 5'(4 * CORES)};
    assign answered[core] = answers[core] == due_q[5];
    assign longest[core] = evaluator_wait_q == 5'(4 * CORES - 1);
  end

  always_comb begin
    if (started_q) begin
      assume (&steady);

      table_serves_in_time : assert (table_late == '0);
      evaluator_serves_in_time : assert (evaluator_late == '0);
      evaluator_answers : assert (&answered);

      the_longest_wait : cover (longest != '0);
    end
  end

endmodule
