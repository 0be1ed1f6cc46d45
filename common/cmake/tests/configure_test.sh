#!/usr/bin/env bash
# Configures a course of one chapter, with stand-ins for the GPU's tools.
# shellcheck source=common/cmake/tests/harness.sh
source "$(dirname -- "$0")/harness.sh"

course="$scratch/my cours[e] é"
chapter=$course/chapters/01_only
mkdir -p "$chapter" "$course/common"
cp "$source_dir/CMakeLists.txt" "$course"
cp -r "$source_dir"/common/{amd,cmake} "$course/common"
rm -f "$course/common/cmake/exercises.cmake"
touch "$chapter"/{main,bench}.hip
cat >"$chapter/CMakeLists.txt" <<'END'
memlab_chapter(TARGETS gfx942 sm_90)
memlab_expect_instruction("ld\\.global\\.v4" sm_80 sm_90)
memlab_bench_libraries(NVIDIA CUDA::cublas)
END

mock rocminfo 'exit 1'
mock nvidia-smi 'printf "9.0\n9.0\n"'
# Its "program" exits with the status in the source; its "assembly" is the source.
# shellcheck disable=SC2016
mock nvcc '
  if [ "$3" = -E ]; then exec "$2" --version; fi
  while [ "$1" != -MF ]; do shift; done
  : >"$2"
  if [ "$6" = -ptx ]; then cp "$5" "$4"; exit; fi
  printf "#!/bin/sh\nexit %s\n" "$(head -n 1 "$5")" >"$4" && chmod +x "$4"'
unset NVCC_CCBIN CUDA_HOME CUDA_PATH ROCM_PATH

configure() { cmake -G Ninja -S "$course" -B tree "$@"; }

catalog() {
  python3 -c 'import json, sys; print(eval(sys.argv[1], json.load(open("tree/catalog.json"))))' "$1"
}

test_without_a_preset_it_builds_for_the_gpu_present() {
  expect_status 0 configure
  expect_status 0 catalog 'backend, targets, source_dir, compile[0]'
  expect_exactly out "('nvidia', ['sm_90'], '$course', '$scratch/mocks/nvcc')"
  expect_status 0 catalog '[chapters[0][k] for k in ("targets", "programs", "bench", "bench_flags")]'
  expect_exactly out "[['gfx942', 'sm_90'], ['main'], True, ['-lcublas']]"
}

test_nvcc_is_given_a_gcc_that_it_accepts() {
  mkdir refused accepted
  ln -s /bin/false refused/g++
  ln -s /bin/true accepted/g++
  PATH=$scratch/refused:$scratch/accepted:$PATH expect_status 0 configure
  expect_status 0 catalog 'compile[1:3]'
  expect_exactly out "['-ccbin', '$scratch/accepted/g++']"
}

test_without_a_gpu_or_llvm_it_says_what_to_install() {
  mock nvidia-smi 'exit 9'
  expect_status 1 configure -DMEMLAB_LLVM_CONFIG=OFF
  expect_text err "--install sim"
  expect_status 0 configure -DMEMLAB_REQUIRE_SIMULATOR=OFF -DMEMLAB_BUILD_RUNNER=OFF
  expect_status 0 catalog 'backend, "compile" in globals(), len(chapters)'
  expect_exactly out "('sim', False, 1)"
}

test_a_program_passes_fails_or_skips_by_its_status() {
  expect_status 0 configure
  for outcome in 0:0:Passed 77:0:Skipped 1:8:Failed; do
    IFS=: read -r program ctest word <<<"$outcome"
    echo "$program" >"$chapter/main.hip"
    expect_status 0 ninja -C tree
    expect_status "$ctest" ctest --test-dir tree -R 01_only/main@sm_90
    expect_text out "$word"
  done
}

test_an_instruction_must_be_in_the_assembly() {
  expect_status 0 configure
  for outcome in ld.global.v4.f32:0 ld.global.f32:8; do
    echo "${outcome%:*}" >"$chapter/main.hip"
    expect_status 0 ninja -C tree
    expect_status "${outcome#*:}" ctest --test-dir tree -L instruction --no-tests=error
  done
}

test_a_new_program_reaches_the_catalog() {
  expect_status 0 configure
  touch "$chapter/cases.hip"
  expect_status 0 ninja -C tree
  expect_status 0 catalog 'chapters[0]["programs"]'
  expect_exactly out "['main', 'cases']"
}

test_unknown_names_get_the_valid_ones() {
  expect_status 1 configure -DMEMLAB_BACKEND=cuda
  expect_text err "auto, sim, nvidia or amd"
  echo 'memlab_chapter(TARGETS gfx9000)' >"$chapter/CMakeLists.txt"
  expect_status 1 configure -DMEMLAB_BACKEND=nvidia
  expect_text err "'gfx9000' is not a target"
}

"$1"
