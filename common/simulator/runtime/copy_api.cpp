// hipMemcpy and hipMemset, with the checks that kernels get.
#include <fmt/format.h>

#include <cstring>
#include <optional>
#include <vector>

#include "runtime/simulator.hpp"

namespace memlab::sim {
namespace {

/// One end of a copy.
struct End {
  unsigned char* data;
  const Region* region;  ///< Null for the host's ordinary memory.
  uint64_t offset;
};

enum class Side : uint8_t { kHost, kDevice, kEither };

/// Reports a fault and returns nothing unless `bytes` at `pointer` exist on that side.
std::optional<End> find_end(Simulator& simulator, const void* pointer, uint64_t bytes, Side side,
                            const char* role) {
  const auto address = reinterpret_cast<Word>(pointer);
  const Region* region = simulator.machine.memory.near(address);
  Fault fault{.kind = FaultKind::kInvalidPointer,
              .why =
                  "The call fails and moves nothing, which the program notices only if it checks "
                  "the result."};
  const bool is_on_device = region != nullptr && !region->host_visible;
  if (pointer == nullptr || (side == Side::kDevice && region == nullptr) ||
      (side == Side::kHost && is_on_device)) {
    fault.message = fmt::format("The {} is {}, but the call needs {} memory there.", role,
                                pointer == nullptr ? "null"
                                : is_on_device     ? "device memory"
                                                   : "host memory",
                                side == Side::kDevice ? "device" : "host");
    fault.fix = "Check the order, which is destination first, and the direction.";
  } else if (region == nullptr) {
    return End{static_cast<unsigned char*>(const_cast<void*>(pointer)), nullptr, 0};
  } else if (region->freed) {
    fault.message = fmt::format("The {} has been freed.", role);
    fault.witnesses = {host_witness(region->freed_at, "freed here")};
    fault.fix = "Free it after its last use.";
  } else if (!region->holds(address, bytes)) {
    fault.kind = FaultKind::kOutOfBounds;
    fault.message =
        fmt::format("The call reaches {} bytes from byte {} of its {}, which has only {}.", bytes,
                    static_cast<int64_t>(address - region->base), role, region->bytes);
    fault.witnesses = {host_witness(region->allocated_at, "allocated here")};
    fault.fix = "Check both sizes. Each is in bytes: the count times sizeof the element.";
  } else {
    return End{region->data + (address - region->base), region, address - region->base};
  }
  simulator.report_here(fault, "called here");
  return std::nullopt;
}

uint64_t extent(size_t pitch, size_t row_bytes, size_t rows) {
  return (rows - 1) * pitch + row_bytes;
}

hipError_t copy_rows(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                     size_t row_bytes, size_t rows, hipMemcpyKind kind, bool may_be_async) {
  if (row_bytes == 0 || rows == 0) return hipSuccess;
  if (row_bytes > to_pitch || row_bytes > from_pitch) return fail(hipErrorInvalidPitchValue);
  const auto side = [&](hipMemcpyKind to_or_from_device) {
    if (kind == hipMemcpyDefault) return Side::kEither;
    return kind == to_or_from_device || kind == hipMemcpyDeviceToDevice ? Side::kDevice
                                                                        : Side::kHost;
  };
  const Device simulator;
  const auto target = find_end(*simulator, to, extent(to_pitch, row_bytes, rows),
                               side(hipMemcpyHostToDevice), "destination");
  if (!target) return fail(hipErrorInvalidValue);
  const auto source = find_end(*simulator, from, extent(from_pitch, row_bytes, rows),
                               side(hipMemcpyDeviceToHost), "source");
  if (!source) return fail(hipErrorInvalidValue);

  const Observers& observers = simulator->machine.observers;
  PendingAccesses& pending = simulator->pending_accesses;
  // A copy may wait after all, if an end is the host's ordinary memory or neither is the device's.
  const bool is_async = may_be_async && target->region != nullptr && source->region != nullptr &&
                        !(target->region->host_visible && source->region->host_visible);
  if (!is_async) pending.finish();
  for (size_t row = 0; row < rows; ++row) {
    if (is_async) {
      pending.will_read(*source->region, source->offset + row * from_pitch, row_bytes);
      pending.will_write(*target->region, target->offset + row * to_pitch, row_bytes);
    }
    std::memmove(target->data + row * to_pitch, source->data + row * from_pitch, row_bytes);
    if (target->region == nullptr) continue;
    const uint64_t offset = target->offset + row * to_pitch;
    if (source->region == nullptr) {
      observers.notify(&Observer::host_wrote, *target->region, offset, row_bytes);
    } else {
      observers.notify(&Observer::host_copied, *target->region, offset, *source->region,
                       source->offset + row * from_pitch, row_bytes);
    }
  }
  pending.lock();
  return hipSuccess;
}

}  // namespace
}  // namespace memlab::sim

namespace sim = memlab::sim;

hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                            size_t row_bytes, size_t rows, hipMemcpyKind kind,
                            hipStream_t /*stream*/) {
  return sim::copy_rows(to, to_pitch, from, from_pitch, row_bytes, rows, kind,
                        /*may_be_async=*/true);
}

hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                       size_t row_bytes, size_t rows, hipMemcpyKind kind) {
  hipDeviceSynchronize();  // Even an empty or faulty copy counts as a wait.
  return sim::copy_rows(to, to_pitch, from, from_pitch, row_bytes, rows, kind,
                        /*may_be_async=*/false);
}

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind) {
  return hipMemcpy2D(to, bytes, from, bytes, bytes, 1, kind);
}

hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset,
                             hipMemcpyKind kind) {
  void* variable = nullptr;
  const hipError_t error = hipGetSymbolAddress(&variable, symbol);
  return error != hipSuccess ? error
                             : hipMemcpy(static_cast<char*>(variable) + offset, from, bytes, kind);
}

hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset,
                               hipMemcpyKind kind) {
  void* variable = nullptr;
  const hipError_t error = hipGetSymbolAddress(&variable, symbol);
  return error != hipSuccess ? error
                             : hipMemcpy(to, static_cast<char*>(variable) + offset, bytes, kind);
}

hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t row_bytes, size_t rows) {
  if (row_bytes == 0 || rows == 0) return hipSuccess;
  const sim::Device simulator;
  const auto target = sim::find_end(*simulator, to, sim::extent(pitch, row_bytes, rows),
                                    sim::Side::kDevice, "destination");
  if (!target) return sim::fail(hipErrorInvalidValue);
  if (target->region->host_visible) simulator->pending_accesses.finish();
  for (size_t row = 0; row < rows; ++row) {
    std::memset(target->data + row * pitch, byte, row_bytes);
    simulator->machine.observers.notify(&sim::Observer::host_wrote, *target->region,
                                        target->offset + row * pitch, row_bytes);
  }
  return hipSuccess;
}

hipError_t hipMemset(void* to, int byte, size_t bytes) {
  return hipMemset2D(to, bytes, byte, bytes, 1);
}

hipError_t hipMemsetD32(hipDeviceptr_t to, int word, size_t count) {
  // Zeros go first, so that a wild count is refused before it costs memory.
  if (const hipError_t error = hipMemset(to, 0, count * sizeof word); error != hipSuccess)
    return error;
  return hipMemcpy(to, std::vector(count, word).data(), count * sizeof word, hipMemcpyHostToDevice);
}
