#include "course/exercises.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "course/catalog.hpp"
#include "course/locations.hpp"
#include "course/toml_file.hpp"

namespace memlab::runner {
namespace {

constexpr size_t kHintsEach = 3;

Exercise read_exercise(const TomlTable& table, const std::string& chapter) {
  table.allow_only(
      {"name", "goal", "targets", "minutes", "level", "tracks", "hints", "fails", "says"});
  Exercise exercise{.name = table.text("name"),
                    .chapter = chapter,
                    .goal = table.text("goal"),
                    .targets = table.list("targets"),
                    .minutes = table.number("minutes"),
                    .level = table.text("level"),
                    .tracks = table.list("tracks"),
                    .hints = table.list("hints"),
                    .starter_fails = {table.text("fails"), table.text_or("says", "")}};
  const Strings& known = host_catalog().targets;
  const auto is_known = [&](const std::string& target) { return contains(known, target); };
  if (exercise.name.empty() || exercise.name.find_first_not_of(
                                   "abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
    throw table.error("'name' may hold only lower-case letters, digits and _");
  }
  if (exercise.targets.empty() || !std::ranges::all_of(exercise.targets, is_known)) {
    throw table.error("'targets' must list some of " + join(known));
  }
  if (exercise.level != "core" && exercise.level != "extra") {
    throw table.error(R"('level' must be "core" or "extra")");
  }
  if (exercise.hints.size() != kHintsEach) throw table.error("'hints' must list three hints");
  return exercise;
}

// Manifests are read on demand, so a command about one chapter does not depend on the others'.
const std::vector<Exercise>& exercises_of(const std::string& chapter) {
  static std::map<std::string, std::vector<Exercise>> loaded;
  if (!loaded.contains(chapter)) {
    auto tables =
        read_toml_tables(course_dir() / "exercises" / chapter / "exercises.toml", {"exercise"});
    std::vector<Exercise> exercises;
    for (const TomlTable& table : tables["exercise"]) {
      exercises.push_back(read_exercise(table, chapter));
    }
    loaded[chapter] = std::move(exercises);
  }
  return loaded[chapter];
}

std::set<std::string> chapters_with_exercises() {
  std::set<std::string> chapters;
  for (const fs::directory_entry& entry : fs::directory_iterator(course_dir() / "exercises")) {
    if (fs::exists(entry.path() / "exercises.toml")) chapters.insert(entry.path().filename());
  }
  return chapters;
}

Exercises exercises_named_by(const std::string& word) {
  Exercises named;
  for (const std::string& chapter : chapters_with_exercises()) {
    if (!names_chapter(word, chapter)) continue;
    for (const Exercise& exercise : exercises_of(chapter)) named.push_back(&exercise);
    return named;
  }
  if (const Exercise* exercise = find_exercise(word)) return {exercise};
  Strings names;
  for (const Exercise* exercise : exercises_on()) names.push_back(exercise->name);
  throw Error("there is no exercise '{}'. The exercises are {}", word, join(names));
}

}  // namespace

fs::path Exercise::starter() const { return course_dir() / "exercises" / relative_path(); }

fs::path Exercise::solution() const { return course_dir() / "solutions" / relative_path(); }

fs::path Exercise::check() const {
  return starter().parent_path() / "checks" / (name + "_check.hip");
}

bool Exercise::is_on(const std::string& track) const {
  return track == "all" || track == level || contains(tracks, track);
}

Exercises exercises_on(const std::string& track) {
  Exercises selected;
  std::set<std::string> names;
  std::set<std::string> tracks{"all"};
  for (const std::string& chapter : chapters_with_exercises()) {
    for (const Exercise& exercise : exercises_of(chapter)) {
      if (!names.insert(exercise.name).second) {
        throw Error("two exercises are called '{}'. Rename the one in {}", exercise.name, chapter);
      }
      tracks.insert(exercise.level);
      tracks.insert(exercise.tracks.begin(), exercise.tracks.end());
      if (exercise.is_on(lower(track))) selected.push_back(&exercise);
    }
  }
  if (selected.empty()) {
    throw Error("no exercise is on the track '{}'. The tracks are {}", track,
                join(Strings(tracks.begin(), tracks.end())));
  }
  return selected;
}

Exercises exercises_named(const Strings& words) {
  Exercises named;
  for (const std::string& word : words) {
    for (const Exercise* exercise : exercises_named_by(word)) {
      if (!contains(named, exercise)) named.push_back(exercise);
    }
  }
  return named;
}

const Exercise* find_exercise(const std::string& word) {
  const std::string name = replace_all(lower(fs::path(word).stem()), "-", "_");
  for (const std::string& chapter : chapters_with_exercises()) {
    if (!fs::exists(course_dir() / "exercises" / chapter / (name + ".hip"))) continue;
    for (const Exercise& exercise : exercises_of(chapter)) {
      if (exercise.name == name) return &exercise;
    }
  }
  return nullptr;
}

}  // namespace memlab::runner
