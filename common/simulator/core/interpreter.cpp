#include "core/interpreter.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "core/paths.hpp"
#include "core/print.hpp"

namespace memlab::sim {
namespace {

using State = Path::State;

// Rough costs in steps, so that the step limit takes about as long whatever a loop does.
constexpr uint64_t kOperationSteps = 8;
constexpr uint64_t kSpinSteps = 64;
constexpr uint64_t kPrintSteps = 4096;

/// The lanes that any of the step's lanes names in its mask.
LaneMask named_lanes(const Step& step) {
  LaneMask named = 0;
  for (const unsigned lane : EachLane{step.lanes}) named |= step.in(0)[lane];
  return named;
}

/// An AMD wave leaves a loop only as a whole, so lanes that are done with it wait for the rest.
void hold_lanes_that_left(Frame& frame, const Op* ops, const Op& loop_back) {
  for (Path& path : frame.paths) {
    const auto leads_here = [&](const Op& op) {
      return (op.code == OpCode::kJump || op.code == OpCode::kBranch) && op.detail == path.pc;
    };
    if (path.state == State::kReady && std::any_of(ops + loop_back.detail, &loop_back, leads_here))
      path.state = State::kSpinning;
  }
}

}  // namespace

Interpreter::Interpreter(Machine& machine, const Launch& launch)
    : machine_(machine),
      launch_(launch),
      kernel_(launch.kernel),
      wave_lanes_(launch.target.lanes),
      memory_(machine, kernel_),
      copies_(machine, memory_),
      turns_(kernel_.ops.size()) {
  for (uint64_t thread = 0; thread < launch.shape.block.volume() + kMaxLanes; ++thread) {
    const Dim3 index = launch.shape.block.point(thread);
    for (unsigned axis = 0; axis < 3; ++axis) thread_index_[axis].push_back(index[axis]);
  }
}

void Interpreter::start(Wave& wave) {
  wave.live = wave.lanes;
  wave.at_cluster_barrier = 0;
  wave.commits = {};
  wave.poll_digest = 0;
  wave.loops.clear();
  enter(wave, kernel_.functions.front(), nullptr, wave.lanes);
}

Step Interpreter::step_at(Wave& wave, const Path& path) const {
  return {{wave, kernel_.ops[path.pc], path.lanes},
          wave.registers.data() + wave.frames.back().first_register,
          wave_lanes_};
}

void Interpreter::run(Wave& wave) {
  end_of_turn_ = steps_ + kTurnSteps;
  for (Path& path : wave.frames.back().paths) {
    if (path.state == State::kSpinning) path.state = State::kReady;
  }
  while (!wave.frames.empty()) {
    Frame& frame = wave.frames.back();
    if (frame.paths.empty()) {
      wave.frames.pop_back();
      continue;
    }
    if (steps_ >= end_of_turn_) return;
    std::optional<Path> path = take_earliest(frame, State::kReady);
    if (!path && has_path(frame, State::kSpinning)) return;
    if (!path) path = take_earliest(frame, State::kAtCollective);
    if (path) {
      run_path(wave, *path);
    } else if (!release_wave_barriers(wave)) {
      return;
    }
  }
  steps_at_last_exit_ = steps_;
  ++news_;
}

void Interpreter::run_path(Wave& wave, Path path) {
  Word* const registers = wave.registers.data() + wave.frames.back().first_register;
  const size_t stride = wave_lanes_;
  const Op* const ops = kernel_.ops.data();
  while (true) {
    active_.set(path.lanes);
    const Op* op = ops + path.pc;
    for (; op->code == OpCode::kCompute; ++op) {
      op->function(registers + op->out[0] * stride, registers + op->in[0] * stride,
                   registers + op->in[1] * stride, registers + op->in[2] * stride, active_,
                   op->bits);
    }
    steps_ += (op - ops) - path.pc + 1;
    path.pc = op - ops;

    const Step step{{wave, *op, path.lanes}, registers, wave_lanes_};
    if (op->code >= OpCode::kJump) {
      if (!control(wave, path, step)) return;
    } else if (op->code >= OpCode::kShuffle) {
      if (!synchronize(wave, path, step)) return;
    } else {
      execute(wave, step);
      ++path.pc;
    }
  }
}

void Interpreter::execute(Wave& wave, const Step& step) {
  const Op& op = step.op;
  if (op.code == OpCode::kCoordinate) return read_coordinate(step);
  if (op.code == OpCode::kSubscript || op.code == OpCode::kUseValue) return test_operand(step);
  steps_ += kOperationSteps + lane_count(step.lanes) / 2;
  switch (op.code) {
    case OpCode::kPrivateAddress: {
      const Word array = wave.frames.back().first_private + op.detail;
      std::fill_n(step.out(0), wave_lanes_, window::array_address(window::kPrivate, array));
      return;
    }
    case OpCode::kLoad:
      memory_.load(step);
      return note_poll(wave, step);
    case OpCode::kStore:
      return memory_.store(step);
    case OpCode::kAtomic:
      memory_.update(step);
      return note_poll(wave, step);
    case OpCode::kCompareSwap:
      memory_.compare_swap(step);
      return note_poll(wave, step);
    case OpCode::kCopyBytes:
    case OpCode::kFillBytes:
      return memory_.move_bytes(step);
    case OpCode::kFence:
      return machine_.observers.notify(&Observer::fenced, step);
    case OpCode::kProxyFence:
      return machine_.observers.notify(&Observer::proxy_fenced, step);
    case OpCode::kPeerAddress:
      for (const unsigned lane : EachLane{step.lanes}) {
        step.out(0)[lane] = window::in_peer(step.in(0)[lane], std::min<Word>(step.in(1)[lane], 30));
      }
      return;
    case OpCode::kCopyToShared:
    case OpCode::kCopyToGlobal:
    case OpCode::kBulkToGlobal:
      return copies_.issue(wave, step);
    case OpCode::kBulkToShared:
      return copies_.issue_bulk_load(wave, step);
    case OpCode::kMulticastMask:
      return machine_.observers.notify(&Observer::multicast_requested, step, step.in(0));
    case OpCode::kCommit:
      return CopyEngine::commit(wave, step);
    case OpCode::kWait:
      return copies_.wait(wave, step);
    case OpCode::kMbarrierInit:
      return copies_.init_mbarrier(step);
    case OpCode::kMbarrierArrive:
      return copies_.arrive_at_mbarrier(step);
    case OpCode::kMbarrierSignal:
      return copies_.signal_mbarriers(step);
    case OpCode::kMbarrierTest:
      copies_.test_mbarrier(step);
      return note_poll(wave, step);
    case OpCode::kPrintArgument:
      std::copy_n(step.in(0), wave_lanes_, wave.print_arguments.emplace_back().begin());
      return;
    case OpCode::kPrint:
      return print(wave, step);
    case OpCode::kTrap:
      machine_.observers.notify(&Observer::trapped, step);
      throw LaunchStopped{};
    default:
      refuse(step, kernel_.site_of(op).what);
  }
}

void Interpreter::test_operand(const Step& step) const {
  const Word* values = step.in(0);
  const Word limit = step.op.code == OpCode::kSubscript ? step.op.detail : 1;
  const LaneMask over =
      lanes_where(step.lanes, [=](unsigned lane) { return values[lane] >= limit; });
  if (over == 0) return;
  const WaveAt at{step.wave, step.op, over};
  if (step.op.code == OpCode::kUseValue)
    return machine_.observers.notify(&Observer::used_unset_value, at);
  machine_.observers.notify(&Observer::left_row, at,
                            static_cast<int64_t>(values[first_lane(over)]));
}

bool Interpreter::control(Wave& wave, Path& path, const Step& step) {
  Frame& frame = wave.frames.back();
  const uint32_t target = step.op.detail;
  switch (step.op.code) {
    case OpCode::kCall:
      call(wave, path, step);
      return false;
    case OpCode::kReturn:
      leave(wave, step);
      return false;
    case OpCode::kBranch: {
      const Word* condition = step.in(0);
      const LaneMask taken =
          lanes_where(path.lanes, [=](unsigned lane) { return condition[lane] != 0; });
      path.pc = taken == path.lanes ? target : path.pc + 1;
      if (taken == path.lanes) break;
      set_aside(frame, target, taken);
      path.lanes &= ~taken;
      break;
    }
    case OpCode::kLoopBack:
      if (is_spinning(wave, step)) {
        path.state = State::kSpinning;
        if (!launch_.target.is_nvidia()) hold_lanes_that_left(frame, kernel_.ops.data(), step.op);
      }
      [[fallthrough]];
    default:
      path.pc = target;
  }
  const bool is_earliest =
      std::ranges::all_of(frame.paths, [&](const Path& other) { return other.pc > path.pc; });
  if (is_earliest && path.state == State::kReady && steps_ < end_of_turn_) return true;
  set_aside(frame, path.pc, path.lanes, path.state);
  return false;
}

bool Interpreter::synchronize(Wave& wave, Path& path, const Step& step) {
  Frame& frame = wave.frames.back();
  const auto wait = [&](State state) {
    set_aside(frame, path.pc, path.lanes, state);
    return false;
  };
  steps_ += kOperationSteps;
  switch (step.op.code) {
    case OpCode::kBlockBarrier:
      return wait(State::kAtBlockBarrier);
    case OpCode::kClusterArrive:
      wave.at_cluster_barrier |= path.lanes;
      wave.block->cluster->barrier = &step.op;
      machine_.observers.notify(&Observer::cluster_barrier_reached, step);
      break;
    case OpCode::kClusterWait:
      if ((wave.at_cluster_barrier & path.lanes) != 0) return wait(State::kAtClusterBarrier);
      machine_.observers.notify(&Observer::cluster_barrier_passed, step);
      break;
    default:
      // These involve the whole wave, so lanes that ran ahead of a spinning one hold back.
      if (has_path(frame, State::kSpinning)) return wait(State::kAtCollective);
      path.lanes |= take_lanes_at(frame, path.pc);
      if (step.op.code < OpCode::kWaveBarrier) {
        exchange(step_at(wave, path));
      } else if ((named_lanes(step_at(wave, path)) & wave.live & ~path.lanes) != 0) {
        return wait(State::kAtWaveBarrier);
      } else {
        announce_meeting(step_at(wave, path));
      }
  }
  ++path.pc;
  return true;
}

bool Interpreter::release_wave_barriers(Wave& wave) {
  std::vector<Path>& paths = wave.frames.back().paths;
  const auto first = std::ranges::find(paths, State::kAtWaveBarrier, &Path::state);
  if (first == paths.end()) return false;
  const Step step = step_at(wave, *first);
  const LaneMask named = (named_lanes(step) & wave.live) | first->lanes;
  LaneMask here = 0;
  for (Path& path : paths) {
    if (path.state != State::kAtWaveBarrier || (path.lanes & named) == 0) continue;
    here |= path.lanes;
    release(path);
  }
  for (const Path& path : paths) {
    if (const LaneMask absent = path.lanes & named & ~here; absent != 0) {
      machine_.observers.notify(&Observer::barrier_skipped, step, wave, first_lane(absent),
                                &kernel_.ops[path.pc]);
    }
  }
  if (step.op.code == OpCode::kWaveBarrier)
    machine_.observers.notify(&Observer::wave_barrier_passed, WaveAt{wave, step.op, here});
  return true;
}

void Interpreter::announce_meeting(const Step& step) const {
  const Word* masks = step.in(0);
  if (step.op.code == OpCode::kMeet) {
    const LaneMask unnamed =
        lanes_where(step.lanes, [=](unsigned lane) { return (masks[lane] >> lane & 1) == 0; });
    if (unnamed != 0)
      machine_.observers.notify(&Observer::left_out_of_mask, WaveAt{step.wave, step.op, unnamed});
    return;
  }
  // Lanes with different masks are at different barriers.
  for (LaneMask rest = step.lanes; rest != 0;) {
    const Word mask = masks[first_lane(rest)];
    const LaneMask group = lanes_where(rest, [=](unsigned lane) { return masks[lane] == mask; });
    machine_.observers.notify(&Observer::wave_barrier_passed, WaveAt{step.wave, step.op, group});
    rest &= ~group;
  }
}

void Interpreter::exchange(const Step& step) {
  const Word* values = step.in(0);
  Word* results = step.out(0);
  if (step.op.code == OpCode::kFirstLane) {
    for (const unsigned lane : EachLane{step.lanes}) results[lane] = step.uniform(0);
    return;
  }
  if (step.op.code == OpCode::kBallot) {
    machine_.observers.notify(&Observer::shuffled, step, nullptr);
    const LaneMask votes =
        lanes_where(step.lanes, [=](unsigned lane) { return values[lane] != 0; });
    for (const unsigned lane : EachLane{step.lanes}) results[lane] = votes;
    return;
  }
  LaneWords sources;
  for (unsigned lane = 0; lane < wave_lanes_; ++lane)
    sources[lane] = step.in(1)[lane] & (wave_lanes_ - 1);
  machine_.observers.notify(&Observer::shuffled, step, sources.data());
  for (const unsigned lane : EachLane{step.lanes}) {
    results[lane] = (step.lanes & lane_bit(sources[lane])) != 0 ? values[sources[lane]] : 0;
  }
}

void Interpreter::note_poll(Wave& wave, const Step& step) {
  if (step.op.strength == Strength::kPlain || step.op.out[0] == kDiscardSlot) return;
  for (const unsigned lane : EachLane{step.lanes}) {
    const Word seen =
        (step.in(0)[lane] + step.in(1)[lane]) * 0x9E37'79B9'7F4A'7C15 + step.out(0)[lane];
    wave.poll_digest += (seen ^ seen >> 29) * 0xBF58'476D'1CE4'E5B9 | 1;
  }
  wave.last_poll = &step.op;
}

bool Interpreter::is_spinning(Wave& wave, const Step& step) {
  const uint32_t pc = kernel_.index_of(step.op);
  turns_[pc] = {steps_, &wave, step.lanes, nullptr};
  if (wave.poll_digest == 0) return false;
  auto loop = std::ranges::find(wave.loops, pc, &LoopMemory::pc);
  if (loop == wave.loops.end()) loop = wave.loops.insert(loop, {.pc = pc});
  const Word this_round = wave.poll_digest - loop->digest_so_far;
  loop->digest_so_far = wave.poll_digest;
  if (this_round == 0) return false;
  turns_[pc].poll = wave.last_poll;
  if (std::exchange(loop->last_round, this_round) != this_round) {
    ++news_;
    return false;
  }
  steps_ += kSpinSteps;
  return true;
}

std::vector<WaveAt> Interpreter::turning_loops() const {
  std::vector<WaveAt> loops;
  uint32_t outer_top = ~0U;
  // An outer loop ends after the loops inside it.
  for (auto pc = static_cast<uint32_t>(turns_.size()); pc-- > 0;) {
    const Turn& turn = turns_[pc];
    const bool lately =
        turn.wave != nullptr && steps_ - turn.steps < steps_since_a_wave_exited() / 2;
    if (!lately || pc >= outer_top) continue;
    outer_top = kernel_.ops[pc].detail;
    loops.push_back({*turn.wave, kernel_.ops[pc], turn.lanes});
    if (turn.poll != nullptr) loops.push_back({*turn.wave, *turn.poll, turn.lanes});
  }
  return loops;
}

void Interpreter::read_coordinate(const Step& step) const {
  // Idle lanes may hold something else in this register, so they keep what they have.
  Word* __restrict out = step.out(0);
  const auto assign = [&](auto value_of) {
    for (size_t lane = 0; lane < active_.count; ++lane) {
      out[lane] = (value_of(lane) & active_.masks[lane]) | (out[lane] & ~active_.masks[lane]);
    }
  };
  const auto assign_all = [&](Word value) { assign([=](size_t) { return value; }); };
  const Block& block = *step.wave.block;
  const LaunchShape& shape = launch_.shape;
  const unsigned axis =
      step.op.detail < static_cast<unsigned>(Coordinate::kLane) ? step.op.detail % 3 : 0;
  switch (static_cast<Coordinate>(step.op.detail - axis)) {
    case Coordinate::kThread:
      return assign([index = &thread_index_[axis][step.wave.first_thread]](size_t lane) {
        return index[lane];
      });
    case Coordinate::kBlock:
      return assign_all(block.index[axis]);
    case Coordinate::kBlockSize:
      return assign_all(shape.block[axis]);
    case Coordinate::kGridSize:
      return assign_all(shape.grid[axis]);
    case Coordinate::kCluster:
      return assign_all(block.cluster->index[axis]);
    case Coordinate::kBlockInCluster:
      return assign_all(block.index[axis] % shape.cluster[axis]);
    case Coordinate::kClusterSize:
      return assign_all(shape.cluster[axis]);
    case Coordinate::kLane:
      return assign([](size_t lane) { return lane; });
    case Coordinate::kClusterRank:
      return assign_all(block.rank);
    case Coordinate::kClusterBlocks:
      return assign_all(shape.cluster.volume());
    case Coordinate::kClock:
      return assign_all(steps_);
  }
}

void Interpreter::print(Wave& wave, const Step& step) {
  for (const unsigned lane : EachLane{step.lanes}) {
    std::vector<Word> arguments;
    arguments.reserve(wave.print_arguments.size());
    for (const LaneWords& argument : wave.print_arguments) arguments.push_back(argument[lane]);
    const auto read_string = [&](Word address) { return memory_.read_string(wave, lane, address); };
    std::fputs(format_printf(read_string(step.in(0)[lane]), arguments, read_string).c_str(),
               stdout);
    steps_ += kPrintSteps;
  }
  wave.print_arguments.clear();
}

void Interpreter::refuse(const Step& step, const std::string& what) const {
  machine_.observers.notify(&Observer::refused, step, what);
  throw LaunchStopped{};
}

}  // namespace memlab::sim
