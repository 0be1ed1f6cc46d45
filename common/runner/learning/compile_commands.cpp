#include "learning/compile_commands.hpp"

#include <algorithm>
#include <map>

#include "course/locations.hpp"
#include "execution/toolchain.hpp"

namespace memlab::runner {
namespace {

// Asking the driver for its flags takes longer than all the rest of `list` or `hint`.
bool lists_all(const fs::path& path, const std::vector<Attempt>& attempts) {
  const std::optional<std::string> text = try_read(path);
  if (!text || fs::last_write_time(path) < fs::last_write_time(host_tree() / "catalog.json")) {
    return false;
  }
  return std::ranges::all_of(
      attempts, [&](const Attempt& attempt) { return text->contains(attempt.file.string()); });
}

}  // namespace

void write_compile_commands(const fs::path& folder, const std::vector<Attempt>& attempts) {
  const fs::path path = folder / "compile_commands.json";
  if (!has_simulator() || lists_all(path, attempts)) return;
  std::map<std::string, Strings> flags_by_target;
  Json commands = Json::array();
  for (const auto& [exercise, file] : attempts) {
    const std::string& target = exercise->targets[0];
    if (!flags_by_target.contains(target)) {
      const Finished answer =
          capture({.argv = {host_catalog().compile[0], "--target", target, "--flags"}});
      if (!answer.ok()) return;
      flags_by_target[target] = split_lines(answer.out);
      // An editor's clangd may be older than the target, and would then refuse the whole file.
      std::erase_if(flags_by_target[target],
                    [](const std::string& flag) { return flag.starts_with("--offload-arch"); });
    }
    Strings arguments{"clang++"};
    append(arguments, flags_by_target[target]);
    append(arguments, {"-I" + (course_dir() / "chapters").string(), "-c", file});
    commands.push_back(
        {{"directory", folder.string()}, {"file", file.string()}, {"arguments", arguments}});
  }
  write_atomically(path, to_text(commands, 1));
}

}  // namespace memlab::runner
