// inactive-lane: a shuffle reads from a lane that is not taking part, or has a mask that is wrong.
#include <fmt/format.h>

#include "checkers/checker.hpp"

namespace memlab::sim {
namespace {

class InactiveLaneChecker : public Checker {
 public:
  using Checker::Checker;

  void shuffled(const WaveAt& at, const Word* sources) override {
    if (sources == nullptr || at.lanes == low_bits(launch().target.lanes)) return;
    for (const unsigned lane : EachLane{at.lanes}) {
      if ((at.lanes & lane_bit(sources[lane])) != 0) continue;
      faults.add(FaultKind::kInactiveLane, &at.op, nullptr,
                 [&] { return describe(at, lane, sources[lane]); });
    }
  }

  void left_out_of_mask(const WaveAt& at) override {
    report_mask(
        at, fmt::format("Lane {} takes part, but its mask leaves it out.", first_lane(at.lanes)));
  }

  void barrier_skipped(const WaveAt& waiting, const Wave& /*absent*/, unsigned absent_lane,
                       const Op* /*absent_op*/) override {
    if (waiting.op.code != OpCode::kMeet) return;
    report_mask(waiting, fmt::format("The mask names lane {}, which waits at a barrier instead.",
                                     absent_lane));
  }

 private:
  void report_mask(const WaveAt& at, const std::string& message) {
    faults.add(FaultKind::kInactiveLane, &at.op, nullptr, [&] {
      return Fault{
          .message = message,
          .witnesses = {by(at, "executed by")},
          .why =
              "The mask of a _sync function must name just the lanes that call it, and any that "
              "exit. Otherwise the result is undefined, and the wave may hang.",
          .fix =
              "Let every lane make the call, with a full mask. Or work the mask out with "
              "__ballot_sync before the branch."};
    });
  }

  [[nodiscard]] Fault describe(const WaveAt& at, unsigned lane, unsigned source) const {
    const bool exists = (at.wave.lanes & lane_bit(source)) != 0;
    const bool is_live = (at.wave.live & lane_bit(source)) != 0;
    const char* reason = !exists   ? "has no thread"
                         : is_live ? "took another branch"
                                   : "has returned";
    return {
        .message = fmt::format("Lane {} shuffles from lane {}, which {}.", lane, source, reason),
        .witnesses = {witness(launch(), at.op, "executed by", at.wave, lane)},
        .why =
            "A lane that does not execute the shuffle offers no value, so the result is undefined.",
        .fix = exists ? "Let every lane of the wave reach the shuffle, and give the spare ones a "
                        "neutral value such as 0."
                      : fmt::format("Make the block a multiple of warpSize, which is {} here, or "
                                    "pass the shuffle a smaller width.",
                                    launch().target.lanes)};
  }
};

}  // namespace

std::unique_ptr<Checker> make_inactive_lane_checker(const CheckerContext& context) {
  return std::make_unique<InactiveLaneChecker>(context);
}

}  // namespace memlab::sim
