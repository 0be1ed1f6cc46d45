#include "core/copy_engine.hpp"

#include <algorithm>
#include <cstring>

namespace memlab::sim {
namespace {

using Kind = Access::Kind;
using Phase = Access::Phase;

Access source_of(const Copy& copy, Phase phase) {
  return {.wave = *copy.wave,
          .op = *copy.op,
          .kind = Kind::kRead,
          .phase = phase,
          .input = 1,
          .bytes = copy.read_bytes,
          .lanes = copy.from_lanes,
          .copy = &copy};
}

Access destination_of(const Copy& copy, Phase phase) {
  return {.wave = *copy.wave,
          .op = *copy.op,
          .kind = Kind::kWrite,
          .phase = phase,
          .bytes = copy.bytes,
          .lanes = copy.to_lanes,
          .copy = &copy};
}

std::array<uint32_t, kMaxLanes>& commits_of(Wave& wave, Queue queue) {
  return wave.commits[queue == Queue::kBulkGroups ? 1 : 0];
}

/// A multicast reaches the same place in each receiver. With no mask, the address stands as given.
Word at_receiver(Word address, LaneMask receivers, unsigned rank) {
  return receivers == 0 ? address : window::in_peer(address, rank);
}

Copy copy_of(Wave& wave, const Step& step, LaneMask lanes) {
  Copy copy;
  copy.op = &step.op;
  copy.wave = &wave;
  copy.lanes = lanes;
  copy.queue = static_cast<Queue>(step.op.detail);
  copy.read_bytes = step.in(2)[first_lane(lanes)];
  copy.bytes = step.op.bytes == 0 ? copy.read_bytes : step.op.bytes;
  copy.read_bytes = std::min(copy.read_bytes, copy.bytes);
  std::copy_n(step.in(0), step.wave_lanes, copy.to.begin());
  std::copy_n(step.in(1), step.wave_lanes, copy.from.begin());
  return copy;
}

}  // namespace

void CopyEngine::announce(Copy& copy) {
  const auto nothing = [](const Access&) {};
  copy.from_lanes = copy.read_bytes == 0 ? 0 : copy.lanes;
  copy.to_lanes = copy.bytes == 0 ? 0 : copy.lanes;
  copy.from_lanes =
      memory_.for_each_region(source_of(copy, Phase::kIssue), copy.from.data(), nothing);
  copy.to_lanes =
      memory_.for_each_region(destination_of(copy, Phase::kIssue), copy.to.data(), nothing);
}

void CopyEngine::read_source(Copy& copy) {
  if (!copy.in_transit.empty()) return;
  const unsigned first = first_lane(copy.lanes);
  const uint64_t bytes = (copy.from_lanes | copy.to_lanes) == 0 ? 0 : copy.bytes;
  copy.in_transit.resize(std::bit_width(copy.lanes >> first) * bytes + 1);
  memory_.for_each_region(source_of(copy, Phase::kLanding), copy.from.data(),
                          [&](const Access& part) {
                            for (const unsigned lane : EachLane{part.lanes}) {
                              std::memcpy(&copy.in_transit[(lane - first) * bytes],
                                          part.region->data + part.offsets[lane], part.bytes);
                            }
                          });
}

void CopyEngine::land(Copy& copy) {
  read_source(copy);
  const unsigned first = first_lane(copy.lanes);
  memory_.for_each_region(
      destination_of(copy, Phase::kLanding), copy.to.data(), [&](const Access& part) {
        for (const unsigned lane : EachLane{part.lanes}) {
          std::memcpy(part.region->data + part.offsets[lane],
                      &copy.in_transit[(lane - first) * part.bytes], part.bytes);
        }
      });
  copy.lanes = 0;
}

void CopyEngine::issue(Wave& wave, const Step& step) {
  const auto queue = static_cast<Queue>(step.op.detail);
  const auto& commits = commits_of(wave, queue);
  const Word* sizes = step.in(2);
  // Lanes that differ in size or group become separate copies.
  for (LaneMask rest = step.lanes; rest != 0;) {
    const unsigned lead = first_lane(rest);
    const LaneMask alike = lanes_where(rest, [&](unsigned lane) {
      return sizes[lane] == sizes[lead] && commits[lane] == commits[lead];
    });
    Copy& copy = wave.copies.emplace_back(copy_of(wave, step, alike));
    copy.group = commits[lead];
    announce(copy);
    machine_.observers.notify(&Observer::copy_issued, copy);
    rest &= ~alike;
  }
}

void CopyEngine::commit(Wave& wave, const Step& step) {
  auto& commits = commits_of(wave, static_cast<Queue>(step.op.detail));
  for (const unsigned lane : EachLane{step.lanes}) ++commits[lane];
}

void CopyEngine::wait(Wave& wave, const Step& step) {
  if (static_cast<Queue>(step.op.detail) == Queue::kWaveCounter) {
    wait_on_counter(wave, step);
  } else {
    wait_on_groups(wave, step);
  }
  std::erase_if(wave.copies, [](const Copy& copy) { return copy.lanes == 0; });
}

void CopyEngine::wait_on_counter(Wave& wave, const Step& step) {
  const uint64_t may_remain = step.uniform(0);
  const auto loads = static_cast<size_t>(std::ranges::count_if(wave.copies, &Copy::is_load));
  // Loads finish in order and so do stores, but the two are not ordered with each other.
  const bool mixed = loads != 0 && loads != wave.copies.size();
  if (may_remain >= wave.copies.size() || (mixed && may_remain != 0)) return;
  const size_t covered = wave.copies.size() - may_remain;
  machine_.observers.notify(&Observer::waiting, step, covered);
  for (size_t i = 0; i < covered; ++i) land(wave.copies[i]);
}

void CopyEngine::wait_on_groups(Wave& wave, const Step& step) {
  const auto queue = static_cast<Queue>(step.op.detail);
  const auto& commits = commits_of(wave, queue);
  const uint64_t may_remain = step.uniform(0);
  const bool source_only = step.uniform(1) != 0;
  std::vector<Copy> left_behind;
  for (Copy& copy : wave.copies) {
    if (copy.queue != queue) continue;
    const LaneMask covered = lanes_where(copy.lanes & step.lanes, [&](unsigned lane) {
      return copy.group + may_remain < commits[lane];
    });
    if (covered == 0) continue;
    if (covered != copy.lanes) {  // Each thread has groups of its own.
      Copy& rest = left_behind.emplace_back(copy);
      for (LaneMask* lanes : {&rest.lanes, &rest.to_lanes, &rest.from_lanes}) *lanes &= ~covered;
      for (LaneMask* lanes : {&copy.lanes, &copy.to_lanes, &copy.from_lanes}) *lanes &= covered;
    }
    if (source_only) {
      read_source(copy);
    } else {
      land(copy);
    }
  }
  wave.copies.append_range(left_behind);
}

void CopyEngine::issue_bulk_load(Wave& wave, const Step& step) {
  for (const unsigned lane : EachLane{step.lanes}) {
    const LaneMask receivers = step.in(4)[lane];
    for (const unsigned rank : EachLane{receivers == 0 ? 1 : receivers}) {
      Copy copy = copy_of(wave, step, lane_bit(lane));
      copy.to[lane] = at_receiver(copy.to[lane], receivers, rank);
      copy.first_receiver = receivers == 0 || rank == first_lane(receivers);
      copy.mbarrier = find_mbarrier(wave, at_receiver(step.in(3)[lane], receivers, rank));
      announce(copy);
      // With no mbarrier to signal, nothing will ever wait for it.
      auto& pending = copy.mbarrier == nullptr ? wave.copies : copy.mbarrier->copies;
      machine_.observers.notify(&Observer::copy_issued, pending.emplace_back(copy));
    }
  }
}

void CopyEngine::signal_mbarriers(const Step& step) {
  LaneWords addresses{};
  for (const unsigned lane : EachLane{step.lanes}) {
    const LaneMask receivers = step.in(1)[lane];
    for (const unsigned rank : EachLane{receivers == 0 ? 1 : receivers}) {
      addresses[lane] = at_receiver(step.in(0)[lane], receivers, rank);
      memory_.for_each_region(
          {.wave = step.wave, .op = step.op, .bytes = 8, .lanes = lane_bit(lane)}, addresses.data(),
          [](const Access&) {});
    }
  }
}

LaneMask CopyEngine::touch_mbarriers(const Step& step, Kind kind) {
  return memory_.for_each_region(
      {.wave = step.wave, .op = step.op, .kind = kind, .bytes = 8, .lanes = step.lanes}, step.in(0),
      [](const Access&) {});
}

Mbarrier* CopyEngine::find_mbarrier(const Wave& wave, Word address) {
  const auto [region, base] = memory_.find(wave, address);
  if (region == nullptr || region->block == nullptr) return nullptr;
  for (Mbarrier& mbarrier : region->block->mbarriers) {
    if (mbarrier.region == region && mbarrier.offset == address - base) return &mbarrier;
  }
  return nullptr;
}

void CopyEngine::init_mbarrier(const Step& step) {
  for (const unsigned lane : EachLane{touch_mbarriers(step, Kind::kWrite)}) {
    const Word address = step.in(0)[lane];
    const auto [region, base] = memory_.find(step.wave, address);
    if (region->block == nullptr) continue;
    Mbarrier* mbarrier = find_mbarrier(step.wave, address);
    if (mbarrier == nullptr) {
      mbarrier = &region->block->mbarriers.emplace_back();
      mbarrier->index = region->block->mbarriers.size() - 1;
    }
    mbarrier->region = region;
    mbarrier->offset = address - base;
    mbarrier->arrivals = mbarrier->missing_arrivals = static_cast<int64_t>(step.in(1)[lane]);
    mbarrier->missing_bytes = 0;
    mbarrier->phase = 0;
  }
}

void CopyEngine::arrive_at_mbarrier(const Step& step) {
  for (const unsigned lane : EachLane{touch_mbarriers(step, Kind::kUpdate)}) {
    Mbarrier* mbarrier = find_mbarrier(step.wave, step.in(0)[lane]);
    if (mbarrier == nullptr) continue;
    complete_phase_if_ready(*mbarrier);  // On a GPU the last phase may have ended unwatched.
    step.out(0)[lane] = mbarrier->phase;
    mbarrier->missing_arrivals -= static_cast<int64_t>(step.in(1)[lane]);
    mbarrier->missing_bytes += static_cast<int64_t>(step.in(2)[lane]);
    if (mbarrier->missing_bytes == 0 && mbarrier->copies.empty())
      complete_phase_if_ready(*mbarrier);
  }
}

void CopyEngine::test_mbarrier(const Step& step) {
  for (const unsigned lane : EachLane{step.lanes}) {
    Mbarrier* mbarrier = find_mbarrier(step.wave, step.in(0)[lane]);
    const auto is_over = [&] {
      return mbarrier != nullptr && ((mbarrier->phase ^ step.in(1)[lane]) & 1) != 0;
    };
    if (mbarrier != nullptr && !is_over()) complete_phase_if_ready(*mbarrier);
    step.out(0)[lane] = static_cast<Word>(is_over());
  }
  touch_mbarriers(step, Kind::kRead);
}

void CopyEngine::complete_phase_if_ready(Mbarrier& mbarrier) {
  int64_t coming = 0;
  for (const Copy& copy : mbarrier.copies) coming += static_cast<int64_t>(copy.bytes);
  if (mbarrier.missing_arrivals != 0 || coming < mbarrier.missing_bytes) return;
  if (coming > mbarrier.missing_bytes) {
    machine_.observers.notify(&Observer::mbarrier_overrun, mbarrier, coming);
  }
  for (Copy& copy : mbarrier.copies) land(copy);
  mbarrier.copies.clear();
  mbarrier.missing_arrivals = mbarrier.arrivals;
  mbarrier.missing_bytes = 0;
  ++mbarrier.phase;
  machine_.observers.notify(&Observer::mbarrier_completed, mbarrier);
}

void CopyEngine::drain(Block& block) {
  for (Wave& wave : block.waves) {
    for (Copy& copy : wave.copies) land(copy);
    wave.copies.clear();
  }
  for (Mbarrier& mbarrier : block.mbarriers) {
    for (Copy& copy : mbarrier.copies) land(copy);
  }
  block.mbarriers.clear();
}

}  // namespace memlab::sim
