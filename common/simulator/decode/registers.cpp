#include "decode/registers.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <queue>

namespace memlab::sim {
namespace {

constexpr uint32_t kForever = ~0U;

/// The first and last operation that mention a value.
struct Life {
  uint32_t first = kForever;
  uint32_t last = 0;
};

/// Calls `visit(slot, unused)` for each register of `op`; `unused` stands in for a missing one.
template <class Visit>
void for_each_slot(Kernel& kernel, Op& op, Visit visit) {
  for (Slot& slot : op.in) visit(slot, kZeroSlot);
  for (Slot& slot : op.out) visit(slot, kDiscardSlot);
  if (op.code != OpCode::kCall && op.code != OpCode::kReturn) return;
  for (Slot& slot : kernel.calls[op.detail].arguments) visit(slot, kZeroSlot);
  for (Slot& slot : kernel.calls[op.detail].results) visit(slot, kDiscardSlot);
}

std::vector<Life> find_lives(Kernel& kernel, const Function& function, Slot slot_count) {
  std::vector<Life> lives(slot_count);
  for (uint32_t pc = function.entry; pc < kernel.ops.size(); ++pc) {
    Op& op = kernel.ops[pc];
    for_each_slot(kernel, op, [&](Slot slot, Slot) {
      if (slot != kNoSlot) lives[slot] = {std::min(lives[slot].first, pc), pc};
    });
    if (op.code != OpCode::kLoopBack) continue;
    // What the loop uses from before it, it needs again in the next round.
    for (Life& life : lives) {
      if (life.first < op.detail && life.last >= op.detail) life.last = pc;
    }
  }
  for (const auto& [slot, value] : function.constants) lives[slot] = {0, kForever};
  for (const Slot slot : function.parameters) lives[slot] = {0, kForever};
  return lives;
}

}  // namespace

void allocate_registers(Kernel& kernel, Function& function, Slot slot_count) {
  const std::vector<Life> lives = find_lives(kernel, function, slot_count);
  std::vector<Slot> by_birth(slot_count);
  std::ranges::iota(by_birth, 0);
  std::ranges::sort(by_birth, {}, [&](Slot slot) { return lives[slot].first; });

  using InUse = std::pair<uint32_t, Slot>;  // Until when, and which.
  std::priority_queue<InUse, std::vector<InUse>, std::greater<>> in_use;
  std::vector<Slot> spare;
  std::vector<Slot> assigned(slot_count);
  function.slot_count = kDiscardSlot + 1;
  for (const Slot slot : by_birth) {
    if (lives[slot].first == kForever) break;
    // Strictly earlier, so that no operation writes a register that it reads.
    for (; !in_use.empty() && in_use.top().first < lives[slot].first; in_use.pop()) {
      spare.push_back(in_use.top().second);
    }
    if (spare.empty()) spare.push_back(function.slot_count++);
    assigned[slot] = spare.back();
    spare.pop_back();
    in_use.emplace(lives[slot].last, assigned[slot]);
  }

  for (uint32_t pc = function.entry; pc < kernel.ops.size(); ++pc) {
    for_each_slot(kernel, kernel.ops[pc], [&](Slot& slot, Slot unused) {
      slot = slot == kNoSlot ? unused : assigned[slot];
    });
  }
  for (auto& [slot, value] : function.constants) slot = assigned[slot];
  for (Slot& slot : function.parameters) slot = assigned[slot];
  function.constants.emplace_back(kZeroSlot, 0);
}

}  // namespace memlab::sim
