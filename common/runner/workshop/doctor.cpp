#include <algorithm>
#include <array>

#include "commands/command.hpp"
#include "course/exercises.hpp"
#include "course/locations.hpp"
#include "execution/toolchain.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"
#include "workshop/gpu_diagnosis.hpp"
#include "workshop/preparation.hpp"
#include "workshop/probe.hpp"

namespace memlab::runner {
namespace {

struct ChapterRoute {
  std::string name;
  std::string runs;  ///< native, fallback, simulator or nowhere.
  std::string why{};
};

std::string install_command(const std::string& debian_names, const std::string& conda_names) {
  return uses_conda() ? "micromamba install -c conda-forge " + conda_names
                      : "sudo apt-get install " + debian_names;
}

Observation diagnose_course() {
  try {
    const ScratchFolder writable(cache_dir());
    return {"course", Health::kOk,
            fmt::format("memlab {}, with {} and {}", MEMLAB_VERSION,
                        count_of(host_catalog().chapters.size(), "chapter"),
                        count_of(exercises_on().size(), "exercise"))};
  } catch (const Error& error) {
    return {"course", Health::kProblem, error.what()};
  } catch (const fs::filesystem_error& error) {
    throw Error("cannot write in {}: {}. {}", cache_dir().string(), error.code().message(),
                is_installed() ? "Run: export XDG_CACHE_HOME=DIR  # a folder of your own"
                               : "Clone the course into a folder of your own");
  }
}

Observation diagnose_simulator(Health if_absent) {
  const std::string fix = is_installed() ? install_command("clang-22 lld-22", "clangxx=22 lld=22")
                                         : command_name() + " doctor --prepare";
  // Afresh, because --prepare may just have added the simulator.
  if (read_catalog(host_tree()).compile.empty()) {
    return {"simulator", if_absent, "it is not built: it needs GCC 16, and clang and LLVM 22", fix};
  }
  try {
    const Place place = Placement("sim", Prefer::kSimulator).places({"gfx942"})[0];
    const Outcome probe = run_jobs({probe_job(place)})[0];
    if (probe.status != Status::kPass) {
      throw Error("a trial kernel failed ({}):\n{}", probe.reason,
                  probe.compiler_messages + probe.finished.err);
    }
    return {
        "simulator", Health::kOk,
        fmt::format("compiled a kernel with {}, and ran it correctly", probed(probe, "compiler"))};
  } catch (const Error& error) {
    return {"simulator", Health::kProblem, trim(first_lines(error.what(), 8)), fix};
  }
}

Observations diagnose_extras() {
  Observations observations;
  const auto look_for = [&](const std::string& name, bool found, const std::string& use,
                            const std::string& fix) {
    observations.push_back(found ? Observation{name, Health::kOk, use}
                                 : Observation{name, Health::kNote, "absent; " + use, fix});
  };
  look_for("book", fs::exists(book_index()), "the chapters, to read with no network",
           is_installed() ? "" : command_name() + " book");
  look_for("clangd", on_path("clangd-22") || on_path("clangd"), "for completion in your editor",
           install_command("clangd-22", "clang-tools=22"));
  look_for("bubblewrap", on_path("bwrap"), "for `grade`, which only instructors use",
           install_command("bubblewrap", "bubblewrap"));
  return observations;
}

std::vector<ChapterRoute> chapter_routes(bool simulator_works, const std::optional<Outcome>& gpu) {
  std::map<std::string, std::string> missing;
  if (gpu) missing = missing_instructions(*gpu);
  std::vector<ChapterRoute> routes;
  for (const Chapter& chapter : host_catalog().chapters) {
    ChapterRoute route{chapter.name, simulator_works ? "simulator" : "nowhere",
                       missing[chapter.name]};
    if (gpu) route.runs = route.why.empty() ? "native" : "fallback";
    routes.push_back(route);
  }
  return routes;
}

std::string health_name(Health health) {
  constexpr std::array kNames{"ok", "note", "warning", "problem"};
  return kNames.at(static_cast<size_t>(health));
}

std::string observations_view(const Observations& observations) {
  constexpr std::array kStyles{Style::kGood, Style::kDim, Style::kWarn, Style::kBad};
  const std::string indent(24, ' ');
  std::string view;
  for (const auto& [name, health, detail, fix] : observations) {
    view += fmt::format(
        "{} {:15}{}",
        styled(kStyles.at(static_cast<size_t>(health)), fmt::format("{:8}", health_name(health))),
        name, wrap(detail, indent).substr(indent.size()));
    if (!fix.empty()) view += "         Run: " + styled(Style::kAccent, fix) + '\n';
  }
  return view;
}

std::string routes_view(const std::vector<ChapterRoute>& routes) {
  Strings native;
  std::string others;
  for (const auto& [name, runs, why] : routes) {
    if (runs == "simulator") return "Every chapter runs on the simulator.\n";
    if (runs == "native") native.push_back(name.substr(0, name.find('_')));
    if (runs == "fallback") others += wrap(name + ": " + why, "  ");
  }
  std::string view =
      native.empty() ? "" : wrap("Native on the GPU: chapters " + join(native) + '.');
  if (others.empty()) return view;
  return view + "These fall back or skip there. Add --on sim to see their own instructions:\n" +
         others;
}

Json doctor_json(bool ready, const Observations& observations,
                 const std::vector<ChapterRoute>& routes) {
  Json answer{{"ok", ready}, {"checks", Json::array()}, {"chapters", Json::array()}};
  for (const auto& [name, health, detail, fix] : observations) {
    answer["checks"].push_back(
        {{"name", name}, {"status", health_name(health)}, {"detail", detail}, {"fix", fix}});
  }
  for (const auto& [name, runs, why] : routes) {
    answer["chapters"].push_back({{"name", name}, {"runs", runs}, {"why", why}});
  }
  return answer;
}

int examine_machine(const Arguments& arguments) {
  const bool prepare = arguments.has("--prepare");
  Observations observations{diagnose_course()};
  const bool course_is_sound = observations[0].health == Health::kOk;
  const Observations installing = prepare ? install_everything() : Observations{};
  const GpuDiagnosis gpu = diagnose_gpu(arguments.on == "gpu");
  observations.push_back(diagnose_simulator(gpu.probe ? Health::kWarning : Health::kProblem));
  const bool simulator_works = observations.back().health == Health::kOk;
  for (const Observations& more : {gpu.observations, installing, diagnose_extras()}) {
    observations.insert(observations.end(), more.begin(), more.end());
  }
  if (prepare && course_is_sound && (simulator_works || gpu.place)) {
    observations.push_back(build_everything(simulator_works, gpu.place));
  }

  const bool has_problem = std::ranges::any_of(
      observations, [](const Observation& each) { return each.health == Health::kProblem; });
  const bool ready = !has_problem && (arguments.on != "gpu" || gpu.probe);
  const std::vector<ChapterRoute> routes = chapter_routes(simulator_works, gpu.probe);
  print(arguments.json ? to_text(doctor_json(ready, observations, routes))
                       : observations_view(observations) + '\n' + routes_view(routes) +
                             (ready ? "Ready.\n" : "Not ready: see above.\n"));
  return exit_status(ready);
}

}  // namespace

Command doctor_command() {
  return {.name = "doctor",
          .summary = "Test this machine, and say how to mend what fails",
          .options = {{"--prepare", "", "First install and build everything, to need no network"}},
          .run = examine_machine};
}

}  // namespace memlab::runner
