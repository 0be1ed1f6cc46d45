#include "learning/workspace.hpp"

#include "course/locations.hpp"
#include "execution/toolchain.hpp"
#include "learning/compile_commands.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"

namespace memlab::runner {
namespace {

fs::path workspace_dir(const fs::path& asked) {
  const fs::path dir =
      fs::weakly_canonical(fs::absolute(asked.empty() ? default_workspace() : asked));
  if (fs::exists(dir) && !fs::is_directory(dir)) {
    throw Error("{} is a file, and a workspace is a folder. Choose another name", dir.string());
  }
  if (dir == course_dir() / "exercises" || dir == course_dir() / "solutions") {
    throw Error("{} belongs to the course. Choose a folder of your own", dir.string());
  }
  return dir;
}

bool settles_progress(const Checked& checked) {
  Strings targets;
  for (const Outcome& outcome : checked.outcomes) {
    if (!outcome.job.place.simulated) return !has_simulator();
    targets.push_back(outcome.job.place.target);
  }
  return targets == checked.attempt.exercise->targets;
}

}  // namespace

Workspace::Workspace(const fs::path& dir, const std::string& track) : dir_(workspace_dir(dir)) {
  const Exercises all = exercises_on();
  if (!track.empty()) exercises_ = exercises_on(track);  // A wrong track creates nothing.
  update([&](Progress& progress) {
    for (const Exercise* exercise : all) {
      copy_starter(*exercise, progress.exercises[exercise->name]);
    }
  });
  if (track.empty()) exercises_ = exercises_on(progress_.track);
  std::vector<Attempt> attempts;
  for (const Exercise* exercise : all) attempts.push_back(attempt(*exercise));
  write_compile_commands(dir_, attempts);
  if (progress_.needs_recheck) recheck_edited_files();
}

void Workspace::update(const std::function<void(Progress&)>& change) {
  progress_ = update_progress(dir_, change);
}

void Workspace::copy_starter(const Exercise& exercise, ExerciseProgress& entry) const {
  const std::string starter = read_file(exercise.starter());
  const fs::path path = file(exercise);
  const std::string latest = digest(starter);
  const bool absent = !fs::exists(fs::symlink_status(path));
  if (!absent && entry.starter == latest) return;
  const std::string present = digest(try_read(path).value_or(""));
  if (absent || present == entry.starter) {
    write_atomically(path, starter);
    entry.done = false;
    entry.starter = latest;
  } else if (present == latest) {
    entry.starter = latest;
  }
}

void Workspace::recheck_edited_files() {
  std::vector<Attempt> edited;
  for (const Exercise* exercise : exercises_on()) {
    if (try_read(file(*exercise)) != read_file(exercise->starter())) {
      edited.push_back(attempt(*exercise));
    }
  }
  if (!edited.empty()) {
    remark(fmt::format("The progress file was missing or damaged. Checking your {} to rebuild it.",
                       count_of(edited.size(), "edited exercise")));
    const Placement placement("auto", Prefer::kSimulator);
    for (const Checked& checked : check_attempts(edited, placement, {})) record(checked);
  }
  update([](Progress& progress) { progress.needs_recheck = false; });
}

fs::path Workspace::file(const Exercise& exercise) const { return dir_ / exercise.relative_path(); }

Attempt Workspace::attempt(const Exercise& exercise) const { return {&exercise, file(exercise)}; }

bool Workspace::is_done(const Exercise& exercise) const {
  const auto entry = progress_.exercises.find(exercise.name);
  return entry != progress_.exercises.end() && entry->second.done;
}

size_t Workspace::done_count() const {
  return std::ranges::count_if(exercises_,
                               [&](const Exercise* exercise) { return is_done(*exercise); });
}

const Exercise* Workspace::current() const {
  size_t start = 0;
  while (start < exercises_.size() && exercises_[start]->name != progress_.current) ++start;
  for (size_t step = 0; step < exercises_.size(); ++step) {
    const Exercise* exercise = exercises_[(start + step) % exercises_.size()];
    if (!is_done(*exercise)) return exercise;
  }
  return nullptr;
}

const Exercise& Workspace::choose(const Strings& words) const {
  if (words.empty()) {
    if (const Exercise* exercise = current()) return *exercise;
    throw Error("every exercise is done, so name the one you mean. `{} list` shows them",
                command_name());
  }
  const Exercises named = exercises_named(words);
  if (named.size() == 1) return *named[0];
  Strings names;
  for (const Exercise* exercise : named) names.push_back(exercise->name);
  throw Error("name just one exercise: {}", join(names));
}

void Workspace::turn_to(const Exercise& exercise) {
  update([&](Progress& progress) { progress.current = exercise.name; });
}

void Workspace::set_track(const std::string& track) {
  update([&](Progress& progress) { progress.track = lower(track); });
}

void Workspace::record(const Checked& checked) {
  if (!settles_progress(checked)) return;
  update([&](Progress& progress) {
    progress.exercises[checked.attempt.exercise->name].done = checked.passed();
  });
}

size_t Workspace::reveal_hint(const Exercise& exercise) {
  update([&](Progress& progress) {
    size_t& shown = progress.exercises[exercise.name].hints_shown;
    shown = std::min(shown, exercise.hints.size() - 1) + 1;
  });
  return progress_.exercises[exercise.name].hints_shown;
}

std::optional<fs::path> Workspace::reset(const Exercise& exercise) {
  std::optional<fs::path> backup;
  update([&](Progress& progress) {
    const std::string starter = read_file(exercise.starter());
    const std::string own = read_file(file(exercise));
    if (own != starter) {
      for (int number = 1; !backup || fs::exists(*backup); ++number) {
        backup = dir_ / "backups" / fmt::format("{}.{}.hip", exercise.name, number);
      }
      write_atomically(*backup, own, Durable::kYes);
      write_atomically(file(exercise), starter);
    }
    progress.exercises[exercise.name] = {.starter = digest(starter)};
  });
  return backup;
}

}  // namespace memlab::runner
