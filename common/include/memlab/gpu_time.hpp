/// @file
/// Times launches by the GPU's own clock.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>
#include <vector>

#include "hip_check.hpp"

namespace memlab {

/// @brief Calls `launch` `count` times, and returns the milliseconds of each, shortest first.
///
/// All launches are queued before the host waits, so the GPU never idles between two of them.
/// @param launch Launches work on the default stream.
template <class Launch>
std::vector<float> sorted_times_ms(size_t count, const Launch& launch) {
  std::vector<hipEvent_t> marks(count + 1);
  for (hipEvent_t& mark : marks) HIP_CHECK(hipEventCreate(&mark));
  HIP_CHECK(hipEventRecord(marks[0]));
  for (size_t i = 0; i < count; ++i) {
    launch();
    HIP_CHECK(hipEventRecord(marks[i + 1]));
  }
  HIP_CHECK(hipEventSynchronize(marks.back()));
  std::vector<float> times(count);
  for (size_t i = 0; i < count; ++i) {
    HIP_CHECK(hipEventElapsedTime(&times[i], marks[i], marks[i + 1]));
  }
  for (hipEvent_t mark : marks) HIP_CHECK(hipEventDestroy(mark));
  std::sort(times.begin(), times.end());
  return times;
}

}  // namespace memlab
