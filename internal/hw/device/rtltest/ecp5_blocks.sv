// The ECP5's block RAM and multiplier, in the modes that Yosys uses for our chips. ecp5.go writes out each
// range of pins or parameters as a list, the highest first.
module DP16KD (
    input logic CLKA, CEA, OCEA, RSTA, WEA, CSA[3 pins], ADA[14 pins], DIA[18 pins],
    input logic CLKB, CEB, OCEB, RSTB, WEB, CSB[3 pins], ADB[14 pins], DIB[18 pins],
    output logic DOA[18 pins], DOB[18 pins]
);

  parameter int DATA_WIDTH_A = 18, DATA_WIDTH_B = 18;
  parameter REGMODE_A = "NOREG", REGMODE_B = "NOREG", WRITEMODE_A = "NORMAL", WRITEMODE_B = "NORMAL", CSDECODE_A = "0b000", CSDECODE_B = "0b000";
  parameter CLKAMUX = "CLKA", CLKBMUX = "CLKB", GSR = "", RESETMODE = "", ASYNC_RESET_RELEASE = "";
  parameter logic [319:0] INITVAL_[64 parameters];

  localparam logic [64*320-1:0] CONTENT = {INITVAL_[64 values]};
  localparam bit IS_WIDE = DATA_WIDTH_A == 36;  // port A then only writes, and port B only reads

  logic [8:0] bytes[2048];
  logic [35:0] data, read_q;
  logic [13:0] a, b;

  assign {data, a, b} = {DIB[18 pins], DIA[18 pins], ADA[14 pins], ADB[14 pins]};
  assign {DOB[18 pins], DOA[18 pins]} = read_q;

  initial begin
    automatic logic [64*320-1:0] content = CONTENT;
    for (int i = 0; i < 2048; i++) bytes[i] = content[20*(i/2)+9*(i%2)+:9];
    if (DATA_WIDTH_A < 9 || DATA_WIDTH_B < 9 || IS_WIDE != (DATA_WIDTH_B == 36) || REGMODE_A != "NOREG" || REGMODE_B != "NOREG"
        || WRITEMODE_A == "WRITETHROUGH" || CLKAMUX != "CLKA" || CLKBMUX != "CLKB") $fatal(1, "a mode of DP16KD that has no model");
  end

  function automatic logic [17:0] word(input logic [13:0] address, input int width);
    return width == 9 ? {9'b0, bytes[address[13:3]]} : {bytes[{address[13:4], 1'b1}], bytes[{address[13:4], 1'b0}]};
  endfunction

  // The low bits of a wider port's address enable its bytes. In the normal mode, a write leaves the output as it was.
  always @(posedge CLKA) begin
    if (CEA && WEA) begin
      if (DATA_WIDTH_A == 9) bytes[a[13:3]] <= data[8:0];
      else for (int i = 0; i < DATA_WIDTH_A / 9; i++) if (a[i]) bytes[IS_WIDE ? {a[13:5], 2'(i)} : {a[13:4], 1'(i)}] <= data[9*i+:9];
    end
    if (CEA && !IS_WIDE && !(WEA && WRITEMODE_A == "NORMAL")) read_q[17:0] <= word(a, DATA_WIDTH_A);
    if (CEB && IS_WIDE) read_q <= {word({b[13:5], 5'h10}, 18), word({b[13:5], 5'h00}, 18)};
    if (CEB && !IS_WIDE) read_q[35:18] <= word(b, DATA_WIDTH_B);
    if (CEB && WEB || RSTA || RSTB) $fatal(1, "a use of DP16KD that has no model");
  end

endmodule

module MULT18X18D (
    input logic A[18 pins], B[18 pins], C[18 pins], SIGNEDA, SIGNEDB, SOURCEA, SOURCEB,
    output logic P[36 pins]
);

  assign {P[36 pins]} = {{18{SIGNEDA && A17}}, A[18 pins]} * {{18{SIGNEDB && B17}}, B[18 pins]};

endmodule
