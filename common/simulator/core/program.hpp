// A kernel as the core runs it: a flat list of operations on registers that hold a value per lane.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/arithmetic.hpp"
#include "core/lanes.hpp"

namespace memlab::sim {

/// The number of a register.
using Slot = uint32_t;
inline constexpr Slot kNoSlot = ~Slot{0};

/// Once registers are allocated, unused inputs read this one, which holds zero...
inline constexpr Slot kZeroSlot = 0;
/// ...and unused outputs go to this one.
inline constexpr Slot kDiscardSlot = 1;

/// The most operations that one kernel can have, with everything that it calls.
inline constexpr unsigned kOpIndexBits = 18;

/// Each comment lists the operation's inputs, then its outputs after an arrow.
enum class OpCode : uint8_t {
  kCompute,         ///< a, b, c -> function(a, b, c)
  kCoordinate,      ///< -> the Coordinate `detail`
  kPrivateAddress,  ///< -> the address of the function's private array `detail`

  kLoad,         ///< address -> low 8 bytes, high 8 bytes
  kStore,        ///< address, low, high
  kAtomic,       ///< address, low, high -> old low, old high; `bits` is an element's width
  kCompareSwap,  ///< address, desired, expected -> old
  kCopyBytes,    ///< to, from, count
  kFillBytes,    ///< to, byte, count
  kFence,
  kProxyFence,
  kPeerAddress,  ///< address, rank -> the same place in that block's shared memory

  // Here `detail` is the Queue.
  kCopyToShared,   ///< to, from, bytes to read (the rest is zeros)
  kCopyToGlobal,   ///< to, from, bytes
  kBulkToShared,   ///< to, from, bytes, mbarrier, mask of receiving blocks (0: as addressed)
  kBulkToGlobal,   ///< to, from, bytes
  kMulticastMask,  ///< mask of the blocks that share the next load (gfx1250)
  kCommit,
  kWait,            ///< groups or copies that may stay in flight, whether only sources matter
  kMbarrierInit,    ///< address, arrivals
  kMbarrierArrive,  ///< address, arrivals, bytes to expect -> phase
  kMbarrierSignal,  ///< address, mask of blocks: a bulk load's use of its mbarrier
  kMbarrierTest,    ///< address, phase -> whether the phase of that parity is complete

  kSubscript,  ///< index into a row or a member array of `detail` elements
  kUseValue,   ///< whether it was computed from the unset variable Site::what

  kPrintArgument,  ///< bits
  kPrint,          ///< address of the format
  kTrap,
  kUnsupported,  ///< Site::what names the operation.

  // From here on, an operation may make its lanes wait for others.
  kShuffle,       ///< value, source lane -> its value
  kFirstLane,     ///< value -> that of the first active lane
  kBallot,        ///< vote -> mask of the lanes that voted true
  kWaveBarrier,   ///< mask of the lanes to wait for
  kMeet,          ///< the same before a `_sync` shuffle or vote, which orders no memory
  kBlockBarrier,  ///< vote -> how many threads voted true
  kClusterArrive,
  kClusterWait,

  // From here on, an operation decides where its lanes go next.
  kJump,      ///< to `detail`
  kLoopBack,  ///< to `detail`, the top of a loop
  kBranch,    ///< condition: to `detail` if true, else on to the next operation
  kCall,      ///< function address; `detail` indexes Kernel::calls
  kReturn,    ///< `detail` indexes Kernel::calls, whose arguments are the values returned
};

enum class Coordinate : uint8_t {
  // Three values each, for x, y and z.
  kThread = 0,
  kBlock = 3,
  kBlockSize = 6,
  kGridSize = 9,
  kCluster = 12,
  kBlockInCluster = 15,
  kClusterSize = 18,
  // Single values.
  kLane = 21,
  kClusterRank,
  kClusterBlocks,
  kClock,
};

/// The threads that a fence or an atomic reaches.
enum class Scope : uint8_t { kWave, kBlock, kCluster, kDevice };

/// What an access promises about other threads' accesses to the same bytes.
enum class Strength : uint8_t { kPlain, kVolatile, kAtomic };

/// What completes an async copy.
enum class Queue : uint8_t {
  kWaveCounter,  ///< AMD: a wait on the wave's counter.
  kGroups,       ///< cp.async: a wait on the thread's committed groups.
  kBulkGroups,   ///< Bulk stores: likewise, in groups of their own.
  kMbarrier,     ///< Bulk loads: the mbarrier that counts their bytes.
};

struct Op {
  OpCode code = OpCode::kCompute;
  uint8_t bits = 64;      ///< The width of the values that `function` works on.
  uint8_t bytes = 0;      ///< The width of one lane's memory access.
  uint8_t alignment = 1;  ///< What the instruction requires of its addresses.
  Strength strength = Strength::kPlain;
  Scope scope = Scope::kDevice;
  bool acquires = false;
  bool releases = false;
  bool has_system_scope = false;     ///< An atomic that the host may watch.
  bool moves_padding = false;        ///< Part of a struct copy, so some bytes may never be written.
  bool opens_bit_field = false;      ///< A load whose only purpose is to change some of the bits.
  bool publishes_mbarriers = false;  ///< fence.mbarrier_init.
  uint32_t detail = 0;
  uint32_t site = 0;  ///< Indexes Kernel::sites.
  LaneFunction function = nullptr;
  std::array<Slot, 2> out{kNoSlot, kNoSlot};
  std::array<Slot, 5> in{kNoSlot, kNoSlot, kNoSlot, kNoSlot, kNoSlot};

  [[nodiscard]] bool is_copy() const {
    return code >= OpCode::kCopyToShared && code <= OpCode::kBulkToGlobal;
  }
};

struct SourceLine {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
};

/// The variable or kernel parameter that an address is derived from, as far as the code shows.
struct Origin {
  std::string name;
  int parameter = -1;          ///< Indexes Kernel::parameters, if it is a parameter.
  Word address = 0;            ///< Where it starts, if it is a variable.
  unsigned element_bytes = 0;  ///< The size of what the pointer points to, if known.
};

/// Where an operation comes from.
struct Site {
  /// The user's lines, innermost first: the operation, then the calls that led to it. Lines of the
  /// HIP headers and of the course's wrappers are left out.
  std::vector<SourceLine> lines;
  std::array<Origin, 2> origins;  ///< Of the first two inputs.
  std::string what;

  [[nodiscard]] const SourceLine& line() const { return lines.front(); }
};

/// A variable in shared or private memory.
struct Array {
  std::string name;
  uint64_t bytes = 0;
  unsigned element_bytes = 1;
  std::vector<uint64_t> extents;  ///< Outermost first; empty for a scalar.
  bool is_dynamic = false;        ///< `extern __shared__`: the launch gives the size.
};

struct Function {
  Word address = 0;
  uint32_t entry = 0;
  uint32_t slot_count = 0;
  std::vector<Slot> parameters;
  std::vector<std::pair<Slot, Word>> constants;
  std::vector<Array> private_arrays;
};

struct Call {
  std::vector<Slot> arguments;
  std::vector<Slot> results;
};

/// One argument of a launch.
struct Parameter {
  std::string name;
  uint64_t bytes = 0;
  bool by_address = false;  ///< The kernel gets the address of a copy, not the value.
  /// For a value, each of its registers' offset and width in bytes.
  std::vector<std::pair<unsigned, unsigned>> pieces;
  bool written_through = false;  ///< A pointer that the kernel may store through.
};

struct Kernel {
  std::string name;
  std::vector<Op> ops;
  std::vector<Site> sites;
  std::vector<Call> calls;
  std::vector<Function> functions;  ///< The kernel itself, then everything that it may call.
  std::vector<Parameter> parameters;
  std::vector<Array> shared_arrays;
  unsigned max_block_threads = kMaxBlockThreads;
  std::array<uint32_t, 3> cluster_size{};  ///< From `__cluster_dims__`; zeros without it.
  uint64_t dynamic_shared_allowed = 0;     ///< From hipFuncSetAttribute.
  bool writes_anywhere = false;            ///< It may store through a pointer of unknown origin.

  [[nodiscard]] uint32_t index_of(const Op& op) const {
    return static_cast<uint32_t>(&op - ops.data());
  }
  [[nodiscard]] const Site& site_of(const Op& op) const { return sites[op.site]; }

  [[nodiscard]] uint64_t static_shared_bytes() const {
    uint64_t total = 0;
    for (const Array& array : shared_arrays) total += array.bytes;
    return total;
  }
};

}  // namespace memlab::sim
