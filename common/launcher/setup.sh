# The launcher's slow path: installs packages and builds the memlab command.
# Everything goes to standard error, which leaves standard output to the command.
# shellcheck shell=sh disable=SC2154  # The launcher sets root and host.

wants_json=false
for argument in "$@"; do
  if [ "$argument" = --json ]; then wants_json=true; fi
done

say() { printf 'memlab: %s\n' "$*" >&2; }

# The message goes into JSON as it is, so it must hold no path or other text of the user's.
fail() {
  say "$*"
  if $wants_json; then printf '{"ok": false, "error": "%s"}\n' "$*"; fi
  exit 2
}

has_command() { command -v "$1" >/dev/null; }
has_rocm() { [ -d "${ROCM_PATH:-/opt/rocm}/include/hip" ]; }

has_gpu_toolchain() {
  if has_rocm && [ -e /dev/kfd ]; then return 0; fi
  { has_command nvcc || [ -x "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc" ]; } &&
    nvidia-smi -L >/dev/null 2>&1
}

# Whether a proof from packages.txt holds.
is_present() {
  case $1 in
    *'|'*) is_present "${1%%|*}" || is_present "${1#*|}" ;;
    '<'*)
      header=${1#<}
      for prefix in "$root/third_party" "${CONDA_PREFIX:-/usr}" /usr/local /usr; do
        if [ -f "$prefix/include/${header%>}" ]; then return 0; fi
      done
      return 1
      ;;
    conda:*) [ -x "${CONDA_PREFIX:-/nonexistent}/bin/${1#*:}" ] ;;
    python:*)
      { /usr/bin/python3 -c "import ${1#*:}" || python3 -c "import ${1#*:}"; } 2>/dev/null
      ;;
    *) has_command "$1" ;;
  esac
}

missing_packages() {
  while read -r groups package proof; do
    case ,$groups, in *,"$1",*) is_present "$proof" || echo "$package" ;; esac
  done <"$root/common/launcher/packages.txt" |
    # Debian's HIP would shadow the headers of a ROCm that is already there.
    if has_rocm; then sed -E '/^lib(amdhip64|rocprim)-dev$/d'; else cat; fi
}

# require_version NAME LEAST COMMAND...: the first number that the command prints is its version.
require_version() {
  name=$1 least=$2
  shift 2
  found=$("$@" 2>/dev/null | grep -o -E '[0-9]+(\.[0-9]+)*' | head -n 1)
  printf '%s\n' "$least" "${found:-0}" | sort -C -V ||
    fail "this needs $name $least or later, and found ${found:-none}." \
      "Put a newer one on the PATH, or use environment.yml: see docs/install.md."
}

# shellcheck disable=SC2086  # CXX may hold options.
require_gcc() { require_version GCC "$1" ${CXX:-c++} -dumpfullversion; }

install_groups() {
  missing=
  for group in "${@:-none}"; do
    case $group in
      amd) if has_rocm; then continue; fi ;;
      # A GPU machine's GCC is held back by its CUDA, so the command itself asks for less.
      runner) require_version CMake 4.4 cmake --version && require_gcc 13 ;;
      sim | test) require_version CMake 4.4 cmake --version && require_gcc 16 ;;
      book | editor) ;;
      --json) continue ;;
      *) fail "--install takes any of these groups: runner, sim, amd, book, editor and test." ;;
    esac
    missing="$missing $(missing_packages "$group")"
  done
  # shellcheck disable=SC2086  # Split into package names.
  missing=$(printf '%s\n' $missing | sort -u | paste -s -d ' ')
  [ -n "$missing" ] || return 0

  has_command apt-get ||
    fail "missing: $missing (Debian's names). Without apt, use environment.yml: see docs/install.md."
  sudo=
  [ "$(id -u)" = 0 ] || sudo=sudo
  by_hand="Run: sudo apt-get install $missing. Without root, use environment.yml: see docs/install.md."
  say "this needs packages that are not installed: $missing"
  if [ -n "$sudo" ] && [ -z "${CI-}" ]; then
    { [ -t 0 ] && has_command sudo; } || fail "packages are missing. $by_hand"
    printf 'Install them with sudo apt-get? [Y/n] ' >&2
    read -r answer || answer=no
    case $answer in '' | [Yy]*) ;; *) fail "nothing was installed. $by_hand" ;; esac
  fi
  # One unreachable repository fails the update, yet the packages may be in another.
  $sudo apt-get update -qq >&2 || true
  # shellcheck disable=SC2086  # Split into package names.
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -q --no-install-recommends \
    -o DPkg::Lock::Timeout=600 $missing >&2 </dev/null ||
    fail "apt-get could not install $missing. See its message above, and docs/install.md."
  # The next build looks for the new packages.
  rm -f "$host/stamp"
  [ ! -f "$host/CMakeCache.txt" ] || touch "$host/CMakeCache.txt"
}

# A tree that was moved, whose compiler has changed or whose configuration was cut short starts afresh.
configure() {
  # shellcheck disable=SC2086  # CXX may hold options.
  made_for="$root, $(${CXX:-c++} --version | head -n 1)"
  if [ "$(cat "$host/configured" 2>/dev/null)" != "$made_for" ]; then
    cmake --fresh -G Ninja -S "$root" -B "$host" -DMEMLAB_BACKEND=sim \
      -DMEMLAB_REQUIRE_SIMULATOR=OFF && printf '%s\n' "$made_for" >"$host/configured"
  fi
}

# Turns Ninja's output into one line that rewrites itself, if a terminal is there to show it.
show_progress() {
  while read -r mark steps _; do
    if [ "$mark" = step ] && [ -t 2 ]; then printf '\rmemlab: building, step %s' "$steps" >&2; fi
  done
  if [ -t 2 ]; then printf '\r\033[K' >&2; fi
}

build_runner() {
  { mkdir -p "$host" && touch "$host.lock"; } 2>/dev/null ||
    fail "the checkout's build folder is not writable. Clone the course into a folder of your own."
  {
    flock -n 9 || { say "waiting for another memlab to finish building" && flock 9; }
    if is_built; then return 0; fi
    if [ -x "$host/bin/memlab" ] || has_gpu_toolchain; then
      install_groups runner
    else
      install_groups sim runner
    fi
    [ -x "$host/bin/memlab" ] || say "building the memlab command; only the first start does this"
    rm -f "$host/stamp"
    printf '%s\n' "$root" >"$host/stamp.new"
    {
      configure && NINJA_STATUS='step %f/%t ' ninja -C "$host" memlab_runner &&
        mv "$host/stamp.new" "$host/stamp"
    } </dev/null 2>&1 | tee "$host/launcher.log" | show_progress
    if [ ! -f "$host/stamp" ]; then
      cat "$host/launcher.log" >&2
      fail "the memlab command did not build. The cause is above; docs/install.md lists what it needs."
    fi
  } 9>"$host.lock"
}
