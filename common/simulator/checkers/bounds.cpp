// out-of-bounds: an index leaves its array or allocation, or a rank leaves the cluster.
#include <fmt/format.h>

#include "checkers/checker.hpp"
#include "checkers/stray.hpp"

namespace memlab::sim {
namespace {

class BoundsChecker : public Checker {
 public:
  using Checker::Checker;

  void strayed(const Access& access, Word address) override {
    if (const unsigned peer = window::peer_of(address); peer > launch().shape.cluster.volume()) {
      return report_rank({access.wave, access.op, access.lanes}, peer - 1);
    }
    const Intended intended = intended_target(launch(), machine.memory, access, address);
    if (!intended.is_overrun(access)) return;
    faults.add(FaultKind::kOutOfBounds, &access.op, nullptr,
               [&] { return describe(access, *intended.region, intended.offset); });
  }

  void left_row(const WaveAt& at, int64_t index) override {
    faults.add(FaultKind::kOutOfBounds, &at.op, nullptr, [&] {
      const std::string& name = launch().kernel.site_of(at.op).origins[0].name;
      return Fault{.message = fmt::format(
                       "A thread uses index {} in a row or member{} that has {} elements.", index,
                       name.empty() ? "" : " of " + name, at.op.detail),
                   .witnesses = {by(at, "indexed by")},
                   .why = "A GPU does not notice: the access reaches the row or member next to it.",
                   .fix =
                       "Check each index against its own size in the declaration. Rows come first: "
                       "tile[y][x]."};
    });
  }

  void multicast_requested(const WaveAt& at, const Word* masks) override {
    const LaneMask mask = masks[first_lane(at.lanes)];
    if (mask >> launch().shape.cluster.volume() != 0) report_rank(at, std::bit_width(mask) - 1);
  }

 private:
  void report_rank(const WaveAt& at, unsigned rank) {
    faults.add(FaultKind::kOutOfBounds, &at.op, nullptr, [&] {
      return Fault{
          .message =
              fmt::format("A thread names the block of rank {}, but the cluster's size is {}.",
                          rank, launch().shape.cluster.volume()),
          .witnesses = {by(at, "used by")},
          .why =
              "Ranks count a cluster's blocks from 0, and a multicast mask has one bit for each.",
          .fix = "Check the rank or mask against the cluster size of the launch."};
    });
  }

  [[nodiscard]] Fault describe(const Access& access, const Region& region, int64_t offset) const {
    const bool is_dynamic = region.array != nullptr && region.array->is_dynamic;
    const bool starts_inside = offset >= 0 && static_cast<uint64_t>(offset) < region.bytes;
    Fault fault{
        .message = fmt::format("A thread {} {}{}, but the {} has {}.", verb(access.kind),
                               starts_inside ? fmt::format("{} bytes at ", access.bytes) : "",
                               element_name(launch(), access, region, offset),
                               region.array != nullptr ? "array" : "allocation",
                               region_size(launch(), access, region)),
        .witnesses = {by(access, first_lane(access.lanes))},
        .why = "A GPU rarely notices: the access silently reaches whatever lies next to it.",
        .fix =
            "Check the index. A grid is rounded up to whole blocks, so its last threads need a "
            "guard such as if (i < n)."};
    if (region.array != nullptr)
      fault.fix =
          "Check the index against the array's declaration, for the block's last thread too. "
          "Padding a row makes the array longer.";
    if (is_dynamic)
      fault.fix =
          "Check the index, and the launch's third argument: it gives this array's size in bytes, "
          "not in elements.";
    if (offset < 0 || (offset / static_cast<int64_t>(access.bytes) + 0xFFFF) >> 16 == 0x1'0000)
      fault.fix =
          "The index has gone below 0, where an unsigned one wraps round to a huge number. Guard "
          "the first threads, or add the missing offset.";
    if (starts_inside && !is_dynamic)
      fault.fix =
          "Use wide accesses only where all their bytes fit, and finish the rest one element at a "
          "time.";
    if (region.array == nullptr)
      fault.witnesses.push_back(
          host_witness(region.allocated_at, fmt::format("{} bytes allocated here", region.bytes)));
    return fault;
  }
};

}  // namespace

std::unique_ptr<Checker> make_bounds_checker(const CheckerContext& context) {
  return std::make_unique<BoundsChecker>(context);
}

}  // namespace memlab::sim
