// race: two threads reach the same byte, one of them writes, and nothing orders the two.
#include <fmt/format.h>

#include <cstring>

#include "checkers/checker.hpp"
#include "checkers/shadow.hpp"
#include "report/race_advice.hpp"

namespace memlab::sim {
namespace {

// A cell remembers its last write. Of the many reads, and of the many atomics, that may have
// followed side by side it keeps the two farthest apart: whatever is ordered after both is after
// the rest.
enum Plane : uint8_t { kWrite, kRead, kOtherRead, kAtomic, kOtherAtomic, kPlanes };

struct Accesses {
  Shadow<kPlanes> cells;
  std::array<Stamp, kPlanes> newest{};  ///< Lets a whole plane be skipped.
  bool has_narrow_atomics = false;
  bool has_plain_reads = false;
};

class RaceChecker : public Checker {
 public:
  using Checker::Checker;

  void region_destroyed(const Region& region) override { regions_[region.id] = {}; }

  void accessed(const Access& access) override {
    const Region& region = *access.region;
    if (!region.may_be_written || region.space == Space::kPrivate ||
        region.space == Space::kConstant)
      return;
    Accesses& past = regions_[region.id];
    past.cells.fit(access);
    const bool is_atomic = access.op.strength == Strength::kAtomic;
    past.has_narrow_atomics |= is_atomic && access.op.scope < needed_scope(region);
    past.has_plain_reads |= !is_atomic && !access.writes();

    // While a copy is in flight the missing-wait checker guards its bytes, so a landing only
    // stamps.
    const bool checks = access.phase != Access::Phase::kLanding;
    if (checks && access.writes() &&
        (!is_atomic || past.has_plain_reads || past.has_narrow_atomics)) {
      check(access, past, kRead);
      check(access, past, kOtherRead);
    }
    if (checks && (!is_atomic || past.has_narrow_atomics) && !resets_counter(access, past)) {
      check(access, past, kAtomic);
      check(access, past, kOtherAtomic);
    }
    if (access.writes() && !is_atomic) return check_and_stamp_write(access, past, checks);
    if (checks) check(access, past, kWrite);
    stamp_pair(access, past, access.writes() ? kAtomic : kRead);
  }

 private:
  static Scope needed_scope(const Region& region) {
    return region.space == Space::kShared ? Scope::kCluster : Scope::kDevice;
  }

  /// Whether a store follows the last ticket that a counter gave out. The ticket shows that the
  /// earlier updates have happened, so the last block may set the counter back with no fence.
  bool resets_counter(const Access& access, Accesses& past) const {
    const Stamp horizon = ordering.horizon(*access.region);
    if (access.kind != Access::Kind::kWrite || past.newest[kOtherAtomic] < horizon) return false;
    bool follows = !past.has_narrow_atomics;
    past.cells.for_each_cell(access, [&](size_t lane, size_t cell) {
      const Stamp last =
          std::max(past.cells.plane(kAtomic)[cell], past.cells.plane(kOtherAtomic)[cell]);
      follows = follows && last >= horizon && op_at(last).out[0] != kDiscardSlot &&
                ordering.is_ordered(last, access.wave, lane);
    });
    return follows;
  }

  void check(const Access& access, Accesses& past, Plane plane) {
    const Stamp horizon = ordering.horizon(*access.region);
    if (past.newest[plane] < horizon) return;
    const Stamp* stamps = past.cells.plane(plane);
    Stamp newest = 0;
    past.cells.for_each_cell(access,
                             [&](size_t, size_t cell) { newest = std::max(newest, stamps[cell]); });
    if (newest < horizon) return;
    past.cells.for_each_cell(access, [&](size_t lane, size_t cell) {
      if (stamps[cell] >= horizon) compare(access, lane, stamps[cell], plane);
    });
  }

  void check_and_stamp_write(const Access& access, Accesses& past, bool checks) {
    const Stamp horizon = ordering.horizon(*access.region);
    const Ordering::Stamps mine = ordering.stamps_of(access);
    Stamp* stamps = past.cells.plane(kWrite);
    if (access.dense || !checks) {
      if (checks) check(access, past, kWrite);
      past.cells.for_each_cell(access,
                               [=](size_t lane, size_t cell) { stamps[cell] = mine[lane]; });
    } else {  // Lanes of this very instruction may collide.
      past.cells.for_each_cell(access, [=, this, &access](size_t lane, size_t cell) {
        if (stamps[cell] >= horizon) compare(access, lane, stamps[cell], kWrite);
        stamps[cell] = mine[lane];
      });
    }
    past.newest[kWrite] = mine.first;
  }

  void stamp_pair(const Access& access, Accesses& past, Plane plane) {
    const Stamp horizon = ordering.horizon(*access.region);
    const Ordering::Stamps mine = ordering.stamps_of(access);
    Stamp* first = past.cells.plane(plane);
    past.newest[plane] = mine.first;
    if (access.dense) {
      Stamp newest = 0;
      past.cells.for_each_cell(
          access, [&](size_t, size_t cell) { newest = std::max(newest, first[cell]); });
      if (newest < horizon)
        return past.cells.for_each_cell(
            access, [=](size_t lane, size_t cell) { first[cell] = mine[lane]; });
    }
    Stamp* second = nullptr;
    const Wave& wave = access.wave;
    past.cells.for_each_cell(access, [&](size_t lane, size_t cell) {
      if (first[cell] < horizon || ordering.is_ordered(first[cell], wave, lane)) {
        first[cell] = mine[lane];
        return;
      }
      if (second == nullptr) second = past.cells.plane(plane + 1);
      const Distance distance = ordering.distance(first[cell], wave);
      if (distance == Distance::kOtherBlock || second[cell] < horizon ||
          ordering.distance(second[cell], wave) <= distance) {
        second[cell] = mine[lane];
      }
    });
    if (second != nullptr) past.newest[plane + 1] = mine.first;
  }

  void compare(const Access& access, unsigned lane, Stamp earlier, Plane plane) {
    if (ordering.is_ordered(earlier, access.wave, lane, access.op.strength != Strength::kPlain))
      return;
    const Access::Kind kind = plane == kWrite   ? Access::Kind::kWrite
                              : plane < kAtomic ? Access::Kind::kRead
                                                : Access::Kind::kUpdate;
    if (may_overlap(access, earlier, kind) ||
        (plane == kWrite && writes_same_value(access, lane, earlier)))
      return;
    // A pair in one wave would suggest too weak a cure for a race that also crosses waves.
    const bool crosses_waves = ordering.distance(earlier, access.wave) != Distance::kSameWave;
    faults.add(
        FaultKind::kRace, &access.op, &op_at(earlier),
        [&] { return describe(access, lane, earlier, kind); }, crosses_waves ? 1 : 0);
  }

  /// Atomics may overlap if each one's scope reaches the other, and so may a flag's volatile
  /// stores.
  [[nodiscard]] bool may_overlap(const Access& access, Stamp earlier, Access::Kind kind) const {
    const Op& other = op_at(earlier);
    if (std::min(access.op.strength, other.strength) == Strength::kPlain) return false;
    if (std::max(access.op.strength, other.strength) == Strength::kVolatile) {
      return access.writes() && kind == Access::Kind::kWrite;
    }
    return std::min(access.op.scope, other.scope) >= scope_between(access, earlier);
  }

  [[nodiscard]] Scope scope_between(const Access& access, Stamp earlier) const {
    const Distance distance = ordering.distance(earlier, access.wave);
    if (distance != Distance::kOtherBlock)
      return distance == Distance::kSameWave ? Scope::kWave : Scope::kBlock;
    return ordering.cluster_of(earlier) == access.wave.block->cluster->number ? Scope::kCluster
                                                                              : Scope::kDevice;
  }

  /// Whichever of two equal stores wins, the result is the same.
  [[nodiscard]] bool writes_same_value(const Access& access, unsigned lane, Stamp earlier) const {
    if (access.values == nullptr) return false;
    const auto value_of = [&](unsigned of) {
      return std::array{access.values[of], access.bytes > 8 ? access.high_values[of] : 0};
    };
    const unsigned other = agent_of(earlier) - access.wave.first_thread;
    const bool is_this_instruction = other < lane && (access.lanes & lane_bit(other)) != 0 &&
                                     earlier == ordering.stamps_of(access)[other] &&
                                     access.offsets[other] == access.offsets[lane];
    if (is_this_instruction) return value_of(other) == value_of(lane);
    if (&op_at(earlier) == &access.op && stores_constant(access)) return true;
    return std::memcmp(access.region->data + access.offsets[lane], value_of(lane).data(),
                       access.bytes) == 0;
  }

  static bool stores_constant(const Access& access) {
    const auto& constants = access.wave.frames.back().function->constants;
    return access.op.code == OpCode::kStore && access.bytes <= 4 &&
           std::ranges::contains(constants, access.op.in[1], &std::pair<Slot, Word>::first);
  }

  [[nodiscard]] Fault describe(const Access& access, unsigned lane, Stamp earlier,
                               Access::Kind kind) const {
    const Race race{.access = access,
                    .lane = lane,
                    .other = op_at(earlier),
                    .other_kind = kind,
                    .scope = scope_between(access, earlier),
                    .saw_flag = ordering.is_ordered(earlier, access.wave, lane, true)};
    auto [why, fix] = advise(launch(), race);
    return {
        .message = fmt::format("One thread {} {} and another {} it, in no fixed order.",
                               verb(access.kind), element_name(launch(), access, lane), verb(kind)),
        .witnesses = {by(access, lane), by(earlier, kind)},
        .why = std::move(why),
        .fix = std::move(fix)};
  }

  SideTable<Accesses> regions_;
};

}  // namespace

std::unique_ptr<Checker> make_race_checker(const CheckerContext& context) {
  return std::make_unique<RaceChecker>(context);
}

}  // namespace memlab::sim
