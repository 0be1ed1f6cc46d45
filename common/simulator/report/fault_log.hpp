// Collects faults, folds their repeats, and reports those that no other fault explains.
#pragma once

#include <map>
#include <set>
#include <tuple>
#include <vector>

#include "core/observer.hpp"
#include "report/fault.hpp"

namespace memlab::sim {

class FaultLog : public Observer {
 public:
  /// Counts a fault of the running launch between two operations, or at one. `describe` makes the
  /// Fault. It is called the first time, and again for a repeat of greater `weight`, which makes a
  /// more telling example.
  template <class Describe>
  void add(FaultKind kind, const Op* first, const Op* second, const Describe& describe,
           unsigned weight = 0) {
    const auto [place, is_new] =
        by_operations_.try_emplace({kind, std::min(first, second), std::max(first, second)});
    if (is_new || weight > pending_[place->second].weight)
      place->second = fold(kind, describe(), weight);
    ++pending_[place->second].count;
  }

  /// Reports a fault of host code at once.
  void report(const Fault& fault);

  /// How many faults there have been, those that repeat an earlier launch's included.
  [[nodiscard]] uint64_t total() const { return total_; }

  void launch_started(const Launch& launch) override { kernel_ = launch.kernel.name; }
  void launch_finished(const Launch& launch) override;

 private:
  size_t fold(FaultKind kind, Fault fault, unsigned weight);

  std::string kernel_;
  std::vector<Fault> pending_;
  std::map<std::tuple<FaultKind, const Op*, const Op*>, size_t> by_operations_;
  std::set<std::pair<FaultKind, std::set<std::string>>> reported_;
  uint64_t total_ = 0;
};

}  // namespace memlab::sim
