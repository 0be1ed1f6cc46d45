#include "authoring/probes.hpp"

#include "authoring/gaps.hpp"
#include "authoring/mutants.hpp"
#include "course/toml_file.hpp"

namespace memlab::runner {
namespace {

std::vector<TomlTable> tables_about(const Exercise& exercise, const std::string& kind) {
  const fs::path path = exercise.solution().parent_path() / "variants.toml";
  std::vector<TomlTable> about;
  if (!fs::exists(path)) return about;
  auto tables = read_toml_tables(path, {"variant", "harmless"});
  for (const TomlTable& table : tables[kind]) {
    const std::string name = table.text("exercise");
    if (find_exercise(name) == nullptr) throw table.error("there is no exercise '" + name + "'");
    if (name == exercise.name) about.push_back(table);
  }
  return about;
}

Probe read_variant(const TomlTable& table, const Exercise& exercise, const Strings& frame) {
  table.allow_only({"exercise", "name", "expect", "says", "gaps", "replace"});
  std::string text =
      table.has("gaps") ? fill_gaps(frame, table.list("gaps")) : read_file(exercise.solution());
  const Strings pairs = table.list("replace");
  if (pairs.size() % 2 != 0) throw table.error("'replace' lists pairs: old text, then new text");
  for (size_t i = 0; i < pairs.size(); i += 2) {
    if (pairs[i].empty() || !text.contains(pairs[i])) {
      throw table.error("there is no '" + pairs[i] + "' to replace");
    }
    text = replace_all(text, pairs[i], pairs[i + 1]);
  }
  return {&exercise, "variant: " + table.text("name"), text,
          Expectation{table.text("expect"), table.text_or("says", "")}};
}

void drop_harmless(std::vector<Mutant>& mutants, const TomlTable& table) {
  table.allow_only({"exercise", "kind", "line", "why"});
  const auto is_excused = [&](const Mutant& mutant) {
    return mutant.kind == table.text("kind") && mutant.line.contains(table.text("line"));
  };
  if (table.text("why").empty()) throw table.error("'why' must say why the mutant is still right");
  if (std::erase_if(mutants, is_excused) == 0) throw table.error("there is no such mutant");
}

}  // namespace

std::vector<Probe> probes_for(const Exercise& exercise, size_t most_mutants) {
  const std::string starter = read_file(exercise.starter());
  const std::string solution = read_file(exercise.solution());
  const Strings frame = frame_of(starter);
  const std::optional<Strings> fillings = fillings_of(frame, solution);
  if (!fillings) {
    throw Error("the starter and the solution differ outside the gaps. See: diff {} {}",
                exercise.starter().string(), exercise.solution().string());
  }
  if (exercise.starter_fails.result == "pass") throw Error("a starter must fail");

  std::vector<Probe> probes{{&exercise, "starter", starter, exercise.starter_fails},
                            {&exercise, "solution", solution, {"pass", ""}}};
  for (const TomlTable& table : tables_about(exercise, "variant")) {
    probes.push_back(read_variant(table, exercise, frame));
  }
  std::vector<Mutant> mutants = mutants_of(frame, *fillings);
  for (const TomlTable& table : tables_about(exercise, "harmless")) drop_harmless(mutants, table);
  mutants.resize(std::min(mutants.size(), most_mutants));
  for (const Mutant& mutant : mutants) {
    probes.push_back(
        {&exercise, mutant.kind + " mutant: " + mutant.line, mutant.text, {kKilled, ""}});
  }
  return probes;
}

}  // namespace memlab::runner
