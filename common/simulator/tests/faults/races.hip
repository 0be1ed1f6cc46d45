// targets: gfx942 sm_90
#include <memlab/wave.hpp>

#include "scenario.hpp"

__global__ void within_a_wave(int* out) {
  __shared__ int slot[32];
  slot[threadIdx.x] = threadIdx.x;  // <- within_a_wave
  if (kFixed) memlab::wave_barrier();
  out[threadIdx.x] = slot[threadIdx.x ^ 1];  // <- within_a_wave
}
SCENARIO(within_a_wave, "race") { within_a_wave<<<1, 32>>>(zeros(32)); }

__global__ void wave_barrier_for_two_waves(int* out) {
  __shared__ int slot[128];
  slot[threadIdx.x] = threadIdx.x;  // <- wave_barrier_for_two_waves
  kFixed ? __syncthreads() : memlab::wave_barrier();
  out[threadIdx.x] = slot[127 - threadIdx.x];  // <- wave_barrier_for_two_waves
}
SCENARIO(wave_barrier_for_two_waves, "race") { wave_barrier_for_two_waves<<<1, 128>>>(zeros(128)); }

__global__ void volatile_is_no_barrier(int* out) {
  __shared__ volatile int slot[32];
  slot[threadIdx.x] = threadIdx.x;  // <- volatile_is_no_barrier
  if (kFixed) __syncwarp();
  out[threadIdx.x] = slot[31 - threadIdx.x];  // <- volatile_is_no_barrier
}
SCENARIO(volatile_is_no_barrier, "race") { volatile_is_no_barrier<<<1, 32>>>(zeros(32)); }

__global__ void lanes_collide(int* out) {
  out[kFixed ? threadIdx.x : threadIdx.x / 2] = threadIdx.x + 1;  // <- lanes_collide
}
SCENARIO(lanes_collide, "race") { lanes_collide<<<1, 8>>>(zeros(8)); }

__global__ void all_raise_one_flag(int* flag) { *flag = 1; }
SCENARIO(all_raise_one_flag, "none") { all_raise_one_flag<<<3, 100>>>(zeros(1)); }

__global__ void byte_inside_a_word(int* words) {
  if (blockIdx.x == 0) words[0] = 0x01020304;                               // <- byte_inside_a_word
  if (blockIdx.x == 1) reinterpret_cast<char*>(words)[kFixed ? 4 : 3] = 9;  // <- byte_inside_a_word
}
SCENARIO(byte_inside_a_word, "race") { byte_inside_a_word<<<2, 1>>>(zeros(2)); }

__global__ void shift_in_place(const int* in, int* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  const int next = in[i + 1];  // <- shift_in_place
  __syncthreads();
  out[i] = next + 1;  // <- shift_in_place
}
SCENARIO(shift_in_place, "race") {
  int* data = zeros(257);
  shift_in_place<<<2, 128>>>(data, kFixed ? zeros(257) : data);
}

__global__ void clear_in_the_same_launch(int* total) {
  if (!kFixed && blockIdx.x + threadIdx.x == 0) *total = 0;  // <- clear_in_the_same_launch
  __syncthreads();
  atomicAdd(total, 1);  // <- clear_in_the_same_launch
}
SCENARIO(clear_in_the_same_launch, "race") { clear_in_the_same_launch<<<2, 64>>>(zeros(1)); }

__global__ void atomic_scope_too_narrow(int* total) {
  kFixed ? atomicAdd(total, 1) : atomicAdd_block(total, 1);  // <- atomic_scope_too_narrow
}
SCENARIO(atomic_scope_too_narrow, "race") { atomic_scope_too_narrow<<<2, 64>>>(zeros(1)); }

enum Flaw { kNoRelease, kNoAcquire, kBlockFence };

// Block 0 waits for the last block, so both must be resident.
template <Flaw kFlaw>
__global__ void hand_over(int* data, int* flag) {
  if (blockIdx.x == gridDim.x - 1) {
    data[0] = 42;  // <- no_release no_acquire block_fence
    if (kFixed || kFlaw == kNoAcquire) __threadfence();
    if (kFlaw == kBlockFence) __threadfence_block();
    atomicExch(flag, 1);
  } else if (blockIdx.x == 0) {
    while (atomicAdd(flag, 0) == 0) {
    }
    if (kFixed || kFlaw != kNoAcquire) __threadfence();
    data[1] = data[0];  // <- no_release no_acquire block_fence
  }
}
SCENARIO(no_release, "race") { hand_over<kNoRelease><<<500, 1>>>(zeros(2), zeros(1)); }
SCENARIO(no_acquire, "race") { hand_over<kNoAcquire><<<2, 1>>>(zeros(2), zeros(1)); }
SCENARIO(block_fence, "race") { hand_over<kBlockFence><<<2, 1>>>(zeros(2), zeros(1)); }

__global__ void flag_before_the_barrier(int* data, volatile int* flag) {
  if (blockIdx.x == 1) {
    data[threadIdx.x] = 1;  // <- flag_before_the_barrier
    __threadfence();
    if (kFixed) __syncthreads();
    if (threadIdx.x == 0) *flag = 1;
  } else {
    while (threadIdx.x == 0 && *flag == 0) {
    }
    __syncthreads();
    __threadfence();
    data[128 + threadIdx.x] = data[threadIdx.x];  // <- flag_before_the_barrier
  }
}
SCENARIO(flag_before_the_barrier, "race") {
  flag_before_the_barrier<<<2, 128>>>(zeros(256), zeros(1));
}

__global__ void plain_flag(int* flag) {
  if (blockIdx.x == 1) kFixed ? atomicExch(flag, 1) : * flag = 1;         // <- plain_flag
  while (blockIdx.x == 0 && (kFixed ? atomicOr(flag, 0) : *flag) == 0) {  // <- plain_flag
  }
}
SCENARIO(plain_flag, "race") { plain_flag<<<2, 1>>>(zeros(1)); }

__global__ void lock_without_fences(int* lock, int* total) {
  if (threadIdx.x % 64 != 0) return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  if (kFixed) __threadfence();
  *total += 1;  // <- lock_without_fences
  if (kFixed) __threadfence();
  atomicExch(lock, 0);
}
SCENARIO(lock_without_fences, "race") { lock_without_fences<<<3, 70>>>(zeros(1), zeros(1)); }

__global__ void swap_loop_from_a_plain_guess(float* largest) {
  int* bits = reinterpret_cast<int*>(largest);
  int seen = *bits;
  for (int guess = ~seen; guess != seen;) {
    guess = seen;
    seen = atomicCAS(bits, guess, __float_as_int(fmaxf(__int_as_float(guess), threadIdx.x)));
  }
  if (__shfl_xor(seen, 1) == -1) __trap();  // All lanes are together again.
}
SCENARIO(swap_loop_from_a_plain_guess, "none") {
  swap_loop_from_a_plain_guess<<<2, 128>>>(zeros<float>(1));
}

__global__ void barrier_for_the_grid(int* arrived, int* data) {
  data[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x == 0) {
    __threadfence();
    atomicAdd(arrived, 1);
    while (atomicAdd(arrived, 0) < static_cast<int>(gridDim.x)) {
    }
    __threadfence();
  }
  __syncthreads();
  if (data[(gridDim.x - 1 - blockIdx.x) * blockDim.x + threadIdx.x] != 1) __trap();
}
SCENARIO(barrier_for_the_grid, "none") { barrier_for_the_grid<<<100, 96>>>(zeros(1), zeros(9600)); }

__global__ void one_lane_waits_then_shuffles(int* flags) {
  for (int round = 0; round < 3; ++round) {
    if (__shfl(round, 0) != round) __trap();
    if (threadIdx.x != 0) continue;
    atomicAdd(&flags[round], 1);
    while (atomicAdd(&flags[round], 0) < 2) {
    }
  }
}
SCENARIO(one_lane_waits_then_shuffles, "none") {
  one_lane_waits_then_shuffles<<<2, 32>>>(zeros(3));
}

__global__ void reset_by_the_last_block(unsigned* finished) {
  const unsigned ticket = atomicAdd(finished, 1);             // <- reset_by_the_last_block
  if (ticket == (kFixed ? gridDim.x - 1 : 2)) *finished = 0;  // <- reset_by_the_last_block
}
SCENARIO(reset_by_the_last_block, "race") { reset_by_the_last_block<<<5, 1>>>(zeros<unsigned>(1)); }

__global__ void reset_with_no_ticket(int* finished) {
  atomicAdd(finished, 1);                                     // <- reset_with_no_ticket
  if (!kFixed && blockIdx.x == gridDim.x - 1) *finished = 0;  // <- reset_with_no_ticket
}
SCENARIO(reset_with_no_ticket, "race") { reset_with_no_ticket<<<5, 1>>>(zeros(1)); }
