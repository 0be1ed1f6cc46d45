// missing-wait on the host: it uses what a kernel or an async copy writes, without waiting for it.
#pragma once

#include <map>
#include <vector>

#include "core/observer.hpp"

namespace memlab::sim {

/// The writes to managed and pinned allocations since the host last waited.
///
/// The host's own accesses are not simulated, so we lock pages against it, and host_crash.cpp
/// reports the crash. A page is locked only if all of its data is pending: a correct program never
/// meets one, not even in a system call.
class PendingWrites : public Observer {
 public:
  /// The size of a page of the host's memory.
  static uint64_t page_bytes();

  /// Notes a write. It ignores a region that does not have pages of its own.
  void add(const Region& region, uint64_t offset, uint64_t bytes);
  /// Ends a call that does not wait: shuts the host out of what is pending.
  void lock();
  /// Starts such a call: the simulator works on the same pages.
  void unlock();
  /// The host has waited. We take any wait to cover all streams.
  void finish();

  /// The latest call that wrote to `region`, or null if nothing there is pending.
  [[nodiscard]] const HostStack* writer_of(const Region& region) const;

  void launch_started(const Launch& launch) override;
  void accessed(const Access& access) override;
  void fenced(const WaveAt& at) override;
  void launch_finished(const Launch& launch) override;

 private:
  struct Writes {
    std::vector<bool> by_byte;
    std::vector<uint32_t> bytes_by_page;
    HostStack writer;  ///< Empty until lock(), if it is the current call.
  };

  std::map<const Region*, Writes> pending_;
  bool signals_host_ = false;  ///< The kernel may set a flag, on which the host waits by polling.
};

}  // namespace memlab::sim
