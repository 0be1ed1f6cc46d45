// targets: sm_90
#include <memlab/async_copy.hpp>
#include <memlab/cluster.hpp>

#include "scenario.hpp"

#ifdef __CUDA_ARCH__
#define PTX(...) asm volatile(__VA_ARGS__ : "memory")
#else
#define PTX(...)
#endif

__device__ unsigned at(const void* shared) {
  return static_cast<unsigned>(reinterpret_cast<size_t>(shared));
}

__global__ void wait_ignores_uncommitted(const int* in, int* out) {
  __shared__ int tile[32];
  memlab::async_load(&tile[threadIdx.x], in + threadIdx.x);  // <- wait_ignores_uncommitted
  if (kFixed) memlab::async_commit();
  PTX("cp.async.wait_group 0;" ::);
  out[threadIdx.x] = tile[threadIdx.x];  // <- wait_ignores_uncommitted
}
SCENARIO(wait_ignores_uncommitted, "missing-wait") {
  wait_ignores_uncommitted<<<1, 32>>>(zeros(32), zeros(32));
}

__global__ void wait_is_per_thread(const int* in, int* out) {
  __shared__ int tile[32];
  memlab::async_load(&tile[threadIdx.x], in + threadIdx.x);  // <- wait_is_per_thread
  memlab::async_wait_all();
  if (kFixed) __syncwarp();
  out[threadIdx.x] = tile[threadIdx.x ^ 1];  // <- wait_is_per_thread
}
SCENARIO(wait_is_per_thread, "race") { wait_is_per_thread<<<1, 32>>>(zeros(32), zeros(32)); }

enum Flaw { kNoFence, kNoWait, kFewBytes, kManyBytes, kWrongPhase, kNoStart, kNoEnd, kWideMask };
__device__ bool has(Flaw flaw, Flaw which) { return !kFixed && flaw == which; }

#define BULK_STORE(...) \
  PTX("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], 256;" ::__VA_ARGS__)

__global__ void bulk_store([[maybe_unused]] int* out, Flaw flaw) {
  alignas(16) __shared__ int tile[64];
  tile[threadIdx.x] = 1;  // <- no_proxy_fence
  if (!has(flaw, kNoFence)) PTX("fence.proxy.async.shared::cta;" ::);
  __syncthreads();
  if (threadIdx.x != 0) return;
  BULK_STORE("l"(out), "r"(at(tile)));  // <- no_proxy_fence exit_before_store
  PTX("cp.async.bulk.commit_group;" ::);
  if (!has(flaw, kNoWait)) PTX("cp.async.bulk.wait_group.read 0;" ::);
}
SCENARIO(no_proxy_fence, "race") { bulk_store<<<1, 64>>>(zeros(64), kNoFence); }
SCENARIO(exit_before_store, "missing-wait") { bulk_store<<<1, 64>>>(zeros(64), kNoWait); }

#define MULTICAST(...)                                                                        \
  PTX("cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster " \
      "[%0], [%1], 256, [%2], %3;" ::__VA_ARGS__)
#define TRY_WAIT(done, ...)                                                                       \
  PTX("{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2; selp.u32 %0, 1, 0, " \
      "p; }" : "=r"(done) : __VA_ARGS__)

__global__ void __cluster_dims__(2, 1, 1)
    multicast([[maybe_unused]] const int* in, int* out, Flaw flaw) {
  alignas(16) __shared__ int tile[64];
  [[maybe_unused]] __shared__ uint64_t barrier;
  [[maybe_unused]] const int bytes = has(flaw, kFewBytes) ? 128 : has(flaw, kManyBytes) ? 512 : 256;
  [[maybe_unused]] const uint16_t mask = has(flaw, kWideMask) ? 7 : 3;
  if (threadIdx.x == 0) {
    PTX("mbarrier.init.shared::cta.b64 [%0], 1;" ::"r"(at(&barrier)));
    PTX("fence.mbarrier_init.release.cluster;" ::);
    PTX("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(at(&barrier)), "r"(bytes));
  }
  memlab::cluster_barrier();
  if (threadIdx.x + blockIdx.x == 0) {
    MULTICAST(  // <- few_bytes wrong_phase wide_mask receiver_leaves
        "r"(at(tile)), "l"(in), "r"(at(&barrier)), "h"(mask));
  }
  if (has(flaw, kNoEnd) && blockIdx.x == 1) return;
  for (int done = 0; done == 0;) {  // <- many_bytes
    TRY_WAIT(done, "r"(at(&barrier)), "r"(has(flaw, kWrongPhase) ? 1 : 0));
  }
  out[blockIdx.x * 64 + threadIdx.x] = tile[threadIdx.x];  // <- wrong_phase
  if (flaw == kWrongPhase) {
    for (int done = 0; done == 0;) TRY_WAIT(done, "r"(at(&barrier)), "r"(0));
  }
}
void launch_multicast(Flaw flaw) { multicast<<<2, 32>>>(zeros(64), zeros(128), flaw); }
SCENARIO(few_bytes, "missing-wait") { launch_multicast(kFewBytes); }
SCENARIO(many_bytes, "hang") { launch_multicast(kManyBytes); }
SCENARIO(wrong_phase, "missing-wait") { launch_multicast(kWrongPhase); }
SCENARIO(wide_mask, "out-of-bounds") { launch_multicast(kWideMask); }
SCENARIO(receiver_leaves, "peer-exited") { launch_multicast(kNoEnd); }

__global__ void __cluster_dims__(2, 1, 1) peer_read(int* out, Flaw flaw, unsigned reader) {
  __shared__ int mine;
  mine = 1;
  if (!has(flaw, kNoStart)) memlab::cluster_barrier();
  if (blockIdx.x == reader)
    *out = *memlab::peer_shared(&mine, 1 - reader);  // <- peer_gone peer_may_go
  if (!has(flaw, kNoEnd)) memlab::cluster_barrier();
}
SCENARIO(peer_gone, "peer-exited") { peer_read<<<2, 1>>>(zeros(1), kNoEnd, 1); }
SCENARIO(peer_may_go, "peer-exited") { peer_read<<<2, 1>>>(zeros(1), kNoEnd, 0); }

__global__ void __cluster_dims__(2, 1, 1) peer_not_started(Flaw flaw) {
  __shared__ int inbox;
  if (!has(flaw, kNoStart)) memlab::cluster_barrier();
  *memlab::peer_shared(&inbox, 1 - blockIdx.x) = 1;  // <- peer_not_started
  memlab::cluster_barrier();
}
SCENARIO(peer_not_started, "peer-exited") { peer_not_started<<<2, 1>>>(kNoStart); }

__global__ void wave_barrier_in_each_branch(int* out) {
  __shared__ int slot[32];
  if (threadIdx.x < 16) {
    slot[threadIdx.x] = 1;
    __syncwarp();
    out[threadIdx.x] = slot[threadIdx.x + 16];
  } else {
    slot[threadIdx.x] = 2;
    __syncwarp();
  }
}
SCENARIO(wave_barrier_in_each_branch, "none") { wave_barrier_in_each_branch<<<1, 32>>>(zeros(32)); }

__global__ void lock_within_a_wave(int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  atomicExch(lock, 0);
}
SCENARIO(lock_within_a_wave, "none") { lock_within_a_wave<<<2, 40>>>(zeros(1)); }

__global__ void mask_without_the_lane(unsigned* out) {
  const unsigned mask = kFixed ? ~0U : 0xFFFF;
  out[threadIdx.x] = __shfl_xor_sync(mask, threadIdx.x, 16);  // <- mask_without_the_lane
}
SCENARIO(mask_without_the_lane, "inactive-lane") {
  mask_without_the_lane<<<1, 32>>>(zeros<unsigned>(32));
}

// A mask may name lanes that exit, but not lanes that wait for the callers.
__global__ void mask_with_absent_lanes(unsigned* out) {
  if (threadIdx.x < 20) out[threadIdx.x] = __ballot_sync(~0U, 1);  // <- mask_with_absent_lanes
  if (!kFixed) __syncthreads();
}
SCENARIO(mask_with_absent_lanes, "inactive-lane") {
  mask_with_absent_lanes<<<1, 32>>>(zeros<unsigned>(32));
}

__global__ void halves_sync_apart(int* out) {
  __shared__ int slot[32];
  slot[threadIdx.x] = 1;  // <- halves_sync_apart
  __syncwarp(0xFFFFU << (threadIdx.x & 16));
  out[threadIdx.x] = slot[threadIdx.x ^ (kFixed ? 15 : 31)];  // <- halves_sync_apart
}
SCENARIO(halves_sync_apart, "race") { halves_sync_apart<<<1, 32>>>(zeros(32)); }
