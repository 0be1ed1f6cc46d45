#!/usr/bin/env bash
# Runs the real launcher in a small checkout whose runner is a script. apt-get is a stand-in.
# shellcheck source=common/cmake/tests/harness.sh
source "$(dirname -- "$0")/../../cmake/tests/harness.sh"

checkout="$scratch/my cours[e] é"
mkdir -p "$checkout"/{chapters,common/{cmake,launcher,runner}}
cp "$source_dir/memlab" "$checkout"
cp "$source_dir/common/launcher/setup.sh" "$checkout/common/launcher"
cat >"$checkout/CMakeLists.txt" <<'END'
cmake_minimum_required(VERSION 4.4)
project(small NONE)
set(runner "${PROJECT_SOURCE_DIR}/common/runner/runner.sh")
add_custom_command(OUTPUT bin/memlab COMMAND compile "${runner}" DEPENDS "${runner}" VERBATIM)
add_custom_target(memlab_runner DEPENDS bin/memlab)
END

write_runner() { printf '#!/bin/sh\n%s\n' "$1" >"$checkout/common/runner/runner.sh"; }
list_packages() { printf '%s\n' "$@" >"$checkout/common/launcher/packages.txt"; }
mock_compiler() { mock compile "echo compiled >>$scratch/builds; $1"; }
answer() { echo "$1" | script -qec "'$checkout/memlab' --install book" /dev/null; }
memlab() { "$checkout/memlab" "$@"; }

# shellcheck disable=SC2016
readonly kCompile='install "$1" bin/memlab'
write_runner 'printf "<%s>" "$@"'
list_packages 'runner cmake cmake'
mock_compiler "$kCompile"
mock apt-get "echo \"\$*\" >>$scratch/apt"
mock sudo "echo sudo >>$scratch/apt; \"\$@\""
mock id 'echo 0'
mock nvidia-smi 'exit 9'
export ROCM_PATH=$scratch/rocm
unset CI CXX

test_arguments_output_and_status_pass_through() {
  expect_status 0 memlab run 'a b' ''
  expect_exactly out '<run><a b><>'
  write_runner 'pwd; exit 1'
  ln -s "$checkout/memlab" link
  expect_status 1 ./link
  expect_exactly out "$scratch"
}

test_a_warm_start_runs_no_build_tool() {
  expect_status 0 memlab list
  mock ninja 'exit 1'
  mock cmake 'exit 1'
  expect_status 0 memlab list
  expect_exactly err ''
}

test_a_moved_checkout_builds_again() {
  expect_status 0 memlab list
  mv "$checkout" moved
  expect_status 0 moved/memlab list
  expect_text moved/build/host/CMakeCache.txt "$scratch/moved"
}

test_two_instances_build_once() {
  mock_compiler "sleep 0.5; $kCompile"
  memlab first >other 2>/dev/null &
  expect_status 0 memlab second
  wait $!
  expect_exactly other '<first>'
  expect_exactly builds compiled
}

test_a_killed_build_is_repaired() {
  mock_compiler "install /dev/null bin/memlab; touch $scratch/started; sleep 60"
  setsid "$checkout/memlab" list 2>/dev/null &
  until [[ -e started ]]; do sleep 0.05; done
  pkill -KILL --session $!
  mock_compiler "$kCompile"
  expect_status 0 memlab list
  expect_exactly out '<list>'
}

test_a_failed_build_shows_the_cause_and_is_not_remembered() {
  mock_compiler 'echo "runner.cpp:3: oops"; exit 1'
  expect_status 2 memlab list --json
  expect_text err 'runner.cpp:3: oops'
  expect_text out '{"ok": false, "error": "'
  python3 -m json.tool out >/dev/null
  expect_status 2 memlab list
  expect_exactly out ''
}

test_run_installs_only_what_it_lacks() {
  list_packages 'runner cmake cmake' 'runner,test libfmt-dev <absent.h>' 'sim llvm absent' \
    'book doxygen absent'
  expect_status 0 memlab run
  expect_text apt ' libfmt-dev llvm'
  expect_no_text apt cmake
  expect_no_text apt doxygen
}

test_a_gpu_machine_with_the_headers_installs_nothing() {
  list_packages 'runner libfmt-dev <absent.h>' 'sim llvm absent'
  mkdir -p "$checkout/third_party/include"
  touch "$checkout/third_party/include/absent.h"
  mock nvcc true
  mock c++ 'echo 13.3.0'
  mock nvidia-smi true
  expect_status 0 memlab run
  [[ ! -e apt ]] || die "apt-get ran"
}

test_debians_hip_is_never_put_beside_rocm() {
  list_packages 'amd,test libamdhip64-dev <absent.h>' 'test mypy absent'
  mkdir -p rocm/include/hip
  expect_status 0 memlab --install amd test
  expect_text apt mypy
  expect_no_text apt libamdhip64-dev
}

test_a_user_is_asked_before_anything_is_installed() {
  list_packages 'book doxygen absent'
  mock id 'echo 1000'
  expect_status 2 memlab --install book
  expect_text err 'sudo apt-get install doxygen'
  expect_status 2 answer n
  [[ ! -e apt ]] || die "apt-get ran"
  expect_status 0 answer y
  expect_text apt sudo
  expect_text apt doxygen
}

test_an_old_compiler_or_cmake_is_named_before_anything_is_installed() {
  list_packages 'sim llvm absent'
  mock c++ 'echo 14.2.0'
  expect_status 2 memlab run --json
  expect_text out 'needs GCC 16 or later, and found 14.2.0'
  expect_text err environment.yml
  mock cmake 'echo cmake version 3.25.1'
  expect_status 2 memlab run
  expect_text err 'needs CMake 4.4 or later, and found 3.25.1'
  [[ ! -e apt ]] || die "apt-get ran"
}

test_a_new_compiler_starts_a_fresh_tree() {
  expect_status 0 memlab list
  echo 'STALE:STRING=yes' >>"$checkout/build/host/CMakeCache.txt"
  mock c++ 'echo 17.1.0'
  write_runner true
  expect_status 0 memlab list
  expect_no_text "$checkout/build/host/CMakeCache.txt" STALE
}

test_an_unknown_group_gets_the_valid_ones() {
  expect_status 2 memlab --install boook
  expect_text err 'sim, amd, book'
}

"$1"
