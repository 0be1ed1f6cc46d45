// The device's memory: separate regions, far apart, so that an overrun never lands in a neighbour.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <vector>

#include "core/program.hpp"
#include "core/zero_pages.hpp"

namespace memlab::sim {

struct Block;

/// What fresh memory holds: NaN as a float, -1 as an integer.
inline constexpr unsigned char kPoison = 0xFF;

enum class Space : uint8_t { kGlobal, kConstant, kShared, kPrivate };

/// Addresses within the host calls that led somewhere, innermost first.
using HostStack = std::vector<Word>;

/// One allocation or variable. A shared array has a region in each block, and a private array one
/// in each wave, with the lanes' copies end to end.
struct Region {
  uint32_t id = 0;  ///< Small, and reused once the region is gone: observers index tables by it.
  Space space = Space::kGlobal;
  Word base = 0;
  uint64_t bytes = 0;  ///< Of one lane's copy, for a private array.
  unsigned char* data = nullptr;
  const Array* array = nullptr;  ///< The variable; null for an allocation.
  Block* block = nullptr;        ///< The owner of shared memory.
  bool host_visible = false;     ///< Pinned or managed: the host reads and writes it unobserved.
  bool may_be_written = true;    ///< By the running kernel.
  bool freed = false;
  HostStack allocated_at;
  HostStack freed_at;
  ZeroPages<unsigned char> storage;

  [[nodiscard]] bool holds(Word address, uint64_t count) const {
    return count <= bytes && address - base <= bytes - count;
  }
};

/// Shared and private addresses are 32 bits wide, and become generic pointers under a tag.
/// From the top they hold a block's rank plus one (0: this block), an array's number, an offset.
namespace window {

inline constexpr Word kShared = 0x5A5A'8000'0000'0000;
inline constexpr Word kPrivate = 0x5B5B'8000'0000'0000;
inline constexpr unsigned kOffsetBits = 20;
inline constexpr unsigned kRankShift = 27;
inline constexpr unsigned kSharedArrays = 1U << (kRankShift - kOffsetBits);
inline constexpr unsigned kPrivateArrays = 1U << (32 - kOffsetBits);
inline constexpr Word kMargin = Word{1} << 18;  ///< Room before an array, for negative indices.
inline constexpr Word kMaxArrayBytes = (Word{1} << kOffsetBits) - 2 * kMargin;

constexpr bool contains(Word window, Word address) { return address >> 48 == window >> 48; }
constexpr Word array_address(Word window, Word array) {
  return window + (array << kOffsetBits) + kMargin;
}
constexpr unsigned array_of(Word address) { return static_cast<uint32_t>(address) >> kOffsetBits; }

/// The rank plus one of the block that a shared address names; 0 for the own block or other memory.
constexpr unsigned peer_of(Word address) {
  return contains(kShared, address) ? array_of(address) / kSharedArrays : 0;
}

/// The same place as the shared `address`, in the block of the cluster that has `rank`.
constexpr Word in_peer(Word address, Word rank) {
  return kShared | (rank + 1) << kRankShift | (address & low_bits(kRankShift));
}

}  // namespace window

class Memory {
 public:
  /// A poisoned region at a device address that the host cannot dereference.
  Region& allocate(uint64_t bytes, Space space);
  /// A region at the host's own address.
  Region& adopt(void* host, uint64_t bytes);
  /// Drops the contents. A device address stays known, so that a late use can be explained.
  void release(Region& region);

  /// The region, live or freed, that holds `address` or else is nearby; null if there is none.
  [[nodiscard]] Region* near(Word address) const;
  [[nodiscard]] static bool is_device_address(Word address);

  /// The live regions.
  [[nodiscard]] const std::vector<Region*>& live() const { return live_; }

  uint32_t take_id();
  void give_back_id(uint32_t id) { free_ids_.push_back(id); }

 private:
  Region& add(Word base, uint64_t bytes);

  std::map<Word, std::unique_ptr<Region>> regions_;
  std::vector<Region*> live_;
  std::vector<uint32_t> free_ids_;
  uint32_t next_id_ = 0;
  Word next_offset_ = 0;
};

}  // namespace memlab::sim
