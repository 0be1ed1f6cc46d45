// targets: gfx942 gfx950
#include <memlab/async_copy.hpp>

#include "scenario.hpp"

__global__ void direct_load(const int* in, int* out, int row, bool waits) {
  __shared__ int tile[2][64];
  auto* const source = memlab::as_global<int>(in + threadIdx.x);
  auto* const target = memlab::as_shared<int>(&tile[0][0] + row);
  __builtin_amdgcn_global_load_lds(source, target, 4, 0, 0);  // <- no_vmcnt_wait wave_overruns_tile
  if (waits) asm volatile("s_waitcnt vmcnt(0)" ::: "memory");
  __syncthreads();
  out[threadIdx.x] = tile[1][63];  // <- no_vmcnt_wait
}
SCENARIO(no_vmcnt_wait, "missing-wait") {
  direct_load<<<1, 64>>>(zeros(64), zeros(64), 64, kFixed);
}
SCENARIO(wave_overruns_tile, "out-of-bounds") {
  direct_load<<<1, 64>>>(zeros(64), zeros(64), kFixed ? 64 : 65, true);
}

__global__ void lock_within_a_wave(int* lock) {
  while (atomicCAS(lock, 0, 1) != 0) {  // <- lock_within_a_wave
  }
  atomicExch(lock, 0);
}
SCENARIO(lock_within_a_wave, "hang") { lock_within_a_wave<<<2, kFixed ? 1 : 2>>>(zeros(1)); }
