#include <algorithm>

#include "commands/subject.hpp"
#include "course/locations.hpp"
#include "execution/gpu.hpp"
#include "execution/summary.hpp"
#include "support/error.hpp"
#include "support/parallel.hpp"
#include "support/terminal.hpp"
#include "timing/measurements.hpp"

namespace memlab::runner {
namespace {

Strings chapters_to_time(const Arguments& arguments) {
  Strings names;
  for (const std::string& word : arguments.words) {
    const Chapter& chapter = chapter_named(word);
    if (!chapter.has_bench) throw Error("chapter {} has no benchmark", chapter.name);
    if (!contains(names, chapter.name)) names.push_back(chapter.name);
  }
  for (const Chapter& chapter : host_catalog().chapters) {
    if (arguments.words.empty() && chapter.has_bench) names.push_back(chapter.name);
  }
  return names;
}

int show_recorded_run(const Strings& chapters, const Arguments& arguments) {
  for (Json& run : recorded_runs()) {
    std::erase_if(run["workloads"].get_ref<Json::array_t&>(), [&](const Json& workload) {
      return !contains(chapters, workload.value("chapter", ""));
    });
    if (run["workloads"].empty()) continue;
    const std::string notice =
        fmt::format("No GPU is in use here, so nothing was timed. This is the run recorded on {}.",
                    run.value("device", ""));
    run["ok"] = true;
    run["recorded"] = true;
    if (arguments.json) remark(notice);
    print(arguments.json ? to_text(run) : wrap(notice) + '\n' + timing_table(run) + wrap(notice));
    return kExitPassed;
  }
  throw Error(
      "no GPU is in use here, and no run has been recorded. `{} run` needs none, and shows "
      "each rung's counts",
      command_name());
}

bool has_pytorch() {
  static const bool kFound =
      capture({.argv = {"python3", "-c",
                        "import importlib.util as u; raise SystemExit(not u.find_spec('torch'))"}})
          .ok();
  return kFound;
}

Job bench_job(const std::string& name, const Place& place, const Arguments& arguments) {
  const Chapter* chapter = place.toolchain->find_chapter(name);  // It has the vendor's libraries.
  if (chapter == nullptr) throw Error("the GPU's build tree lacks {}. Delete it and retry", name);
  Job job = chapter_subject(*chapter, "bench", arguments).job(place, arguments);
  append(job.source.flags, chapter->bench_flags);
  if (arguments.timeout.count() == 0) job.limits.time = std::chrono::minutes(10);
  return job;
}

/// What has been timed so far.
struct BenchRun {
  std::string device;
  Json workloads = Json::array();
  Outcomes problems;
  fs::path kept;

  // A chapter is kept only when whole, so a failure never replaces a good record.
  void time_chapter(const std::string& chapter, const Job& job, const Arguments& arguments) {
    ProgressLine progress;
    progress.show("timing " + job.label());
    const Outcome own = run_job(job);
    std::vector<Json> timings = own.records.of("timing");
    if (own.status != Status::kPass) problems.push_back(own);
    if (own.failed() || timings.empty()) return;
    device = timings[0].at("device");
    const bool whole = add_peers(job, timings, progress);
    const Json measured = workloads_of(chapter, timings);
    workloads.insert(workloads.end(), measured.begin(), measured.end());
    if (whole && arguments.defines.empty()) kept = keep_run(make_run(device, measured));
  }

  bool add_peers(Job job, std::vector<Json>& timings, ProgressLine& progress) {
    const fs::path script = job.source.file.parent_path() / "peers.py";
    if (!fs::exists(script)) return true;
    job.name = (fs::path(job.name).parent_path() / "peers.py").string();
    if (!has_pytorch()) {
      problems.push_back({job, Status::kSkip, "python3 has no PyTorch, so its peers are missing"});
      return true;
    }
    progress.show("timing " + job.label());
    const Outcome peers = run_process(job, {"python3", script});
    if (peers.status != Status::kPass) problems.push_back(peers);
    for (const Json& timing : peers.records.of("timing")) timings.push_back(timing);
    return !peers.failed();
  }

  [[nodiscard]] bool ok() const {
    return !workloads.empty() &&
           std::ranges::none_of(problems, [](const Outcome& each) { return each.failed(); });
  }
};

void print_bench_run(const BenchRun& timed, bool json) {
  Json run = make_run(timed.device, timed.workloads);
  if (json) {
    run["ok"] = timed.ok();
    run["recorded"] = false;
    run["problems"] = to_json(timed.problems)["programs"];
    print(to_text(run));
    return;
  }
  print(timing_table(run));
  for (const Outcome& problem : timed.problems) {
    print(fmt::format("{}  {}\n{}{}", status_word(problem.status), problem.job.label(),
                      wrap(problem.reason, "      "), transcript(problem, 30)));
  }
  if (!timed.kept.empty()) print("Kept in " + shorten_paths(timed.kept) + '\n');
}

int time_chapters(const Arguments& arguments) {
  const Strings chapters = chapters_to_time(arguments);
  const std::string on = lower(arguments.on);
  if (on.starts_with("sim") || (on == "auto" && !gpu_target())) {
    return show_recorded_run(chapters, arguments);
  }
  const Place place = Placement(on == "auto" ? "gpu" : on, Prefer::kGpu).places({}).at(0);
  std::vector<Job> jobs;
  for (const std::string& name : chapters) jobs.push_back(bench_job(name, place, arguments));
  // All are built first, so that no compiler competes with a program that is being timed.
  in_parallel("building the benchmark of", chapters, [&](size_t i) { build(jobs[i]); });
  BenchRun timed;
  for (size_t i = 0; i < jobs.size(); ++i) timed.time_chapter(chapters[i], jobs[i], arguments);
  print_bench_run(timed, arguments.json);
  return exit_status(timed.ok());
}

}  // namespace

Command bench_command() {
  return {.name = "bench",
          .summary = "Time the ladders beside their peers, on a GPU",
          .words = "CHAPTER",
          .words_help = "Default: every chapter",
          .run = time_chapters};
}

}  // namespace memlab::runner
