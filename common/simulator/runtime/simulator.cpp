#include "runtime/simulator.hpp"

#include <unistd.h>

#include <charconv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <utility>

#include "decode/symbolizer.hpp"
#include "report/channel.hpp"

// The compile driver links the kernels' bitcode into the program under these names.
extern "C" const char _binary_device_bc_start[];
extern "C" const char _binary_device_bc_end[];

namespace memlab::sim {
namespace {

constexpr uint64_t kDefaultStepLimit = 300'000'000;
constexpr uint64_t kDefaultMemoryLimitMib = 2048;

Simulator* started = nullptr;

uint64_t limit_from(const char* variable, uint64_t otherwise) {
  const char* text = std::getenv(variable);
  if (text == nullptr) return otherwise;
  uint64_t value = 0;
  const auto [end, error] = std::from_chars(text, text + std::strlen(text), value);
  if (error == std::errc{} && *end == '\0' && value > 0 && value < uint64_t{1} << 43) return value;
  std::fprintf(stderr, "memlab: %s is '%s'. Set it to a positive whole number, or unset it.\n",
               variable, text);
  std::_Exit(2);
}

// Run by hand or by CTest, a program with a fault must not look as if it had passed. The `memlab`
// command reads the faults from the channel, and shows the program's own status beside them.
__attribute__((destructor)) void fail_if_faulty() {
  if (started != nullptr && started->faults.total() > 0 && !channel_is_open()) stop_program();
}

}  // namespace

Registry& registry() {
  static auto* const registered = new Registry;
  return *registered;
}

Simulator::Simulator()
    : code({_binary_device_bc_start, _binary_device_bc_end}),
      machine{.target = code.target(),
              .step_limit = limit_from("MEMLAB_STEP_LIMIT", kDefaultStepLimit)},
      counter(faults, std::getenv("MEMLAB_TRACE") != nullptr),
      memory_limit(limit_from("MEMLAB_MEMORY_LIMIT_MIB", kDefaultMemoryLimitMib) << 20),
      checkers_(make_checkers({machine, ordering_, faults})) {
  // An access is checked before it orders anything, and a launch's faults are in before it is
  // counted.
  for (const auto& checker : checkers_) machine.observers.add(*checker);
  machine.observers.add(ordering_);
  machine.observers.add(faults);
  machine.observers.add(counter);

  for (const auto& [name, storage, bytes] : registry().managed) {
    Region& region = machine.memory.adopt(storage, bytes);
    machine.observers.notify(&Observer::region_created, region);
    code.share_variable(name, region);
  }
  code.load(machine);
  send_device(machine.target);
  explain_host_crashes();
}

Kernel* Simulator::kernel_at(const void* host_address) {
  const auto found = registry().names.find(host_address);
  return found == registry().names.end() ? nullptr : code.kernel(found->second);
}

Region* Simulator::variable_at(const void* host_address) {
  const auto found = registry().names.find(host_address);
  return found == registry().names.end() ? nullptr : code.variable(found->second);
}

void Simulator::report_here(Fault fault, const std::string& label) {
  fault.witnesses.insert(fault.witnesses.begin(), host_witness(capture_host_stack(), label));
  faults.report(fault);
}

void Simulator::watch_host_memory() {
  // First, because it unlocks the pages at which checkers look.
  if (!std::exchange(watches_host_memory_, true)) machine.observers.add_first(pending_accesses);
}

Device::Device() {
  // Never destroyed: a program's own static objects may call HIP as they go.
  static auto* const mutex = new std::recursive_mutex;
  lock_ = std::unique_lock(*mutex);
  if (started == nullptr) started = new Simulator;
  simulator_ = started;
}

void stop_program() {
  std::cout.flush();
  std::fflush(nullptr);
  _exit(1);
}

}  // namespace memlab::sim

using memlab::sim::Device;
using memlab::sim::registry;

extern "C" void** __hipRegisterFatBinary(const void* /*unused*/) {
  static void* handle = nullptr;
  return &handle;
}

extern "C" void __hipUnregisterFatBinary(void** /*handle*/) {}

extern "C" void __hipRegisterFunction(void** /*handle*/, const void* kernel, const char* name) {
  registry().names[kernel] = name;
}

extern "C" void __hipRegisterVar(void** /*handle*/, const void* variable, const char* name) {
  registry().names[variable] = name;
}

extern "C" void __hipRegisterManagedVar(void** /*handle*/, void** pointer, void* storage,
                                        const char* name, size_t bytes) {
  *pointer = storage;
  registry().names[storage] = name;
  registry().managed.push_back({name, storage, bytes});
}

extern "C" void memlab_counters_since(uint64_t first_launch, memlab::Counters* totals) {
  *totals = Device()->counter.since(first_launch);
}

extern "C" uint64_t memlab_launch_count() { return Device()->counter.launches(); }
