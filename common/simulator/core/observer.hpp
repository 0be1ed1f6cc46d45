// Everything that the core tells the outside. Observers watch, and never change what happens.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/state.hpp"

namespace memlab::sim {

/// One instruction's access to one region, by some lanes of a wave.
struct Access {
  enum class Kind : uint8_t { kRead, kWrite, kUpdate };
  /// An async copy is announced twice: when it is issued, and when it lands.
  enum class Phase : uint8_t { kDirect, kIssue, kLanding };

  const Wave& wave;
  const Op& op;
  Kind kind = Kind::kRead;
  Phase phase = Phase::kDirect;
  unsigned input = 0;  ///< The input of `op` that holds the addresses.
  uint64_t bytes = 0;  ///< For each lane.
  LaneMask lanes = 0;
  const Word* values = nullptr;       ///< What a store of up to 8 bytes is about to write.
  const Word* high_values = nullptr;  ///< The rest, for one of 16.
  const Copy* copy = nullptr;

  Region* region = nullptr;
  const Word* offsets = nullptr;  ///< From the region's start, by lane.
  Word offset_bits = 0;           ///< The OR of the lanes' offsets, which shows their alignment.
  bool dense = false;  ///< The lanes are neighbours, and each one's bytes follow the last one's.

  [[nodiscard]] bool writes() const { return kind != Kind::kRead; }
  [[nodiscard]] Word first_offset() const { return offsets[first_lane(lanes)]; }

  /// Calls `visit(lane, offset, bytes)` for each run of bytes: once for all lanes if they are
  /// dense.
  template <class Visit>
  void for_each_run(Visit visit) const {
    if (dense) return visit(first_lane(lanes), first_offset(), bytes * lane_count(lanes));
    for (const unsigned lane : EachLane{lanes}) visit(lane, offsets[lane], bytes);
  }
};

/// Lanes of a wave at an operation.
struct WaveAt {
  const Wave& wave;
  const Op& op;
  LaneMask lanes;
};

class Observer {
 public:
  virtual ~Observer() = default;

  virtual void launch_started(const Launch& /*launch*/) {}
  virtual void launch_finished(const Launch& /*launch*/) {}
  virtual void block_started(const Block& /*block*/) {}
  /// The events that follow come from this block, until the next such call.
  virtual void block_resumed(const Block& /*block*/) {}
  /// Its last thread has exited. Copies that nobody waited for have not landed yet.
  virtual void block_exited(const Block& /*block*/) {}

  virtual void cluster_finished(const Cluster& /*cluster*/) {}

  /// The region holds poison: it is new, or has passed to a new block or call.
  virtual void region_created(const Region& /*region*/) {}
  virtual void region_destroyed(const Region& /*region*/) {}
  virtual void host_wrote(const Region& /*region*/, uint64_t /*offset*/, uint64_t /*bytes*/) {}
  virtual void host_copied(const Region& /*to*/, uint64_t /*to_offset*/, const Region& /*from*/,
                           uint64_t /*from_offset*/, uint64_t /*bytes*/) {}

  /// Comes before the access takes effect.
  virtual void accessed(const Access& /*access*/) {}
  /// printf is about to read a string from the region.
  virtual void will_print(const Region& /*region*/) {}
  /// One lane's access is outside every live region, and will be skipped. `access.region` is the
  /// nearest region or null.
  virtual void strayed(const Access& /*access*/, Word /*address*/) {}
  /// The lanes' index, the first one's being `index`, leaves a row or a member array.
  virtual void left_row(const WaveAt& /*at*/, int64_t /*index*/) {}
  /// The lanes store a value that depends on a local variable which was never set.
  virtual void used_unset_value(const WaveAt& /*at*/) {}

  virtual void fenced(const WaveAt& /*at*/) {}
  virtual void proxy_fenced(const WaveAt& /*at*/) {}
  /// `sources` gives each lane's source lane for a shuffle, and is null for a vote.
  virtual void shuffled(const WaveAt& /*at*/, const Word* /*sources*/) {}
  /// The lanes pass a `_sync` function a mask without themselves in it.
  virtual void left_out_of_mask(const WaveAt& /*at*/) {}
  /// gfx1250: the next load names the blocks in `masks`, by lane, as its receivers.
  virtual void multicast_requested(const WaveAt& /*at*/, const Word* /*masks*/) {}

  virtual void wave_barrier_passed(const WaveAt& /*at*/) {}
  virtual void block_barrier_passed(const Block& /*block*/) {}
  virtual void cluster_barrier_reached(const WaveAt& /*at*/) {}
  virtual void cluster_barrier_completed(const Cluster& /*cluster*/) {}
  virtual void cluster_barrier_passed(const WaveAt& /*at*/) {}
  /// A barrier lets `waiting` go although `absent` has exited, or waits at `absent_op` instead.
  virtual void barrier_skipped(const WaveAt& /*waiting*/, const Wave& /*absent*/,
                               unsigned /*absent_lane*/, const Op* /*absent_op*/) {}

  virtual void copy_issued(const Copy& /*copy*/) {}
  /// A wait is about to complete `copies` of the wave's copies.
  virtual void waiting(const WaveAt& /*at*/, size_t /*copies*/) {}
  virtual void mbarrier_completed(const Mbarrier& /*mbarrier*/) {}
  /// Its copies bring more bytes than it was told to expect.
  virtual void mbarrier_overrun(const Mbarrier& /*mbarrier*/, int64_t /*bytes*/) {}

  // Each of these ends the launch.
  /// `loops` holds the loops that were still turning, `barriers` the paths that waited for them.
  virtual void hung(std::span<const WaveAt> /*loops*/, std::span<const WaveAt> /*barriers*/) {}
  virtual void refused(const WaveAt& /*at*/, const std::string& /*what*/) {}
  virtual void trapped(const WaveAt& /*at*/) {}
};

/// Sends each event to all observers, in the order in which they were added.
class Observers {
 public:
  void add(Observer& observer) { observers_.push_back(&observer); }
  void add_first(Observer& observer) { observers_.insert(observers_.begin(), &observer); }

  template <class... Parameters, class... Arguments>
  void notify(void (Observer::*event)(Parameters...), const Arguments&... arguments) const {
    for (Observer* observer : observers_) (observer->*event)(arguments...);
  }

 private:
  std::vector<Observer*> observers_;
};

/// An observer's own data for each region or block, indexed by its id or slot.
template <class T>
class SideTable {
 public:
  T& operator[](size_t index) {
    if (index >= entries_.size()) entries_.resize(index + 1);
    if (!entries_[index]) entries_[index] = std::make_unique<T>();
    return *entries_[index];
  }

 private:
  std::vector<std::unique_ptr<T>> entries_;
};

}  // namespace memlab::sim
