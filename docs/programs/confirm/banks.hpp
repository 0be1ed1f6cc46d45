// Tests a bank rule by timing conflicts. Every pattern has many, so that they outweigh all else
// that the kernel does, and the rule predicts either the time of the worst conflict or half of it.
#pragma once

#include <hip/hip_runtime.h>

#include <bit>
#include <cmath>
#include <cstdint>
#include <memlab/gpu_time.hpp>
#include <memlab/memlab.hpp>
#include <memlab/packed.hpp>
#include <string>
#include <vector>

#include "claims.hpp"

namespace confirm {

inline constexpr unsigned kRowBytes = 256;  // Whole rows of 32 banks, and of 64.
inline constexpr unsigned kRepeats = memlab::kSimulated ? 1 : 8192;

// Each block is one wave, whose lanes access shared memory at their byte offsets again and again.
// `step` is 0, but the compiler cannot know that, and so it keeps every access.
template <bool kStores, int kWords>
__global__ void repeat_access(uint32_t* sums, const unsigned* offsets, unsigned step) {
  using Value = memlab::Packed<uint32_t, kWords>;
  __shared__ Value memory[64 * kRowBytes / sizeof(Value)];
  Value* slot = &memory[offsets[threadIdx.x] / sizeof(Value)];
  Value own;
  for (int i = 0; i < kWords; ++i) own[i] = threadIdx.x + i;
  memlab::store_packed(slot, own);
  uint32_t sum = 0;
#pragma unroll 8
  for (unsigned repeat = 0; repeat < kRepeats; ++repeat) {
    slot += step;
    if constexpr (kStores) {
      memlab::store_packed(slot, own);
    } else {
      const Value seen = *slot;
      for (int i = 0; i < kWords; ++i) sum += seen[i];
    }
  }
  sums[blockIdx.x * blockDim.x + threadIdx.x] = kStores ? slot[step][0] : sum;
}

// The best of five times on a GPU. The simulator has no time, and gives its count of bank passes.
template <bool kStores, int kWords, class OffsetOf>
double cost_of(OffsetOf offset_of) {
  const unsigned lanes = memlab::device().wave_lanes;
  const unsigned blocks = memlab::kSimulated ? 1 : 8 * memlab::device().multiprocessors;
  std::vector<unsigned> offsets(lanes);
  for (unsigned lane = 0; lane < lanes; ++lane) offsets[lane] = offset_of(lane);
  const memlab::Buffer<unsigned> d_offsets(offsets);
  const memlab::Buffer<uint32_t> d_sums(size_t{blocks} * lanes);
  const auto launch = [&] {
    repeat_access<kStores, kWords><<<blocks, lanes>>>(d_sums.data(), d_offsets.data(), 0);
    HIP_CHECK(hipGetLastError());
  };
  if constexpr (memlab::kSimulated) {
    const memlab::Counters counters = memlab::counted(launch);
    return static_cast<double>(kStores ? counters.shared_store.cost : counters.shared_load.cost);
  }
  return memlab::sorted_times_ms(5, launch)[0];
}

template <bool kStores, int kWords>
memlab::Verdict test_bank_rule(unsigned banks, const Groups& groups) {
  constexpr unsigned kBytes = 4 * kWords;
  // With every lane in one bank, all take turns under any rule.
  const double worst = cost_of<kStores, kWords>([](unsigned lane) { return lane * kRowBytes; });
  const auto costs = [&](int percent, const std::string& pattern, auto offset_of) {
    const auto found = std::lround(100 * cost_of<kStores, kWords>(offset_of) / worst);
    return memlab::expect(std::abs(found - percent) < 20, pattern + ": " + std::to_string(found) +
                                                              "% of the worst conflict, not " +
                                                              std::to_string(percent) + "%");
  };
  const auto apart = [&](int percent, unsigned words) {
    return costs(percent, "lanes " + std::to_string(words) + " words apart",
                 [=](unsigned lane) { return lane * words * 4; });
  };
  // These fail, in order, if there are more banks than claimed, fewer, or groups that mix ours.
  memlab::Verdict verdict = apart(100, banks) & apart(50, banks / 2) &
                            costs(100, "a bank for each group", [&](unsigned lane) {
                              return lane * kRowBytes + groups.of(lane) * kBytes;
                            });
  // If a group is really served in parts, one way of halving it leaves each part in one bank.
  for (unsigned bits = 4; bits < groups.size(); bits += 4) {
    verdict = verdict & costs(50, "a bank for each half of a group", [&](unsigned lane) {
                return lane * kRowBytes + std::popcount(groups.place_of(lane) & bits) % 2 * kBytes;
              });
  }
  return verdict;
}

// Adds a row for each width of access.
template <bool kStores>
void check_banks(memlab::Report& report, const BankRule& rule) {
  const auto check = [&](int bytes, const Groups& groups, auto test) {
    report.check(std::to_string(bytes) + (kStores ? "-byte stores: " : "-byte loads: ") +
                     groups.name + " at a time, on " + std::to_string(rule.banks) + " banks",
                 test(rule.banks, groups));
  };
  check(4, rule.groups[0], test_bank_rule<kStores, 1>);
  check(8, rule.groups[1], test_bank_rule<kStores, 2>);
  check(16, rule.groups[2], test_bank_rule<kStores, 4>);
}

}  // namespace confirm
