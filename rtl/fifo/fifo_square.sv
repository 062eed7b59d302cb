// A square unit. It launches its own piece toward its neighbours, turns the pieces that
// arrive into a word of moves, and if it is empty passes the sliders on. Knights go no
// further, so they are held until nothing else moves.
module fifo_square #(
    parameter int FILE = 0,
    parameter int RANK = 0,
    parameter bit LUT_RAM = 1'b0
) (
    input  logic                          clk_i,
    input  logic                          rst_i,
    input  logic                          launch_i,
    input  logic                          knights_go_i,
    input  logic [                   3:0] piece_i,
    // By direction of travel
    input  logic [8*fifo_pkg::PASSED-1:0] arriving_i,
    input  logic [                   7:0] knights_i,
    output logic [8*fifo_pkg::PASSED-1:0] leaving_o,
    output logic                          moving_o,      // a piece arrives
    // The FIFO
    output logic                          ready_o,
    input  logic                          pop_i,
    output logic [    fifo_pkg::WORD-1:0] word_o
);

  localparam int PASSED = fifo_pkg::PASSED;
  localparam int MOVE = fifo_pkg::MOVE;
  localparam logic [5:0] HERE = {3'(FILE), 3'(RANK)};

  logic [fifo_pkg::WORD-1:0] word;
  logic [7:0] arrives, valid;
  logic [2:0] own;
  logic empty, enemy;

  assign empty = piece_i[2:0] == '0;
  assign enemy = !empty && piece_i[3];
  assign own = piece_i[3] ? '0 : piece_i[2:0];
  assign moving_o = |arrives;

  for (genvar way = 0; way < 8; way++) begin : g_way
    localparam bit AHEAD = way == 0;
    localparam bit FORWARD = way == 7 || way <= 1;
    localparam logic [2:0] SLIDER = way % 2 == 0 ? fifo_pkg::ROOK : fifo_pkg::BISHOP;
    localparam logic [5:0] KNIGHT_FROM = {3'(FILE - fifo_pkg::jump_file(way)), 3'(RANK - fifo_pkg::jump_rank(way))};

    logic [PASSED-1:0] leaving_q;
    logic [MOVE-1:0] move;
    logic [5:0] from;
    logic [2:0] kind;
    logic pawn, launches, passes;

    assign {from, kind} = arriving_i[PASSED*way+:PASSED];
    assign arrives[way] = kind != '0;
    assign pawn = FORWARD && kind == fifo_pkg::PAWN;
    assign valid[way] = pawn ? (AHEAD ? empty : enemy) : (arrives[way] || knights_go_i && knights_i[way]) && own == '0;

    always @* begin
      move = '0;
      move[fifo_map_pkg::MOVE_VALID] = valid[way];
      move[fifo_map_pkg::MOVE_DOUBLE_STEP] = AHEAD && RANK == 3 && pawn && from[2:0] == 3'd1;
      move[fifo_map_pkg::MOVE_PAWN] = pawn;
      move[fifo_map_pkg::MOVE_PROMOTION] = RANK == 7 && pawn;
      move[fifo_map_pkg::MOVE_CAPTURE] = enemy;
      move[fifo_map_pkg::MOVE_FROM+:6] = arrives[way] ? from : KNIGHT_FROM;
      move[fifo_map_pkg::MOVE_TO+:6] = HERE;
    end
    assign word[MOVE*way+:MOVE] = move;

    assign launches = own == SLIDER || own == fifo_pkg::QUEEN || own == fifo_pkg::KING || FORWARD && own == fifo_pkg::PAWN;
    assign passes = empty && (kind == SLIDER || kind == fifo_pkg::QUEEN || AHEAD && RANK == 2 && pawn);

    // An empty square only passes on, and a full one only launches.
    always_ff @(posedge clk_i) begin
      leaving_q <= empty ? {from, kind} : {HERE, own};
      if (rst_i || !(passes || launch_i && launches)) leaving_q[2:0] <= '0;
    end
    assign leaving_o[PASSED*way+:PASSED] = leaving_q;
  end

  // One word for each distance, and one for the knights.
  fifo_queue #(
      .DEPTH  (8),
      .LUT_RAM(LUT_RAM)
  ) u_queue (
      .clk_i,
      .rst_i,
      .push_i(|valid),
      .data_i(word),
      .ready_o,
      .pop_i,
      .data_o(word_o)
  );

endmodule
