// What the benches share: the script that a master plays, its results, and the counts of
// events. Only Verilator reads the benches, so they are not held to the chips' dialect.
package bench_pkg;

  localparam int JOBS = 64;

  // One word to move. bench_test.go packs the same fields.
  typedef struct packed {
    logic [31:0] addr;        // in bytes
    logic [31:0] data;
    logic [8:0]  spare;
    logic        fence;       // AXI: wait until all jobs before it are answered
    logic        neighbour;   // PCI: another target takes this write
    logic        once;        // PCI: do not repeat it after a Retry. Wishbone: give it up once it is taken
    logic        spoil_data;  // PCI: wrong parity
    logic        spoil_addr;
    logic        idsel;
    logic        write;
    logic [3:0]  command;     // PCI
    logic [3:0]  bytes;
    logic [7:0]  follow;      // jobs after it in the same burst
  } job_t;

  typedef enum logic [7:0] {UNANSWERED, DONE, REFUSED, UNCLAIMED, RETRIED} outcome_e;

  // The tests read the names from here. BAD_ is a broken rule.
  typedef enum logic [5:0] {
    BAD_CHIP_OVERLAP,
    BAD_CHIP_WDATA_CHANGED,
    CHIP_STALLED,
    BAD_AXI_B_CHANGED,
    BAD_AXI_R_CHANGED,
    BAD_AXI_B_UNASKED,
    BAD_AXI_R_UNASKED,
    BAD_AXI_VALID_IN_RESET,
    AXI_AW_FIRST,
    AXI_W_FIRST,
    AXI_AW_WITH_W,
    AXI_READ_WITH_WRITE,
    AXI_B_WAITED,
    AXI_R_WAITED,
    BAD_AVALON_DATA_UNASKED,
    BAD_AVALON_READY_IN_RESET,
    AVALON_WAITED,
    AVALON_READ_BURST,
    AVALON_WRITE_BURST,
    AVALON_BURST_PAUSED,
    BAD_WISHBONE_UNASKED,
    BAD_WISHBONE_TWO_ANSWERS,
    WISHBONE_CLASSIC,
    WISHBONE_STALLED,
    WISHBONE_REFUSED,
    BAD_PCI_DEVSEL_TIMING,
    BAD_PCI_LATE,
    BAD_PCI_CHANGED,
    BAD_PCI_CONTROL_DRIVE,
    BAD_PCI_AD_DRIVE,
    BAD_PCI_PAR,
    BAD_PCI_PERR,
    BAD_PCI_SERR,
    BAD_PCI_DRIVEN_IN_RESET,
    PCI_READ_RETRIED,
    PCI_WRITE_RETRIED,
    PCI_BURST_CUT,
    PCI_MASTER_WAITED,
    PCI_BACK_TO_BACK,
    PCI_AFTER_NEIGHBOUR,
    PCI_PERR,
    PCI_SERR
  } event_e;

  job_t jobs[JOBS];
  logic [63:0] results[JOBS];  // {cycle, outcome, data}
  int job_count;
  logic [23:0] cycle;          // of this run
  logic [31:0] counts[64];
  logic [63:0] noise;          // new in every cycle
  logic [2:0] laziness;        // eighths of the cycles in which a master pauses
  logic [7:0] fault;           // which of the faults planted by the tests is on

  function automatic void note(event_e what, logic happened);
    if (happened) counts[what]++;
  endfunction

  function automatic void answer(int job, outcome_e outcome, logic [31:0] data);
    results[job] = {cycle, outcome, data};
  endfunction

  // Each lane, from 0 to 7, pauses independently.
  function automatic logic pauses(int lane);
    return noise[32+3*lane+:3] < laziness;
  endfunction

  // The first write, or read, from that job on; job_count if there is none.
  function automatic int next_job(int from, logic write);
    int job = from;
    while (job < job_count && jobs[job].write != write) job++;
    return job;
  endfunction

endpackage
