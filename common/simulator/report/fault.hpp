// A mistake that a checker found, in the words that the learner will read.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/state.hpp"

namespace memlab::sim {

enum class FaultKind : uint8_t {
  kRace,
  kMissingWait,
  kOutOfBounds,
  kMisaligned,
  kUninitialized,
  kBarrierDivergence,
  kInactiveLane,
  kInvalidPointer,
  kInvalidLaunch,
  kPeerExited,
  kHang,
  kUnsupported,
};

constexpr std::string_view name_of(FaultKind kind) {
  constexpr std::array kNames{
      "race",           "missing-wait",       "out-of-bounds", "misaligned",
      "uninitialized",  "barrier-divergence", "inactive-lane", "invalid-pointer",
      "invalid-launch", "peer-exited",        "hang",          "unsupported"};
  return kNames[std::to_underlying(kind)];
}

struct ThreadId {
  Dim3 block;
  Dim3 thread;
};

/// One side of a fault: a line, and who did what there.
struct Witness {
  std::vector<SourceLine> lines;  ///< Innermost first, then its callers.
  std::string label;
  std::optional<ThreadId> who;  ///< Empty for host code.
};

struct Fault {
  FaultKind kind = FaultKind::kRace;
  std::string kernel;  ///< Empty for host code.
  std::string message;
  std::vector<Witness> witnesses;  ///< The faulty operation first.
  std::string why;
  std::string fix;
  uint64_t count = 0;
  unsigned weight = 0;  ///< Of its repeats, the one with the most is shown.
};

/// The report as a compiler would print it, with the source lines.
std::string render(const Fault& fault, bool color);

}  // namespace memlab::sim
