// Runs one wave at a time. Lanes that branch apart become paths, and the path that is earliest in
// the code runs first, so that the lanes join again where the branches do.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/copy_engine.hpp"
#include "core/machine.hpp"
#include "core/memory_unit.hpp"

namespace memlab::sim {

class Interpreter {
 public:
  Interpreter(Machine& machine, const Launch& launch);

  /// Puts the wave at the kernel's first operation.
  void start(Wave& wave);
  /// Runs the wave until every lane has exited, waits or spins, or until its turn is over.
  void run(Wave& wave);
  /// The lanes of `path` at the operation where it waits.
  [[nodiscard]] Step step_at(Wave& wave, const Path& path) const;

  [[nodiscard]] uint64_t steps() const { return steps_; }
  [[nodiscard]] uint64_t steps_since_a_wave_exited() const { return steps_ - steps_at_last_exit_; }
  /// Goes up whenever a wave exits or a polling loop reads something new.
  [[nodiscard]] uint64_t news() const { return news_; }
  /// The outermost loops that turned lately, each followed by the load that it polls, if any.
  [[nodiscard]] std::vector<WaveAt> turning_loops() const;

  void charge(uint64_t steps) { steps_ += steps; }
  CopyEngine& copies() { return copies_; }

  /// The steps after which a wave or a block lets the others have a turn.
  static constexpr uint64_t kTurnSteps = uint64_t{1} << 20;

 private:
  /// The last time that a loop went round.
  struct Turn {
    uint64_t steps = 0;
    const Wave* wave = nullptr;
    LaneMask lanes = 0;
    const Op* poll = nullptr;
  };

  void run_path(Wave& wave, Path path);
  /// Each of these returns whether `path` goes on running; otherwise it has been set aside.
  bool control(Wave& wave, Path& path, const Step& step);
  bool synchronize(Wave& wave, Path& path, const Step& step);
  void execute(Wave& wave, const Step& step);

  bool is_spinning(Wave& wave, const Step& step);
  void note_poll(Wave& wave, const Step& step);
  bool release_wave_barriers(Wave& wave);
  void announce_meeting(const Step& step) const;
  void test_operand(const Step& step) const;
  void exchange(const Step& step);
  void read_coordinate(const Step& step) const;
  void print(Wave& wave, const Step& step);
  void enter(Wave& wave, const Function& function, const Op* call, LaneMask lanes);
  void call(Wave& wave, Path path, const Step& step);
  void leave(Wave& wave, const Step& step);
  [[noreturn]] void refuse(const Step& step, const std::string& what) const;

  Machine& machine_;
  const Launch& launch_;
  const Kernel& kernel_;
  const unsigned wave_lanes_;
  MemoryUnit memory_;
  CopyEngine copies_;
  ActiveLanes active_;
  std::array<std::vector<Word>, 3> thread_index_;  ///< By axis and thread.
  std::vector<Turn> turns_;                        ///< By operation.
  uint64_t steps_ = 0;
  uint64_t steps_at_last_exit_ = 0;
  uint64_t end_of_turn_ = 0;
  uint64_t news_ = 0;
};

}  // namespace memlab::sim
