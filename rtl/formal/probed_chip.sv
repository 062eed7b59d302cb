// The chip, with the inner signals that the proofs watch. No other harness names one of them.
//
// Yosys has no hierarchical references, but when it flattens a module it joins a
// wire marked hierconn to the inner wire of that name.
(* probes *)
module probed_chip #(
    parameter int DEPTH = 64
) (
    input  logic         clk_i,
    input  logic         rst_i,
    input  logic         req_i,
    input  logic         write_i,
    input  logic [  9:0] addr_i,
    input  logic [ 31:0] wdata_i,
    output logic         ack_o,
    // The position
    output logic [255:0] board_o,           // planes {black, kind2, kind1, kind0}; an empty square is not black
    output logic [ 13:0] kings_o,           // {Black's, White's}
    output logic         black_to_move_o,
    output logic [  7:0] depth_o,
    output logic         board_written_o,
    // The node
    output logic [ 30:0] node_o,            // with the castling and en passant rights
    output logic [ 17:0] move_o,            // {from, victim, piece, captured}
    output logic [ 71:0] masks_o,
    output logic         masks_lag_o,       // they have yet to take in the last cycle's find
    // The state machine
    output logic         idle_o,
    output logic         walking_o,
    output logic         calm_o,            // no find or count is under way, and the depth is in range
    output logic         starts_make_o,
    output logic         moving_o,          // any step of a make or an unmake
    // The ports of the two stack memories, {masks, nodes}
    output logic [  1:0] stores_o,
    output logic [ 15:0] store_index_o,
    output logic [102:0] stored_o,
    output logic [ 15:0] fetch_index_o,
    output logic [102:0] fetched_o
);

  localparam int INDEX_BITS = $clog2(DEPTH);

  codeblue #(
      .DEPTH(DEPTH)
  ) u (
      .clk_i,
      .rst_i,
      .req_i,
      .write_i,
      .addr_i,
      .wdata_i,
      .ack_o,
      .rdata_o()
  );

  (* hierconn *) wire [63:0] \u.black , \u.kind2 , \u.kind1 , \u.kind0 , \u.mask ;
  (* hierconn *) wire [7:0] \u.depth , \u.promoted ;
  (* hierconn *) wire [6:0] \u.white_king , \u.black_king ;
  (* hierconn *) wire \u.black_to_move , \u.write_board , \u.took_aggressor_q , \u.took_discoverer_q ;

  assign board_o = {\u.black & (\u.kind2 | \u.kind1 | \u.kind0 ), \u.kind2 , \u.kind1 , \u.kind0 };
  assign kings_o = {\u.black_king , \u.white_king };
  assign black_to_move_o = \u.black_to_move ;
  assign depth_o = \u.depth ;
  assign board_written_o = \u.write_board ;
  assign masks_o = {\u.promoted , \u.mask };
  assign masks_lag_o = \u.took_aggressor_q || \u.took_discoverer_q ;

  (* hierconn *) wire [30:0] \u.u_node.node_q ;
  (* hierconn *) wire [5:0] \u.from , \u.victim ;
  (* hierconn *) wire [2:0] \u.piece , \u.captured ;

  assign node_o = \u.u_node.node_q ;
  assign move_o = {\u.from , \u.victim , \u.piece , \u.captured };

  (* hierconn *) wire [4:0] \u.u_control.state_q ;
  (* hierconn *) wire [2:0] \u.u_control.count_q , \u.find ;
  (* hierconn *) wire \u.u_control.can_make , \u.walking , \u.make , \u.make_extra , \u.unmake , \u.unmake_extra ;

  assign idle_o = \u.u_control.state_q == '0;
  assign walking_o = \u.walking ;
  assign calm_o = \u.u_control.count_q == '0 && \u.find == array_pkg::FIND_NOTHING && depth_o <= 8'(DEPTH);
  assign starts_make_o = \u.u_control.can_make ;
  assign moving_o = \u.make || \u.make_extra || \u.unmake || \u.unmake_extra ;

  (* hierconn *) wire \u.u_masks.u_ram.write_i , \u.u_node.u_ram.write_i ;
  (* hierconn *) wire [INDEX_BITS-1:0] \u.u_masks.u_ram.write_index_i , \u.u_node.u_ram.write_index_i ;
  (* hierconn *) wire [INDEX_BITS-1:0] \u.u_masks.u_ram.read_index_i , \u.u_node.u_ram.read_index_i ;
  (* hierconn *) wire [71:0] \u.u_masks.u_ram.data_i , \u.u_masks.u_ram.data_o ;
  (* hierconn *) wire [30:0] \u.u_node.u_ram.data_i , \u.u_node.u_ram.data_o ;

  assign stores_o = {\u.u_masks.u_ram.write_i , \u.u_node.u_ram.write_i };
  assign store_index_o = {8'(\u.u_masks.u_ram.write_index_i ), 8'(\u.u_node.u_ram.write_index_i )};
  assign stored_o = {\u.u_masks.u_ram.data_i , \u.u_node.u_ram.data_i };
  assign fetch_index_o = {8'(\u.u_masks.u_ram.read_index_i ), 8'(\u.u_node.u_ram.read_index_i )};
  assign fetched_o = {\u.u_masks.u_ram.data_o , \u.u_node.u_ram.data_o };

endmodule
