#include "workshop/sandbox.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <ranges>

#include "support/error.hpp"
#include "workshop/wrapped_status.hpp"

namespace memlab::runner {
namespace {

constexpr size_t kSandboxMemoryBytes = size_t{4} << 30;
constexpr size_t kSandboxFileBytes = size_t{64} << 20;

bool is_inside(const fs::path& path, const fs::path& folder) {
  return (path.string() + '/').starts_with(folder.string() + '/');
}

// bubblewrap's own process is visible from inside, so it too must start without the user's secrets.
Strings bare_environment(const Strings& additions) {
  Strings argv{"env", "-i"};
  for (const char* name : {"PATH", "HOME", "XDG_CACHE_HOME"}) {
    if (const char* value = std::getenv(name)) argv.push_back(fmt::format("{}={}", name, value));
  }
  append(argv, additions);
  return argv;
}

Strings resource_limits(bool may_fork) {
  Strings argv{"prlimit", "--core=0", "--nofile=64", fmt::format("--as={}", kSandboxMemoryBytes),
               fmt::format("--fsize={}", kSandboxFileBytes)};
  if (!may_fork) argv.emplace_back("--nproc=0");  // Memory is limited for each process, not in all.
  return argv;
}

// The kernel holds root to no limit on processes, so root's programs run as nobody.
Strings without_privileges() {
  if (getuid() != 0) return {"--unshare-user", "--disable-userns", "--"};
  return {"--cap-drop", "ALL",     "--cap-add",     "CAP_SETUID",    "--cap-add",     "CAP_SETGID",
          "--",         "setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"};
}

// Left to itself, bubblewrap makes the folders above a mount for their owner alone.
void mount(Strings& argv, const char* how, const fs::path& path) {
  const fs::path inside = path.lexically_normal();
  append(argv, {"--dir", inside.parent_path(), how, path, inside});
}

}  // namespace

// While root's programs run as nobody, the files made for them must be readable by all.
Sandbox::Sandbox(bool isolated, const Paths& tools, const Paths& secrets)
    : isolated_(isolated), own_umask_(umask(S_IWGRP | S_IWOTH)) {
  if (getuid() != 0) umask(own_umask_);
  if (!isolated) return;
  plan_mounts(tools, secrets);
  const Finished trial = run({.argv = {"true"}}, {});
  if (trial.ok()) return;
  throw Error(
      "learners' code runs only in a sandbox, and none can be started:\n{}Install bubblewrap 0.8 "
      "or later (sudo apt-get install bubblewrap), and allow user namespaces. Or, if you trust "
      "every submission with all your files, add --no-sandbox",
      first_lines(trial.err, 5));
}

Sandbox::~Sandbox() { umask(own_umask_); }

void Sandbox::plan_mounts(const Paths& tools, const Paths& secrets) {
  Paths visible{"/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache"};
  visible.insert(visible.end(), tools.begin(), tools.end());
  for (const fs::path& folder : visible) mount(mounts_, "--ro-bind-try", folder);
  // A folder can be visible under several names: /lib is often /usr/lib.
  for (const fs::path& folder : visible) {
    const fs::path real = fs::weakly_canonical(folder);
    for (const fs::path& secret : secrets) {
      if (!is_inside(secret, real)) continue;
      const fs::path mask = (folder / secret.lexically_relative(real)).lexically_normal();
      if (!contains(masks_, mask)) masks_.push_back(mask);
    }
  }
  // Inner folders first: a mask leaves nothing beneath it to mount another on.
  std::ranges::sort(std::views::reverse(masks_));
  for (const fs::path& mask : masks_) append(mounts_, {"--tmpfs", mask});
  std::erase_if(masks_, [all = masks_](const fs::path& mask) {
    return std::ranges::any_of(
        all, [&](const fs::path& outer) { return outer != mask && is_inside(mask, outer); });
  });
  for (const fs::path& tool : tools) {
    const auto hides = [&](const fs::path& mask) {
      return is_inside(tool.lexically_normal(), mask);
    };
    if (std::ranges::any_of(masks_, hides)) mount(mounts_, "--ro-bind-try", tool);
  }
}

Strings Sandbox::isolation(const Permissions& permissions) const {
  Strings argv{"bwrap",         "--unshare-net",     "--unshare-pid", "--unshare-ipc",
               "--unshare-uts", "--die-with-parent", "--new-session"};
  append(argv, {"--proc", "/proc", "--dev", "/dev", "--chdir", "/"});
  append(argv, {"--perms", "1777", "--size", std::to_string(kSandboxFileBytes), "--tmpfs", "/tmp"});
  append(argv, mounts_);
  for (const fs::path& path : permissions.readable) mount(argv, "--ro-bind", path);
  for (const fs::path& path : permissions.writable) mount(argv, "--bind", path);
  // These live in memory, and have no limit of their own.
  for (const fs::path& mask : masks_) append(argv, {"--remount-ro", mask});
  append(argv, {"--remount-ro", "/dev", "--remount-ro", "/"});
  append(argv, without_privileges());
  return argv;
}

Finished Sandbox::run(Process process, const Permissions& permissions) const {
  Strings argv = bare_environment(process.environment);
  if (isolated_) append(argv, isolation(permissions));
  append(argv, resource_limits(permissions.may_fork));
  append(argv, process.argv);
  process.argv = argv;
  Finished finished = capture(process);
  take_wrapped_status(finished, finished.exit);
  return finished;
}

fs::path make_open_folder(const fs::path& path) {
  fs::create_directory(path);
  fs::permissions(path, fs::perms::all);
  return path;
}

}  // namespace memlab::runner
