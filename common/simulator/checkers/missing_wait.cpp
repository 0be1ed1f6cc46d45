// missing-wait: memory is used while an async copy may still be writing or reading it.
#include <fmt/format.h>

#include "checkers/checker.hpp"
#include "checkers/shadow.hpp"

namespace memlab::sim {
namespace {

// For the copies that write a cell, and for those that read it: how many, and the last one issued.
enum CopyPlane : uint8_t { kTargetCount, kTargetStamp, kSourceCount, kSourceStamp, kCopyPlanes };

struct InFlight {
  Shadow<kCopyPlanes> cells;
  uint64_t as_target = 0;  ///< Lanes' copies into the region.
  uint64_t as_source = 0;
};

class MissingWaitChecker : public Checker {
 public:
  using Checker::Checker;

  void region_destroyed(const Region& region) override { regions_[region.id] = {}; }

  void accessed(const Access& access) override {
    if (access.copy == nullptr && in_flight_ == 0) return;
    if (!access.region->may_be_written) return;
    InFlight& copies = regions_[access.region->id];
    if (access.phase != Access::Phase::kLanding) {
      if (copies.as_target != 0) check(access, copies, kTargetCount);
      if (copies.as_source != 0 && access.writes()) check(access, copies, kSourceCount);
    }
    if (access.copy != nullptr) track(access, copies);
  }

  void block_exited(const Block& block) override {
    for (const Wave& wave : block.waves) {
      for (const Copy& copy : wave.copies) {
        if (copy.queue != Queue::kBulkGroups || !copy.in_transit.empty()) continue;
        faults.add(FaultKind::kMissingWait, copy.op, nullptr, [&] {
          return Fault{
              .message =
                  "The block exits while a bulk store may still be reading its shared memory.",
              .witnesses = {by({wave, *copy.op, copy.lanes}, "issued by")},
              .why =
                  "The memory goes to the next block, whose data the store would then write out.",
              .fix =
                  "In the thread that issued it, commit the store and wait with "
                  "cp.async.bulk.wait_group.read 0."};
        });
      }
    }
  }

  void mbarrier_overrun(const Mbarrier& mbarrier, int64_t bytes) override {
    const Copy& copy = mbarrier.copies.back();
    faults.add(FaultKind::kMissingWait, copy.op, nullptr, [&] {
      return Fault{.message = fmt::format("The mbarrier expects {} bytes, but its copies bring {}.",
                                          mbarrier.missing_bytes, bytes),
                   .witnesses = {by({*copy.wave, *copy.op, copy.lanes}, "issued by")},
                   .why =
                       "Its phase can end while the rest is still on the way, so the wait covers "
                       "too little.",
                   .fix =
                       "Give expect_tx the total of all copies that signal this block's mbarrier "
                       "in one phase."};
    });
  }

 private:
  void track(const Access& access, InFlight& copies) {
    const Word change = access.phase == Access::Phase::kIssue ? 1 : ~Word{0};
    in_flight_ += change * lane_count(access.lanes);
    (access.writes() ? copies.as_target : copies.as_source) += change * lane_count(access.lanes);
    copies.cells.fit(access);
    Word* counts = copies.cells.plane(access.writes() ? kTargetCount : kSourceCount);
    copies.cells.for_each_cell(access, [=](size_t, size_t cell) { counts[cell] += change; });
    if (access.phase != Access::Phase::kIssue) return;
    Stamp* stamps = copies.cells.plane(access.writes() ? kTargetStamp : kSourceStamp);
    const Ordering::Stamps mine = ordering.stamps_of(access);
    copies.cells.for_each_cell(access,
                               [=](size_t lane, size_t cell) { stamps[cell] = mine[lane]; });
  }

  void check(const Access& access, InFlight& copies, CopyPlane plane) {
    copies.cells.fit(access);
    const Word* counts = copies.cells.plane(plane);
    const Stamp* stamps = copies.cells.plane(plane + 1);
    copies.cells.for_each_cell(access, [&](size_t lane, size_t cell) {
      if (counts[cell] == 0 || !needs_only_a_wait(access, lane, stamps[cell])) return;
      faults.add(FaultKind::kMissingWait, &access.op, &op_at(stamps[cell]),
                 [&] { return describe(access, lane, stamps[cell], plane == kTargetCount); });
    });
  }

  /// An access that may as well come before the copy is issued lacks a barrier, and is a race.
  [[nodiscard]] bool needs_only_a_wait(const Access& access, unsigned lane, Stamp issue) const {
    const Distance distance = ordering.distance(issue, access.wave);
    if (distance == Distance::kSameWave || ordering.is_ordered(issue, access.wave, lane))
      return true;
    if (op_at(issue).code == OpCode::kBulkToShared) return access.copy == nullptr;
    // The issuer has exited, so it never waits.
    return distance == Distance::kSameBlock &&
           access.wave.block->waves[ordering.thread_of(issue) / launch().target.lanes].live == 0;
  }

  [[nodiscard]] Fault describe(const Access& access, unsigned lane, Stamp issue,
                               bool is_target) const {
    return {.message = fmt::format("A thread {} {} while an async copy may still be {} it.",
                                   verb(access.kind), element_name(launch(), access, lane),
                                   is_target ? "filling" : "reading"),
            .witnesses = {by(access, lane),
                          by(issue, is_target ? Access::Kind::kWrite : Access::Kind::kRead)},
            .why =
                "A copy is complete only after a wait that covers it. A barrier alone completes "
                "nothing.",
            .fix = how_to_wait(static_cast<Queue>(op_at(issue).detail))};
  }

  [[nodiscard]] std::string how_to_wait(Queue queue) const {
    const std::string then = " If other threads use the data, add a barrier after the wait.";
    if (queue == Queue::kMbarrier)
      return "Wait on the copy's mbarrier first, for the right phase: its parity flips with each "
             "use.";
    if (queue != Queue::kWaveCounter) {
      return "Commit the copy and wait for it first. A wait for N leaves the newest N committed "
             "groups, and anything uncommitted, in flight." +
             std::string(queue == Queue::kBulkGroups ? " A .read wait frees only the source."
                                                     : "") +
             then;
    }
    if (launch().target.is_gfx9())
      return "Wait on vmcnt first, in the wave that issued the load." + then;
    return "Wait first, in the wave that issued it. A wait for N leaves the newest N copies in "
           "flight. So wait for 0 where the wave issues no more, as in a pipeline's last steps, "
           "and where loads and stores are both in flight." +
           then;
  }

  SideTable<InFlight> regions_;
  uint64_t in_flight_ = 0;
};

}  // namespace

std::unique_ptr<Checker> make_missing_wait_checker(const CheckerContext& context) {
  return std::make_unique<MissingWaitChecker>(context);
}

}  // namespace memlab::sim
