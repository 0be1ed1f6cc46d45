#include "learning/checking.hpp"

#include <ranges>
#include "course/locations.hpp"

namespace memlab::runner {

const Outcome& Checked::decisive() const {
  for (const Outcome& outcome : outcomes) {
    if (outcome.failed()) return outcome;
  }
  return outcomes.front();
}

Source check_source(const Attempt& attempt, const Strings& defines) {
  Strings flags{"-I" + attempt.file.parent_path().string(),
                "-I" + (course_dir() / "chapters").string()};
  append(flags, defines);
  return {.file = attempt.exercise->check(), .flags = flags, .edited = {attempt.file}};
}

Job check_job(const Attempt& attempt, const Place& place, const CheckOptions& options) {
  using std::chrono::seconds;
  const seconds usual = place.simulated ? seconds(15) : seconds(60);
  return {.name = attempt.exercise->name,
          .source = check_source(attempt, options.defines),
          .place = place,
          .limits = {.time = options.timeout > seconds(0) ? options.timeout : usual,
                     .output_bytes = size_t{1} << 20},
          .environment = {"MEMLAB_SEED=" + digest(try_read(attempt.file).value_or(""))}};
}

Outcome require_trials(Outcome outcome) {
  if (outcome.status == Status::kPass && outcome.cases.empty()) {
    outcome.status = Status::kFail;
    outcome.reason = "the program ended before its check had finished";
  }
  return outcome;
}

std::vector<Checked> check_attempts(const std::vector<Attempt>& attempts,
                                    const Placement& placement, const CheckOptions& options) {
  std::vector<Checked> checked;
  std::vector<Job> jobs;
  std::vector<size_t> owners;
  for (const Attempt& attempt : attempts) {
    for (const Place& place : placement.places(attempt.exercise->targets)) {
      jobs.push_back(check_job(attempt, place, options));
      owners.push_back(checked.size());
    }
    checked.push_back({attempt, {}});
  }
  Outcomes outcomes = run_jobs(jobs);
  for (auto [owner, outcome] : std::views::zip(owners, outcomes)) {
    checked[owner].outcomes.push_back(require_trials(std::move(outcome)));
  }
  return checked;
}

Json check_json(const Outcomes& outcomes) {
  Json answer = to_json(outcomes);
  for (size_t i = 0; i < outcomes.size(); ++i) {
    answer["programs"][i]["technique_checked"] = outcomes[i].job.place.simulated;
  }
  return answer;
}

std::string result_of(const Outcome& outcome) {
  if (!outcome.faults.empty()) return outcome.faults[0].value("kind", "fault");
  const std::vector<Json> failed = outcome.cases_that("fail");
  return failed.empty() ? status_name(outcome.status) : failed[0].value("cause", "values");
}

}  // namespace memlab::runner
