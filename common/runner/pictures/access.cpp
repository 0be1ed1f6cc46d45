#include "pictures/access.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

namespace memlab::runner {
namespace {

Access read_access(const Json& record, const Json& device) {
  Access access{.target = device.value("target", ""),
                .banks = device.value("banks", 32),
                .launch = record.value("launch", 0),
                .kernel = record.value("kernel", ""),
                .file = record.value("file", ""),
                .line = record.value("line", 0),
                .traffic = record.at("traffic"),
                .variable = record.value("variable", ""),
                .bytes = record.at("bytes"),
                .block = record.at("block").dump(),
                .wave = record.value("wave", 0),
                .cost = record.at("cost"),
                .ideal_cost = record.at("ideal_cost"),
                .executions = 0,
                .in_shared = false,
                .lanes = {}};
  for (const Json& lane : record.at("lanes")) {
    access.in_shared = lane.contains("bank");
    access.lanes.push_back({.lane = lane.at("lane"),
                            .offset = lane.at("offset"),
                            .sector = lane.value("sector", int64_t{0}),
                            .bank = lane.value("bank", 0),
                            .group = lane.value("group", 0),
                            .pass = lane.value("pass", 0)});
  }
  return access;
}

int64_t executions_of(const Access& access, const Json& launch) {
  for (const Json& line : launch.at("lines")) {
    if (line.at("line") == access.line && line.at("traffic") == access.traffic &&
        line.at("file") == access.file.string()) {
      return line.at("instructions");
    }
  }
  return 0;
}

}  // namespace

std::string Access::title() const {
  const std::string action =
      traffic == "async_shared" ? "async copy, shared side" : replace_all(traffic, "_", " ");
  return fmt::format("{}:{}: {}{}, {} a lane", file.filename().string(), line, action,
                     variable.empty() ? "" : " of " + variable, count_of(bytes, "byte"));
}

std::string Access::context() const {
  return fmt::format("{}, block {}, wave {}, simulated {}", kernel, block, wave, target);
}

std::string Access::cost_in_words() const {
  const std::string spent =
      in_shared ? count_of(cost, "bank pass", "bank passes") : count_of(cost, "sector");
  if (cost <= ideal_cost) return spent + ", the fewest possible";
  return fmt::format("{}, where {} would do", spent, ideal_cost);
}

std::string Access::source_text() const {
  const Strings lines = split_lines(try_read(file).value_or(""));
  return line >= 1 && static_cast<size_t>(line) <= lines.size() ? trim(lines[line - 1]) : "";
}

std::vector<Access> read_accesses(const Outcome& outcome) {
  const std::vector<Json> devices = outcome.records.of("device");
  const std::vector<Json> launches = outcome.records.of("launch");
  std::vector<Access> accesses;
  for (const Json& record : outcome.records.of("access")) {
    Access access = read_access(record, devices.at(0));
    if (static_cast<size_t>(access.launch) < launches.size()) {  // A hung launch has no record.
      access.executions = executions_of(access, launches[access.launch]);
    }
    if (!access.lanes.empty()) accesses.push_back(std::move(access));
  }
  return accesses;
}

const Access& most_wasteful(const std::vector<Access>& accesses) {
  const auto rank = [](const Access& a) {
    return std::tuple(a.cost - a.ideal_cost, a.executions, a.lanes.size());
  };
  return *std::ranges::max_element(
      accesses, [&](const Access& a, const Access& b) { return rank(a) < rank(b); });
}

}  // namespace memlab::runner
