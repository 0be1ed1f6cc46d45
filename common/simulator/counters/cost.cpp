#include "counters/cost.hpp"

#include <algorithm>

namespace memlab::sim {
namespace {

constexpr uint64_t kBankBytes = 4;

uint64_t pieces_of(uint64_t bytes, uint64_t piece) { return (bytes + piece - 1) / piece; }

/// Whether every active lane has the address of lane ^ `flip`. An idle partner agrees.
bool pairs_agree(const Access& access, unsigned flip) {
  return lanes_where(access.lanes, [&](unsigned lane) {
           return (access.lanes & lane_bit(lane ^ flip)) != 0 &&
                  access.offsets[lane] != access.offsets[lane ^ flip];
         }) == 0;
}

/// The banks as one access width sees them: a wide access takes several at once.
struct Columns {
  unsigned shift;  ///< From a byte offset to a cell, which is one row of one column.
  unsigned count;
};

/// The most distinct cells that `lanes` need from one column.
unsigned passes_for_group(const Access& access, LaneMask lanes, Columns columns,
                          std::span<TracedLane> detail) {
  LaneMask taken = 0;
  LaneMask contested = 0;
  for (const unsigned lane : EachLane{lanes}) {
    const LaneMask column = lane_bit((access.offsets[lane] >> columns.shift) & (columns.count - 1));
    contested |= taken & column;
    taken |= column;
  }
  if (contested == 0) return 1;

  // Lanes that read one cell share a pass. Atomics on one cell take turns.
  const bool shares = access.kind != Access::Kind::kUpdate;
  std::array<uint8_t, 64> depth{};
  std::array<std::array<uint32_t, kMaxLanes>, 64> cells;
  unsigned passes = 0;
  for (const unsigned lane : EachLane{lanes}) {
    const auto cell = static_cast<uint32_t>(access.offsets[lane] >> columns.shift);
    const unsigned column = cell & (columns.count - 1);
    if ((contested & lane_bit(column)) == 0) continue;
    unsigned pass = shares ? 0 : depth[column];
    while (pass < depth[column] && cells[column][pass] != cell) ++pass;
    if (pass == depth[column]) cells[column][depth[column]++] = cell;
    passes = std::max(passes, pass + 1);
    if (!detail.empty()) detail[lane].pass = pass;
  }
  return passes;
}

}  // namespace

Cost bank_passes(const Target& target, const Access& access, std::span<TracedLane> detail) {
  if (access.bytes > 16) {  // A bulk copy, which moves whole rows.
    const uint64_t rows =
        pieces_of(access.bytes, kBankBytes * target.banks()) * lane_count(access.lanes);
    return {rows, rows};
  }
  const unsigned width = access.bytes <= 4 ? 0 : access.bytes <= 8 ? 1 : 2;
  const BankRule& rule = (access.writes() ? target.stores : target.loads)[width];
  // NVIDIA serves twice the lanes of a wide load when they come in pairs that want the same thing.
  const bool doubled = target.is_nvidia() && !access.writes() && width > 0 &&
                       (pairs_agree(access, 1) || pairs_agree(access, 2));
  const std::span<const LaneMask> groups = doubled ? target.loads[width - 1].groups : rule.groups;

  Cost cost;
  for (const LaneMask group : groups) {
    const LaneMask lanes = group & access.lanes;
    if (lanes == 0) continue;
    for (const unsigned lane : EachLane{detail.empty() ? 0 : lanes}) {
      detail[lane].bank = access.offsets[lane] / kBankBytes % rule.banks;
      detail[lane].group = cost.ideal;
    }
    ++cost.ideal;
    const bool cannot_collide =
        access.dense && (access.bytes >= kBankBytes || access.kind != Access::Kind::kUpdate);
    cost.actual += cannot_collide
                       ? 1
                       : passes_for_group(access, lanes, {2 + width, rule.banks >> width}, detail);
  }
  return cost;
}

Cost sectors(const Access& access) {
  const uint64_t ideal = pieces_of(access.bytes * lane_count(access.lanes), kSectorBytes);
  const auto spanned = [](Word offset, uint64_t bytes) {
    return pieces_of(offset % kSectorBytes + bytes, kSectorBytes);
  };
  if (access.dense || access.bytes > 16) {
    uint64_t count = 0;
    access.for_each_run(
        [&](unsigned, Word offset, uint64_t bytes) { count += spanned(offset, bytes); });
    return {count, ideal};
  }

  std::array<Word, 2 * kMaxLanes> touched;
  size_t count = 0;
  bool rising = true;
  const auto touch = [&](Word sector) {
    if (count > 0 && touched[count - 1] == sector) return;
    rising = rising && (count == 0 || touched[count - 1] < sector);
    touched[count++] = sector;
  };
  const bool may_straddle =
      !std::has_single_bit(access.bytes) || access.offset_bits % access.bytes != 0;
  for (const unsigned lane : EachLane{access.lanes}) {
    touch(access.offsets[lane] / kSectorBytes);
    if (may_straddle) touch((access.offsets[lane] + access.bytes - 1) / kSectorBytes);
  }
  if (!rising) {
    std::sort(touched.begin(), touched.begin() + count);
    count = std::unique(touched.begin(), touched.begin() + count) - touched.begin();
  }
  return {count, std::min<uint64_t>(count, ideal)};
}

}  // namespace memlab::sim
