// Claims, for all time after a clearing, that Gatemaster's table answers a probe after four cycles, to the core that
// asked, with nothing or with a whole entry: its score, depth and bound come from one store under that tag in that
// bucket, and so does its move. The table has two buckets here, and the cores may ask anything in any cycle.
(* probes *)
module gatemaster_table_proof #(
    parameter int CORES = 2
) (
    input logic                                         clk_i,
    input logic                                         grow_older_i,
    input logic [                            CORES-1:0] valid_i,
    input logic [CORES*gatemaster_pkg::ACCESS_BITS-1:0] access_i
);

  localparam int ACCESS_BITS = gatemaster_pkg::ACCESS_BITS;

  // Any one, and so every one
  (* anyconst *) logic [16:0] key;  // {tag, bucket}
  (* anyconst *) logic [21:0] result;
  (* anyconst *) logic [13:0] move;

  logic [CORES-1:0] ready, answers, valid;
  logic [35:0] slot;
  logic [2:0] start_q = '0;
  logic runs;

  assign runs = start_q[2];
  assign valid = runs ? valid_i : '0;

  gatemaster_table #(
      .CORES(CORES),
      .HASH_BITS(2)
  ) u (
      .clk_i, .rst_i(start_q == '0), .clear_i(start_q == 3'd1 || start_q == 3'd2), .cleared_i(start_q[0]), .grow_older_i, .valid_i(valid),
      .ready_o(ready), .access_i, .answers_o(answers), .slot_o(slot)
  );

  logic [CORES-1:0] probes, probes_key, stores_result, stores_move;
  logic [4*CORES-1:0] probes_q = '0, probes_key_q = '0;
  logic result_stored_q = 1'b0, move_stored_q = 1'b0, answers_key;

  for (genvar core = 0; core < CORES; core++) begin : g_core
    logic [ACCESS_BITS-1:0] access;
    logic of_key;
    assign access = access_i[ACCESS_BITS*core+:ACCESS_BITS];
    assign of_key = ready[core] && {access[75:60], access[36]} == key;
    assign {probes[core], probes_key[core]} = access[76] ? 2'b0 : {ready[core], of_key};
    assign {stores_result[core], stores_move[core]} = of_key && access[76] ? {access[21:0] == result, access[35:22] == move} : 2'b0;
  end

  always_ff @(posedge clk_i) begin
    if (!runs) start_q <= start_q + 3'd1;
    {probes_q, probes_key_q} <= {probes_q[3*CORES-1:0], probes, probes_key_q[3*CORES-1:0], probes_key};
    if (stores_result != '0) result_stored_q <= 1'b1;
    if (stores_move != '0) move_stored_q <= 1'b1;
  end

  assign answers_key = probes_key_q[3*CORES+:CORES] != '0 && slot[1:0] != '0;

  // The induction needs the same claim of what lies in the RAM.
  (* hierconn *) wire [53:0] \u.g_way[0].words[0] , \u.g_way[0].words[1] , \u.g_way[1].words[0] , \u.g_way[1].words[1] ;
  (* hierconn *) wire [1:0] \u.writes_q ;
  (* hierconn *) wire [CORES-1:0] \u.probing_q ;

  logic [107:0] bucket;
  logic [1:0] whole;

  assign bucket = key[0] ? {\u.g_way[0].words[1] , \u.g_way[1].words[1] } : {\u.g_way[0].words[0] , \u.g_way[1].words[0] };

  for (genvar way = 0; way < 2; way++) begin : g_way
    logic [53:0] word;
    assign word = bucket[54*way+:54];
    assign whole[way] = word[1:0] == '0 || word[53:38] != key[16:1] || (word[21:0] != result || result_stored_q) && (word[35:22] != move || move_stored_q);
  end

  always_comb begin
    if (runs) begin
      entry_is_whole : assert (!answers_key || slot[21:0] != result || result_stored_q);
      move_is_of_the_key : assert (!answers_key || slot[35:22] != move || move_stored_q);
      answer_goes_to_the_asker : assert (answers == probes_q[3*CORES+:CORES]);
      no_probe_meets_a_write : assert (\u.writes_q == '0 || \u.probing_q == '0);
      ram_is_whole : assert (whole == 2'b11);

      an_entry_comes_back : cover (answers_key && answers[CORES-1] && slot == {move, result});
    end
  end

endmodule
