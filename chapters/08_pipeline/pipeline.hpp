/// @file
/// 08: Pipelines. How can one block keep memory busy all the time?
///
/// Builds on 06. reverse.hpp describes the job.
///
/// Suppose that memory delivers 10 GB/s to a multiprocessor, and that a load takes 2 microseconds.
/// Then 20 KB must be on their way at every moment. A lone block that asks for 8 KB, waits, and
/// only then asks again cannot come near. The cure is to ask for later tiles before using this one.
/// A place in shared memory for one tile is called a slot, or a stage of the pipeline.
///
///     one slot      load 0 ... use 0  load 1 ... use 1  load 2 ... use 2
///
///     four slots    load 0 ... use 0  load 4 ... use 4
///                     load 1 ... use 1  load 5 ... use 5
///                       load 2 ... use 2  load 6 ... use 6
///                         load 3 ... use 3  load 7 ... use 7
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>
#include <memlab/async_copy.hpp>
#include <memlab/device.hpp>

#include "../06_async_copy/direct_load.hpp"
#include "reverse.hpp"

namespace pipeline {

// [unpipelined-begin]
/// @brief Rung 1: chapter 06 in a loop. Load a tile, wait, use it.
///
/// The copy is asynchronous, but to no purpose: we wait for it on the next line.
template <class T>
__global__ void reverse_unpipelined(Reverse<T> job) {
  __shared__ T slot[kTile];
  const Run<T> run(job);
  for (int tile = 0; tile < run.tiles(); ++tile) {
    run.start_load(slot, tile);
    memlab::async_wait_all();  // Our element may not have landed.
    __syncthreads();           // The one we read next is another thread's.
    run.use(slot, tile);
    __syncthreads();  // The next load overwrites the slot, which a slower wave may be reading.
  }
}
// [unpipelined-end]

// [double-buffered-begin]
/// @brief Rung 2: double buffering. The next tile travels while we use this one.
///
/// One barrier now does the work of two. A thread that reaches it has received its part of this
/// tile, and has also finished with the previous one, whose slot is refilled next.
///
/// This hides the work behind the load, and pays when the two take about as long. Our work is
/// short, and there is still only one tile in flight, so here it gains little.
template <class T>
__global__ void reverse_double_buffered(Reverse<T> job) {
  __shared__ T slots[2][kTile];
  const Run<T> run(job);
  run.start_load(slots[0], 0);
  for (int tile = 0; tile < run.tiles(); ++tile) {
    memlab::async_wait_all();  // Our element of this tile may not have landed.
    __syncthreads();  // Others' may not have, and they may still be reading the other slot.
    run.start_load(slots[(tile + 1) % 2], tile + 1);
    run.use(slots[tile % 2], tile);
  }
}
// [double-buffered-end]

// [staged-begin]
/// @brief Rung 3: a ring of `kStages` slots. We use one, and all the others are being filled.
///
/// Waiting for everything would empty the pipeline. But loads finish in order, so we can wait until
/// only the newest few are left. With four stages, we have asked for tiles 0, 1 and 2 when we need
/// tile 0. Two may stay in flight: kStages - 2. Allow one more, and tile 0 itself may be missing.
///
/// NVIDIA counts the batches that async_commit() closes. gfx1250 counts a wave's copy instructions,
/// stores too, and its stores can overtake its loads: so this kernel has no async store.
/// Launch it with ring_bytes() of dynamic shared memory.
template <class T, int kStages>
__global__ void reverse_staged(Reverse<T> job) {
  static_assert(kStages >= 2);
  extern __shared__ float4 ring[];  // Dynamic, because NVIDIA limits a fixed array to 48 KiB.
  auto* slots = reinterpret_cast<T(*)[kTile]>(ring);
  const Run<T> run(job);

  // The prologue fills the pipeline.
  for (int tile = 0; tile < kStages - 1; ++tile) {
    run.start_load(slots[tile], tile);
    memlab::async_commit();
  }
  for (int tile = 0; tile < run.tiles(); ++tile) {
    const int newest = tile + kStages - 2;
    if (run.is_full(newest)) {
      memlab::async_wait<kStages - 2, 1>();  // Our element of this tile may not have landed.
    } else {
      // The drain. A wave may have had nothing to load from the newest tiles. On gfx1250 its count
      // is then low already, and the wait above would pass with this tile still in flight.
      memlab::async_wait_all();
    }
    __syncthreads();  // Others' may not have, and they may still be reading the slot we refill.
    run.start_load(slots[(newest + 1) % kStages], newest + 1);
    memlab::async_commit();
    run.use(slots[tile % kStages], tile);
  }
}
// [staged-end]

/// The dynamic shared memory that reverse_staged() needs.
template <class T>
constexpr size_t ring_bytes(int stages) {
  return sizeof(T) * kTile * stages;
}

// [short-runs-begin]
/// Stages that fill 64 KiB, which any GPU can give a block. Bytes in flight count, not tiles.
template <class T>
inline constexpr int kDeep = 64 * 1024 / (kTile * sizeof(T));

/// The run length that gives each multiprocessor one block: each pipeline fills and drains once.
inline int long_runs(size_t count) {
  const size_t per_multiprocessor = memlab::ceil_div(count, memlab::device().multiprocessors);
  return static_cast<int>(
      std::clamp<size_t>(memlab::ceil_div(per_multiprocessor, kTile), 1, kMaxRunTiles));
}

/// @brief Rung 4 changes only the launch: runs of 16 tiles, however many blocks that takes.
///
/// Multiprocessors do not all get the same share of memory's speed, and with long runs the kernel
/// lasts as long as the slowest. With short ones a faster multiprocessor takes more blocks. A block
/// that fills or drains does leave a gap, but the others are deep enough to use it. That
/// holds for 16-byte elements: with smaller tiles the gaps cost more than the balance gains.
inline int short_runs(size_t count) { return std::min(long_runs(count), 16); }
// [short-runs-end]

// [direct-begin]
/// @brief Rung 2 as MI200 and MI300 spell it, with chapter 06's direct load.
///
/// Their one counter also counts ordinary loads and stores, which the compiler is free to move. So
/// we wait for everything, and two slots are all that we can use. They are separate variables so
/// that the compiler can tell them apart: otherwise it may add a full wait before each read.
__global__ void reverse_direct(Reverse<float> job) {
  __shared__ float even[kTile];
  __shared__ float odd[kTile];
  const Run<float> run(job);
  const auto start_load = [&](float* slot, int tile) {
    float* wave_row = &slot[threadIdx.x - async_copy::lane()];
    if (run.has_element(tile)) async_copy::direct_load(wave_row, run.source(tile));
  };
  const auto step = [&](const float* slot, float* other_slot, int tile) {
    async_copy::direct_load_wait();  // Our wave's part of this tile may not have landed.
    __syncthreads();  // Others' may not have, and they may still be reading the other slot.
    start_load(other_slot, tile + 1);
    run.use(slot, tile);
  };

  start_load(even, 0);
  for (int tile = 0; tile < run.tiles(); tile += 2) {
    step(even, odd, tile);
    step(odd, even, tile + 1);
  }
}
// [direct-end]

}  // namespace pipeline
