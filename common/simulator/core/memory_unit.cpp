#include "core/memory_unit.hpp"

#include <algorithm>
#include <cstring>

namespace memlab::sim {
namespace {

using Kind = Access::Kind;

template <class T>
T read_as(const unsigned char* memory) {
  T value;
  std::memcpy(&value, memory, sizeof value);
  return value;
}

/// Calls `move(lane, memory)` for each lane. Dense lanes make a loop that the compiler vectorizes.
template <size_t kBytes, class Move>
void for_each_lane(const Access& access, Move move) {
  unsigned char* data = access.region->data;
  if (!access.dense) {
    const Word* offsets = access.offsets;  // Or every byte that is stored might have changed it.
    for (const unsigned lane : EachLane{access.lanes}) move(lane, data + offsets[lane]);
    return;
  }
  const size_t first = first_lane(access.lanes);
  const size_t count = lane_count(access.lanes);
  data += access.offsets[first];
  for (size_t i = 0; i < count; ++i) move(first + i, data + i * kBytes);
}

/// Calls `use` with a value of the unsigned type that has `bytes` bytes, at most 8.
template <class Use>
void with_type_of(uint64_t bytes, Use use) {
  switch (bytes) {
    case 1:
      return use(uint8_t{});
    case 2:
      return use(uint16_t{});
    case 4:
      return use(uint32_t{});
    default:
      return use(uint64_t{});
  }
}

/// Applies an atomic's function to each element of one lane's `bytes` at `memory`.
void update_elements(const Op& op, unsigned char* memory, const std::array<Word, 2>& operand) {
  // The elements take the place of lanes, so that the ordinary arithmetic serves.
  static ActiveLanes elements;
  static LaneWords before, change, after;
  const size_t size = op.bits / 8;
  const unsigned count = op.bytes / size;
  elements.set(low_bits(count));
  for (unsigned i = 0; i < count; ++i) {
    before[i] = change[i] = 0;
    std::memcpy(&before[i], memory + i * size, size);
    std::memcpy(&change[i], reinterpret_cast<const char*>(operand.data()) + i * size, size);
  }
  op.function(after.data(), before.data(), change.data(), change.data(), elements, op.bits);
  for (unsigned i = 0; i < count; ++i) std::memcpy(memory + i * size, &after[i], size);
}

Access access_of(const Step& step, Kind kind) {
  return {
      .wave = step.wave, .op = step.op, .kind = kind, .bytes = step.op.bytes, .lanes = step.lanes};
}

}  // namespace

MemoryUnit::Place MemoryUnit::find(const Wave& wave, Word address) const {
  const Word window_base = (address & ~low_bits(window::kOffsetBits)) + window::kMargin;
  const unsigned array = window::array_of(address);
  if (window::contains(window::kShared, address)) {
    const unsigned peer = window::peer_of(address);
    std::vector<Block>& blocks = wave.block->cluster->blocks;
    if (peer > blocks.size()) return {nullptr, 0};
    std::deque<Region>& shared = (peer == 0 ? *wave.block : blocks[peer - 1]).shared;
    const unsigned index = array % window::kSharedArrays;
    return {index < shared.size() ? &shared[index] : nullptr, window_base};
  }
  if (window::contains(window::kPrivate, address)) {
    std::deque<Region>& regions = wave.block->waves[wave.index].private_regions;
    return {array < regions.size() ? &regions[array] : nullptr, window_base};
  }
  Region* region = machine_.memory.near(address);
  return {region, region == nullptr ? 0 : region->base};
}

bool MemoryUnit::select_region(Access& access, LaneMask rest, const Word* addresses,
                               LaneWords& offsets) {
  const unsigned lead = first_lane(rest);
  const uint64_t bytes = access.bytes;
  Region*& last = last_region_[2 * kernel_.index_of(access.op) + access.input];
  const auto [region, base] = last != nullptr && last->holds(addresses[lead], bytes)
                                  ? Place{last, last->base}
                                  : find(access.wave, addresses[lead]);
  access.region = region;
  if (region == nullptr || region->freed ||
      !region->holds(addresses[lead] - base + region->base, bytes) ||
      (access.writes() && region->space == Space::kConstant)) {
    access.lanes = lane_bit(lead);
    machine_.observers.notify(&Observer::strayed, access, addresses[lead]);
    return false;
  }
  if (region->space == Space::kGlobal || region->space == Space::kConstant) last = region;

  const Word last_offset = region->bytes - bytes;
  const Word dense_start = addresses[lead] - base - lead * bytes;
  const size_t count = (rest >> 32) == 0 ? 32 : 64;
  Word outside = 0;
  Word offset_bits = 0;
  Word not_dense = 0;
  for (size_t lane = 0; lane < count; ++lane) {
    const Word offset = addresses[lane] - base;
    const Word counts = offset <= last_offset ? 0 - ((rest >> lane) & 1) : 0;
    offsets[lane] = offset;
    outside |= Word{offset > last_offset} << lane;
    offset_bits |= offset & counts;
    not_dense |= (offset ^ (dense_start + lane * bytes)) & counts;
  }
  access.lanes = rest & ~outside;
  access.offsets = offsets.data();
  access.offset_bits = offset_bits;
  access.dense = not_dense == 0 && access.lanes >> lead == low_bits(lane_count(access.lanes));
  if (region->space == Space::kPrivate) {
    for (size_t lane = 0; lane < count; ++lane) offsets[lane] += lane * region->bytes;
    access.dense = false;
  }
  return true;
}

void MemoryUnit::read(const Access& access, const Word* addresses, Word* low, Word* high) {
  const LaneMask served = for_each_region(access, addresses, [=](const Access& part) {
    if (part.bytes == 16) {
      return for_each_lane<16>(part, [=](size_t lane, const unsigned char* memory) {
        low[lane] = read_as<Word>(memory);
        high[lane] = read_as<Word>(memory + 8);
      });
    }
    with_type_of(part.bytes, [&]<class T>(T) {
      for_each_lane<sizeof(T)>(
          part, [=](size_t lane, const unsigned char* memory) { low[lane] = read_as<T>(memory); });
    });
  });
  for (const unsigned lane : EachLane{access.lanes & ~served}) {
    low[lane] = low_bits(8 * access.bytes);
    if (access.bytes == 16) high[lane] = low[lane];
  }
}

LaneMask MemoryUnit::write(const Access& access, const Word* addresses) {
  return for_each_region(
      access, addresses, [low = access.values, high = access.high_values](const Access& part) {
        if (part.bytes == 16) {
          return for_each_lane<16>(part, [=](size_t lane, unsigned char* memory) {
            std::memcpy(memory, &low[lane], 8);
            std::memcpy(memory + 8, &high[lane], 8);
          });
        }
        with_type_of(part.bytes, [&]<class T>(T) {
          for_each_lane<sizeof(T)>(part, [=](size_t lane, unsigned char* memory) {
            const auto value = static_cast<T>(low[lane]);
            std::memcpy(memory, &value, sizeof value);
          });
        });
      });
}

void MemoryUnit::load(const Step& step) {
  read(access_of(step, Kind::kRead), step.in(0), step.out(0), step.out(1));
}

void MemoryUnit::store(const Step& step) {
  Access access = access_of(step, Kind::kWrite);
  access.values = step.in(1);
  access.high_values = step.in(2);
  write(access, step.in(0));
}

void MemoryUnit::update(const Step& step) {
  static const LaneFunction add = find_lane_function("add");
  const Op& op = step.op;
  const Word* operands = step.in(1);
  Word* old = step.out(0);
  for_each_region(access_of(step, Kind::kUpdate), step.in(0), [&](const Access& part) {
    if (op.function == add && op.bytes == 4) {  // By far the commonest.
      return for_each_lane<4>(part, [=](size_t lane, unsigned char* memory) {
        const auto before = read_as<uint32_t>(memory);
        const auto sum = static_cast<uint32_t>(before + operands[lane]);
        std::memcpy(memory, &sum, sizeof sum);
        old[lane] = before;
      });
    }
    for (const unsigned lane : EachLane{part.lanes}) {
      unsigned char* memory = part.region->data + part.offsets[lane];
      std::array<Word, 2> before{};
      std::memcpy(before.data(), memory, op.bytes);
      update_elements(op, memory, {operands[lane], step.in(2)[lane]});
      step.out(1)[lane] = before[1];
      old[lane] = before[0];
    }
  });
}

void MemoryUnit::compare_swap(const Step& step) {
  // A lane that strays sees its swap succeed, or its loop would never end.
  for (const unsigned lane : EachLane{step.lanes}) step.out(0)[lane] = step.in(2)[lane];
  for_each_region(access_of(step, Kind::kUpdate), step.in(0), [&](const Access& part) {
    for (const unsigned lane : EachLane{part.lanes}) {
      unsigned char* memory = part.region->data + part.offsets[lane];
      Word old = 0;
      std::memcpy(&old, memory, part.bytes);
      if (old == step.in(2)[lane]) std::memcpy(memory, &step.in(1)[lane], part.bytes);
      step.out(0)[lane] = old;
    }
  });
}

void MemoryUnit::move_bytes(const Step& step) {
  const Word* counts = step.in(2);
  const bool fills = step.op.code == OpCode::kFillBytes;
  Word all_counts = step.op.alignment;
  for (const unsigned lane : EachLane{step.lanes}) all_counts |= counts[lane];
  const uint64_t piece = all_counts & (0 - all_counts);

  LaneWords to{}, from{}, low{}, high{};
  Access reading = access_of(step, Kind::kRead);
  reading.input = 1;
  Access writing = access_of(step, Kind::kWrite);
  reading.bytes = writing.bytes = piece;
  writing.values = low.data();
  writing.high_values = high.data();
  for (uint64_t done = 0;; done += piece) {
    const LaneMask lanes =
        lanes_where(step.lanes, [&](unsigned lane) { return counts[lane] > done; });
    if (lanes == 0) return;
    for (const unsigned lane : EachLane{lanes}) {
      // memmove must not overwrite what it has yet to read.
      const bool backwards = !fills && step.in(0)[lane] - step.in(1)[lane] < counts[lane];
      const uint64_t offset = backwards ? counts[lane] - piece - done : done;
      to[lane] = step.in(0)[lane] + offset;
      from[lane] = step.in(1)[lane] + offset;
      low[lane] = high[lane] = step.in(1)[lane] * 0x0101'0101'0101'0101;
    }
    reading.lanes = writing.lanes = lanes;
    if (!fills) read(reading, from.data(), low.data(), high.data());
    if (write(writing, to.data()) == 0) return;  // A wild length ends where its region does.
  }
}

std::string MemoryUnit::read_string(const Wave& wave, unsigned lane, Word address) {
  const auto [region, base] = find(wave, address);
  if (region == nullptr || region->freed || address - base >= region->bytes) return "(invalid)";
  machine_.observers.notify(&Observer::will_print, *region);
  const uint64_t lane_start = region->space == Space::kPrivate ? lane * region->bytes : 0;
  const auto* text = reinterpret_cast<const char*>(region->data + lane_start + (address - base));
  return {text, strnlen(text, region->bytes - (address - base))};
}

}  // namespace memlab::sim
