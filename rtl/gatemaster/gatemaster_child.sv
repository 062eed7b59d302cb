// The frame that a node's next child starts with. It is combinational.
module gatemaster_child (
    input  logic [gatemaster_pkg::RULES_BITS-1:0] rules_i,
    input  logic [ gatemaster_pkg::NODE_BITS-1:0] node_i,
    input  logic                                  is_table_move_i,
    input  logic [                           4:0] reduction_i,
    input  logic [                           1:0] retry_i,          // {with the whole window, at the whole depth}
    input  logic [                           3:0] rights_lost_i,
    input  logic [                           3:0] ep_i,
    output logic [ gatemaster_pkg::NODE_BITS-1:0] child_o
);

  `include "gatemaster/types.svh"
  `include "gatemaster/macros.svh"

  /* verilator lint_off UNUSEDSIGNAL */
  node_t node, child;
  move_t move;
  /* verilator lint_on UNUSEDSIGNAL */
  logic signed [13:0] alpha, beta, bar, lead;
  logic signed [6:0] depth, whole, lessened, after_null;
  logic [15:0] null_reduction;
  logic [2:0] stage, extension;
  logic again, passes, first, reduces, irreversible, unused_bits;

  assign node = node_i;
  assign move = node.move;
  assign {alpha, beta, depth, stage} = {node.alpha, node.beta, node.depth, node.stage};
  assign {again, passes} = {stage[2] && stage[1], stage == gatemaster_pkg::STAGE_NULL_MOVE};
  assign first = node.best == -gatemaster_pkg::INFINITE || depth <= 0;

  // ---- Its depth

  assign extension = !is_table_move_i ? '0 : node.extension == 2'd3 ? 3'b110 : {1'b0, node.extension};
  assign lessened = depth - 7'sd1 + {{4{extension[2]}}, extension};
  assign whole = depth == gatemaster_pkg::RECAPTURE_DEPTH ? depth : lessened > gatemaster_pkg::MAX_DEPTH ? gatemaster_pkg::MAX_DEPTH : lessened;
  assign reduces = !stage[2] && !first && retry_i == '0 && depth > 7'sd2 && reduction_i != '0;

  assign lead = node.eval - beta;
  assign null_reduction = `GM_MARGIN(NULL_MOVE_REDUCTION) + 16'(depth[5:2])
                        + (lead[13] ? '0 : lead[12:8] != '0 ? 16'd3 : 16'(lead[7:6]));
  assign after_null = depth - null_reduction[6:0];

  logic signed [6:0] reduced, halved;

  assign reduced = depth + ~(7'(reduction_i));
  assign halved = (depth - 7'sd1) >>> 1;

  // ---- Its window. A null window is all but a PV node's first move and its last try of another.

  assign bar = stage == gatemaster_pkg::STAGE_SINGULAR ? node.best : beta;
  assign irreversible = (move.piece == array_pkg::PAWN || move.captured != array_pkg::EMPTY) && node.clock < gatemaster_pkg::FIFTY_MOVES;
  assign unused_bits = ^{null_reduction[15:7], lead[5:0], rules_i};

  always @* begin
    child = node;
    child.pv = !stage[2] && node.pv && (first || retry_i[1]);
    child.reduced = reduces;
    child.no_null = stage[2];
    child.again = again;
    child.singular = stage == gatemaster_pkg::STAGE_SINGULAR;
    {child.best_move, child.child_killer, child.tried, child.extension, child.tt_capture, child.best_is_noisy} = '0;
    child.stage = gatemaster_pkg::STAGE_CAPTURES;
    child.list_base = node.list_end;
    child.list_next = node.list_end;
    if (again) begin
      {child.alpha, child.beta, child.depth} = {bar - 14'sd1, bar, halved};
    end else begin
      child.alpha = passes || child.pv ? -beta : ~alpha;
      child.beta = -alpha;  // a node that passes has a null window
      child.depth = passes ? (after_null[6] ? '0 : after_null) : !reduces ? whole : reduced > 0 ? reduced : 7'sd1;
      child.cut = (reduces || !node.cut) && !child.pv;
      child.eval_before = node.eval;
      {child.earlier_move, child.last_move} = {node.last_move, move.piece, move.to};
      child.castling = node.castling & ~rights_lost_i;
      child.ep = ep_i;
      // Past the fiftieth move the clock stays, so that any way out of a check is a draw.
      child.clock = irreversible ? '0 : node.clock + 7'(node.clock <= gatemaster_pkg::FIFTY_MOVES);
      child.reversible = irreversible || passes ? '0 : node.reversible + 6'd1;
    end
  end

  assign child_o = child;

endmodule
