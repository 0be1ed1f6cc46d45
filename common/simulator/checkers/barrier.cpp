// barrier-divergence: some threads reach a barrier and others never do.
#include <fmt/format.h>

#include "checkers/checker.hpp"

namespace memlab::sim {
namespace {

class BarrierChecker : public Checker {
 public:
  using Checker::Checker;

  void barrier_skipped(const WaveAt& waiting, const Wave& absent, unsigned absent_lane,
                       const Op* absent_op) override {
    if (waiting.op.code == OpCode::kMeet) return;  // That is an inactive lane.
    faults.add(FaultKind::kBarrierDivergence, &waiting.op, absent_op, [&] {
      const Witness other = witness(launch(), absent_op != nullptr ? *absent_op : waiting.op,
                                    "reached instead by", absent, absent_lane);
      const char* group = waiting.op.code == OpCode::kBlockBarrier  ? "block"
                          : waiting.op.code == OpCode::kWaveBarrier ? "wave"
                                                                    : "cluster";
      const SourceLine& line = launch().kernel.site_of(waiting.op).line();
      const bool is_same_line =
          other.lines[0].line == line.line && other.lines[0].column == line.column;
      Fault fault{.message = fmt::format(
                      "Only part of the {} reaches this barrier: thread {} of block {} {}.", group,
                      describe_point(other.who->thread, launch().shape.block),
                      describe_point(other.who->block, launch().shape.grid),
                      absent_op == nullptr ? "never does"
                      : is_same_line       ? "waits there in another turn or call"
                                           : "waits at another one"),
                  .witnesses = {by(waiting, "reached by")},
                  .why = fmt::format(
                      "Every thread of the {} must reach the same barrier. A GPU often lets this "
                      "pass, but it is undefined: the kernel may hang, or run on too early.",
                      group),
                  .fix =
                      "Move the barrier out of the branch or uneven loop, and do not return before "
                      "it. Guard the loads and stores instead."};
      if (absent_op != nullptr) fault.witnesses.push_back(other);
      return fault;
    });
  }
};

}  // namespace

std::unique_ptr<Checker> make_barrier_checker(const CheckerContext& context) {
  return std::make_unique<BarrierChecker>(context);
}

}  // namespace memlab::sim
