#include "execution/summary.hpp"

#include <fmt/format.h>

#include <array>
#include <map>

#include "support/terminal.hpp"

namespace memlab::runner {
namespace {

// With a torn last line, the next heading would start in mid-line.
std::string excerpt(const std::string& text, size_t most_lines) {
  if (static_cast<size_t>(std::ranges::count(text, '\n')) > most_lines) {
    return first_lines(text, most_lines);
  }
  return text.empty() || text.ends_with('\n') ? text : text + '\n';
}

std::string case_counts(const Outcome& outcome) {
  Strings parts;
  for (const auto& [status, word] :
       {std::pair{"fail", "failed"}, {"pass", "passed"}, {"skip", "skipped"}}) {
    const size_t count = outcome.cases_that(status).size();
    if (count > 0) parts.push_back(fmt::format("{} {}", count, word));
  }
  if (!outcome.faults.empty()) parts.insert(parts.begin(), outcome.reason);
  return join(parts);
}

}  // namespace

std::string status_word(Status status, size_t width) {
  const std::string word = status == Status::kFail ? "FAIL" : status_name(status);
  const Style style = status == Status::kSkip ? Style::kWarn : Style::kBad;
  return styled(status == Status::kPass ? Style::kGood : style, fmt::format("{:{}}", word, width));
}

std::string describe_place(const Outcome& outcome) {
  const std::vector<Json> devices = outcome.records.of("device");
  if (devices.empty()) return outcome.job.place.label();
  return fmt::format("{} (simulated: {} lanes, {} banks)", outcome.job.place.label(),
                     devices[0].value("lanes", 0), devices[0].value("banks", 0));
}

std::string transcript(const Outcome& outcome, size_t most_lines) {
  constexpr size_t kLinesOfAFlood = 20;
  constexpr size_t kLinesOfReports = 200;
  const Finished& finished = outcome.finished;
  if (finished.ending == Ending::kTooMuchOutput) {
    return first_lines(finished.out + finished.err, kLinesOfAFlood);
  }
  return shorten_paths(excerpt(outcome.compiler_messages, most_lines)) +
         excerpt(finished.out, most_lines) +
         shorten_paths(excerpt(finished.err, std::max(most_lines, kLinesOfReports)));
}

std::string outcome_table(const Outcomes& outcomes) {
  size_t name_width = 0;
  size_t status_width = 0;
  std::map<Status, size_t> totals;
  for (const Outcome& outcome : outcomes) {
    name_width = std::max(name_width, outcome.job.name.size());
    status_width = std::max(status_width, status_name(outcome.status).size());
    ++totals[outcome.failed() ? Status::kFail : outcome.status];
  }
  std::string table;
  for (const Outcome& outcome : outcomes) {
    table += trim(fmt::format("{}  {:{}}  {:11}  {}", status_word(outcome.status, status_width),
                              outcome.job.name, name_width, outcome.job.place.label(),
                              case_counts(outcome))) +
             '\n';
  }
  return table + fmt::format("\n{}: {} passed, {} failed, {} skipped\n",
                             count_of(outcomes.size(), "program"), totals[Status::kPass],
                             totals[Status::kFail], totals[Status::kSkip]);
}

std::string launch_table(const Outcome& outcome) {
  constexpr size_t kMostRows = 12;
  constexpr std::array kCounters{"global_load_sectors", "global_store_sectors",
                                 "shared_load_passes", "shared_store_passes"};
  Strings rows;
  std::map<std::string, size_t> repeats;
  for (const Json& launch : outcome.records.of("launch")) {
    std::string row = fmt::format("{:30.30}", launch.value("kernel", ""));
    for (const char* key : kCounters) row += fmt::format("{:>10}", launch.value(key, uint64_t{0}));
    if (repeats[row]++ == 0) rows.push_back(row);
  }
  if (rows.empty()) return "";
  for (std::string& row : rows) {
    if (repeats[row] > 1) row += fmt::format("  x{}", repeats[row]);
  }
  const std::string heading =
      fmt::format("{:30}{:>20}{:>20}\n{:30}{:>10}{:>10}{:>10}{:>10}", "", "global sectors",
                  "shared bank passes", "launch", "load", "store", "load", "store");
  return styled(Style::kDim, heading) + '\n' + first_lines(join(rows, "\n"), kMostRows);
}

}  // namespace memlab::runner
