// The order of a node's moves: from where the list is, it gives the stage and the step
// that come next. It is combinational.
module belle_list (
    input  logic [9:0] place_i,
    input  logic       evasions_i,
    input  logic       promoted_i,      // a legal promotion to more than a knight has been searched
    output logic       full_width_o,
    output logic [3:0] stage_o,         // where the list is
    // After the hash move, or in its place
    output logic [3:0] opening_stage_o,
    output logic [4:0] opening_step_o,
    // After the node's move
    output logic [3:0] next_stage_o,
    output logic [4:0] next_step_o
);

  logic spent, has_first, in_check, en_passant, can_promote;

  assign {stage_o, spent, has_first, in_check, en_passant, can_promote, full_width_o} = place_i;

  // En passant can end a check in ways that the blocks would miss.
  assign {opening_stage_o, opening_step_o} = in_check && evasions_i && !en_passant ? {belle_pkg::BLOCKS, belle_pkg::FIND_CHECKER}
                                           : {can_promote ? belle_pkg::PROMOTIONS : belle_pkg::CAPTURES, belle_pkg::FIND_VICTIM};

  always @* begin
    {next_stage_o, next_step_o} = {stage_o, belle_pkg::FIND_VICTIM};
    case (stage_o)
      belle_pkg::NULL_MOVE: begin
        {next_stage_o, next_step_o} = has_first ? {belle_pkg::FIRST_MOVE, belle_pkg::TRY} : {opening_stage_o, opening_step_o};
      end
      belle_pkg::FIRST_MOVE: {next_stage_o, next_step_o} = {opening_stage_o, opening_step_o};
      belle_pkg::KILLER_1: {next_stage_o, next_step_o} = {belle_pkg::KILLER_2, belle_pkg::TRY};
      belle_pkg::KILLER_2: next_stage_o = belle_pkg::QUIETS;
      default: begin
        if (promoted_i && (full_width_o || in_check)) next_step_o = belle_pkg::REMAKE;
        else if (!spent) next_step_o = belle_pkg::FIND_AGGRESSOR;
        else if (stage_o == belle_pkg::BLOCKS) next_step_o = belle_pkg::DROP;
        else if (stage_o == belle_pkg::CHECKS) next_step_o = belle_pkg::LOOK_FROM_KING;
      end
    endcase
  end

endmodule
