// missing-wait on the host: it uses what a kernel or an async copy writes, without waiting for it.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "core/observer.hpp"

namespace memlab::sim {

/// The writes to managed and pinned allocations since the host last waited.
///
/// The host's own accesses are not simulated, so we lock pages against it, and host_crash.cpp
/// reports the crash. A page is locked only if one call wrote all of its data: a correct program
/// never meets one, not even in a system call.
class PendingWrites : public Observer {
 public:
  /// The size of a page of the host's memory.
  static uint64_t page_bytes();
  /// Whether `region` is host memory with pages of its own. Other regions are ignored.
  static bool can_lock(const Region& region) { return region.host_visible && region.storage; }

  /// The current call is about to read these bytes, so they must be unlocked until it ends.
  void will_read(const Region& region, uint64_t offset, uint64_t bytes);
  /// Likewise for a write, which is pending from then on.
  void will_write(const Region& region, uint64_t offset, uint64_t bytes);
  /// Ends a call that does not wait.
  void lock();
  /// The host has waited. We take any wait to cover all streams.
  void finish();

  /// Unlocks the pages at `address` for good, and returns the call that wrote them, if any did.
  std::optional<HostStack> give_up(Word address);

  void accessed(const Access& access) override;
  void will_print(const Region& region) override { will_read(region, 0, region.bytes); }
  void fenced(const WaveAt& at) override;
  void launch_finished(const Launch& launch) override;

 private:
  /// Neighbouring pages that one call wrote.
  struct Run {
    Word end;
    HostStack writer;
  };
  /// What the current call has written of a page.
  struct Page {
    uint64_t bytes_left;
    std::vector<bool> is_written;
  };
  using Runs = std::map<Word, Run>;  ///< By their first address.

  static Runs::iterator first_ending_after(Runs& runs, Word address);
  static Runs::iterator run_at(Runs& runs, Word address);
  static void protect(const Runs::value_type& run, int protection);

  Runs locked_;
  Runs opened_;  ///< For the current call.
  std::map<Word, Page> written_;
  bool signals_host_ = false;  ///< The kernel may set a flag, on which the host waits by polling.
};

}  // namespace memlab::sim
