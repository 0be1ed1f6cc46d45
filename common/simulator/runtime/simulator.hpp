// The one simulated device of a program, with its checkers and counters, behind the HIP calls.
#pragma once

#include <hip/hip_runtime_api.h>

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "checkers/checker.hpp"
#include "core/machine.hpp"
#include "counters/counter.hpp"
#include "decode/device_code.hpp"
#include "runtime/pending_accesses.hpp"

namespace memlab::sim {

/// What the compiler's start-up code has registered, before main().
struct Registry {
  struct Managed {
    std::string name;
    void* storage;
    size_t bytes;
  };

  std::map<const void*, std::string> names;  ///< Mangled, by the host's stand-in for each.
  std::vector<Managed> managed;
};
Registry& registry();

class Simulator {
 public:
  Simulator();

  /// Null if the host address is not that of a kernel, or of a device variable.
  Kernel* kernel_at(const void* host_address);
  Region* variable_at(const void* host_address);

  /// Reports a fault at the host line that made the current HIP call.
  void report_here(Fault fault, const std::string& label);

  /// Starts to note the kernels' writes to host memory. Most programs have none, and save the time.
  void watch_host_memory();

  DeviceCode code;
  Machine machine;
  FaultLog faults;
  Counter counter;
  PendingAccesses pending_accesses;
  const uint64_t memory_limit;
  uint64_t memory_in_use = 0;

 private:
  Ordering ordering_;
  std::vector<std::unique_ptr<Checker>> checkers_;
  bool watches_host_memory_ = false;
};

/// Holds the simulator for the length of one HIP call, since host threads may call side by side.
class Device {
 public:
  Device();
  Simulator* operator->() const { return simulator_; }
  Simulator& operator*() const { return *simulator_; }

 private:
  std::unique_lock<std::recursive_mutex> lock_;
  Simulator* simulator_;
};

/// Remembers `error` for hipGetLastError(), and returns it.
hipError_t fail(hipError_t error);

/// Ends the program with status 1, once going on would make no sense.
[[noreturn]] void stop_program();

/// Reports the host's access to these bytes if they are locked, and unlocks them. (host_crash.cpp)
void explain_missing_wait(Simulator& simulator, Word address, uint64_t bytes, bool writes);

/// Has a crash in host code name its line. (host_crash.cpp)
void explain_host_crashes();

}  // namespace memlab::sim
