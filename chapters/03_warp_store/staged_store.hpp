/// @file
/// 03, last rung: whole sectors and 16-byte stores at once, whatever the length of a run.
///
/// Rung 3 has wide stores but gaps between its lanes. Rung 4 has no gaps, but stores single items:
/// with one-byte items a whole warp moves 32 bytes an instruction. Yet once a tile lies in shared
/// memory it is only bytes, and it no longer matters whose they were. So each lane picks up 16:
///
///     3 ints a lane    0 0 0 1 1 1 2 2 2 3 3 3 ...     the lane that wrote each int
///     4 ints a store   0 0 0 0 1 1 1 1 2 2 2 2 ...     the lane that stores it
///
/// A small tile has fewer vectors than the warp has lanes, so several are collected first.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memlab/device.hpp>
#include <memlab/packed.hpp>
#include <memlab/wave.hpp>

#include "warp_store.hpp"

namespace warp_store {

// [odd-bytes-begin]
/// @brief Writes a run of an odd number of bytes as pairs and one single byte.
///
/// Byte by byte, such runs would make shared memory the bottleneck. Every other run starts at an
/// odd address; its single byte goes first, so that the pairs are aligned:
///
///     lane 0: [a b] [c d] [e]      lane 1: [f] [g h] [i j]
template <class T, int kItems>
__device__ void store_odd_bytes(T* run, const T (&items)[kItems], bool starts_odd) {
  T paired[kItems - 1];
  for (int i = 0; i < kItems - 1; ++i) paired[i] = starts_odd ? items[i + 1] : items[i];
  run[starts_odd ? 0 : kItems - 1] = starts_odd ? items[0] : items[kItems - 1];
  for (int i = 0; i < kItems - 1; i += 2) {
    *reinterpret_cast<memlab::Packed<T, 2>*>(run + starts_odd + i) = {paired[i], paired[i + 1]};
  }
}
// [odd-bytes-end]

// [stage-begin]
/// @brief Rung 5: one logical warp's shared memory, where `kTiles` tiles wait to leave as vectors.
///
/// All lanes of the wave put() each tile, then flush(). To fill it again, first pass a wave
/// barrier.
template <class T, int kItems, int kLanes, int kTiles>
class alignas(kVectorBytes) Stage {
 public:
  /// The items of all tiles together.
  static constexpr int kCapacity = kTiles * kLanes * kItems;

  /// Puts this lane's run of tile number `tile` in its place.
  __device__ void put(int tile, const T (&items)[kItems]) {
    T* run = &slots_[tile * kLanes * kPitch] + lane() * kPitch;
    if constexpr (sizeof(T) == 1 && kItems % 2 == 1 && kItems > 4) {
      store_odd_bytes(run, items, (kLanes > 1 ? lane() : tile) % 2 == 1);
    } else {
      store_run(run, items);
    }
  }

  // [flush-begin]
  /// Writes the first `valid` items to `out`, which is fastest if it is aligned to 16 bytes.
  __device__ void flush(T* out, int valid = kCapacity) const {
    memlab::wave_barrier();  // Next we read items that other lanes put here.
    if (!memlab::is_aligned(out, kVectorBytes)) return flush_misaligned(out, valid);
    const int vectors = valid / kWidth;
#pragma unroll
    for (int round = 0; round * kWidth < kCapacity; round += kLanes) {
      if (const int v = round + lane(); v < vectors) {
        reinterpret_cast<Vector*>(out)[v] = staged<Vector>(v * kWidth);
      }
    }
    flush_singly<kWidth>(out, vectors * kWidth, valid);
  }
  // [flush-end]

 private:
  static constexpr int kWidth = kVectorBytes / sizeof(T);
  using Vector = memlab::Packed<T, kWidth>;

  // Runs of an even number of vectors start in the same few banks. As in chapter 02, one spare
  // vector after each makes the pitch odd.
  static constexpr int kPadding = kItems % (2 * kWidth) == 0 ? kWidth : 0;
  static constexpr int kPitch = kItems + kPadding;

  __device__ static int lane() { return lane_in_warp<kLanes>(); }

  // The item with this number, or the word or vector that starts with it.
  template <class Unit>
  __device__ Unit staged(unsigned item) const {
    return *reinterpret_cast<const Unit*>(&slots_[item + item / kItems * kPadding]);
  }

  // Knowing the most items that there can be, the compiler unrolls the loop, which would otherwise
  // cost more instructions than the stores.
  template <int kMost>
  __device__ void flush_singly(T* out, int first, int end) const {
    const int mine = first + lane();
#pragma unroll
    for (int round = 0; round < kMost; round += kLanes) {
      if (mine + round < end) (out + mine)[round] = staged<T>(mine + round);
    }
  }

  // [misaligned-begin]
  // A few single items bring us to the start of a sector. From there, narrow items leave as words,
  // each cut from the two staged words that it straddles.
  __device__ void flush_misaligned(T* out, int valid) const {
    constexpr int kSectorBytes = 32;
    const int bytes_to_sector = kSectorBytes - reinterpret_cast<uintptr_t>(out) % kSectorBytes;
    const int head = std::min<int>(bytes_to_sector / sizeof(T), valid);
    flush_singly<kSectorBytes / sizeof(T)>(out, 0, head);
    if constexpr (sizeof(T) < 4 && alignof(T) == sizeof(T)) {
      constexpr int kPerWord = 4 / sizeof(T);
      const int shift = head % kPerWord;
      // One fewer than there are, because each needs the next.
      const int words = std::max(0, (valid - head + shift) / kPerWord - 1);
      uint32_t* const target = reinterpret_cast<uint32_t*>(out + head) + lane();
#pragma unroll
      for (int round = 0; round * kPerWord < kCapacity; round += kLanes) {
        if (round + lane() >= words) continue;
        const int first = head - shift + (round + lane()) * kPerWord;
        const uint64_t next = staged<uint32_t>(first + kPerWord);
        const uint64_t both = next << 32 | staged<uint32_t>(first);
        target[round] = both >> (8 * sizeof(T) * shift);
      }
      flush_singly<2 * kPerWord>(out, head + words * kPerWord, valid);
    } else {
      flush_singly<kCapacity>(out, head, valid);
    }
  }
  // [misaligned-end]

  T slots_[kTiles * kLanes * kPitch];
};
// [stage-end]

// [staged-kernel-begin]
/// Tiles to collect, so that each lane has at least 32 bytes to store.
template <class T, int kItems>
inline constexpr int kStagedTiles = memlab::ceil_div(32, kItems * sizeof(T));

/// The job of write_items(), with kStagedTiles tiles for each logical warp.
template <int kItems, class T>
__global__ void write_items_staged(T* out, size_t count) {
  constexpr int kTiles = kStagedTiles<T, kItems>;
  using WarpStage = Stage<T, kItems, kWarpLanes, kTiles>;
  __shared__ WarpStage stages[kBlockWarps];
  WarpStage& stage = stages[threadIdx.x / kWarpLanes];

  const size_t first = first_of_warp(WarpStage::kCapacity);
#pragma unroll
  for (int tile = 0; tile < kTiles; ++tile) {
    T items[kItems];
    compute_run(items, first + tile * kWarpLanes * kItems);
    stage.put(tile, items);
  }
  stage.flush(out + first, valid_from(first, WarpStage::kCapacity, count));
}
// [staged-kernel-end]

/// Writes `count` items with rung 5.
template <int kItems, class T>
void launch_staged(T* out, size_t count) {
  if (count == 0) return;
  write_items_staged<kItems>
      <<<blocks_for(count, kStagedTiles<T, kItems> * kItems), kBlockThreads>>>(out, count);
}

}  // namespace warp_store
