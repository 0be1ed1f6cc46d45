// Times the ladder beside its unclustered twins. GB/s counts the bytes that all blocks receive.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memlab/bench.hpp>
#include <memlab/memlab.hpp>
#include <string>
#include <vector>

#include "bulk_multicast.hpp"
#include "cluster_multicast.hpp"
#include "masked_load.hpp"

namespace cluster_multicast {
namespace {

// Key i is i times an odd number, modulo a power of two. A full period holds each smaller number
// once, out of order, so only the keys after the last full period need counting on the CPU.
constexpr uint32_t kPeriod = 1U << 18;
__host__ __device__ uint32_t key_at(size_t i) {
  return static_cast<uint32_t>(i) * 0x9E3779B1U % kPeriod;
}

unsigned long long rank_of(uint32_t query, size_t first_key, size_t key_count) {
  unsigned long long rank = key_count / kPeriod * query;
  for (size_t i = 0; i < key_count % kPeriod; ++i) rank += key_at(first_key + i) < query ? 1 : 0;
  return rank;
}

void rank(const std::string& name, unsigned query_count, size_t key_count, size_t table_step,
          bool sharers_apart = false) {
  const auto table_of = [=](size_t query) { return query / kQueriesPerTable * table_step * 4; };
  const memlab::Buffer<unsigned> d_keys(table_of(query_count - 1) + key_count);
  unsigned* keys = d_keys.data();
  memlab::for_each_on_device(d_keys.size(), [=] __device__(size_t i) { keys[i] = key_at(i); });
  std::vector<unsigned> queries(query_count);
  std::vector<unsigned long long> expected(query_count);
  for (unsigned q = 0; q < query_count; ++q) {
    queries[q] = memlab::scramble(q) % kPeriod;
    expected[q] = rank_of(queries[q], table_of(q), key_count);
  }
  const memlab::Buffer<unsigned> d_queries(queries);
  memlab::Buffer<unsigned long long> d_ranks(query_count);

  // Three tiles of 64 KiB fill most of an sm_90 multiprocessor's shared memory.
  constexpr unsigned kTileGroups = 4096;
  const Ranking job{d_ranks.data(), d_queries.data(), query_count, keys,
                    key_count,      table_step,       kTileGroups};
  const auto run = [&](const Rung& rung, unsigned cluster_blocks) {
    Ranking placed = job;
    placed.sharers_apart = sharers_apart && cluster_blocks == 1;  // A cluster keeps them together.
    return [=] { launch(rung, placed, cluster_blocks); };
  };

  const memlab::Workload workload(
      name, query_count * key_count * sizeof(unsigned),
      [&] { d_ranks.fill_bytes(memlab::kPoisonByte); },
      [&] { return memlab::compare(d_ranks, expected); });
  workload.rung("plain loads", run(kPlain, 1));
  if (why_no_masked_load().empty()) {
    workload.peer("staged, unclustered", run(kMasked, 1));
    workload.rung("masked loads, 2 blocks", run(kMasked, 2));
    workload.rung("masked loads, 4 blocks", run(kMasked, 4));
  }
  if (async_copy::why_no_bulk_copy().empty()) {
    workload.peer("bulk loads, unclustered", run(kBulk, 1));
    workload.rung("multicast, 4 blocks", run(kMulticast, 4));
    workload.rung("light barrier, 2 blocks", run(kLightMulticast, 2));
    workload.rung("light barrier, 4 blocks", run(kLightMulticast, 4));
  }
}

void time_all() {
  // A cluster needs multiprocessors that lie together, so a few are always left over. With this
  // many blocks, every rung has them all running at once, one to a multiprocessor.
  const unsigned one_each = std::max(8, memlab::device().multiprocessors * 15 / 16 / 8 * 8);
  // Tables of 12 MiB start 512 KiB apart, so that all together stay in an H100's L2 cache.
  constexpr size_t kKeys = size_t{3} << 20;
  constexpr size_t kStep = 32768;
  rank("rank/sliding tables", one_each, kKeys, kStep);
  rank("rank/sharers apart", one_each, kKeys, kStep, true);
  rank("rank/odd", one_each - 3, 2'500'003, 30'011);
  rank("rank/small tables", one_each, 100'000, kStep);
  // When all blocks want the same keys at the same moment, the hardware shares the most.
  rank("rank/one table", one_each, kKeys, 0);

  constexpr size_t kHuge = (size_t{1} << 31) + 77;
  size_t free_bytes = 0;
  size_t total_bytes = 0;
  HIP_CHECK(hipMemGetInfo(&free_bytes, &total_bytes));
  if (free_bytes > 2 * kHuge * sizeof(unsigned)) rank("rank/over 2^31", one_each, kHuge, kStep);
}

}  // namespace
}  // namespace cluster_multicast

int main() { cluster_multicast::time_all(); }
