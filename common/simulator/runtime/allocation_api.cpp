// hipMalloc, hipFree and their kin.
#include <fmt/format.h>

#include <cstring>

#include "decode/symbolizer.hpp"
#include "runtime/simulator.hpp"

namespace memlab::sim {
namespace {

constexpr size_t kAlignment = 256;
constexpr uint64_t kMib = uint64_t{1} << 20;

void announce(Simulator& simulator, Region& region) {
  region.allocated_at = capture_host_stack();
  simulator.machine.observers.notify(&Observer::region_created, region);
}

hipError_t allocate(void** pointer, size_t bytes, bool host_visible) {
  if (pointer == nullptr) return fail(hipErrorInvalidValue);
  *pointer = nullptr;
  if (bytes == 0) return hipSuccess;
  const Device simulator;
  if (bytes > simulator->memory_limit - simulator->memory_in_use) {
    const uint64_t needed_mib = bytes / kMib + simulator->memory_in_use / kMib + 2;
    simulator->report_here(
        {.kind = FaultKind::kUnsupported,
         .message = fmt::format(
             "An allocation of {} bytes would pass the simulator's memory limit of {} MiB.", bytes,
             simulator->memory_limit / kMib),
         .why = "Checking needs several times the memory that the program does, and a laptop would "
                "start to swap.",
         .fix = fmt::format("Check the size, use smaller data here, or raise the limit: "
                            "MEMLAB_MEMORY_LIMIT_MIB={}.",
                            needed_mib)},
        "requested here");
    return fail(hipErrorOutOfMemory);
  }
  simulator->memory_in_use += bytes;

  Memory& memory = simulator->machine.memory;
  Region* region = nullptr;
  if (host_visible) {
    // Pages of its own, which can be locked. Spare bytes on both sides keep a small overrun out of
    // other pinned allocations.
    const uint64_t page = page_bytes();
    ZeroPages<unsigned char> storage(bytes + 3 * page);
    const Word start = (reinterpret_cast<Word>(storage.data()) / page + 2) * page;
    region = &memory.adopt(reinterpret_cast<void*>(start), bytes);
    region->storage = std::move(storage);
    simulator->watch_host_memory();
  } else {
    region = &memory.allocate(bytes, Space::kGlobal);
  }
  announce(*simulator, *region);
  *pointer = reinterpret_cast<void*>(region->base);
  return hipSuccess;
}

hipError_t release(void* pointer) {
  if (pointer == nullptr) return hipSuccess;
  const Device simulator;
  simulator->pending_accesses.finish();
  Region* region = simulator->machine.memory.near(reinterpret_cast<Word>(pointer));
  if (region == nullptr || region->freed || region->array != nullptr ||
      region->base != reinterpret_cast<Word>(pointer)) {
    Fault fault{
        .kind = FaultKind::kInvalidPointer,
        .message = "This frees a pointer that no HIP allocation returned.",
        .why = "Each allocation is freed once, through the very pointer that it returned.",
        .fix = "Check that it is not a host pointer, and has not been moved or freed since."};
    if (region != nullptr && region->freed) {
      fault.message = "This memory is freed twice.";
      fault.witnesses = {host_witness(region->freed_at, "first freed here")};
    }
    simulator->report_here(fault, "freed here");
    return fail(hipErrorInvalidValue);
  }
  if (region->storage) simulator->memory_in_use -= region->bytes;
  region->freed_at = capture_host_stack();
  simulator->machine.observers.notify(&Observer::region_destroyed, *region);
  simulator->machine.memory.release(*region);
  return hipSuccess;
}

}  // namespace
}  // namespace memlab::sim

namespace sim = memlab::sim;

hipError_t hipMalloc(void** pointer, size_t bytes) { return sim::allocate(pointer, bytes, false); }
hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned /*flags*/) {
  return sim::allocate(pointer, bytes, true);
}
hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned /*flags*/) {
  return sim::allocate(pointer, bytes, true);
}
hipError_t hipFree(void* pointer) { return sim::release(pointer); }
hipError_t hipHostFree(void* pointer) { return sim::release(pointer); }
hipError_t hipHostUnregister(void* pointer) { return sim::release(pointer); }

hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows) {
  *pitch = (row_bytes + sim::kAlignment - 1) / sim::kAlignment * sim::kAlignment;
  return hipMalloc(pointer, *pitch * rows);
}

hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned /*flags*/) {
  const sim::Device simulator;
  sim::Memory& memory = simulator->machine.memory;
  if (pointer == nullptr || memory.near(reinterpret_cast<sim::Word>(pointer)) != nullptr)
    return sim::fail(hipErrorInvalidValue);
  sim::announce(*simulator, memory.adopt(pointer, bytes));
  return hipSuccess;
}

hipError_t hipHostGetDevicePointer(void** device_pointer, void* pointer, unsigned /*flags*/) {
  *device_pointer = pointer;
  const bool is_pinned =
      sim::Device()->machine.memory.near(reinterpret_cast<sim::Word>(pointer)) != nullptr;
  return is_pinned ? hipSuccess : sim::fail(hipErrorInvalidValue);
}

hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes) {
  const sim::Device simulator;
  *total_bytes = simulator->memory_limit;
  *free_bytes = simulator->memory_limit - simulator->memory_in_use;
  return hipSuccess;
}

hipError_t hipGetSymbolAddress(void** pointer, const void* symbol) {
  const sim::Region* variable = sim::Device()->variable_at(symbol);
  if (variable == nullptr) return sim::fail(hipErrorInvalidSymbol);
  *pointer = reinterpret_cast<void*>(variable->base);
  return hipSuccess;
}

hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol) {
  const sim::Region* variable = sim::Device()->variable_at(symbol);
  if (variable == nullptr) return sim::fail(hipErrorInvalidSymbol);
  *bytes = variable->bytes;
  return hipSuccess;
}
