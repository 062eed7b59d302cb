// First come, first served; of those that come in one cycle, the lowest. So no client starves.
// A client keeps its request up until it is taken, and may make the next in the cycle after.
module gatemaster_arbiter #(
    parameter int CLIENTS = 2
) (
    input  logic               clk_i,
    input  logic               rst_i,
    input  logic [CLIENTS-1:0] valid_i,
    input  logic [CLIENTS-1:0] taken_i,
    output logic [CLIENTS-1:0] oldest_o  // at most one bit, and only of valid_i
);

  logic [CLIENTS*CLIENTS-1:0] ahead;  // bit CLIENTS * i + j: j comes before i, if both ask
  logic [CLIENTS-1:0] waiting_q;

  always_ff @(posedge clk_i) waiting_q <= rst_i ? '0 : valid_i & ~taken_i;

  for (genvar i = 0; i < CLIENTS; i++) begin : g_client
    assign ahead[CLIENTS*i+i] = 1'b0;
    for (genvar j = 0; j < i; j++) begin : g_lower
      logic lower_first, lower_first_q;
      assign lower_first = !waiting_q[i] || waiting_q[j] && lower_first_q;
      always_ff @(posedge clk_i) lower_first_q <= lower_first;
      assign ahead[CLIENTS*i+j] = lower_first;
      assign ahead[CLIENTS*j+i] = !lower_first;
    end
    assign oldest_o[i] = valid_i[i] && (valid_i & ahead[CLIENTS*i+:CLIENTS]) == '0;
  end

`ifndef SYNTHESIS
  always @(posedge clk_i) begin
    if (!rst_i) begin
      assert ((waiting_q & ~valid_i) == '0);  // no request is withdrawn
      assert ((oldest_o & oldest_o - 1'b1) == '0 && (oldest_o != '0) == (valid_i != '0));
    end
  end
`endif

endmodule
