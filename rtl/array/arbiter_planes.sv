// The six-level arbiter tree, a whole level at a time. Each level lays every second
// remaining seat over the one before it, and keeps the better of each pair. It is
// combinational. With no applicant, the winner is seat 0.
module arbiter_planes #(
    parameter bit CENTRE_TIES = 1'b1
) (
    input  logic        wanted_i,     // if not, the outputs are undefined and a simulator rests
    input  logic [63:0] applying_i,
    input  logic [63:0] priority2_i,
    input  logic [63:0] priority1_i,
    input  logic [63:0] priority0_i,
    output logic [ 2:0] priority_o,
    output logic [ 5:0] square_o,
    output logic        several_o     // more than one square applied
);

  localparam logic [383:0] SEATS = CENTRE_TIES ? array_pkg::SEATS_BY_CENTRE : array_pkg::SEATS_BY_RASTER;

  // Only wiring: the plane in the order of the seats.
  function automatic logic [63:0] seated(input logic [63:0] plane);
    seated = '0;
    for (int seat = 0; seat < 64; seat++) seated = seated | 64'(plane[SEATS[378-6*seat+:6]]) << seat;
  endfunction

  function automatic logic [63:0] keep(input logic [63:0] plane, input logic [63:0] second_wins, input int apart);
    keep = plane & ~second_wins | plane >> apart & second_wins;
  endfunction

  logic [63:0] rank2, rank1, rank0, file2, file1, file0;

  for (genvar seat = 0; seat < 64; seat++) begin : g_seat
    assign {rank2[seat], rank1[seat], rank0[seat], file2[seat], file1[seat], file0[seat]} = SEATS[378-6*seat+:6];
  end

  function automatic logic [9:0] climb(input logic [63:0] applying, input logic [63:0] priority2,
                                       input logic [63:0] priority1, input logic [63:0] priority0);
    logic [63:0] p2, p1, p0, s5, s4, s3, s2, s1, s0, first_holds, second_holds, second_wins, one, two;
    int apart;
    p2 = seated(priority2 & applying);
    p1 = seated(priority1 & applying);
    p0 = seated(priority0 & applying);
    s5 = rank2;
    s4 = rank1;
    s3 = rank0;
    s2 = file2;
    s1 = file1;
    s0 = file0;
    one = applying;
    two = '0;
    for (int level = 0; level < 6; level++) begin
      apart = 1 << level;
      // A priority bit waits only for those above it, so the levels overlap, and each
      // adds one look-up table to the path.
      first_holds = p2 & ~(p2 >> apart) | (p2 | ~(p2 >> apart)) & (p1 | ~(p1 >> apart));
      second_holds = p2 >> apart & ~p2 | (p2 >> apart | ~p2) & (p1 >> apart | ~p1);
      second_wins = ~first_holds | second_holds & p0 >> apart & ~p0;
      p0 = first_holds & p0 | second_holds & p0 >> apart;
      p1 = (p2 | ~(p2 >> apart)) & p1 | (p2 >> apart | ~p2) & p1 >> apart;
      p2 = p2 | p2 >> apart;
      s5 = keep(s5, second_wins, apart);
      s4 = keep(s4, second_wins, apart);
      s3 = keep(s3, second_wins, apart);
      s2 = keep(s2, second_wins, apart);
      s1 = keep(s1, second_wins, apart);
      s0 = keep(s0, second_wins, apart);
      two = two | two >> apart | one & one >> apart;
      one = one | one >> apart;
    end
    climb = {p2[0], p1[0], p0[0], s5[0], s4[0], s3[0], s2[0], s1[0], s0[0], two[0]};
  endfunction

  logic [9:0] winner;

  always @* begin
    winner = 'x;
    if (wanted_i) winner = climb(applying_i, priority2_i, priority1_i, priority0_i);
  end

  assign {priority_o, square_o, several_o} = winner;

endmodule
