#include "report/fault_log.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "report/channel.hpp"

namespace memlab::sim {
namespace {

constexpr size_t kMostPrinted = 20;

std::set<std::string> lines_of(const Fault& fault) {
  std::set<std::string> lines;
  for (const Witness& witness : fault.witnesses) {
    if (witness.lines.empty()) continue;
    lines.insert(witness.lines.front().file + ":" + std::to_string(witness.lines.front().line));
  }
  return lines;
}

/// Whether `effect` would go away if `cause` were mended.
bool explains(const Fault& cause, const Fault& effect) {
  using enum FaultKind;
  const std::set<std::string> cause_lines = lines_of(cause);
  const std::set<std::string> effect_lines = lines_of(effect);
  const bool share_a_line = std::ranges::any_of(
      effect_lines, [&](const std::string& line) { return cause_lines.contains(line); });
  if (effect.kind == kUninitialized) {
    // The read came before a write that was late, skipped or astray.
    return cause.kind == kBarrierDivergence || cause.kind == kOutOfBounds ||
           cause.kind == kPeerExited ||
           ((cause.kind == kRace || cause.kind == kMissingWait) && share_a_line);
  }
  if (effect.kind == kRace) {
    return cause.kind == kBarrierDivergence || (cause.kind == kOutOfBounds && share_a_line) ||
           (cause.kind == kMissingWait && std::ranges::includes(cause_lines, effect_lines));
  }
  return false;
}

}  // namespace

size_t FaultLog::fold(FaultKind kind, Fault fault, unsigned weight) {
  fault.kind = kind;
  fault.weight = weight;
  fault.kernel = kernel_;
  // An unrolled loop or a wide access makes many operations of one line.
  const auto same = std::ranges::find_if(pending_, [&](const Fault& other) {
    return other.kind == kind && lines_of(other) == lines_of(fault);
  });
  const size_t index = same - pending_.begin();
  if (same == pending_.end()) {
    pending_.push_back(std::move(fault));
  } else if (weight > same->weight) {
    fault.count = same->count;
    *same = std::move(fault);
  }
  return index;
}

void FaultLog::launch_finished(const Launch& /*launch*/) {
  for (const Fault& fault : pending_) {
    if (std::ranges::none_of(pending_, [&](const Fault& cause) { return explains(cause, fault); }))
      report(fault);
  }
  pending_.clear();
  by_operations_.clear();
}

void FaultLog::report(const Fault& fault) {
  ++total_;
  if (!reported_.emplace(fault.kind, lines_of(fault)).second) return;
  send_fault(fault);
  std::fflush(stdout);  // So that the report appears after what the program printed before it.
  if (reported_.size() <= kMostPrinted) {
    std::fprintf(stderr, "%s\n", render(fault, std::getenv("MEMLAB_COLOR") != nullptr).c_str());
  } else if (reported_.size() == kMostPrinted + 1) {
    std::fputs("There are more faults. Mend the first ones, which often cause the rest.\n", stderr);
  }
}

}  // namespace memlab::sim
