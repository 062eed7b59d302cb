// Which rooks of the side to move are free to castle, by the rules of Chess960, which hold for standard
// chess too. The king and the rights must have stood for a cycle.
module gatemaster_castling (
    input  logic       clk_i,
    input  logic [1:0] rights_i,    // {queenside, kingside}
    input  logic [5:0] rooks_i,     // their files
    input  logic [2:0] king_i,      // its file
    input  logic [7:0] occupied_i,  // of the home rank
    input  logic [7:0] attacked_i,
    output logic [7:0] free_o
);

  // The files from one to the other, both included.
  function automatic logic [7:0] span(input logic [2:0] a, input logic [2:0] b);
    span = (8'hff << a ^ 8'hff << b) | 8'd1 << a | 8'd1 << b;
  endfunction

  for (genvar wing = 0; wing < 2; wing++) begin : g_wing
    localparam logic [2:0] KING_TO = wing == array_pkg::KINGSIDE ? 3'd6 : 3'd2;
    localparam logic [2:0] ROOK_TO = wing == array_pkg::KINGSIDE ? 3'd5 : 3'd3;

    logic [7:0] rook_q, kings_path_q, paths_q, free;
    logic [2:0] rook;

    assign rook = rooks_i[3*wing+:3];

    always_ff @(posedge clk_i) begin
      rook_q <= rights_i[wing] ? 8'd1 << rook : '0;
      kings_path_q <= span(king_i, KING_TO);
      paths_q <= (span(king_i, KING_TO) | span(rook, ROOK_TO)) & ~(8'd1 << king_i | 8'd1 << rook);
    end

    assign free = (paths_q & occupied_i | kings_path_q & attacked_i) == '0 ? rook_q : '0;
  end

  assign free_o = g_wing[0].free | g_wing[1].free;

endmodule
