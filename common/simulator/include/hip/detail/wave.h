// Shuffles and votes among the lanes of a wave.
#pragma once

#include <stdint.h>

#include "coordinates.h"
#include "qualifiers.h"

__MEMLAB_OPERATION __attribute__((const)) unsigned __memlab_lane();
__MEMLAB_OPERATION __attribute__((convergent)) uint64_t __memlab_shuffle(uint64_t bits, int lane);
__MEMLAB_OPERATION __attribute__((convergent)) uint64_t __memlab_ballot(bool vote);

// NVIDIA's `_sync` functions wait for the lanes in their mask. AMD has only those that are here.
#ifdef __HIP_PLATFORM_NVIDIA__
using __memlab_lane_mask = unsigned;
__MEMLAB_OPERATION __attribute__((convergent)) void __memlab_meet(uint64_t lanes);
#else
using __memlab_lane_mask = unsigned long long;
__MEMLAB_INLINE void __memlab_meet(uint64_t) {}
#endif

__MEMLAB_INLINE unsigned __lane_id() { return __memlab_lane(); }

template <class T>
__MEMLAB_INLINE T __memlab_read_lane(T value, int lane) {
  static_assert(sizeof(T) <= sizeof(uint64_t), "a shuffle moves at most 8 bytes");
  uint64_t bits = 0;
  __builtin_memcpy(&bits, &value, sizeof value);
  bits = __memlab_shuffle(bits, lane);
  __builtin_memcpy(&value, &bits, sizeof value);
  return value;
}

// `width` splits the wave into equal groups. A source beyond the group gives the lane's own value.
template <class T>
__MEMLAB_INLINE T __shfl(T value, int source, int width = warpSize) {
  const int lane = __lane_id();
  return __memlab_read_lane(value, (lane & -width) + (source & (width - 1)));
}
template <class T>
__MEMLAB_INLINE T __shfl_up(T value, unsigned delta, int width = warpSize) {
  const unsigned lane = __lane_id();
  return __memlab_read_lane(value, lane - delta * ((lane & (width - 1)) >= delta));
}
template <class T>
__MEMLAB_INLINE T __shfl_down(T value, unsigned delta, int width = warpSize) {
  const unsigned lane = __lane_id();
  const bool inside = (lane & (width - 1)) + delta < static_cast<unsigned>(width);
  return __memlab_read_lane(value, lane + delta * inside);
}
template <class T>
__MEMLAB_INLINE T __shfl_xor(T value, int flip, int width = warpSize) {
  const int lane = __lane_id();
  const bool inside = (lane ^ flip) < (lane & -width) + width;
  return __memlab_read_lane(value, lane ^ (flip * inside));
}

__MEMLAB_INLINE __memlab_lane_mask __ballot(int vote) { return __memlab_ballot(vote != 0); }
__MEMLAB_INLINE __memlab_lane_mask __activemask() { return __ballot(1); }
__MEMLAB_INLINE int __any(int vote) { return __ballot(vote) != 0; }
__MEMLAB_INLINE int __all(int vote) { return __ballot(vote == 0) == 0; }
__MEMLAB_INLINE __memlab_lane_mask __lanemask_lt() {
  return (__memlab_lane_mask{1} << __lane_id()) - 1;
}

template <class T>
__MEMLAB_INLINE __memlab_lane_mask __match_any(T value) {
  __memlab_lane_mask same = 0;
  for (uint64_t rest = __activemask(); rest != 0; rest &= rest - 1) {
    const int lane = __builtin_ctzll(rest);
    same |= __memlab_lane_mask{__shfl(value, lane) == value} << lane;
  }
  return same;
}

#define __MEMLAB_WITH_MASK(name)                                                            \
  template <class T>                                                                        \
  __MEMLAB_INLINE T name##_sync(uint64_t lanes, T value, int other, int width = warpSize) { \
    __memlab_meet(lanes);                                                                   \
    return name(value, other, width);                                                       \
  }
__MEMLAB_WITH_MASK(__shfl)
__MEMLAB_WITH_MASK(__shfl_up)
__MEMLAB_WITH_MASK(__shfl_down)
__MEMLAB_WITH_MASK(__shfl_xor)
#undef __MEMLAB_WITH_MASK

__MEMLAB_INLINE __memlab_lane_mask __ballot_sync(uint64_t lanes, int vote) {
  __memlab_meet(lanes);
  return __ballot(vote) & lanes;
}
__MEMLAB_INLINE int __any_sync(uint64_t lanes, int vote) { return __ballot_sync(lanes, vote) != 0; }
__MEMLAB_INLINE int __all_sync(uint64_t lanes, int vote) { return !__any_sync(lanes, vote == 0); }
template <class T>
__MEMLAB_INLINE __memlab_lane_mask __match_any_sync(uint64_t lanes, T value) {
  __memlab_meet(lanes);
  return __match_any(value) & lanes;
}

template <class T>
__MEMLAB_INLINE T __reduce_add_sync(uint64_t lanes, T value) {
  __memlab_meet(lanes);
  T sum = 0;
  for (uint64_t rest = __activemask(); rest != 0; rest &= rest - 1) {
    const int lane = __builtin_ctzll(rest);
    sum += __shfl(value, lane) * ((lanes >> lane) & 1);
  }
  return sum;
}
