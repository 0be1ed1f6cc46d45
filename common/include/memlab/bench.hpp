/// @file
/// Times a chapter's rungs beside their peers, after checking each result on the GPU.
#pragma once

#include <hip/hip_runtime.h>

#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "buffer.hpp"
#include "device.hpp"
#include "gpu_time.hpp"
#include "hip_check.hpp"
#include "results.hpp"
#include "verify.hpp"

namespace memlab {

namespace detail {

template <class Body>
__global__ void for_each_index(size_t count, Body body) {
  const size_t stride = size_t{gridDim.x} * blockDim.x;
  for (size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x; i < count; i += stride) body(i);
}

template <class Holds>
struct FindFirstFailure {
  Holds holds;
  unsigned long long* first;
  __device__ void operator()(size_t i) const {
    if (!holds(i)) atomicMin(first, static_cast<unsigned long long>(i));
  }
};

}  // namespace detail

/// Calls the `__device__` lambda `body(i)` for every i below `count`, to fill gigabytes quickly.
template <class Body>
void for_each_on_device(size_t count, Body body) {
  detail::for_each_index<<<4096, 256>>>(count, body);
  HIP_CHECK(hipGetLastError());
}

/// Passes if the `__device__` lambda `holds(i)` is true for every i below `count`.
template <class Holds>
Verdict holds_on_device(size_t count, Holds holds) {
  const Buffer<unsigned long long> first(std::vector<unsigned long long>{count});
  for_each_on_device(count, detail::FindFirstFailure<Holds>{holds, first.data()});
  const unsigned long long index = first.to_host()[0];
  return expect(index == count, "wrong value at index " + std::to_string(index));
}

/// @brief One job, such as "pack/16B", and the contenders that do it.
///
/// Each contender runs once between `reset` and `verify`, and is timed only if its result is right;
/// a wrong one ends the program with status 1. Add the rungs in the chapter's order.
class Workload {
 public:
  /// Launches work on the default stream.
  using Launch = std::function<void()>;

  /// @param name Unique within the chapter.
  /// @param bytes The fewest bytes that the job must read plus write.
  /// @param reset Poisons or zeroes the output. It is not timed.
  /// @param verify Checks the output.
  Workload(std::string name, size_t bytes, Launch reset, std::function<Verdict()> verify)
      : name_(std::move(name)),
        bytes_(bytes),
        reset_(std::move(reset)),
        verify_(std::move(verify)) {}

  /// Times one of the chapter's kernels.
  void rung(const std::string& name, const Launch& launch) const { contend("rung", name, launch); }

  /// Times what the last rung is compared with, usually a vendor's library.
  void peer(const std::string& name, const Launch& launch) const { contend("peer", name, launch); }

  /// Times the memory's limit: a plain copy or fill of as many bytes. It has no result to verify.
  void limit(const std::string& name, const Launch& launch) const { time("limit", name, launch); }

 private:
  static constexpr int kWarmUps = 3;
  static constexpr int kSamples = 15;

  void contend(const char* role, const std::string& name, const Launch& launch) const {
    reset_();
    launch();
    HIP_CHECK(hipGetLastError());
    if (const Verdict verdict = verify_(); !verdict.ok()) {
      std::fprintf(stderr, "%s, %s: %s\n", name_.c_str(), name.c_str(), verdict.problem.c_str());
      std::exit(1);
    }
    time(role, name, launch);
  }

  void time(const char* role, const std::string& name, const Launch& launch) const {
    for (int i = 0; i < kWarmUps; ++i) launch();
    const std::vector<float> sorted_ms = sorted_times_ms(kSamples, launch);
    const double median_ms = sorted_ms[kSamples / 2];
    const double spread = (sorted_ms[3 * kSamples / 4] - sorted_ms[kSamples / 4]) / median_ms;
    std::printf("%-28s %-5s %-30s %9.4f ms %6.0f GB/s  spread %.1f%%\n", name_.c_str(), role,
                name.c_str(), median_ms, static_cast<double>(bytes_) / median_ms / 1e6,
                100 * spread);
    Record("timing")
        .text("device", device().name)
        .text("workload", name_)
        .text("name", name)
        .text("role", role)
        .number("bytes", static_cast<double>(bytes_))
        .number("median_ms", median_ms)
        .number("spread", spread)
        .send();
  }

  std::string name_;
  size_t bytes_;
  Launch reset_;
  std::function<Verdict()> verify_;
};

}  // namespace memlab
