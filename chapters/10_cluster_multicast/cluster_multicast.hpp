/// @file
/// 10: Cluster multicast. Many blocks need the same tile. Must each of them load it?
///
/// Builds on 06, 08 and 09. Each block has one query, and finds its rank in a table of keys: how
/// many keys are smaller. Eight blocks in a row use the same table, as a row of blocks in a matrix
/// product uses the same operand. The keys fit in the L2 cache, which all multiprocessors share,
/// and every block reads its whole table from there. That cache is now the limit.
///
/// A multicast is one read whose answer goes to several blocks of a cluster:
///
///     each for itself    L2 -> block 0    L2 -> block 1    L2 -> block 2    L2 -> block 3
///     multicast          L2 -> blocks 0, 1, 2 and 3
///
/// Try two simpler cures first: give one block several queries, or let several blocks on one
/// multiprocessor share its L1 cache. Multicast is for when a multiprocessor is full already.
///
/// This file has the job and the plain rung. The vendors' protocols have nothing in common, so the
/// ladder goes on in masked_load.hpp for gfx1250 and in bulk_multicast.hpp for sm_90.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memlab/cluster.hpp>
#include <memlab/device.hpp>
#include <memlab/hip_check.hpp>
#include <memlab/wave.hpp>
#include <stdexcept>

namespace cluster_multicast {

/// Queries, and so blocks, that use the same table. A cluster's size must divide it.
inline constexpr unsigned kQueriesPerTable = 8;

/// Queries to rank in tables. Kernels read groups of four keys, in tiles of many groups.
struct Ranking {
  unsigned long long* ranks;   ///< One for each query. The launch zeroes them.
  const unsigned* queries;     ///< One for each block. Queries and keys are below 2^31.
  unsigned query_count;        ///< The grid may have more blocks, to fill its last cluster.
  const unsigned* keys;        ///< The first table: in any order, and aligned to 16 bytes.
  size_t key_count;            ///< In each table. It need not be a multiple of four.
  size_t table_step;           ///< Groups from one table's start to the next. Tables may overlap.
  unsigned tile_groups;        ///< Groups in a full tile.
  bool sharers_apart = false;  ///< A table's blocks form a column of the grid, and not a row.

  /// This block's query.
  [[nodiscard]] __device__ unsigned query() const {
    return sharers_apart ? blockIdx.x * kQueriesPerTable + blockIdx.y : blockIdx.x;
  }
  /// How many whole groups there are.
  [[nodiscard]] __device__ size_t groups() const { return key_count / 4; }
  /// How many tiles they make.
  [[nodiscard]] __device__ unsigned tiles() const {
    return static_cast<unsigned>(memlab::ceil_div(groups(), tile_groups));
  }
  /// The first group of `tile` in this block's table.
  [[nodiscard]] __device__ const uint4* tile_start(unsigned tile) const {
    const uint4* table =
        reinterpret_cast<const uint4*>(keys) + query() / kQueriesPerTable * table_step;
    return table + size_t{tile} * tile_groups;
  }
  /// Groups in `tile`: the last may be short.
  [[nodiscard]] __device__ unsigned tile_size(unsigned tile) const {
    return static_cast<unsigned>(
        std::min<size_t>(tile_groups, groups() - size_t{tile} * tile_groups));
  }
};

// [tally-begin]
/// One thread's count of the keys that are smaller than its block's query.
class Tally {
 public:
  /// A block without a query counts too, in vain. It must not leave: its cluster relies on it.
  __device__ explicit Tally(const Ranking& job)
      : query_(has_query(job) ? job.queries[job.query()] : 0) {}

  /// Counts one key.
  __device__ void add(unsigned key) { smaller_ += below(key); }

  /// Counts four.
  __device__ void add(uint4 keys) {
    smaller_ += below(keys.x) + below(keys.y) + below(keys.z) + below(keys.w);
  }

  /// Counts this thread's share of `count` groups, in shared or global memory.
  template <class Index>
  __device__ void add(const uint4* groups, Index count, unsigned threads) {
    constexpr unsigned kBatch = 8;  // Chapter 01: ask for several before using any.
    Index i = threadIdx.x;
    for (; i + (kBatch - 1) * threads < count; i += kBatch * threads) {
#pragma unroll
      for (unsigned k = 0; k < kBatch; ++k) add(groups[i + k * threads]);
    }
    for (; i < count; i += threads) add(groups[i]);
  }

  /// Counts the few keys after the last whole group, then adds the block's counts to its rank.
  __device__ void finish(const Ranking& job) {
    const auto* leftover = reinterpret_cast<const unsigned*>(job.tile_start(0) + job.groups());
    if (threadIdx.x < job.key_count % 4) add(leftover[threadIdx.x]);
    unsigned long long sum = smaller_;
    for (int step = memlab::kWaveLanes / 2; step > 0; step /= 2) sum += __shfl_xor(sum, step);
    if (has_query(job) && threadIdx.x % memlab::kWaveLanes == 0)
      atomicAdd(&job.ranks[job.query()], sum);
  }

 private:
  __device__ static bool has_query(const Ranking& job) { return job.query() < job.query_count; }

  // The top bit of a difference is its sign. This takes fewer instructions than a comparison.
  [[nodiscard]] __device__ unsigned below(unsigned key) const { return (key - query_) >> 31; }

  unsigned query_;
  unsigned smaller_ = 0;
};
// [tally-end]

/// Dynamic shared memory, for tiles. A multicast to a less aligned place reads some sectors twice.
alignas(128) extern __shared__ uint4 slots[];

/// The mask that names every block of this cluster: bit r stands for the block of rank r.
__device__ inline unsigned whole_cluster_mask() { return (1U << memlab::cluster_size()) - 1; }

/// How a kernel wants to be launched.
struct Rung {
  void (*kernel)(Ranking);  ///< The kernel.
  unsigned threads;         ///< In a block.
  unsigned slots;           ///< Tiles of dynamic shared memory.
};

// [plain-begin]
/// Threads in a block of rung 1: as many as possible, to keep many loads in flight.
inline constexpr unsigned kPlainThreads = 1024;

/// @brief Rung 1: every block reads its table for itself, straight into registers.
///
/// On an H100 this is hard to beat. When neighbouring blocks make the same load at nearly the same
/// time, the hardware shares some of the reads by itself. Blocks that lie apart get no such help.
__global__ void __launch_bounds__(kPlainThreads) rank_plain(Ranking job) {
  Tally tally(job);
  tally.add(job.tile_start(0), job.groups(), kPlainThreads);
  tally.finish(job);
}
// [plain-end]

/// Rung 1, for launch().
inline const Rung kPlain{rank_plain, kPlainThreads, 0};

/// @brief Launches a rung with one block for each query, in clusters of `cluster_blocks`.
/// @throws std::invalid_argument for misaligned keys, an empty tile or an unsuitable cluster.
inline void launch(const Rung& rung, const Ranking& job, unsigned cluster_blocks) {
  if (reinterpret_cast<uintptr_t>(job.keys) % sizeof(uint4) != 0) {
    throw std::invalid_argument("the keys must be aligned to 16 bytes");
  }
  if (job.tile_groups == 0) throw std::invalid_argument("a tile needs at least one group");
  if (cluster_blocks == 0 || kQueriesPerTable % cluster_blocks != 0) {
    throw std::invalid_argument("a cluster shares one table, so it must have 1, 2, 4 or 8 blocks");
  }
  if (job.sharers_apart && cluster_blocks > 1) {
    throw std::invalid_argument("a cluster shares one table, so its sharers cannot lie apart");
  }
  if (job.query_count == 0) return;
  HIP_CHECK(hipMemsetAsync(job.ranks, 0, job.query_count * sizeof(*job.ranks)));
  const size_t shared_bytes = sizeof(uint4) * job.tile_groups * rung.slots;
  memlab::allow_dynamic_shared(rung.kernel, shared_bytes);
  const unsigned blocks = memlab::ceil_div(job.query_count, cluster_blocks) * cluster_blocks;
  if (job.sharers_apart) {
    const dim3 grid(memlab::ceil_div(job.query_count, kQueriesPerTable), kQueriesPerTable);
    rung.kernel<<<grid, rung.threads, shared_bytes>>>(job);
  } else if (cluster_blocks == 1) {
    rung.kernel<<<blocks, rung.threads, shared_bytes>>>(job);
  } else {
    HIP_CHECK(memlab::launch_clusters(rung.kernel,
                                      {.grid = blocks,
                                       .cluster = cluster_blocks,
                                       .block = rung.threads,
                                       .shared_bytes = shared_bytes},
                                      job));
  }
}

}  // namespace cluster_multicast
