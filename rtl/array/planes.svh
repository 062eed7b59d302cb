// How signals travel over the array, a plane of 64 squares at a time.

localparam logic [63:0] FILE_A = 64'h0101_0101_0101_0101;
localparam logic [63:0] FILE_H = FILE_A << 7;
localparam logic [63:0] RANK_1 = 64'hff;

// One step, by -1, 0 or 1 each way. What leaves the board is lost.
function automatic logic [63:0] step(input logic [63:0] plane, input int up, input int right);
  logic [63:0] moved;
  moved = right > 0 ? (plane & ~FILE_H) << 1 : right < 0 ? (plane & ~FILE_A) >> 1 : plane;
  step  = up > 0 ? moved << 8 : up < 0 ? moved >> 8 : moved;
endfunction

// The squares reached from the sources along a line, in both its directions.
function automatic logic [63:0] rays(input logic [63:0] sources, input logic [63:0] open,
                                     input int up, input int right);
  logic [63:0] forth, back;
  forth = '0;
  back  = '0;
  for (int distance = 0; distance < 7; distance++) begin
    forth = step(sources | forth & open, up, right);
    back  = step(sources | back & open, -up, -right);
  end
  rays = forth | back;
endfunction

function automatic logic [63:0] one_aside(input logic [63:0] plane);
  one_aside = step(plane, 0, 1) | step(plane, 0, -1);
endfunction

function automatic logic [63:0] two_aside(input logic [63:0] plane);
  two_aside = step(step(plane, 0, 1), 0, 1) | step(step(plane, 0, -1), 0, -1);
endfunction

function automatic logic [63:0] ranks_away(input logic [63:0] plane, input int ranks);
  ranks_away = plane << 8 * ranks | plane >> 8 * ranks;
endfunction

function automatic logic [63:0] advance(input logic [63:0] plane, input logic south);
  advance = south ? plane >> 8 : plane << 8;
endfunction

function automatic logic [63:0] only_if(input logic wanted, input logic [63:0] plane);
  only_if = plane & {64{wanted}};
endfunction

function automatic logic [63:0] on_back_rank(input logic [7:0] files, input logic blacks);
  on_back_rank = blacks ? {files, 56'b0} : {56'b0, files};
endfunction
