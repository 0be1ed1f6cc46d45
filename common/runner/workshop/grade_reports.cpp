#include "workshop/grade_reports.hpp"

#include <fmt/format.h>
#include <ranges>

#include <cctype>

namespace memlab::runner {
namespace {

// A spreadsheet takes a cell for a formula, a number or a date unless an apostrophe comes first.
std::string csv_text(const std::string& text) {
  const std::string cell = printable(text);
  const bool convertible = cell.find_first_of("=+-@0123456789") == 0;
  return (convertible ? "\"'" : "\"") + replace_all(cell, "\"", "\"\"") + '"';
}

std::string stuck_name(const Learner& learner) {
  return learner.stuck_at == nullptr ? "" : learner.stuck_at->name;
}

}  // namespace

std::string printable(const std::string& text) {
  std::string valid = Json::parse(to_text(Json(text)));
  for (char& c : valid) {
    if (std::iscntrl(static_cast<unsigned char>(c)) != 0) c = ' ';
  }
  return trim(valid);
}

std::string grades_table(const Grades& grades) {
  std::string table = fmt::format("{:24}  {:>7}  {}\n", "Learner", "Passed", "Stuck at");
  for (const Learner& learner : grades.learners) {
    const std::string& problem = learner.submission.problem;
    std::string state = problem.empty() ? "" : "Not graded: " + problem;
    if (learner.stuck_at != nullptr) state = stuck_name(learner) + ": " + learner.stuck_mark.result;
    table += trim(fmt::format("{:24.24}  {:>7}  {}", printable(learner.submission.name),
                              fmt::format("{}/{}", learner.passed, grades.exercises.size()),
                              printable(state))) +
             '\n';
  }
  return table;
}

std::string grades_csv(const Grades& grades) {
  // Without the byte-order mark, Excel misreads accents.
  std::string csv = "\xEF\xBB\xBFname,submission,passed,total,stuck_at,detail,problem";
  for (const Exercise* exercise : grades.exercises) csv += ',' + exercise->name;
  for (const Learner& learner : grades.learners) {
    const Submission& submission = learner.submission;
    csv += fmt::format("\r\n{},{},{},{},{},{},{}", csv_text(submission.name),
                       csv_text(submission.path), learner.passed, grades.exercises.size(),
                       stuck_name(learner), csv_text(learner.stuck_mark.detail),
                       csv_text(submission.problem));
    for (const Mark& mark : learner.marks) {
      csv += ',' + (submission.problem.empty() ? csv_text(mark.result) : "");
    }
  }
  return csv + "\r\n";
}

Json grades_json(const Grades& grades) {
  Json learners = Json::array();
  for (const Learner& learner : grades.learners) {
    Json& entry = learners.emplace_back();
    entry["name"] = learner.submission.name;
    entry["submission"] = learner.submission.path;
    entry["problem"] = learner.submission.problem;
    entry["passed"] = learner.passed;
    entry["stuck_at"] = stuck_name(learner);
    Json& results = entry["exercises"] = Json::array();
    for (const auto [exercise, mark] : std::views::zip(grades.exercises, learner.marks)) {
      Json& result = results.emplace_back();
      result["name"] = exercise->name;
      result["result"] = mark.result;
      result["detail"] = mark.detail;
    }
  }
  return learners;
}

}  // namespace memlab::runner
