// The lowest square of a plane. The ranks work side by side, as the array lies: one carry chain through
// all 64 squares would draw their wires to one place. It is combinational.
module gatemaster_lowest (
    input  logic [63:0] plane_i,
    output logic [63:0] lowest_o,
    output logic        any_o,
    output logic        several_o
);

  // For each bit, whether one below it is set.
  function automatic logic [7:0] below(input logic [7:0] bits);
    below = bits << 1 | bits << 2 | bits << 3 | bits << 4 | bits << 5 | bits << 6 | bits << 7;
  endfunction

  logic [7:0] used, crowded, behind;

  for (genvar rank = 0; rank < 8; rank++) begin : g_rank
    logic [7:0] files;
    assign files = plane_i[8*rank+:8];
    assign {used[rank], crowded[rank]} = {files != '0, (files & below(files)) != '0};
    assign lowest_o[8*rank+:8] = behind[rank] ? '0 : files & ~below(files);
  end

  assign behind = below(used);
  assign any_o = used != '0;
  assign several_o = (crowded | used & behind) != '0;

endmodule
