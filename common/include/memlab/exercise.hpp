/// @file
/// What an exercise's check is written with: fresh data, launches, and budgets on the counters.
#pragma once

#include <hip/hip_runtime.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

// IWYU pragma: begin_exports
#include "measure.hpp"
#include "memlab.hpp"
// IWYU pragma: end_exports
#include "gpu_time.hpp"
#include "results.hpp"

namespace memlab {

/// Joins text and whole numbers, to name a trial: `words(rows, " x ", columns)`.
template <class... Parts>
std::string words(const Parts&... parts) {
  const auto spelled = [](const auto& part) {
    if constexpr (std::is_integral_v<std::remove_cvref_t<decltype(part)>>) {
      return std::to_string(part);
    } else {
      return std::string(part);
    }
  };
  return (spelled(parts) + ...);
}

/// @brief Judges a learner's kernel over several trials.
///
/// A trial is one launch(), then expect() for its values, then any budgets. A fault or a wrong
/// value ends the program at once. A missed budget is told by finish(), so the learner hears about
/// cost only when every result is right. Budgets hold trivially on a GPU, which has no counters.
class Exercise {
 public:
  /// A number from `low` to `high`, both included. It changes whenever the learner's file does.
  int pick(int low, int high) {
    return low + static_cast<int>(scramble(next_random_++) % static_cast<uint32_t>(high - low + 1));
  }

  /// `count` values of distinct_value(), from an unforeseeable start and in an unforeseeable order.
  template <class T>
  std::vector<T> distinct(size_t count) {
    std::vector<T> values = memlab::distinct<T>(count, pick(0, kLargestStart));
    for (size_t i = 1; i < count; ++i) std::swap(values[i], values[pick(0, static_cast<int>(i))]);
    return values;
  }

  /// `count` whole numbers from pick(): keys, indices, or floats that add up without rounding.
  template <class T>
  std::vector<T> whole_numbers(size_t count, int low, int high) {
    std::vector<T> values(count);
    for (T& value : values) value = static_cast<T>(pick(low, high));
    return values;
  }

  /// Ends the program as skipped unless the device can do what the exercise is about.
  static void needs(bool available, const std::string& reason) {
    if (available) return;
    std::printf("skipped: %s\n", reason.c_str());
    Record("case").text("name", "device").text("status", "skip").text("reason", reason).send();
    std::exit(kSkipped);
  }

  /// @brief Starts a trial: calls `launch_kernels` and waits for them.
  /// @param name The input in the learner's terms, such as "count = 1000".
  /// @param launch_kernels Launches on the default stream. A GPU times the call.
  /// @return What the simulator counted in those launches.
  template <class Launch>
  Counters launch(const std::string& name, const Launch& launch_kernels) {
    Trial& trial = trials_.emplace_back();
    trial.name = name;
    trial.first_launch = launch_count();
    if constexpr (kSimulated) {
      launch_kernels();
    } else {
      trial.milliseconds = sorted_times_ms(1, launch_kernels)[0];
    }
    trial.end_launch = launch_count();
    counters_ = counters_since(trial.first_launch);
    stop_at_fault();
    HIP_CHECK(hipGetLastError());
    return counters_;
  }

  /// Requires the trial's values to be right, as in `expect(compare(d_out, expected))`.
  void expect(const Verdict& verdict) {
    stop_at_fault();
    if (!verdict.ok()) stop("values", verdict.problem);
  }

  /// Requires a count of the trial to be `limit` or less. `advice` says what to think about.
  template <class Read, class Number>
  void at_most(const Measure<Read>& measure, Number limit, const std::string& advice) {
    const auto measured = static_cast<double>(measure.read(counters_));
    const auto bound = static_cast<double>(limit);
    if (measured > bound) miss(measure, measured, "at most " + spell(bound), advice);
  }

  /// Requires a count of the trial to be `limit` or more.
  template <class Read, class Number>
  void at_least(const Measure<Read>& measure, Number limit, const std::string& advice) {
    const auto measured = static_cast<double>(measure.read(counters_));
    const auto bound = static_cast<double>(limit);
    if (measured < bound) miss(measure, measured, "at least " + spell(bound), advice);
  }

  /// Requires no bank conflict, or no partly used sector. Having no such traffic at all passes too.
  void ideal(TrafficKind kind, const std::string& advice) {
    at_most(cost(kind), (counters_.*kind.field).ideal_cost, advice);
  }

  /// Reports the trials, up to the first missed budget. Returns main's exit status.
  [[nodiscard]] int finish() const {
    for (const Trial& trial : trials_) {
      trial.report();
      if (!trial.problem.empty()) return 1;
    }
    return trials_.empty() ? kSkipped : 0;
  }

 private:
  static constexpr int kSkipped = 77;
  static constexpr int kLargestStart = 999;  // Keeps values short enough to read in a message.

  struct Trial {
    std::string name;
    uint64_t first_launch = 0;
    uint64_t end_launch = 0;
    float milliseconds = 0;
    std::string problem;
    const char* cause = "";
    const char* traffic = "";

    // The `memlab` command words the verdict itself, so only a run by hand prints.
    void report() const {
      const char* status = problem.empty() ? "pass" : "fail";
      if (std::getenv("MEMLAB_RESULTS") == nullptr) {
        std::printf("%s  %s  %s\n", status, name.c_str(), problem.c_str());
      }
      Record record("case");
      record.text("name", name).text("status", status);
      if (!kSimulated) record.number("ms", milliseconds);
      if (!problem.empty()) {
        record.text("reason", problem).text("cause", cause).text("traffic", traffic);
        record.number("first_launch", static_cast<double>(first_launch));
        record.number("end_launch", static_cast<double>(end_launch));
      }
      record.send();
    }
  };

  // The command derives the seed from the learner's text: a run repeats exactly, yet writing the
  // expected numbers into the file changes them.
  static uint32_t seed() {
    const char* text = std::getenv("MEMLAB_SEED");
    return text == nullptr ? 0 : static_cast<uint32_t>(std::strtoull(text, nullptr, 16));
  }

  static std::string spell(double number) {
    std::array<char, 32> text{};
    std::snprintf(text.data(), text.size(), number < 1000 ? "%.4g" : "%.0f", number);
    return text.data();
  }

  template <class Read>
  void miss(const Measure<Read>& measure, double measured, const std::string& needed,
            const std::string& advice) {
    Trial& trial = trials_.back();
    if (!kSimulated || !trial.problem.empty()) return;
    trial.problem =
        measure.name + ": measured " + spell(measured) + ", needed " + needed + ". " + advice;
    trial.cause = "budget";
    trial.traffic = measure.traffic;
  }

  void stop_at_fault() {
    if (counters_since(trials_.back().first_launch).faults > 0) {
      stop("fault", "the simulator found a fault");
    }
  }

  [[noreturn]] void stop(const char* cause, const std::string& problem) {
    Trial& trial = trials_.back();
    trial.problem = problem;
    trial.cause = cause;
    trial.traffic = "";
    trial.report();
    std::exit(1);
  }

  uint32_t next_random_ = seed();
  std::vector<Trial> trials_;
  Counters counters_;
};

}  // namespace memlab
