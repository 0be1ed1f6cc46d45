// Every rung on short and ragged tables and partly filled clusters, and the reads that it saves.
#include <hip/hip_runtime.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <memlab/memlab.hpp>
#include <stdexcept>
#include <string>

#include "bulk_multicast.hpp"
#include "cluster_multicast.hpp"
#include "masked_load.hpp"
#include "verify_ranks.hpp"

namespace cluster_multicast {
namespace {

constexpr unsigned kTileGroups = 96;
constexpr size_t kTileKeys = size_t{4} * kTileGroups;

// The table must be read once for each cluster.
memlab::Verdict reads_once(const Rung& rung, unsigned cluster_blocks) {
  constexpr size_t kKeys = 4 * kTileKeys;
  constexpr size_t kTableSectors = kKeys * sizeof(unsigned) / 32;
  const uint64_t first_launch = memlab::launch_count();
  const memlab::Verdict values =
      verify_ranks(rung, {2 * cluster_blocks, kKeys, kTileGroups, cluster_blocks});
  const uint64_t sectors = memlab::counters_since(first_launch).async_load.cost;
  return values & memlab::expect(!memlab::kSimulated || sectors == 2 * kTableSectors,
                                 "two clusters read " + std::to_string(sectors) +
                                     " sectors of a table of " + std::to_string(kTableSectors));
}

void check_rung(memlab::Report& report, const std::string& name, const Rung& rung,
                std::initializer_list<unsigned> cluster_sizes, const std::string& why_not) {
  if (!why_not.empty()) {
    report.skip(name, why_not);
    return;
  }
  // No tile, less than a ring, exactly a ring, and a third phase with a short tile and odd keys.
  const unsigned smallest = *cluster_sizes.begin();
  for (const size_t keys :
       {size_t{0}, size_t{3}, size_t{4}, kTileKeys + 1, 3 * kTileKeys, 7 * kTileKeys + 22}) {
    report.check(name + "/" + std::to_string(keys) + " keys",
                 verify_ranks(rung, {2, keys, kTileGroups, smallest}));
  }
  report.check(name + "/large tiles", verify_ranks(rung, {2, 40001, 4200, smallest}));
  if (smallest == 1) {
    report.check(
        name + "/sharers apart",
        verify_ranks(rung, {2 * kQueriesPerTable + 3, kTileKeys + 5, kTileGroups, 1, true}));
  }
  for (const unsigned blocks : cluster_sizes) {
    const std::string cluster = name + "/cluster of " + std::to_string(blocks);
    report.check(
        cluster + "/two tables",
        verify_ranks(rung, {kQueriesPerTable + 1, 4 * kTileKeys + 7, kTileGroups, blocks}));
    if (rung.slots > 0) report.check(cluster + "/reads", reads_once(rung, blocks));
  }
}

memlab::Verdict refuses(const Ranking& job, unsigned cluster_blocks) {
  try {
    launch(kPlain, job, cluster_blocks);
  } catch (const std::invalid_argument&) {
    return {};
  }
  return {"the launch was accepted"};
}

int check_all() {
  memlab::Report report("10 Cluster multicast: cases");
  const std::string no_bulk = async_copy::why_no_bulk_copy();
  check_rung(report, "plain", kPlain, {1}, "");
  check_rung(report, "masked", kMasked, {2, 4}, why_no_masked_load());
  check_rung(report, "bulk", kBulk, {1}, no_bulk);
  check_rung(report, "multicast", kMulticast, {2, 1}, no_bulk);
  check_rung(report, "light barrier", kLightMulticast, {2, 4, 8}, no_bulk);

  const memlab::Buffer<unsigned> d_keys(8);
  report.check("refused/misaligned keys",
               refuses({nullptr, nullptr, 1, d_keys.data() + 1, 4, 0, 1}, 1));
  report.check("refused/empty tile", refuses({nullptr, nullptr, 1, d_keys.data(), 4, 0, 0}, 1));
  const Ranking good{nullptr, nullptr, 1, d_keys.data(), 4, 0, 1};
  report.check("refused/empty cluster", refuses(good, 0));
  report.check("refused/cluster of 3", refuses(good, 3));
  report.check("refused/cluster of blocks that lie apart",
               refuses({nullptr, nullptr, 1, d_keys.data(), 4, 0, 1, true}, 2));
  return report.finish();
}

}  // namespace
}  // namespace cluster_multicast

int main() { return cluster_multicast::check_all(); }
