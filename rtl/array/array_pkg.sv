// What every user of the 8x8 array shares.
//
// A square is {rank, file}: a1 is 0, h1 is 7, h8 is 63. A plane is one bit of
// every square. "Own" pieces belong to the side to move.
package array_pkg;

  // Not every chip uses every name.
  /* verilator lint_off UNUSEDPARAM */

  // A piece's kind is also its priority as a victim, and as an aggressor in
  // most-valuable order. Its negation is its priority in least-valuable order.
  localparam logic [2:0] EMPTY = 3'd0;
  localparam logic [2:0] KING = 3'd1;
  localparam logic [2:0] PAWN = 3'd3;
  localparam logic [2:0] KNIGHT = 3'd4;
  localparam logic [2:0] BISHOP = 3'd5;
  localparam logic [2:0] ROOK = 3'd6;
  localparam logic [2:0] QUEEN = 3'd7;

  // The priorities below PAWN.
  localparam logic [2:0] NOTHING = 3'd0;
  localparam logic [2:0] VICTIM_EMPTY = 3'd1;
  localparam logic [2:0] VICTIM_PROMOTION = 3'd2;

  // What the array is asked to find, and what the target is then.
  localparam logic [2:0] FIND_VICTIM = 3'd0;  // the own king
  localparam logic [2:0] FIND_CHECK = 3'd1;  // the same, but masked pieces transmit too
  localparam logic [2:0] FIND_AGGRESSOR = 3'd2;  // the victim
  localparam logic [2:0] FIND_NOTHING = 3'd3;
  // Find-pivot is these four in a row, all with the enemy king as the target. The
  // first two give no answer, and the last can be left out.
  localparam logic [2:0] LOOK_FROM_KING = 3'd4;
  localparam logic [2:0] LOOK_FROM_QUEENS = 3'd5;
  localparam logic [2:0] FIND_PIVOT = 3'd6;
  localparam logic [2:0] FIND_DISCOVERER = 3'd7;

  // The ways in which the target can transmit. The super-piece has them all, with
  // those of the pawn's that suit its square.
  localparam int AS_KNIGHT = 0;
  localparam int AS_KING = 1;
  localparam int AS_DIAGONAL = 2;
  localparam int AS_STRAIGHT = 3;
  localparam int AS_PUSH = 4;
  localparam int AS_CAPTURE = 5;
  localparam int AS_EN_PASSANT = 6;

  // Bits of a side's castling rights, and of the wing just castled on.
  localparam int KINGSIDE = 0;
  localparam int QUEENSIDE = 1;

  // The squares that feed the arbiter tree, seat 0 first, each as two octal digits
  // (rank, file). The earlier seat wins a tie.
  localparam logic [383:0] SEATS_BY_CENTRE = {
    96'o33_34_43_44_32_35_42_45_23_24_53_54_22_25_52_55,
    96'o31_36_41_46_13_14_63_64_21_26_51_56_12_15_62_65,
    96'o11_16_61_66_30_37_40_47_03_04_73_74_20_27_50_57,
    96'o02_05_72_75_10_17_60_67_01_06_71_76_00_07_70_77
  };
  localparam logic [383:0] SEATS_BY_RASTER = {
    96'o77_76_75_74_73_72_71_70_67_66_65_64_63_62_61_60,
    96'o57_56_55_54_53_52_51_50_47_46_45_44_43_42_41_40,
    96'o37_36_35_34_33_32_31_30_27_26_25_24_23_22_21_20,
    96'o17_16_15_14_13_12_11_10_07_06_05_04_03_02_01_00
  };

  /* verilator lint_on UNUSEDPARAM */

endpackage
