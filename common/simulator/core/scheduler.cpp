// Decides which blocks are resident and which wave runs, and releases their barriers.
//
// One cluster runs at a time, in grid order, which keeps runs repeatable and the working set small.
// More become resident only while all that are there wait on memory.
#include <algorithm>
#include <cstring>
#include <memory>
#include <optional>

#include <ranges>
#include "core/interpreter.hpp"
#include "core/machine.hpp"
#include "core/paths.hpp"

namespace memlab::sim {
namespace {

using State = Path::State;

constexpr size_t kMaxResidentBlocks = 1024;
constexpr uint64_t kDeadlockHaste = 32;

template <class Test>
bool any_path(const Block& block, Test test) {
  return std::ranges::any_of(block.waves, [&](const Wave& wave) {
    return !wave.frames.empty() && std::ranges::any_of(wave.frames.back().paths, test);
  });
}

bool has_path(const Block& block, State state) {
  return any_path(block, [=](const Path& path) { return path.state == state; });
}

bool can_run(const Block& block) {
  return any_path(block, [](const Path& path) { return path.state < State::kAtBlockBarrier; });
}

/// Calls `visit(wave, path)` for each of the block's paths that is in `state`.
template <class Visit>
void for_each_path(Block& block, State state, Visit visit) {
  for (Wave& wave : block.waves) {
    if (wave.frames.empty()) continue;
    for (Path& path : wave.frames.back().paths) {
      if (path.state == state) visit(wave, path);
    }
  }
}

class Scheduler {
 public:
  Scheduler(Machine& machine, const Launch& launch)
      : machine_(machine),
        launch_(launch),
        interpreter_(machine, launch),
        clusters_{launch.shape.grid.x / launch.shape.cluster.x,
                  launch.shape.grid.y / launch.shape.cluster.y,
                  launch.shape.grid.z / launch.shape.cluster.z} {}

  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  ~Scheduler() {
    for (const auto& cluster : storage_) {
      for (const Block& block : cluster->blocks) {
        for (const Region& region : block.shared) destroy(region);
        for (const Wave& wave : block.waves) {
          for (const Region& region : wave.private_regions) destroy(region);
        }
      }
    }
  }

  void run() {
    while (!resident_.empty() || admit(1)) {
      const uint64_t news = interpreter_.news();
      const uint64_t steps = interpreter_.steps();
      bool busy = false;
      for (Cluster* cluster : resident_) {
        busy |= run_turn(*cluster);
        if (interpreter_.steps_since_a_wave_exited() > machine_.step_limit) report_hang(*cluster);
      }
      std::erase_if(resident_, [&](Cluster* cluster) { return retire_if_done(*cluster); });

      const uint64_t stalled_for = interpreter_.steps_since_a_wave_exited();
      if (!busy && interpreter_.news() == news) {
        // With nobody left to start, only a loop that gives up can end the wait: hurry it along.
        if (!admit(resident_.size()))
          interpreter_.charge(kDeadlockHaste * (interpreter_.steps() - steps));
      } else if (stalled_for > machine_.step_limit / 2 && resident_.size() == 1) {
        admit(1);  // A loop on a plain load does not look like waiting, but it may be.
      }
    }
  }

 private:
  void destroy(const Region& region) {
    machine_.observers.notify(&Observer::region_destroyed, region);
    machine_.memory.give_back_id(region.id);
  }

  /// Starts up to `count` more clusters. Returns whether it started any.
  bool admit(size_t count) {
    const size_t before = resident_.size();
    const size_t most =
        std::min(before + count, kMaxResidentBlocks / launch_.shape.cluster.volume());
    for (; resident_.size() < most && next_cluster_ < clusters_.volume(); ++next_cluster_) {
      if (idle_.empty()) idle_.push_back(&make_cluster());
      resident_.push_back(idle_.back());
      idle_.pop_back();
      start(*resident_.back());
    }
    return resident_.size() > before;
  }

  Cluster& make_cluster() {
    Cluster& cluster = *storage_.emplace_back(std::make_unique<Cluster>());
    cluster.slot = storage_.size() - 1;
    cluster.blocks = std::vector<Block>(launch_.shape.cluster.volume());
    const unsigned threads = launch_.shape.block.volume();
    const unsigned lanes = launch_.target.lanes;
    for (Block& block : cluster.blocks) {
      block.cluster = &cluster;
      block.rank = &block - cluster.blocks.data();
      block.slot = cluster.slot * cluster.blocks.size() + block.rank;
      block.waves = std::vector<Wave>((threads + lanes - 1) / lanes);
      for (Wave& wave : block.waves) {
        wave.block = &block;
        wave.index = &wave - block.waves.data();
        wave.first_thread = wave.index * lanes;
        wave.lanes = low_bits(std::min(lanes, threads - wave.first_thread));
      }
      for (const Array& array : launch_.kernel.shared_arrays) add_shared(block, array);
    }
    return cluster;
  }

  void add_shared(Block& block, const Array& array) {
    Region& region = block.shared.emplace_back();
    region.id = machine_.memory.take_id();
    region.space = Space::kShared;
    region.base = window::array_address(window::kShared, block.shared.size() - 1);
    region.bytes = array.is_dynamic ? launch_.shape.dynamic_shared_bytes : array.bytes;
    region.storage = ZeroPages<unsigned char>(region.bytes);
    region.data = region.storage.data();
    region.array = &array;
    region.block = &block;
  }

  void start(Cluster& cluster) {
    const Dim3& size = launch_.shape.cluster;
    const Dim3& grid = launch_.shape.grid;
    cluster.number = next_cluster_;
    cluster.index = clusters_.point(next_cluster_);
    cluster.barriers_passed = 0;
    cluster.barrier = nullptr;
    for (Block& block : cluster.blocks) {
      const Dim3 within = size.point(block.rank);
      block.index = {cluster.index.x * size.x + within.x, cluster.index.y * size.y + within.y,
                     cluster.index.z * size.z + within.z};
      block.number = (uint64_t{block.index.z} * grid.y + block.index.y) * grid.x + block.index.x;
      block.exited = false;
      machine_.observers.notify(&Observer::block_started, block);
      for (const Region& region : block.shared) {
        std::memset(region.data, kPoison, region.bytes);
        machine_.observers.notify(&Observer::region_created, region);
      }
      for (Wave& wave : block.waves) interpreter_.start(wave);
    }
  }

  /// Returns whether the cluster could have gone on.
  bool run_turn(Cluster& cluster) {
    for (Block& block : cluster.blocks) {
      if (!block.exited) run_turn(block);
    }
    complete_cluster_barrier(cluster);
    if (std::ranges::none_of(cluster.blocks, can_run)) {
      // Some threads wait at a block barrier for others that wait at the cluster's.
      for (Block& block : cluster.blocks) release_block_barrier(block);
    }
    return std::ranges::any_of(cluster.blocks,
                               [](const Block& block) { return has_path(block, State::kReady); });
  }

  void run_turn(Block& block) {
    machine_.observers.notify(&Observer::block_resumed, block);
    const uint64_t end_of_turn = interpreter_.steps() + Interpreter::kTurnSteps;
    do {
      for (Wave& wave : block.waves) {
        if (!wave.frames.empty()) interpreter_.run(wave);
      }
    } while (!can_run(block) && !has_path(block, State::kAtClusterBarrier) &&
             release_block_barrier(block) && interpreter_.steps() < end_of_turn);
    block.exited =
        std::ranges::all_of(block.waves, [](const Wave& wave) { return wave.frames.empty(); });
    if (block.exited) machine_.observers.notify(&Observer::block_exited, block);
  }

  /// Returns whether any thread was waiting.
  bool release_block_barrier(Block& block) {
    std::optional<Step> first;
    unsigned arrived = 0;
    Word votes = 0;
    for_each_path(block, State::kAtBlockBarrier, [&](Wave& wave, const Path& path) {
      const Step step = interpreter_.step_at(wave, path);
      if (!first) first.emplace(step);
      if (&step.op == &first->op) arrived += lane_count(path.lanes);
      if (step.op.out[0] == kDiscardSlot) return;
      for (const unsigned lane : EachLane{path.lanes}) votes += step.in(0)[lane];
    });
    if (!first) return false;
    if (arrived < launch_.shape.block.volume()) report_absent_thread(block, *first);

    machine_.observers.notify(&Observer::block_barrier_passed, block);
    for_each_path(block, State::kAtBlockBarrier, [&](Wave& wave, Path& path) {
      const Step step = interpreter_.step_at(wave, path);
      if (step.op.out[0] != kDiscardSlot) {
        for (const unsigned lane : EachLane{path.lanes}) step.out(0)[lane] = votes;
      }
      release(path);
    });
    return true;
  }

  void report_absent_thread(const Block& block, const WaveAt& waiting) {
    const auto report = [&](const Wave& wave, LaneMask absent, const Op* op) {
      machine_.observers.notify(&Observer::barrier_skipped, waiting, wave, first_lane(absent), op);
    };
    for (const Wave& wave : block.waves) {
      if (wave.live != wave.lanes) return report(wave, wave.lanes & ~wave.live, nullptr);
      for (const Frame& frame : wave.frames) {
        for (const Path& path : frame.paths) {
          const Op& op = launch_.kernel.ops[path.pc];
          if (path.state != State::kReady && &op != &waiting.op)
            return report(wave, path.lanes, &op);
        }
      }
    }
    report(waiting.wave, waiting.wave.lanes & ~waiting.lanes, nullptr);
  }

  void complete_cluster_barrier(Cluster& cluster) {
    if (cluster.barrier == nullptr) return;
    const Wave* arrived = nullptr;
    const Wave* absent = nullptr;
    for (const Block& block : cluster.blocks) {
      for (const Wave& wave : block.waves) {
        if ((wave.live & ~wave.at_cluster_barrier) != 0) return;
        if (wave.at_cluster_barrier != 0) arrived = &wave;
        if (wave.at_cluster_barrier != wave.lanes) absent = &wave;
      }
    }
    if (absent != nullptr) {
      machine_.observers.notify(&Observer::barrier_skipped,
                                WaveAt{*arrived, *cluster.barrier, arrived->at_cluster_barrier},
                                *absent, first_lane(absent->lanes & ~absent->at_cluster_barrier),
                                nullptr);
    }
    cluster.barrier = nullptr;
    ++cluster.barriers_passed;
    machine_.observers.notify(&Observer::cluster_barrier_completed, cluster);
    for (Block& block : cluster.blocks) {
      for (Wave& wave : block.waves) wave.at_cluster_barrier = 0;
      for_each_path(block, State::kAtClusterBarrier,
                    [](Wave&, Path& path) { path.state = State::kReady; });
    }
  }

  bool retire_if_done(Cluster& cluster) {
    if (!std::ranges::all_of(cluster.blocks, &Block::exited)) return false;
    for (Block& block : cluster.blocks) {
      machine_.observers.notify(&Observer::block_resumed, block);
      interpreter_.copies().drain(block);
    }
    machine_.observers.notify(&Observer::cluster_finished, cluster);
    idle_.push_back(&cluster);
    return true;
  }

  [[noreturn]] void report_hang(Cluster& cluster) {
    std::vector<WaveAt> barriers;
    for (Block& block : cluster.blocks) {
      for (const State state : {State::kAtBlockBarrier, State::kAtClusterBarrier}) {
        for_each_path(block, state, [&](Wave& wave, const Path& path) {
          barriers.push_back(interpreter_.step_at(wave, path));
        });
      }
    }
    machine_.observers.notify(&Observer::hung, interpreter_.turning_loops(), barriers);
    throw LaunchStopped{};
  }

  Machine& machine_;
  const Launch& launch_;
  Interpreter interpreter_;
  Dim3 clusters_;
  uint64_t next_cluster_ = 0;
  std::vector<std::unique_ptr<Cluster>> storage_;
  std::vector<Cluster*> resident_;
  std::vector<Cluster*> idle_;
};

}  // namespace

bool Machine::run(const Launch& launch) {
  // An allocation that the kernel cannot write needs no watching for races.
  for (Region* region : memory.live())
    region->may_be_written = launch.kernel.writes_anywhere || region->array != nullptr;
  for (const auto [parameter, word] :
       std::views::zip(launch.kernel.parameters, launch.parameter_words)) {
    Region* region = parameter.written_through ? memory.near(word) : nullptr;
    if (region != nullptr) region->may_be_written = true;
  }

  observers.notify(&Observer::launch_started, launch);
  bool finished = true;
  try {
    Scheduler(*this, launch).run();
  } catch (const LaunchStopped&) {
    finished = false;
  }
  observers.notify(&Observer::launch_finished, launch);
  return finished;
}

}  // namespace memlab::sim
