/// @file
/// The check that main.hip and cases.hip run on a rung.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memlab/memlab.hpp>
#include <vector>

#include "cluster_multicast.hpp"

namespace cluster_multicast {

/// The sizes of one check.
struct Sizes {
  unsigned queries;            ///< How many queries.
  size_t keys;                 ///< Keys in each table.
  unsigned tile_groups;        ///< Groups of four keys in a tile.
  unsigned cluster_blocks;     ///< Blocks in a cluster.
  bool sharers_apart = false;  ///< As in Ranking.
};

/// Ranks scrambled queries among scrambled keys with `rung`, and compares with the CPU's result.
inline memlab::Verdict verify_ranks(const Rung& rung, const Sizes& sizes) {
  constexpr size_t kTableStep = 10;
  const auto table_of = [](size_t query) { return query / kQueriesPerTable * kTableStep * 4; };
  std::vector<unsigned> keys(table_of(sizes.queries - 1) + sizes.keys);
  for (uint32_t i = 0; i < keys.size(); ++i) keys[i] = memlab::scramble(i) / 2;
  std::vector<unsigned> queries(sizes.queries);
  std::vector<unsigned long long> expected(sizes.queries);
  for (uint32_t q = 0; q < sizes.queries; ++q) {
    const unsigned query =
        q == 0 ? INT32_MAX : memlab::scramble(q) / 2;  // Query 0 counts every key.
    const unsigned* table = keys.data() + table_of(q);
    queries[q] = query;
    expected[q] =
        std::count_if(table, table + sizes.keys, [=](unsigned key) { return key < query; });
  }

  const memlab::Buffer<unsigned> d_keys(keys);
  const memlab::Buffer<unsigned> d_queries(queries);
  const memlab::Buffer<unsigned long long> d_ranks(sizes.queries);
  launch(rung,
         {d_ranks.data(), d_queries.data(), sizes.queries, d_keys.data(), sizes.keys, kTableStep,
          sizes.tile_groups, sizes.sharers_apart},
         sizes.cluster_blocks);
  return memlab::compare(d_ranks, expected);
}

}  // namespace cluster_multicast
