#include "support/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <vector>

#include "support/error.hpp"

namespace memlab::runner {
namespace {

using Clock = std::chrono::steady_clock;

constexpr int kNotStarted = 127;
constexpr int kSignalBase = 128;

std::atomic<int> received_signal = 0;
std::atomic<bool> work_cancelled = false;

std::vector<char*> c_strings(Strings& strings) {
  std::vector<char*> pointers;
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Strings environment_with(Strings additions) {
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string inherited = *entry;
    const std::string name = inherited.substr(0, inherited.find('=') + 1);
    const auto replaces = [&](const std::string& added) { return added.starts_with(name); };
    if (std::ranges::none_of(additions, replaces)) additions.push_back(inherited);
  }
  return additions;
}

// `prepare` runs in the child, where other threads' locks may be held: it must not allocate.
template <class Prepare>
pid_t spawn(Strings argv, const Strings& additions, const Prepare& prepare) {
  Strings environment = environment_with(additions);
  const std::vector<char*> arguments = c_strings(argv);
  const std::vector<char*> variables = c_strings(environment);
  const std::string complaint = "cannot start " + argv.at(0) + ": is it installed?\n";
  const pid_t child = fork();
  if (child < 0) throw Error("cannot start {}: {}", argv[0], std::strerror(errno));
  if (child > 0) return child;
  prepare();
  execvpe(arguments[0], arguments.data(), variables.data());
  [[maybe_unused]] const ssize_t ignored = write(STDERR_FILENO, complaint.data(), complaint.size());
  _exit(kNotStarted);
}

int wait_for(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status;
}

// Leaves the child to be waited for, so that its process group cannot be reused meanwhile.
bool has_ended(pid_t child) {
  siginfo_t info{};
  return waitid(P_PID, child, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
}

// Asks first, so that a build tool can remove half-written files and a queued job be withdrawn.
int end_group(pid_t leader) {
  const auto deadline = Clock::now() + std::chrono::seconds(2);
  kill(-leader, SIGTERM);
  while (!has_ended(leader) && Clock::now() < deadline) usleep(1000);
  kill(-leader, SIGKILL);
  return wait_for(leader);
}

/// A child's standard output and standard error.
class OutputPipes {
 public:
  OutputPipes() {
    for (size_t i = 0; i < 2; ++i) {
      std::array<int, 2> ends{};
      if (pipe2(ends.data(), O_CLOEXEC) != 0) throw Error("no pipe: {}", std::strerror(errno));
      readers_[i] = {.fd = ends[0], .events = POLLIN, .revents = 0};
      writers_[i] = ends[1];
    }
  }
  OutputPipes(const OutputPipes&) = delete;
  OutputPipes& operator=(const OutputPipes&) = delete;
  ~OutputPipes() {
    for (const pollfd& reader : readers_) close(reader.fd);
  }

  void connect_child() const {
    dup2(writers_[0], STDOUT_FILENO);
    dup2(writers_[1], STDERR_FILENO);
  }

  void close_writers() const {
    for (const int writer : writers_) close(writer);
  }

  /// Waits briefly for output. Returns whether any came.
  bool read_into(Finished& finished) {
    const bool closed = readers_[0].fd < 0 && readers_[1].fd < 0;
    if (poll(readers_.data(), readers_.size(), closed ? 1 : 20) <= 0) return false;
    read_from(readers_[0], finished.out);
    read_from(readers_[1], finished.err);
    return true;
  }

 private:
  static void read_from(pollfd& reader, std::string& text) {
    if (reader.revents == 0) return;
    std::array<char, 65536> chunk{};
    const ssize_t count = read(reader.fd, chunk.data(), chunk.size());
    if (count > 0) text.append(chunk.data(), count);
    if (count == 0) close(std::exchange(reader.fd, -1));
  }

  std::array<pollfd, 2> readers_{};
  std::array<int, 2> writers_{};
};

}  // namespace

Finished capture(const Process& process) {
  if (stopping()) throw Interrupted();
  OutputPipes pipes;
  const pid_t child = spawn(process.argv, process.environment, [&] {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);  // An endless loop must not outlive `kill -9` of the runner.
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), STDIN_FILENO);
    pipes.connect_child();
  });
  setpgid(child, child);  // Whichever of the two runs first, the group exists before a kill.
  pipes.close_writers();

  const auto deadline = Clock::now() + process.limits.time;
  Finished finished;
  while (finished.ending == Ending::kExited && !stopping()) {
    const bool ended = has_ended(child);
    if (!pipes.read_into(finished) && ended) break;
    if (process.meanwhile) process.meanwhile(finished.out);
    if (Clock::now() > deadline) finished.ending = Ending::kOutOfTime;
    if (finished.out.size() + finished.err.size() > process.limits.output_bytes) {
      finished.ending = Ending::kTooMuchOutput;
    }
  }
  const int status = end_group(child);
  if (stopping()) throw Interrupted();
  finished.exit = WIFEXITED(status) ? WEXITSTATUS(status) : kSignalBase + WTERMSIG(status);
  if (finished.ending == Ending::kExited && !WIFEXITED(status)) {
    finished.ending = Ending::kSignalled;
  }
  return finished;
}

bool run_attached(const Strings& argv) {
  const int status = wait_for(spawn(argv, {}, [] { dup2(STDERR_FILENO, STDOUT_FILENO); }));
  if (stopping()) throw Interrupted();
  return status == 0;
}

void start_detached(const Strings& argv) {
  spawn(argv, {}, [] {
    setsid();
    const int nowhere = open("/dev/null", O_RDWR | O_CLOEXEC);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, stream);
  });
}

bool on_path(const std::string& program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path == nullptr ? "" : path);
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access(fmt::format("{}/{}", folder, program).c_str(), X_OK) == 0) return true;
  }
  return false;
}

void stop_on_signals() {
  for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
    const auto previous = std::signal(number, [](int received) { received_signal = received; });
    if (number == SIGHUP && previous == SIG_IGN) std::signal(number, SIG_IGN);  // Under nohup.
  }
}

int stop_signal() { return received_signal; }

void set_cancelled(bool cancelled) { work_cancelled = cancelled; }

bool stopping() { return received_signal != 0 || work_cancelled; }

}  // namespace memlab::runner
