#include <unistd.h>

#include <algorithm>
#include <future>

#include "commands/command.hpp"
#include "learning/views.hpp"
#include "pictures/pictures.hpp"
#include "support/error.hpp"
#include "support/keyboard.hpp"
#include "support/terminal.hpp"

namespace memlab::runner {
namespace {

// Reading the file again and again, unlike inotify, sees a save by rename and one from another
// machine, and costs nothing at this size.
constexpr std::chrono::milliseconds kPollInterval{25};

class Watcher {
 public:
  explicit Watcher(const Arguments& arguments)
      : arguments_(arguments),
        workspace_(arguments.workspace, arguments.track),
        placement_(arguments.on, Prefer::kSimulator),
        exercise_(arguments.words.empty() ? workspace_.current()
                                          : exercises_named(arguments.words).at(0)) {}

  void run() {
    if (exercise_ != nullptr) workspace_.turn_to(*exercise_);
    while (exercise_ != nullptr && !quitting_) {
      if (stop_signal() != 0) throw Interrupted();
      if (is_saved_anew()) {
        check(placement_);
      } else if (const std::optional<char> key = keyboard_.next(kPollInterval)) {
        obey(*key);
      }
    }
    if (exercise_ != nullptr || arguments_.json) return;
    print('\n' + progress_view(workspace_) + "Every exercise passes. Well done.\n");
  }

 private:
  // A file that is absent or empty is most likely in the middle of being saved.
  [[nodiscard]] bool is_saved_anew() const {
    const std::optional<std::string> text = try_read(workspace_.file(*exercise_));
    return text && text != checked_text_ && (!text->empty() || !checked_text_);
  }

  // Runs on a thread of its own, so that a newer save can cut an endless loop short.
  void check(const Placement& placement) {
    checked_text_ = try_read(workspace_.file(*exercise_));
    auto pending = std::async(std::launch::async, [&] {
      Checked checked = check_attempts({workspace_.attempt(*exercise_)}, placement,
                                       {arguments_.defines, arguments_.timeout})[0];
      return std::pair(checked, arguments_.json ? "" : verdict_view(checked));
    });
    while (pending.wait_for(kPollInterval) != std::future_status::ready) {
      if (is_saved_anew()) set_cancelled(true);
    }
    set_cancelled(false);
    try {
      std::tie(latest_, verdict_) = pending.get();
    } catch (const Interrupted&) {
      checked_text_.reset();
      return;
    }
    workspace_.record(latest_);
    if (arguments_.json) print(to_text(check_json(latest_.outcomes)));
    draw(verdict_);
    if (!interactive_ && latest_.passed() && workspace_.is_done(*exercise_)) move_on(1);
  }

  void obey(char key) {
    switch (key) {
      case 'h':
        return draw(verdict_ + '\n' + hints_view(*exercise_, workspace_.reveal_hint(*exercise_)));
      case 'l':
        return draw(list_view(workspace_, workspace_.exercises()));
      case 's':
        return draw(picture());
      case 'g':
        return check_on_gpu();
      case 'c':
        return check(placement_);
      case 'n':
        return move_on(1);
      case 'p':
        return move_on(workspace_.exercises().size() - 1);
      default:
        quitting_ = key == 'q' || key == '\004';  // Or Ctrl-D.
    }
  }

  // Forwards it passes over what is done, and leaves no exercise once everything is.
  void move_on(size_t step) {
    const Exercises& all = workspace_.exercises();
    const size_t here = std::ranges::find(all, exercise_) - all.begin();
    exercise_ = all[here == all.size() ? 0 : (here + step) % all.size()];
    workspace_.turn_to(*exercise_);
    if (step == 1) exercise_ = workspace_.current();
    if (exercise_ != nullptr) workspace_.turn_to(*exercise_);
    checked_text_.reset();
  }

  void check_on_gpu() {
    try {
      check(Placement("gpu", Prefer::kGpu));
    } catch (const Error& error) {
      draw(verdict_ + '\n' + wrap(error.what()));
    }
  }

  [[nodiscard]] std::string picture() const {
    if (latest_.outcomes.empty()) return "Nothing to draw yet.\n";
    const std::vector<Access> accesses = read_accesses(run_traced(latest_.decisive().job));
    if (accesses.empty()) return verdict_ + "\nNothing to draw: the simulator saw no access.\n";
    return draw_as_text(most_wasteful(accesses), Detail::kFull);
  }

  void draw(const std::string& body) const {
    if (arguments_.json) return;
    std::string screen = is_terminal(STDOUT_FILENO) ? "\033[H\033[2J" : repeat("─", 79) + '\n';
    screen += exercise_heading(workspace_.attempt(*exercise_)) + '\n' + body + '\n';
    if (interactive_ && workspace_.is_done(*exercise_)) {
      screen += styled(Style::kGood, "Solved. Keep experimenting, or press n for the next one.\n");
    }
    screen += progress_view(workspace_);
    screen += interactive_
                  ? "Save to check.  h hint  s show  g GPU  l list  n next  p previous  q quit\n"
                  : "Save the file to check it again.\n";
    print(screen);
  }

  const Arguments& arguments_;
  Workspace workspace_;
  Placement placement_;
  const Exercise* exercise_;
  Keyboard keyboard_;
  bool interactive_ = isatty(STDIN_FILENO) != 0;
  bool quitting_ = false;
  std::optional<std::string> checked_text_;
  Checked latest_{};
  std::string verdict_;
};

int watch_exercises(const Arguments& arguments) {
  Watcher(arguments).run();
  return kExitPassed;
}

}  // namespace

Command watch_command() {
  return {.name = "watch",
          .summary = "Check the current exercise on every save (the default)",
          .words = "WHAT",
          .words_help = "The exercise or chapter to start at. Default: where you left off",
          .run = watch_exercises};
}

}  // namespace memlab::runner
