/// @file
/// 01: Coalescing. Why does it matter which thread copies which element?
///
/// Global memory, the GPU's main memory, moves data in aligned pieces, never in single bytes. We
/// count 32-byte pieces, called sectors. When a wave executes a load, the hardware collects the
/// addresses of all its lanes and fetches each sector that they touch once. Lanes that share
/// sectors share the cost: their accesses "coalesce".
///
/// The job is to pack rows that lie apart, as when a block is cut out of a wider matrix:
///
///     in    a b c . . d e f . . g h i        3 rows of width 3, at a pitch of 5
///     out   a b c d e f g h i
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>
#include <memlab/device.hpp>
#include <memlab/packed.hpp>

namespace coalescing {

/// Where the input's rows are. Sizes count elements, and are 64 bits wide because arrays get large.
struct Rows {
  size_t count;  ///< How many rows there are.
  size_t width;  ///< Elements to copy from each.
  size_t pitch;  ///< The distance from the start of one row to the start of the next.

  /// The length of the packed output.
  [[nodiscard]] __host__ __device__ size_t elements() const { return count * width; }

  /// The index in the input of the output's element `i`.
  [[nodiscard]] __host__ __device__ size_t source_of(size_t i) const {
    return i / width * pitch + i % width;
  }
};

/// The job, as a CPU does it. Every kernel below must give the same result.
inline void pack_on_cpu(float* out, const float* in, Rows rows) {
  for (size_t row = 0; row < rows.count; ++row) {
    std::copy_n(in + row * rows.pitch, rows.width, out + row * rows.width);
  }
}

/// Threads in a block: a whole number of waves on every GPU.
inline constexpr unsigned kThreads = 256;

/// Blocks to launch for `items` pieces of work. A launch of no blocks is an error, so at least one.
inline unsigned blocks_for(size_t items, size_t items_per_block = kThreads) {
  return static_cast<unsigned>(std::max<size_t>(1, memlab::ceil_div(items, items_per_block)));
}

// [row-per-thread-begin]
/// @brief Rung 1: each thread copies one row, as we would share the work among CPU threads.
///
/// One thread's addresses are consecutive, but that is not what memory sees. It sees one step of
/// the loop for a whole wave. With a pitch of 32 floats, lanes 0, 1 and 2 ask for bytes 0, 128 and
/// 256: a sector each, of which they use 4 bytes in 32.
__global__ void pack_row_per_thread(float* out, const float* in, Rows rows) {
  const size_t row = size_t{blockIdx.x} * kThreads + threadIdx.x;
  if (row >= rows.count) return;
  for (size_t col = 0; col < rows.width; ++col) {
    out[row * rows.width + col] = in[row * rows.pitch + col];
  }
}
// [row-per-thread-end]

/// Launches rung 1.
inline void row_per_thread(float* d_out, const float* d_in, Rows rows) {
  pack_row_per_thread<<<blocks_for(rows.count), kThreads>>>(d_out, d_in, rows);
}

// [coalesced-begin]
/// @brief Rung 2: neighbouring lanes copy neighbouring elements.
///
/// Lanes 0 to 7 now ask for bytes 0, 4, ... 28, and one sector serves all eight.
__global__ void pack_coalesced(float* out, const float* in, Rows rows) {
  const size_t i = size_t{blockIdx.x} * kThreads + threadIdx.x;
  if (i < rows.elements()) out[i] = in[rows.source_of(i)];
}
// [coalesced-end]

/// Launches rung 2.
inline void coalesced(float* d_out, const float* d_in, Rows rows) {
  pack_coalesced<<<blocks_for(rows.elements()), kThreads>>>(d_out, d_in, rows);
}

// [batched-begin]
/// Elements that a thread of rung 3 loads before it stores any.
inline constexpr size_t kBatch = 4;

/// @brief Rung 3: several loads in flight for each thread.
///
/// A load takes hundreds of cycles, and with only 4 bytes on their way for each thread, memory
/// runs out of requests. A thread does not wait at a load, but where it first uses the value. So
/// ask for four values, then store them. They lie kThreads apart, to keep the lanes side by side.
__global__ void pack_batched(float* out, const float* in, Rows rows) {
  const size_t first = blockIdx.x * (kBatch * kThreads) + threadIdx.x;
  float values[kBatch] = {};
#pragma unroll  // With constant indices, the array lives in registers.
  for (size_t k = 0; k < kBatch; ++k) {
    const size_t i = first + k * kThreads;
    if (i < rows.elements()) values[k] = in[rows.source_of(i)];
  }
#pragma unroll
  for (size_t k = 0; k < kBatch; ++k) {
    const size_t i = first + k * kThreads;
    if (i < rows.elements()) out[i] = values[k];
  }
}
// [batched-end]

/// Launches rung 3.
inline void batched(float* d_out, const float* d_in, Rows rows) {
  pack_batched<<<blocks_for(rows.elements(), kBatch * kThreads), kThreads>>>(d_out, d_in, rows);
}

// [vectorized-begin]
/// @brief Rung 4: rung 2 again, on vectors of four floats.
///
/// One instruction moves a lane's 16 bytes. The sectors and the bytes in flight are those of
/// rung 3, for a quarter of the instructions and of the index arithmetic. That gains a tenth
/// at most here, where memory is near its limit. It pays more when a kernel has other work to do.
/// @param[out] out Aligned to 16 bytes.
/// @param[in] in Aligned to 16 bytes.
/// @param rows Measured in vectors.
__global__ void pack_vectorized(float4* out, const float4* in, Rows rows) {
  const size_t i = size_t{blockIdx.x} * kThreads + threadIdx.x;
  if (i < rows.elements()) out[i] = in[rows.source_of(i)];
}

/// Whether every row of the input and of the output is made of whole, aligned vectors.
inline bool fits_vectors(const float* d_out, const float* d_in, Rows rows) {
  return memlab::is_aligned(d_out, 16) && memlab::is_aligned(d_in, 16) && rows.width % 4 == 0 &&
         rows.pitch % 4 == 0;
}

/// Launches rung 4, or rung 3 where a vector would be misaligned or would span two rows.
inline void vectorized(float* d_out, const float* d_in, Rows rows) {
  if (!fits_vectors(d_out, d_in, rows)) {
    batched(d_out, d_in, rows);
    return;
  }
  const Rows vectors{rows.count, rows.width / 4, rows.pitch / 4};
  pack_vectorized<<<blocks_for(vectors.elements()), kThreads>>>(
      reinterpret_cast<float4*>(d_out), reinterpret_cast<const float4*>(d_in), vectors);
}
// [vectorized-end]

/// One step of the ladder.
struct Rung {
  const char* name;                                            ///< As the programs print it.
  void (*launch)(float* d_out, const float* d_in, Rows rows);  ///< Starts its kernel.
};

/// The ladder, plainest rung first.
inline constexpr Rung kLadder[] = {{"row per thread", row_per_thread},
                                   {"coalesced", coalesced},
                                   {"batched", batched},
                                   {"vectorized", vectorized}};

}  // namespace coalescing
