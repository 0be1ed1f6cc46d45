#include "report/race_advice.hpp"

#include <algorithm>

namespace memlab::sim {
namespace {

/// Whether several lanes store to an address that they all loaded, as in `count++`.
bool loses_updates(const Race& race) {
  const Access& access = race.access;
  const auto is_same_place = [&](unsigned lane) {
    return access.offsets[lane] == access.offsets[race.lane];
  };
  return access.kind == Access::Kind::kWrite && race.other_kind == Access::Kind::kRead &&
         lane_count(lanes_where(access.lanes, is_same_place)) > 1;
}

bool are_on_one_line(const Kernel& kernel, const Race& race) {
  const SourceLine& first = kernel.site_of(race.access.op).line();
  const SourceLine& second = kernel.site_of(race.other).line();
  return first.line == second.line && first.file == second.file;
}

Advice advise_by_scope(Scope scope) {
  if (scope == Scope::kWave) {
    return {
        "They are lanes of one wave. A GPU often lets this pass, but the compiler may reorder the "
        "accesses and NVIDIA's lanes may drift apart, so portable code needs a barrier.",
        "Put __syncthreads() between the two, or a wave barrier if only one wave shares the data. "
        "If the threads update one value, use an atomic."};
  }
  if (scope == Scope::kBlock) {
    return {
        "They are in different waves of one block, and waves run at their own pace. No barrier "
        "lies between the two.",
        "Put __syncthreads() between them. A loop that refills the data needs one at its end too. "
        "If the threads update one value, use an atomic."};
  }
  return {
      "They are in different blocks. Blocks run in any order, and __syncthreads() reaches only "
      "one.",
      scope == Scope::kCluster
          ? "Put a cluster barrier between them. On AMD it needs a fence on each side."
          : "To combine values, use an atomic. To hand data over, use a second launch, or "
            "write, __threadfence(), set an atomic flag, and fence again after reading the "
            "flag. A lock needs both fences too. If one thread sets the flag for its block, "
            "__syncthreads() must come first."};
}

/// One side is an atomic update, and the other a plain load or store.
Advice advise_half_atomic(Scope scope, bool plain_side_writes) {
  const char* to_order = scope <= Scope::kBlock ? "put __syncthreads() between them"
                         : plain_side_writes    ? "set the value before this launch"
                                                : "read it in a later launch";
  return {"Only one of the two is atomic, and atomics protect each other only.",
          std::string("If one must come first, ") + to_order +
              (plain_side_writes
                   ? ". If either order will do, store with atomicExch."
                   : ". If either order will do, as when polling, make the load atomic too.")};
}

}  // namespace

Advice advise(const Launch& launch, const Race& race) {
  using Kind = Access::Kind;
  const Op& op = race.access.op;
  if (op.strength == Strength::kAtomic && race.other.strength == Strength::kAtomic) {
    return {"Both are atomic, but the scope of one does not reach the other thread.",
            "Give both a scope that covers both threads: atomicAdd, not atomicAdd_block."};
  }
  if (&race.other == &op && op.code == OpCode::kCopyToShared && launch.target.is_gfx9()) {
    return {
        "A direct load takes its target from the wave's first lane, and the other lanes fill the "
        "words after it. Here two waves' rows overlap.",
        "Give each wave a row of its own. To reorder data, change the source address."};
  }
  const bool is_one_line = are_on_one_line(launch.kernel, race);
  if (is_one_line && race.access.kind == Kind::kWrite && race.other_kind == Kind::kWrite) {
    return {"Both write different values to one place, and either may be the one that stays.",
            "Check the index, so that each thread has a place of its own. To combine values, use "
            "an atomic."};
  }
  if (race.saw_flag) {
    return {
        "The thread saw the other's flag, but without a fence it may still get older data from its "
        "cache.",
        "Put __threadfence() after reading the flag, or read the flag with acquire order."};
  }
  if (is_one_line && loses_updates(race)) {
    return {
        "Several threads load the same old value and store their own, so all updates but one "
        "are lost.",
        "Use an atomic, such as atomicAdd, or give each thread a place of its own."};
  }
  if (race.scope <= Scope::kBlock && race.other.is_copy()) {
    return {
        "A copy lasts until the thread that issued it has waited for it. No barrier lies between "
        "that wait and the other access.",
        "Wait for the copy, then call __syncthreads(), and only then use or reuse its memory."};
  }
  const bool is_plain_pair = race.access.kind != Kind::kUpdate && race.other_kind != Kind::kUpdate;
  if (!is_plain_pair && race.scope != Scope::kCluster) {
    return advise_half_atomic(race.scope,
                              race.access.kind == Kind::kWrite || race.other_kind == Kind::kWrite);
  }
  Advice advice = advise_by_scope(race.scope);
  const bool has_block_fence = std::ranges::any_of(launch.kernel.ops, [](const Op& each) {
    return each.code == OpCode::kFence && each.scope == Scope::kBlock;
  });
  if (race.scope == Scope::kDevice && has_block_fence)
    advice.why += " So does this kernel's fence of block scope, such as __threadfence_block().";
  return advice;
}

}  // namespace memlab::sim
