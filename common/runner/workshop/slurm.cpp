#include "workshop/slurm.hpp"

#include <unistd.h>

#include <array>
#include <cstdlib>
#include <sstream>
#include <string_view>

#include "course/locations.hpp"
#include "support/error.hpp"
#include "support/terminal.hpp"
#include "workshop/wrapped_status.hpp"

namespace memlab::runner {
namespace {

constexpr Limits kSlurmQueryLimits{.time = std::chrono::seconds(30)};
constexpr std::chrono::hours kLongestQueueWait{24};
constexpr int kFolderNotShared = 97;
constexpr int kStoppedByTimeout = 124;
constexpr int kTerminated = 143;  // How a shell reports SIGTERM.

// What the compute node runs. srun's own status cannot tell a refused job from a failed program, so
// a file does: it is absent if the job never started, and empty if Slurm ended it.
constexpr const char* kOnTheNode = R"(status_file=$1; shift
true >"$status_file" || exit 97
timeout --kill-after=2 "$@"
echo $? >"$status_file")";

struct Advice {
  std::string_view clue;  ///< In lower case, from srun's message or squeue's reason.
  std::string_view meaning;
};

constexpr std::array kRefusalAdvice{
    Advice{"cannot start srun", "Log in to the cluster, or set MEMLAB_SITE= to ignore the file"},
    Advice{"unable to contact", "Slurm's controller does not answer. Try again, or use --on sim"},
    Advice{"invalid account", "Compare 'account' with `sacctmgr show associations user=$USER`"},
    Advice{"reservation", "Compare 'reservation' with `scontrol show reservation`"},
    Advice{"invalid partition", "Compare 'partition' with `sinfo`"},
    Advice{"generic resource", "Compare 'gres' with `sinfo --format='%P %G'`"},
    Advice{"node configuration", "No node of 'partition' has what 'gres' and 'options' ask for"},
    Advice{"time limit", "'minutes' is not within the limit that `sinfo` shows"},
    Advice{"unrecognized option", "Correct 'options'"}};

// Slurm accepts these jobs, and then holds them until an administrator changes a limit.
constexpr std::array kHopelessReasons{
    Advice{"partitiontimelimit", "'minutes' is over the partition's limit, which `sinfo` shows"},
    Advice{"maxwallduration", "'minutes' is over the limit of your account or QOS"},
    Advice{"accountnotallowed", "'account' may not use this partition"},
    Advice{"invalidaccount", "'account' is not valid"}};

constexpr std::array kWaitingReasons{
    Advice{"resources", "it is next, when a GPU is free"},
    Advice{"priority", "other jobs are ahead of it"},
    Advice{"reservation", "its reservation has not begun"},
    Advice{"partitionconfig", "the partition does not allow it now"},
    Advice{"partitiondown", "the partition is down"},
    Advice{"reqnodenotavail", "the nodes are down or reserved"}};

template <size_t Count>
std::string meaning_of(const std::string& text, const std::array<Advice, Count>& table) {
  for (const Advice& advice : table) {
    if (lower(text).contains(advice.clue)) return std::string(advice.meaning);
  }
  return "";
}

Error refusal(const Site& cluster, const std::string& message, const std::string& advice) {
  return Error("Slurm did not run the job:\n{}{}{}The request comes from {}",
               first_lines(message, 10), advice, advice.empty() ? "" : ".\n",
               cluster.file.string());
}

Strings srun_command(const Site& cluster) {
  Strings argv{"srun", "--ntasks=1", "--export=ALL", "--input=none"};
  // Inside an allocation the program becomes a step, which the user's own shell must not block.
  if (std::getenv("SLURM_JOB_ID") != nullptr) argv.emplace_back("--overlap");
  append(argv, cluster.request);
  return argv;
}

/// A job of this process, known by a name that no other job has.
class QueuedJob {
 public:
  explicit QueuedJob(std::string name) : name_(std::move(name)) {}

  [[nodiscard]] const std::string& name() const { return name_; }

  /// Why the job was withdrawn as one that would never start; otherwise empty.
  [[nodiscard]] const std::string& hopeless() const { return hopeless_; }

  /// Asks less and less often, because a whole class shares the controller.
  void show_state() {
    const auto now = std::chrono::steady_clock::now();
    if (started_ || now < next_look_) return;
    pause_ = std::min(pause_ * 2, kLongestPause);
    next_look_ = now + pause_;
    try {
      look();
    } catch (const Interrupted&) {
      started_ = true;  // The caller sees the interruption too, and has srun to stop first.
    }
  }

  /// Works after Ctrl-C too, unlike capture().
  void cancel() const { run_attached(selecting({"timeout", "20", "scancel", "--quiet"})); }

 private:
  static constexpr std::chrono::milliseconds kLongestPause{8000};

  [[nodiscard]] Strings selecting(Strings argv) const {
    append(argv, {fmt::format("--user={}", getuid()), "--name=" + name_});
    return argv;
  }

  void look() {
    std::istringstream answer(
        capture({.argv = selecting({"squeue", "--noheader", "--format=%i %T %r"}),
                 .limits = kSlurmQueryLimits})
            .out);
    std::string id;
    std::string state;
    std::string reason;
    if (!std::getline(answer >> id >> state >> std::ws, reason)) return;
    started_ = state == "RUNNING";
    if (state != "PENDING") return show(fmt::format("Slurm job {} is {}", id, lower(state)));
    hopeless_ = meaning_of(reason, kHopelessReasons);
    if (!hopeless_.empty()) return cancel();
    const std::string meaning = meaning_of(reason, kWaitingReasons);
    show(fmt::format("Slurm job {} is waiting: {}. Ctrl-C cancels it", id,
                     meaning.empty() ? reason : meaning));
  }

  void show(const std::string& state) {
    if (is_terminal(STDERR_FILENO)) {
      progress_.show(state);
    } else if (state != shown_) {
      remark(state);
    }
    shown_ = state;
  }

  std::string name_;
  std::string hopeless_;
  std::string shown_;
  bool started_ = false;
  ProgressLine progress_;
  std::chrono::milliseconds pause_{500};
  std::chrono::steady_clock::time_point next_look_ = std::chrono::steady_clock::now() + pause_;
};

// `status` is the text of the file that kOnTheNode writes.
Finished as_if_run_here(const Site& cluster, Finished srun,
                        const std::optional<std::string>& status) {
  if (srun.ending == Ending::kTooMuchOutput) return srun;
  if (!status && srun.exit == kFolderNotShared) {
    throw Error("the compute node cannot write to {}. Keep {} on a file system that it shares",
                cache_dir().string(), is_installed() ? "XDG_CACHE_HOME" : "the course");
  }
  if (!status) throw refusal(cluster, srun.err, meaning_of(srun.err, kRefusalAdvice));
  // Slurm signals a job's processes one by one, so the shell may live to report the program's end.
  if (status->empty() || std::stoi(*status) == kTerminated) {
    const Strings lines = split_lines(srun.err);
    const Strings last(lines.end() - std::min<ptrdiff_t>(std::ssize(lines), 5), lines.end());
    throw Error("Slurm ended the job early:\n{}\nIf it ran out of time, raise 'minutes' in {}",
                join(last, "\n"), cluster.file.string());
  }
  take_wrapped_status(srun, std::stoi(*status));
  if (srun.exit == kStoppedByTimeout) srun.ending = Ending::kOutOfTime;
  return srun;
}

}  // namespace

Finished run_through_slurm(const Site& cluster, const Process& process) {
  const FileLock turn(cache_dir() / "slurm.lock",
                      "Waiting for your other GPU job: they run one at a time.");
  const ScratchFolder scratch(cache_dir());
  const fs::path status_file = scratch / "status";
  QueuedJob job("memlab-" + digest(status_file.string()).substr(8));

  Process srun{.argv = srun_command(cluster),
               .environment = process.environment,
               .limits = {.time = kLongestQueueWait, .output_bytes = process.limits.output_bytes},
               .meanwhile = [&](const std::string& /*output*/) { job.show_state(); }};
  append(srun.argv, {"--quiet", "--job-name=" + job.name(), "/bin/sh", "-c", kOnTheNode, "memlab",
                     status_file, std::to_string(process.limits.time.count())});
  append(srun.argv, process.argv);
  Finished finished;
  try {
    finished = capture(srun);
  } catch (const Interrupted&) {
    job.cancel();  // srun withdraws its job itself, unless the controller is slow to answer.
    throw;
  }
  if (!job.hopeless().empty()) throw refusal(cluster, "", job.hopeless());
  return as_if_run_here(cluster, finished, try_read(status_file));
}

void require_acceptable_request(const Site& cluster) {
  Strings argv = srun_command(cluster);
  append(argv, {"--test-only", "true"});
  const Finished answer = capture({.argv = argv, .limits = kSlurmQueryLimits});
  if (!answer.ok()) throw refusal(cluster, answer.err, meaning_of(answer.err, kRefusalAdvice));
}

}  // namespace memlab::runner
