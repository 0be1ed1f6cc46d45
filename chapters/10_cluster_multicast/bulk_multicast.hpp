/// @file
/// Multicast on sm_90: one thread of one block loads the tile into every block of the cluster.
///
/// Read mbarrier.hpp first. The kernels are chapter 08's ring, with an mbarrier for each slot: with
/// three slots, tile 7 lands in slot 1, and is phase 2 of that slot's barrier.
#pragma once

#include <hip/hip_runtime.h>

#include <memlab/cluster.hpp>

#include "../06_async_copy/bulk_copy.hpp"
#include "cluster_multicast.hpp"
#include "mbarrier.hpp"

namespace cluster_multicast {

/// Threads in a block. Few will do, because the copy engine keeps the loads in flight.
inline constexpr unsigned kBulkThreads = 512;
/// Slots in the ring.
inline constexpr unsigned kStages = 3;

// [ring-begin]
/// The slots, in dynamic shared memory, and their barriers.
struct Ring {
  const Ranking& job;  ///< Says how large a tile is.
  Mbarrier* barriers;  ///< One for each slot.

  /// Where `tile` lands.
  [[nodiscard]] __device__ uint4* slot(unsigned tile) const {
    return &slots[size_t{tile % kStages * job.tile_groups}];
  }
  /// The barrier that counts its bytes.
  [[nodiscard]] __device__ Mbarrier* barrier(unsigned tile) const {
    return &barriers[tile % kStages];
  }
  /// How many it counts. Expect too many and the wait never ends; too few and it ends too soon.
  [[nodiscard]] __device__ unsigned bytes(unsigned tile) const {
    return job.tile_size(tile) * sizeof(uint4);
  }

  /// Thread 0 sets the barriers up, each for one arrival: its own.
  __device__ void init() const {
    if (threadIdx.x != 0) return;
    for (unsigned i = 0; i < kStages; ++i) mbarrier_init(&barriers[i], 1);
    async_copy::proxy_fence();  // The copy engine may not see the barriers' new state.
  }

  /// Every thread waits for `tile`, then counts its share of the keys.
  __device__ void use(unsigned tile, Tally& tally) const {
    mbarrier_wait(barrier(tile), tile / kStages);  // The tile may not have landed.
    tally.add(slot(tile), job.tile_size(tile), kBulkThreads);
  }
};
// [ring-end]

// [bulk-begin]
/// @brief Rung 2: bulk loads, each block for itself.
///
/// One instruction fetches a whole tile. This saves no read, but it is the kind of load that can be
/// multicast, and the kind that a kernel uses when its registers are full.
__global__ void rank_bulk(Ranking job) {
  __shared__ Mbarrier barriers[kStages];
  const Ring ring{job, barriers};
  const unsigned tiles = job.tiles();
  const auto start_load = [&](unsigned tile) {
    if (threadIdx.x != 0 || tile >= tiles) return;
    mbarrier_expect(ring.barrier(tile), ring.bytes(tile));
    bulk_load(ring.slot(tile), job.tile_start(tile), ring.bytes(tile), ring.barrier(tile));
  };

  ring.init();
  __syncthreads();  // Nobody may wait at a barrier that is not set up yet.
  for (unsigned tile = 0; tile < kStages; ++tile) start_load(tile);
  Tally tally(job);
  for (unsigned tile = 0; tile < tiles; ++tile) {
    ring.use(tile, tally);
    __syncthreads();  // We refill the slot next, and a slower wave may still be reading it.
    start_load(tile + kStages);
  }
  tally.finish(job);
}
// [bulk-end]

// [light-barrier-begin]
/// @brief Rung 4's cluster barrier, which orders only each block's own shared memory.
///
/// memlab::cluster_barrier() publishes global memory too, and that takes about as long as a tile
/// does. All we have to say is "I have read my slot". Needs CUDA 12.8 or later.
__device__ inline void shared_only_cluster_barrier() {
  SM90_ASM("fence.release.sync_restrict::shared::cta.cluster;" :: : "memory");
  SM90_ASM("barrier.cluster.arrive.relaxed;" :: : "memory");
  SM90_ASM("barrier.cluster.wait.acquire;" :: : "memory");
}
// [light-barrier-end]

// [multicast-begin]
/// @brief Rungs 3 and 4: every block expects the tile, and the block of rank 0 loads it for all.
///
/// That block writes into its peers' slots, so both block barriers of rung 2 become cluster
/// barriers. The cache is read once for each cluster. Yet rung 3 loses most of that gain in
/// its barrier, or more. Rung 4 (`kLightBarrier`) mends that.
template <bool kLightBarrier>
__global__ void rank_multicast(Ranking job) {
  __shared__ Mbarrier barriers[kStages];
  const Ring ring{job, barriers};
  const unsigned tiles = job.tiles();
  const auto start_load = [&](unsigned tile) {
    if (threadIdx.x != 0 || tile >= tiles) return;
    mbarrier_expect(ring.barrier(tile), ring.bytes(tile));
    if (memlab::cluster_rank() != 0) return;
    bulk_multicast(ring.slot(tile), job.tile_start(tile), ring.bytes(tile), ring.barrier(tile),
                   whole_cluster_mask());
  };

  ring.init();
  memlab::cluster_barrier();  // Our loads signal our peers' barriers, which may not be set up.
  for (unsigned tile = 0; tile < kStages; ++tile) start_load(tile);
  Tally tally(job);
  for (unsigned tile = 0; tile < tiles; ++tile) {
    ring.use(tile, tally);
    // The slot is refilled next, in every block, and a slower block may still be reading it.
    if constexpr (kLightBarrier) {
      shared_only_cluster_barrier();
    } else {
      memlab::cluster_barrier();
    }
    start_load(tile + kStages);
  }
  tally.finish(job);
}
// [multicast-end]

/// Rung 2, for launch().
inline const Rung kBulk{rank_bulk, kBulkThreads, kStages};
/// Rung 3, for launch().
inline const Rung kMulticast{rank_multicast<false>, kBulkThreads, kStages};
/// Rung 4, for launch().
inline const Rung kLightMulticast{rank_multicast<true>, kBulkThreads, kStages};

}  // namespace cluster_multicast
