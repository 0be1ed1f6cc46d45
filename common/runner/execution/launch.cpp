#include "execution/launch.hpp"

#include <mutex>

#include "course/locations.hpp"
#include "support/terminal.hpp"
#include "workshop/slurm.hpp"

namespace memlab::runner {
namespace {

Finished run_on_gpu(const Process& process) {
  static std::mutex turn;
  const std::scoped_lock lock(turn);
  return site() == nullptr ? capture(process) : run_through_slurm(*site(), process);
}

}  // namespace

std::vector<Json> Records::of(const std::string& type) const {
  const std::string quoted = '"' + type + '"';
  std::vector<Json> records;
  for (const std::string& line : lines_) {
    if (!line.contains(quoted)) continue;
    Json record = Json::parse(line, nullptr, false);
    if (!record.is_object() || record["type"] != type) continue;
    record.erase("type");
    records.push_back(std::move(record));
  }
  return records;
}

Launched launch(const Place& place, Process process) {
  const ScratchFolder scratch(cache_dir());
  const fs::path channel = scratch / "results.jsonl";
  process.environment.push_back("MEMLAB_RESULTS=" + channel.string());
  if (use_colour()) process.environment.emplace_back("MEMLAB_COLOR=1");
  Finished finished = place.simulated ? capture(process) : run_on_gpu(process);
  return {std::move(finished), Records(try_read(channel).value_or(""))};
}

}  // namespace memlab::runner
