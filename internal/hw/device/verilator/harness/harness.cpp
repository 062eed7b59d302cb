// The C face of a Verilated chip: it plays the bus master, and runs the clock only
// while a transfer is under way, or for the cycles of an idle one.
#include <cstdint>
#include <string>

#include "Vchip.h"
#include "verilated.h"
#ifdef TRACED
#include "verilated_vcd_c.h"
#endif

#define EXPORT extern "C" __attribute__((visibility("default")))

namespace {

constexpr uint32_t kWrite = 1u << 31;  // in a transfer's address
constexpr uint32_t kIdle = 1u << 30;
constexpr int kPatience = 1 << 16;     // cycles to wait for an acknowledgement

struct Transfer {
  uint32_t addr;
  uint32_t data;
};

#ifdef TRACED
// Keeps the waveforms for Go to write, since Verilator would abort on a full disk.
struct Recorder : VerilatedVcdFile {
  std::string text;
  VerilatedVcdC dump{this};
  uint64_t nanoseconds = 0;

  bool open(const std::string&) override { return true; }
  void close() override {}
  ssize_t write(const char* bytes, ssize_t length) override {
    text.append(bytes, length);
    return length;
  }

  void start(Vchip* chip) {
    chip->trace(&dump, 99);
    dump.spTrace()->set_time_resolution("1ns");
    dump.open("waves");
  }
  void sample() { dump.dump(nanoseconds += 5); }
  void flush() { dump.flush(); }
};
#else
struct Recorder {
  std::string text;

  void start(Vchip*) {}
  void sample() {}
  void flush() {}
};
#endif

struct Simulator {
  VerilatedContext context;
  Recorder recorder;
  size_t waves_taken = 0;
  Vchip* chip;

  Simulator() {
    context.threads(1);  // or each simulator starts a pool of idle threads
    context.traceEverOn(true);
    context.fatalOnError(false);
    context.errorLimit(1 << 30);
    chip = new Vchip{&context};
    recorder.start(chip);
    chip->rst_i = 1;
    chip->req_i = 0;
    tick();
    tick();
    chip->rst_i = 0;
  }

  ~Simulator() {
    Verilated::threadContextp(&context);  // or the scopes are erased from whichever context this thread saw last
    chip->final();
    delete chip;
  }

  void tick() {
    chip->clk_i = 0;
    chip->eval();
    recorder.sample();
    chip->clk_i = 1;
    chip->eval();
    recorder.sample();
  }

  bool isSound() const { return context.errorCount() == 0; }  // no assertion has failed

  bool run(Transfer& t) {
    if (t.addr & kIdle) {
      for (uint32_t i = 0; i < t.data && isSound(); i++) tick();
      return isSound();
    }
    chip->req_i = 1;
    chip->write_i = (t.addr & kWrite) != 0;
    chip->addr_i = t.addr & 0x3ff;
    chip->wdata_i = t.data;
    tick();
    chip->req_i = 0;
    for (int waited = 0; !chip->ack_o; waited++) {
      if (waited == kPatience || !isSound()) return false;
      tick();
    }
    t.data = chip->rdata_o;
    return isSound();
  }
};

}  // namespace

EXPORT Simulator* simulator_open() { return new Simulator; }

EXPORT void simulator_close(Simulator* s) { delete s; }

// Runs the transfers in order, leaving each one's reply in its data. It returns how
// many were acknowledged.
EXPORT uintptr_t simulator_run(Simulator* s, Transfer* transfers, uintptr_t count) {
  Verilated::threadContextp(&s->context);  // Go calls on any thread
  uintptr_t done = 0;
  while (done < count && s->run(transfers[done])) done++;
  return done;
}

// Moves up to room bytes of the waveforms to the buffer, and returns how many.
EXPORT uintptr_t simulator_waves(Simulator* s, char* buffer, uintptr_t room) {
  s->recorder.flush();
  size_t length = s->recorder.text.copy(buffer, room, s->waves_taken);
  s->waves_taken += length;
  if (length == 0) {
    s->recorder.text.clear();
    s->waves_taken = 0;
  }
  return length;
}
