#include "workshop/grading.hpp"

#include <sys/stat.h>
#include <ranges>

#include <set>

#include "course/locations.hpp"
#include "execution/toolchain.hpp"
#include "learning/checking.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"

namespace memlab::runner {
namespace {

constexpr Limits kGradedCompileLimits{.time = std::chrono::minutes(1),
                                      .output_bytes = size_t{1} << 20};

/// One version of one exercise. Learners who wrote the same share it.
struct Work {
  const Exercise* exercise;
  const std::string* text;
  const NamedTexts* headers;
  Mark mark{};
};

Paths compiler_folders(const Catalog& simulator) {
  const Finished answer = capture({.argv = {simulator.compile.at(0), "--folders"}});
  if (!answer.ok()) throw Error("the simulator's compiler does not answer:\n{}", answer.err);
  const Strings lines = split_lines(answer.out);
  return {lines.begin(), lines.end()};
}

Sandbox grading_sandbox(const Catalog& simulator, const Strings& submissions, bool isolated) {
  Paths tools = compiler_folders(simulator);
  for (const char* part : {"chapters", "exercises"}) tools.push_back(course_dir() / part);
  Paths secrets{course_dir(), host_tree()};  // An installed book may show solutions too.
  for (const std::string& submission : submissions) {
    std::error_code unreadable;
    const fs::path path = fs::canonical(submission, unreadable);
    if (!unreadable) secrets.push_back(fs::is_directory(path) ? path : path.parent_path());
  }
  return {isolated, tools, secrets};
}

// Changes with anything but the learner's file that a result depends on.
std::string course_stamp(const Catalog& simulator) {
  std::set<std::string> stamps;
  const auto add = [&](const fs::path& file) {
    struct stat status{};
    if (stat(file.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
    stamps.insert(fmt::format("{} {} {}.{}", file.string(), status.st_size, status.st_mtim.tv_sec,
                              status.st_mtim.tv_nsec));
  };
  for (const char* part : {"chapters", "exercises", "common/include"}) {
    std::error_code absent;
    for (const auto& entry : fs::recursive_directory_iterator(course_dir() / part, absent)) {
      add(entry);
    }
  }
  const fs::path compiler = simulator.compile.at(0);
  for (const auto& entry : fs::directory_iterator(compiler.parent_path())) add(entry);
  return digest(join(Strings(stamps.begin(), stamps.end())));
}

// An editor may change line ends or add a byte-order mark to a file that was only opened.
bool is_same_program(const std::string& text, const std::string& starter) {
  if (text == starter) return true;
  const auto plain = [](const std::string& saved) {
    return trim(replace_all(replace_all(saved, "\r", ""), "\xEF\xBB\xBF", ""));
  };
  return plain(text) == plain(starter);
}

std::string first_error(const std::string& messages) {
  for (const std::string& line : split_lines(messages)) {
    if (line.contains("error")) return line;
  }
  return "the compiler passed its limit of time or memory";
}

Mark mark_of(const Outcome& outcome) {
  if (outcome.status == Status::kPass) return {"pass"};
  std::string detail = outcome.reason;
  if (outcome.status == Status::kCompileError) detail = first_error(outcome.compiler_messages);
  if (!outcome.faults.empty()) detail = outcome.faults[0].value("message", detail);
  detail = replace_all(detail, outcome.job.source.edited.at(0).parent_path().string() + '/', "");
  const auto one_line = [](const std::string& text) {
    return trim(first_lines(replace_all(text, "\n", " "), 1));
  };
  return {one_line(result_of(outcome)), one_line(detail)};
}

Records safe_records(const fs::path& channel) {
  Strings lines = split_lines(try_read(channel).value_or(""));
  std::erase_if(lines, [](const std::string& line) { return !is_modest_json(line); });
  return Records(join(lines, "\n"));
}

class Examiner {
 public:
  Examiner(const Catalog& simulator, const Sandbox& sandbox, std::chrono::seconds timeout)
      : simulator_(simulator), sandbox_(sandbox), timeout_(timeout) {}

  [[nodiscard]] Mark mark(const Work& work) const {
    const ScratchFolder scratch(cache_dir());
    const fs::path sources = make_open_folder(scratch / "sources");
    const Attempt attempt{work.exercise, sources / work.exercise->relative_path().filename()};
    for (const auto& [name, text] : *work.headers) write_atomically(sources / name, text);
    write_atomically(attempt.file, *work.text);
    try {
      for (const std::string& target : work.exercise->targets) {
        const Job job = check_job(attempt, place(target), {.timeout = timeout_});
        Mark mark = mark_of(require_trials(build_and_run(job)));
        if (!mark.passed()) return mark;
      }
    } catch (const Json::exception&) {
      return {"crash", "the program damaged its own results"};
    }
    return {"pass"};
  }

  /// Makes the target's precompiled headers, which the sandbox may only read. Then proves that the
  /// sandbox can compile and run, so that a fault of the set-up is never marked as a learner's.
  void prepare(const std::string& target) const {
    prepare(target, "hip/hip_runtime.h");
    prepare(target, "memlab/exercise.hpp");
  }

  void prepare(const std::string& target, const std::string& header) const {
    const fs::path file = cache_dir() / "empty" / (fs::path(header).stem().string() + ".hip");
    write_atomically(file, fmt::format("#include <{}>\nint main() {{}}\n", header));
    const ScratchFolder scratch(cache_dir());
    const Job job{.name = "an empty program", .source = {.file = file}, .place = place(target)};
    capture({.argv = fill_in(simulator_.compile, target, job.source, scratch / "")});
    const Outcome outcome = build_and_run(job);
    if (outcome.status == Status::kPass) return;
    throw Error("{} fails in the sandbox:\n{}", job.label(),
                first_lines(outcome.compiler_messages + outcome.finished.err, 10));
  }

 private:
  [[nodiscard]] Place place(const std::string& target) const { return {true, target, &simulator_}; }

  // The learner's program can write to the results channel and to its own /tmp, and nowhere else.
  [[nodiscard]] Outcome build_and_run(const Job& job) const {
    const ScratchFolder scratch(cache_dir());
    const fs::path built = make_open_folder(scratch / "built");
    const fs::path sources =
        job.source.edited.empty() ? job.source.file : job.source.edited[0].parent_path();
    const Finished compiler =
        sandbox_.run({.argv = fill_in(simulator_.compile, job.place.target, job.source, built),
                      .limits = kGradedCompileLimits},
                     {.readable = {sources}, .writable = {built}});
    if (!compiler.ok()) return {.job = job, .compiler_messages = compiler.err};

    const fs::path channel = scratch / "results.jsonl";
    write_atomically(channel, "");
    fs::permissions(channel, fs::perms::others_write, fs::perm_options::add);
    Process program{{built / "output"}, job.environment, job.limits};
    program.environment.push_back("MEMLAB_RESULTS=" + channel.string());
    Finished finished = sandbox_.run(
        program, {.readable = {built, sources}, .writable = {channel}, .may_fork = false});
    std::error_code gone;
    const bool flooded = fs::file_size(channel, gone) > Limits{}.output_bytes;
    if (flooded) finished.ending = Ending::kTooMuchOutput;
    return judge_launch(job, {finished, flooded ? Records() : safe_records(channel)});
  }

  const Catalog& simulator_;
  const Sandbox& sandbox_;
  std::chrono::seconds timeout_;
};

fs::path kept_mark_file(const std::string& key) { return cache_dir() / "marks" / key; }

// Each mark is kept at once, so a run that is interrupted loses nothing. Returns how many were new.
size_t mark_all(std::map<std::string, Work>& works, const Examiner& examiner) {
  Strings keys;
  Strings names;
  Strings targets;
  for (auto& [key, work] : works) {
    const Strings kept = split_lines(try_read(kept_mark_file(key)).value_or(""));
    if (kept.size() == 2) {
      work.mark = {kept[0], kept[1]};
      continue;
    }
    keys.push_back(key);
    names.push_back(work.exercise->name);
    for (const std::string& target : work.exercise->targets) {
      if (!contains(targets, target)) targets.push_back(target);
    }
  }
  in_parallel("preparing", targets, [&](size_t i) { examiner.prepare(targets[i]); });
  in_parallel("checking", names, [&](size_t i) {
    Work& work = works.at(keys[i]);
    work.mark = examiner.mark(work);
    write_atomically(kept_mark_file(keys[i]), work.mark.result + '\n' + work.mark.detail + '\n');
  });
  return keys.size();
}

std::string key_of(const Work& work, const std::string& conditions) {
  std::string all = conditions + work.exercise->name + digest(*work.text);
  for (const auto& [name, text] : *work.headers) all += name + digest(text);
  return digest(all);
}

void sum_up(Learner& learner, const Exercises& exercises) {
  const Submission& submission = learner.submission;
  for (const auto [exercise, mark] : std::views::zip(exercises, learner.marks)) {
    const std::string& name = exercise->name;
    learner.passed += mark.passed() ? 1 : 0;
    if (mark.failed() && (learner.stuck_at == nullptr || name == submission.current)) {
      learner.stuck_at = exercise;
      learner.stuck_mark = mark;
      learner.stuck_hints =
          submission.hints_shown.contains(name) ? submission.hints_shown.at(name) : 0;
    }
  }
}

}  // namespace

Grades grade_submissions(const Strings& paths, const Exercises& exercises,
                         const GradingOptions& options) {
  const Catalog& simulator = simulator_toolchain();
  const Sandbox sandbox = grading_sandbox(simulator, paths, options.isolated);
  Grades grades{.exercises = exercises, .learners = {}};
  for (Submission& submission : read_submissions(paths, exercises, sandbox)) {
    grades.learners.push_back({std::move(submission), std::vector<Mark>(exercises.size())});
  }

  const std::string conditions =
      fmt::format("{} {} {}", course_stamp(simulator), options.timeout.count(), options.isolated);
  std::map<std::string, Work> works;
  std::vector<std::pair<Mark*, const Work*>> awaited;
  for (const auto [i, exercise] : std::views::enumerate(exercises)) {
    const std::string starter = read_file(exercise->starter());
    for (Learner& learner : grades.learners) {
      const Submission& own = learner.submission;
      if (own.unreadable.contains(exercise)) {
        learner.marks[i] = {"unreadable", own.unreadable.at(exercise)};
      }
      if (!own.files.contains(exercise) || is_same_program(own.files.at(exercise), starter))
        continue;
      const Work work{exercise, &own.files.at(exercise), &own.headers.at(exercise->chapter)};
      awaited.emplace_back(&learner.marks[i],
                           &works.emplace(key_of(work, conditions), work).first->second);
    }
  }
  grades.checked_anew = mark_all(works, Examiner(simulator, sandbox, options.timeout));
  for (const auto& [mark, work] : awaited) *mark = work->mark;
  for (Learner& learner : grades.learners) sum_up(learner, exercises);
  return grades;
}

}  // namespace memlab::runner
