#include "report/describe.hpp"

#include <fmt/format.h>
#include <ranges>
#include <utility>

#include "decode/symbolizer.hpp"

namespace memlab::sim {
namespace {

const Origin& origin_of(const Launch& launch, const Access& access) {
  return launch.kernel.site_of(access.op).origins[access.input];
}

int64_t element_bytes(const Launch& launch, const Access& access, const Region& region) {
  if (region.array != nullptr && !region.array->is_dynamic) return region.array->element_bytes;
  const unsigned indexed_by = origin_of(launch, access).element_bytes;
  return indexed_by != 0 ? indexed_by : static_cast<int64_t>(access.bytes <= 16 ? access.bytes : 1);
}

int64_t floor_divide(int64_t a, int64_t b) { return a / b - (a % b < 0 ? 1 : 0); }

}  // namespace

std::string describe_point(const Dim3& point, const Dim3& space) {
  if (space.z > 1) return fmt::format("({}, {}, {})", point.x, point.y, point.z);
  return space.y > 1 ? fmt::format("({}, {})", point.x, point.y) : std::to_string(point.x);
}

Witness witness(const Launch& launch, const Op& op, const std::string& action, uint64_t block,
                unsigned thread) {
  const LaunchShape& shape = launch.shape;
  const ThreadId who{shape.grid.point(block), shape.block.point(thread)};
  return {launch.kernel.site_of(op).lines,
          fmt::format("{} thread {} of block {}", action, describe_point(who.thread, shape.block),
                      describe_point(who.block, shape.grid)),
          who};
}

Witness witness(const Launch& launch, const Op& op, const std::string& action, const Wave& wave,
                unsigned lane) {
  return witness(launch, op, action, wave.block->number, wave.first_thread + lane);
}

Witness host_witness(const HostStack& stack, const std::string& label) {
  return {host_lines(stack), label, std::nullopt};
}

const char* verb(Access::Kind kind) {
  return std::array{"reads", "writes", "updates"}[std::to_underlying(kind)];
}

std::string action_of(const Op& op, Access::Kind kind) {
  if (op.is_copy())
    return kind == Access::Kind::kRead ? "source of a copy by" : "target of a copy by";
  return std::array{"read by", "written by", "updated atomically by"}[std::to_underlying(kind)];
}

std::string region_name(const Launch& launch, const Access& access, const Region& region) {
  const Origin& origin = origin_of(launch, access);
  if (!origin.name.empty() && (origin.parameter >= 0 || origin.address != 0)) return origin.name;
  if (region.array != nullptr)
    return region.array->name.empty() ? "a local array" : region.array->name;
  for (const auto [parameter, word] :
       std::views::zip(launch.kernel.parameters, launch.parameter_words)) {
    if (word == region.base) return parameter.name;
  }
  const std::vector<SourceLine> lines = host_lines(region.allocated_at);
  return lines.empty() ? "an allocation"
                       : fmt::format("(the allocation of line {})", lines.front().line);
}

std::string element_name(const Launch& launch, const Access& access, const Region& region,
                         int64_t offset) {
  std::string name = region_name(launch, access, region);
  // A parameter may point into the middle of its allocation.
  if (origin_of(launch, access).parameter >= 0) {
    offset -= static_cast<int64_t>(launch.origin_address(access.op, access.input) - region.base);
  }
  int64_t index = floor_divide(offset, element_bytes(launch, access, region));
  if (region.array == nullptr) return fmt::format("{}[{}]", name, index);
  const std::vector<uint64_t>& extents = region.array->extents;
  if (extents.empty() && index == 0) return name;
  std::string inner;
  for (size_t axes = extents.size(); axes > 1 && extents[axes - 1] != 0; --axes) {
    const auto extent = static_cast<int64_t>(extents[axes - 1]);
    const int64_t outer = floor_divide(index, extent);
    inner = fmt::format("[{}]{}", index - outer * extent, inner);
    index = outer;
  }
  return fmt::format("{}[{}]{}", name, index, inner);
}

std::string element_name(const Launch& launch, const Access& access, unsigned lane) {
  const Region& region = *access.region;
  const Word lane_start = region.space == Space::kPrivate ? lane * region.bytes : 0;
  std::string name =
      element_name(launch, access, region, static_cast<int64_t>(access.offsets[lane] - lane_start));
  if (region.block == nullptr || region.block == access.wave.block) return name;
  return fmt::format("{} of block {}", name,
                     describe_point(region.block->index, launch.shape.grid));
}

std::string region_size(const Launch& launch, const Access& access, const Region& region) {
  const auto element = static_cast<uint64_t>(element_bytes(launch, access, region));
  if (element <= 1 || region.bytes % element != 0) return fmt::format("{} bytes", region.bytes);
  return fmt::format("{} elements of {} bytes", region.bytes / element, element);
}

}  // namespace memlab::sim
