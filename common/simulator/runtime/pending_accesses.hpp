// missing-wait on the host: it races with a kernel or an async copy that it has not waited for.
#pragma once

#include <map>
#include <optional>

#include "core/observer.hpp"
#include "runtime/page_coverage.hpp"

namespace memlab::sim {

/// The GPU's accesses to managed and pinned allocations since the host last waited.
///
/// The host's own accesses are not simulated, so we lock pages against it, and host_crash.cpp
/// reports the crash. A page is locked only if one call wrote, or read, all of its data: a correct
/// program never meets one, not even in a system call.
class PendingAccesses : public Observer {
 public:
  /// Neighbouring pages that one call wrote, or only read. The host may read the latter too.
  struct Run {
    Word end;
    bool is_written;
    HostStack call;
  };

  /// Whether `region` is host memory with pages of its own. Other regions are ignored.
  static bool can_lock(const Region& region) { return region.host_visible && region.storage; }

  /// The current call is about to read these bytes, and that is pending from then on.
  void will_read(const Region& region, uint64_t offset, uint64_t bytes);
  /// Likewise for a write.
  void will_write(const Region& region, uint64_t offset, uint64_t bytes);
  /// Ends a call that does not wait.
  void lock();
  /// The host has waited. We take any wait to cover all streams.
  void finish();

  /// Unlocks for good the first run that is in the way of the host's access, and returns it.
  std::optional<Run> give_up(Word address, uint64_t bytes, bool writes);

  void accessed(const Access& access) override;
  void will_print(const Region& region) override {
    open(region, 0, region.bytes, /*writes=*/false);
  }
  void fenced(const WaveAt& at) override;
  void launch_finished(const Launch& launch) override;

 private:
  using Runs = std::map<Word, Run>;  ///< By their first address.

  static Runs::iterator first_ending_after(Runs& runs, Word address);
  static bool holds(Runs& runs, Word address);
  static void protect(const Runs::value_type& run, int protection);

  /// Unlocks and takes out the first run that keeps these bytes from being written, or read.
  Runs::node_type unlock_first(Word start, Word end, bool writes);
  /// Unlocks what is in the way of the current call's own access.
  void open(const Region& region, uint64_t offset, uint64_t bytes, bool writes);
  void add_runs(PageCoverage& coverage, bool is_written);

  Runs locked_;
  Runs opened_;  ///< Until the current call ends.
  PageCoverage read_;
  PageCoverage written_;
  bool signals_host_ = false;  ///< The kernel may set a flag, on which the host waits by polling.
};

}  // namespace memlab::sim
