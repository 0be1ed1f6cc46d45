// hang: no wave has finished within the step limit.
#include <fmt/format.h>

#include <algorithm>

#include "checkers/checker.hpp"

namespace memlab::sim {
namespace {

class HangChecker : public Checker {
 public:
  using Checker::Checker;

  void hung(std::span<const WaveAt> loops, std::span<const WaveAt> barriers) override {
    faults.add(FaultKind::kHang, nullptr, nullptr, [&] {
      Fault fault{.message = "This loop does not end.",
                  .why = fmt::format("No wave has finished in {} steps.", machine.step_limit),
                  .fix =
                      "Check that the loop's variable moves towards its end for every thread, and "
                      "cannot wrap around."};
      for (const WaveAt& at : loops) {
        const bool is_poll = at.op.code != OpCode::kLoopBack;
        add_once(fault, by(at, is_poll ? "polled by" : "repeated by"));
        if (is_poll) explain_wait(fault, at);
      }
      for (const WaveAt& at : barriers) add_once(fault, by(at, "meanwhile this holds"));
      fault.fix +=
          fmt::format(" If the kernel is only long, raise the limit: MEMLAB_STEP_LIMIT={}.",
                      10 * machine.step_limit);
      return fault;
    });
  }

 private:
  static void add_once(Fault& fault, const Witness& witness) {
    const auto same_line = [&](const Witness& other) {
      return other.lines[0].line == witness.lines[0].line &&
             other.lines[0].file == witness.lines[0].file;
    };
    if (std::ranges::none_of(fault.witnesses, same_line)) fault.witnesses.push_back(witness);
  }

  void explain_wait(Fault& fault, const WaveAt& poll) const {
    fault.message = "This loop waits for something that never happens.";
    fault.fix =
        "Check that some thread sets what it waits for, and that this thread is not held up by a "
        "barrier, or in a block that cannot start until this one ends.";
    if (!launch().target.is_nvidia() && poll.lanes != poll.wave.live) {
      fault.fix +=
          " On AMD, lanes that leave a loop wait for the rest of their wave, so let only one lane "
          "of a wave wait for a lock.";
    }
    if (poll.op.code != OpCode::kMbarrierTest) return;
    fault.fix =
        "Check the mbarrier's arrival count, the bytes given to expect_tx, the multicast mask and "
        "the phase's parity.";
    for (const Mbarrier& mbarrier : poll.wave.block->mbarriers) {
      uint64_t coming = 0;
      for (const Copy& copy : mbarrier.copies) coming += copy.bytes;
      if (mbarrier.missing_bytes == 0 && coming == 0) continue;
      fault.why += fmt::format(
          " {} expects {} bytes and its copies bring {}. Missing arrivals: {}.",
          mbarrier.region->array->name, mbarrier.missing_bytes, coming, mbarrier.missing_arrivals);
    }
  }
};

}  // namespace

std::unique_ptr<Checker> make_hang_checker(const CheckerContext& context) {
  return std::make_unique<HangChecker>(context);
}

}  // namespace memlab::sim
