// A 32-bit PCI target (Local Bus 2.1) that is master of a chip's bus, after section 4.8 of
// Boulé's thesis (docs/buses.md). The chip runs on the PCI clock.
//
// With the address phase as cycle 0, it decodes in cycle 1, asserts DEVSEL# in cycle 2, and
// by cycle 15 either moves one word and disconnects, or asks for a Retry.
module pci_target #(
    parameter logic [15:0] VENDOR_ID = 16'h1234,  // a placeholder: PCI-SIG assigns these
    parameter logic [15:0] DEVICE_ID = 16'hc0de,
    parameter logic [23:0] CLASS_CODE = 24'h0b4000,  // a co-processor
    parameter logic [7:0] REVISION = 8'd1
) (
    input  logic        clk_i,
    input  logic        rst_ni,      // RST#, asynchronous
    input  logic        idsel_i,
    input  logic        frame_ni,
    input  logic        irdy_ni,
    input  logic [ 3:0] cbe_ni,
    input  logic [31:0] ad_i,
    output logic [31:0] ad_o,
    output logic        ad_oe,
    input  logic        par_i,
    output logic        par_o,
    output logic        par_oe,
    output logic        devsel_no,
    output logic        trdy_no,
    output logic        stop_no,
    output logic        control_oe,  // for DEVSEL#, TRDY# and STOP#
    output logic        perr_no,
    output logic        perr_oe,
    output logic        serr_oe,     // open drain: pull SERR# low
    // The chip
    output logic        rst_o,       // synchronous
    output logic        req_o,
    output logic        write_o,
    output logic [ 9:0] addr_o,
    output logic [31:0] wdata_o,
    input  logic        ack_i,
    input  logic [31:0] rdata_i
);

  localparam logic [3:0] MEMORY_READ = 4'b0110, MEMORY_WRITE = 4'b0111;
  localparam logic [3:0] CONFIG_READ = 4'b1010, CONFIG_WRITE = 4'b1011;
  localparam logic [3:0] READ_MULTIPLE = 4'b1100, READ_LINE = 4'b1110, WRITE_INVALIDATE = 4'b1111;
  localparam logic [3:0] LAST_WAIT = 4'd14;  // so STOP# comes in the 16th clock of FRAME#

  // ---- The pins, a cycle late. PCI leaves little of a cycle for logic behind an input.

  logic [31:0] ad_q;
  logic [3:0] cbe_nq, bytes;
  logic idsel_q, frame_nq, decode_q, wrote_q;
  // Zero after configuration too, so that a computer that is already running need not assert RST#.
  logic [1:0] running_q = '0;

  assign bytes = ~cbe_nq;
  assign rst_o = !running_q[1];

  always_ff @(posedge clk_i) begin
    running_q <= {running_q[0], rst_ni};
    {ad_q, cbe_nq, idsel_q, frame_nq} <= {ad_i, cbe_ni, idsel_i, frame_ni};
    // Not "after an idle bus": a fast back-to-back transaction has none before it.
    decode_q <= !frame_ni && frame_nq && !rst_o;
  end

  // ---- Decoding

  logic [31:12] base;
  logic [3:0] command_q;
  logic memory_enabled, memory_command, memory_hit, config_hit, corrupt, claim, config_q, writing;

  always @* begin
    case (cbe_nq)
      MEMORY_READ, READ_MULTIPLE, READ_LINE, MEMORY_WRITE, WRITE_INVALIDATE: memory_command = 1'b1;
      default: memory_command = 1'b0;
    endcase
  end

  assign memory_hit = memory_command && memory_enabled && ad_q[31:12] == base;
  assign config_hit = (cbe_nq == CONFIG_READ || cbe_nq == CONFIG_WRITE) && idsel_q
                   && ad_q[1:0] == 2'b00 && ad_q[10:8] == 3'd0;  // type 0, function 0
  assign claim = decode_q && (memory_hit || config_hit) && !corrupt;
  assign writing = command_q[0];

  always_ff @(posedge clk_i) begin
    if (decode_q) {addr_o, command_q, config_q} <= {ad_q[11:2], cbe_nq, config_hit};
  end

  // ---- The transaction

  typedef enum logic [2:0] {
    IDLE,
    WAIT,     // DEVSEL#
    DATA,     // DEVSEL#, TRDY# and STOP#, until IRDY#
    STOP,     // DEVSEL# and STOP#, until FRAME# ends
    RELEASE   // all three driven high before they float
  } state_e;

  state_e state_q, state_d;
  logic [3:0] cycle_q;
  logic waiting, ready, blocked, selected, drive_ad_q, drive_control_q;

  always @* begin
    state_d = state_q;
    case (state_q)
      IDLE: if (claim) state_d = WAIT;
      WAIT: begin
        if (ready) state_d = DATA;
        else if (blocked || cycle_q == LAST_WAIT) state_d = STOP;
      end
      DATA: begin
        if (frame_ni) state_d = RELEASE;  // FRAME# ends only under IRDY#
        else if (!irdy_ni) state_d = STOP;
      end
      STOP: if (frame_ni) state_d = RELEASE;
      default: state_d = IDLE;
    endcase
    if (rst_o) state_d = IDLE;
  end

  assign waiting = state_q == WAIT;
  assign selected = state_d != IDLE && state_d != RELEASE;

  always_ff @(posedge clk_i) begin
    state_q <= state_d;
    cycle_q <= waiting ? cycle_q + 4'd1 : 4'd2;
    devsel_no <= !selected;
    trdy_no <= state_d != DATA;
    stop_no <= state_d != DATA && state_d != STOP;
    drive_control_q <= state_d != IDLE;
    drive_ad_q <= selected && !(decode_q ? cbe_nq[0] : writing);
    wrote_q <= state_q == DATA && !irdy_ni && writing && !rst_o;
  end

  // RST# floats the pins at once, clock or no clock.
  logic drive_par, drive_perr, drive_serr;

  assign ad_oe = drive_ad_q && rst_ni;
  assign control_oe = drive_control_q && rst_ni;
  assign {par_oe, perr_oe, serr_oe} = {drive_par, drive_perr, drive_serr} & {3{rst_ni}};

  // ---- The parts. A write takes effect in the cycle after its data, when PAR has come.

  logic [31:0] config_word;
  logic store, parity_enabled, serr_enabled, parity_error;

  assign store = wrote_q && !corrupt;

  pci_parity u_parity (
      .clk_i,
      .rst_i(rst_o),
      .ad_i(ad_o),
      .drive_ad_i(drive_ad_q),
      .cbe_ni,
      .par_o,
      .drive_par_o(drive_par),
      .received_i({cbe_nq, ad_q}),
      .par_i,
      .address_i(decode_q),
      .data_i(wrote_q),
      .parity_enabled_i(parity_enabled),
      .serr_enabled_i(serr_enabled),
      .error_o(parity_error),
      .corrupt_o(corrupt),
      .perr_no,
      .drive_perr_o(drive_perr),
      .drive_serr_o(drive_serr)
  );

  pci_config #(
      .VENDOR_ID (VENDOR_ID),
      .DEVICE_ID (DEVICE_ID),
      .CLASS_CODE(CLASS_CODE),
      .REVISION  (REVISION)
  ) u_config (
      .clk_i,
      .rst_i(rst_o),
      .addr_i(addr_o[5:0]),
      .write_i(store && config_q),
      .bytes_i(bytes),
      .wdata_i(ad_q),
      .rdata_o(config_word),
      .parity_error_i(parity_error),
      .system_error_i(drive_serr),
      .base_o(base),
      .memory_enabled_o(memory_enabled),
      .parity_enabled_o(parity_enabled),
      .serr_enabled_o(serr_enabled)
  );

  pci_transfer u_transfer (
      .clk_i,
      .rst_i(rst_o),
      .waiting_i(waiting),
      .writing_i(writing),
      .local_i(config_q || bytes == 4'b0000),
      .local_word_i(config_word),
      .request_i({command_q, bytes, addr_o}),
      .ready_o(ready),
      .blocked_o(blocked),
      .reply_o(ad_o),
      .post_i(store && !config_q && bytes == 4'b1111),
      .post_word_i(ad_q),
      .req_o,
      .write_o,
      .wdata_o,
      .ack_i,
      .rdata_i
  );

endmodule
