// wishbone_adaptor under a master that is classic in some runs and pipelined in the others.
// Whatever the protocol leaves undefined carries noise.
module wishbone_bench
  import bench_pkg::*;
(
    input  logic        clk_i,
    input  logic        rst_i,
    input  logic        run_i,
    output logic        done_o,
    output logic        req_o,
    output logic        write_o,
    output logic [ 9:0] addr_o,
    output logic [31:0] wdata_o,
    input  logic        ack_i,
    input  logic [31:0] rdata_i
);

  logic wb_cyc_i, wb_stb_i, wb_we_i, wb_stall_o, wb_ack_o, wb_err_o;
  logic [31:0] wb_dat_i, wb_dat_o;
  logic [9:0] wb_adr_i;
  logic [3:0] wb_sel_i;

  wishbone_adaptor u_adaptor (.*);

  int offered_q, awaited_q;  // the job on the bus, and the one whose answer is next
  logic classic_q, offering, answered, moves;

  assign offering = wb_cyc_i && wb_stb_i;
  assign answered = wb_ack_o || wb_err_o;
  assign moves = offering && (classic_q ? answered : !wb_stall_o);

  always_ff @(posedge clk_i) begin
    automatic int job = offered_q + int'(moves), awaited = awaited_q + int'(answered);

    if (!run_i) begin
      {wb_cyc_i, wb_stb_i, done_o, offered_q, awaited_q} <= '0;
      classic_q <= noise[60];
    end else begin
      {offered_q, awaited_q} <= {job, awaited};
      done_o <= awaited >= job_count;
      if (answered) answer(awaited_q, wb_ack_o ? DONE : REFUSED, wb_dat_o);

      if (!offering || moves) begin
        {wb_we_i, wb_adr_i, wb_sel_i, wb_dat_i} <= noise[46:0];
        {wb_cyc_i, wb_stb_i} <= awaited < job || noise[58] ? 2'b10 : {1'b0, noise[57]};
        if (job < job_count && !pauses(6)) begin
          {wb_cyc_i, wb_stb_i, wb_we_i} <= {2'b11, jobs[job].write};
          {wb_adr_i, wb_sel_i, wb_dat_i} <= {jobs[job].addr[11:2], jobs[job].bytes, jobs[job].data};
        end
      end
      if (offering && !wb_stall_o && jobs[offered_q].once) begin
        {wb_cyc_i, wb_stb_i} <= 2'b00;
        {offered_q, awaited_q} <= {2{offered_q + 32'd1}};
      end

      note(WISHBONE_CLASSIC, moves && classic_q);
      note(WISHBONE_STALLED, offering && !classic_q && wb_stall_o);
      note(WISHBONE_REFUSED, wb_err_o);
    end

    note(BAD_WISHBONE_UNASKED, answered && (!wb_cyc_i || awaited_q >= offered_q + int'(classic_q && offering)));
    note(BAD_WISHBONE_TWO_ANSWERS, wb_ack_o && wb_err_o);
  end

endmodule
