// A segmentation fault in host code, explained. Most come from following a device pointer, or from
// touching a page that PendingAccesses has locked.
#include <fmt/format.h>

#include <csignal>
#include <cstdio>

#include "decode/symbolizer.hpp"
#include "runtime/simulator.hpp"

namespace memlab::sim {
namespace {

// Not async-signal-safe, but the fault is in the program's own code, not in malloc.
void explain_crash(int signal, siginfo_t* info, void* /*context*/) {
  const auto address = reinterpret_cast<Word>(info->si_addr);
  const Device simulator;
  const Region* region = simulator->machine.memory.near(address);
  // We cannot tell a read from a write here. Any lock at the address is the one that was hit.
  if (region != nullptr && PendingAccesses::can_lock(*region))
    return explain_missing_wait(*simulator, address, 1, /*writes=*/true);
  std::signal(signal, SIG_DFL);
  if (region != nullptr && !region->host_visible) {
    simulator->report_here(
        {.kind = FaultKind::kInvalidPointer,
         .message = "Host code follows a pointer to device memory.",
         .witnesses = {host_witness(region->allocated_at, "allocated on the device here")},
         .why = "Only kernels can reach what hipMalloc returns.",
         .fix = "Copy the data between a host array and the device with hipMemcpy."},
        "dereferenced here");
    stop_program();
  }
  std::fflush(stdout);
  const std::vector<SourceLine> lines = host_lines(capture_host_stack());
  if (!lines.empty()) {
    std::fprintf(
        stderr,
        "%s:%u: error: host code crashed here, at address %p. Check its pointers and indices.\n",
        lines.front().file.c_str(), lines.front().line, info->si_addr);
  }
  std::raise(signal);
}

}  // namespace

void explain_missing_wait(Simulator& simulator, Word address, uint64_t bytes, bool writes) {
  const std::optional<PendingAccesses::Run> run =
      simulator.pending_accesses.give_up(address, bytes, writes);
  if (!run) return;  // It was never locked, or another thread has just unlocked it.
  simulator.report_here(
      {.kind = FaultKind::kMissingWait,
       .message = run->is_written ? "Host code uses memory that the GPU may still be writing."
                                  : "Host code changes memory that the GPU may still be reading.",
       .witnesses = {host_witness(run->call, fmt::format("{} by this call, which does not wait",
                                                         run->is_written ? "written" : "read"))},
       .why = "A launch or an async copy only puts work in a queue. The host runs on, and may get "
              "there first.",
       .fix = "Call hipDeviceSynchronize(), or hipStreamSynchronize(stream), between the two."},
      run->is_written ? "used here" : "changed here");
}

void explain_host_crashes() {
  struct sigaction action{};
  action.sa_sigaction = explain_crash;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace memlab::sim
