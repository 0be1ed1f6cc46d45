#include "authoring/probes.hpp"
#include "commands/command.hpp"
#include "course/locations.hpp"
#include "execution/summary.hpp"
#include "learning/views.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"

namespace memlab::runner {
namespace {

constexpr int64_t kUsualMutants = 3;

struct Finding {
  std::string exercise;
  std::string label;
  bool ok = false;
  std::string result{};
  std::string explanation{};
};

// Stops at the first target that objects, which halves the cost of most probes.
Checked check_probe(const Probe& probe, const Placement& placement, const Arguments& arguments) {
  const Attempt attempt{probe.exercise, cache_dir() / "probes" / digest(probe.label) /
                                            probe.exercise->relative_path()};
  write_atomically(attempt.file, probe.text);
  Checked checked{attempt, {}};
  for (const Place& place : placement.places(probe.exercise->targets)) {
    const Job job = check_job(attempt, place, {arguments.defines, arguments.timeout});
    checked.outcomes.push_back(require_trials(run_job(job)));
    if (checked.outcomes.back().failed()) break;
  }
  return checked;
}

Finding examine(const Probe& probe, const Placement& placement, const Arguments& arguments) {
  const Checked checked = check_probe(probe, placement, arguments);
  const Outcome& outcome = checked.decisive();
  const auto& [expected, says] = probe.expected;
  const std::string message = outcome.reason + outcome.compiler_messages + outcome.finished.err;
  Finding finding{.exercise = probe.exercise->name, .label = probe.label};
  finding.result = result_of(outcome);
  finding.ok =
      expected == kKilled ? outcome.failed() : finding.result == expected && message.contains(says);
  // The compiler, not the check, rejected it. That shows nothing, but is no fault of the exercise.
  if (expected == kKilled && outcome.status == Status::kCompileError) finding.result = "not viable";
  if (!finding.ok) {
    finding.explanation =
        fmt::format("Expected: {}{}\n", expected, says.empty() ? "" : ", saying " + says);
  }
  if (!finding.ok || (arguments.has("--verdicts") && outcome.failed() && expected != kKilled)) {
    finding.explanation += verdict_view(checked) + '\n';
  }
  return finding;
}

void print_findings(const std::vector<Finding>& findings, size_t problems, bool json) {
  Json entries = Json::array();
  std::string text;
  for (const Finding& finding : findings) {
    entries.push_back({{"exercise", finding.exercise},
                       {"probe", finding.label},
                       {"ok", finding.ok},
                       {"result", finding.result},
                       {"explanation", finding.explanation}});
    text += fmt::format("{}  {:20} {:14} {}\n{}",
                        finding.ok ? styled(Style::kGood, "ok  ") : status_word(Status::kFail),
                        finding.exercise, finding.result, finding.label, finding.explanation);
  }
  print(json ? to_text({{"ok", problems == 0}, {"probes", entries}})
             : fmt::format("{}\n{}, {}\n", text, count_of(findings.size(), "probe"),
                           count_of(problems, "problem")));
}

int audit_exercises(const Arguments& arguments) {
  const int64_t most_mutants = arguments.number("--mutants", kUsualMutants);
  std::vector<Probe> probes;
  std::vector<Finding> malformed;
  Strings labels;
  for (const Exercise* exercise :
       arguments.words.empty() ? exercises_on() : exercises_named(arguments.words)) {
    try {
      for (const Probe& probe : probes_for(*exercise, most_mutants)) {
        probes.push_back(probe);
        probes.back().label = contains(labels, exercise->name + ' ' + probe.label)
                                  ? fmt::format("{} ({})", probe.label, probes.size())
                                  : probe.label;
        labels.push_back(exercise->name + ' ' + probes.back().label);
      }
    } catch (const Error& error) {
      malformed.push_back({exercise->name, "its files", false, "malformed", wrap(error.what())});
    }
  }
  const Placement placement(arguments.on == "auto" ? "sim" : arguments.on, Prefer::kSimulator);
  std::vector<Finding> findings(probes.size());
  in_parallel("trying", labels,
              [&](size_t i) { findings[i] = examine(probes[i], placement, arguments); });
  findings.insert(findings.end(), malformed.begin(), malformed.end());
  const size_t problems = std::ranges::count(findings, false, &Finding::ok);
  print_findings(findings, problems, arguments.json);
  return exit_status(problems == 0);
}

}  // namespace

Command audit_command() {
  return {.name = "audit",
          .summary = "For authors: test the exercises' own checks",
          .words = "WHAT",
          .words_help = "Exercises or chapters. Default: all",
          .options = {{"--mutants", "N", "The most mutants of each solution to try. Default: 3"},
                      {"--verdicts", "", "Show what a learner reads for each starter and cheat"}},
          .run = audit_exercises};
}

}  // namespace memlab::runner
