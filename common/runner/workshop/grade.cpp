#include <algorithm>

#include "commands/command.hpp"
#include "course/locations.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"
#include "workshop/grade_reports.hpp"

namespace memlab::runner {
namespace {

fs::path report_path(const Arguments& arguments, const std::string& format) {
  const std::string option = "--" + format;
  const fs::path path = arguments.has(option) ? arguments.text(option) : "grades." + format;
  // `grade --csv *.tar.gz` would otherwise write over the first learner's work.
  if (lower(path.extension()) != '.' + format) {
    throw Error("{} takes a name that ends in .{}, not '{}'", option, format, path.string());
  }
  return fs::absolute(path).lexically_normal();
}

int grade_class(const Arguments& arguments) {
  const fs::path csv = report_path(arguments, "csv");
  const fs::path html = report_path(arguments, "html");
  Strings paths;
  for (const std::string& word : arguments.words) {
    const fs::path path = fs::absolute(word.empty() ? "." : word).lexically_normal();
    // A second `grade *` is handed the first one's reports.
    if (path != csv && path != html && !word.empty() && !contains(paths, word))
      paths.push_back(word);
  }
  if (paths.empty()) {
    throw Error("name the workspaces or archives, as in `{} grade handed-in/*`", command_name());
  }
  if (arguments.on != "auto" && arguments.on != "sim") {
    throw Error("grade checks each exercise on the simulator, for its own targets. Leave --on out");
  }
  const Grades grades =
      grade_submissions(paths, exercises_on(arguments.track.empty() ? "all" : arguments.track),
                        {.isolated = !arguments.has("--no-sandbox"), .timeout = arguments.timeout});
  write_atomically(csv, grades_csv(grades));
  write_atomically(html, grades_page(grades));

  const bool all_read = std::ranges::all_of(
      grades.learners, [](const Learner& each) { return each.submission.problem.empty(); });
  if (arguments.json) {
    print(to_text({{"ok", all_read},
                   {"csv", csv.string()},
                   {"html", html.string()},
                   {"checked", grades.checked_anew},
                   {"learners", grades_json(grades)}}));
  } else {
    print(fmt::format("{}\nChecked {}. Wrote {} and {}\n", grades_table(grades),
                      count_of(grades.checked_anew, "new file"), shorten_paths(csv),
                      shorten_paths(html)));
  }
  return exit_status(all_read);
}

}  // namespace

Command grade_command() {
  return {.name = "grade",
          .summary = "Check a class's work, and show who is stuck where",
          .words = "SUBMISSION",
          .words_help = "Workspaces, or archives from `memlab pack`",
          .options = {{"--csv", "FILE", "Default: grades.csv"},
                      {"--html", "FILE", "Default: grades.html"},
                      {"--no-sandbox", "", "Run learners' code with access to all your files"}},
          .run = grade_class};
}

}  // namespace memlab::runner
