// The host and the GPU at work on the same managed or pinned memory.
// targets: gfx942 sm_90
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <thread>

#include "scenario.hpp"

constexpr int kInts = 3000;  // Two pages and a part of a third.
constexpr size_t kBytes = kInts * sizeof(int);

int* managed(size_t bytes = kBytes) {
  int* memory = nullptr;
  hipMallocManaged(&memory, bytes);
  std::memset(memory, 0, bytes);
  return memory;
}

void require(bool holds) {
  if (!holds) std::exit(3);
}

__global__ void number(int* out) { out[blockIdx.x] = static_cast<int>(blockIdx.x); }

SCENARIO(reads_after_launch, "missing-wait") {
  int* out = managed();
  number<<<kInts, 1>>>(out);  // <- reads_after_launch
  hipMemPrefetchAsync(out, kBytes, hipCpuDeviceId);
  if (kFixed) hipDeviceSynchronize();
  require(out[kInts - 1] == kInts - 1);  // <- reads_after_launch
}

__global__ void count(int* total) { atomicAdd(total, 1); }

SCENARIO(resets_a_counter, "missing-wait") {
  int* total = managed(sizeof(int));
  count<<<1, 8>>>(total);  // <- resets_a_counter
  count<<<1, 8>>>(total);
  if (kFixed) hipStreamSynchronize(nullptr);
  *total = 0;  // <- resets_a_counter
}

SCENARIO(reads_after_async_copy, "missing-wait") {
  int* pinned = nullptr;
  hipEvent_t copied = nullptr;
  hipHostMalloc(&pinned, kBytes);
  hipEventCreate(&copied);
  const int* d_in = zeros(kInts);
  hipMemcpyAsync(pinned, d_in, kBytes, hipMemcpyDeviceToHost);  // <- reads_after_async_copy
  hipEventRecord(copied);
  hipStreamWaitEvent(nullptr, copied);  // Holds up the stream, not the host.
  if (kFixed) hipEventSynchronize(copied);
  int kept[kInts];
  std::memcpy(kept, pinned, kBytes);  // <- reads_after_async_copy
  require(kept[7] == 0);
}

SCENARIO(refills_a_copys_source, "missing-wait") {
  int* pinned = nullptr;
  hipHostMalloc(&pinned, kBytes);
  int* d_out = zeros(2 * kInts);
  for (int* to : {d_out, d_out + kInts}) {
    std::memset(pinned, 1, kBytes);                             // <- refills_a_copys_source
    hipMemcpyAsync(to, pinned, kBytes, hipMemcpyHostToDevice);  // <- refills_a_copys_source
    if (kFixed) hipStreamSynchronize(nullptr);
  }
}

SCENARIO(refills_from_a_file, "missing-wait") {
  int* pinned = nullptr;
  hipHostMalloc(&pinned, kBytes);
  std::FILE* file = std::fopen("/dev/zero", "rb");
  for (int chunk = 0; chunk < 2; ++chunk) {
    if (std::fread(pinned, kBytes, 1, file) != 1) break;                  // <- refills_from_a_file
    hipMemcpyAsync(zeros(kInts), pinned, kBytes, hipMemcpyHostToDevice);  // <- refills_from_a_file
    if (kFixed) hipStreamSynchronize(nullptr);
  }
  std::fclose(file);
}

SCENARIO(saves_to_a_file, "missing-wait") {
  int* out = managed();
  std::ofstream file("/proc/self/fd/" + std::to_string(fileno(std::tmpfile())));
  number<<<kInts, 1>>>(out);  // <- saves_to_a_file
  if (kFixed) hipDeviceSynchronize();
  file.write(reinterpret_cast<char*>(out), kBytes);  // <- saves_to_a_file
}

SCENARIO(reads_after_many_uploads, "missing-wait") {
  constexpr size_t kUploads = 17000;  // More than can be locked at once.
  const size_t page = getpagesize();
  const char* in = reinterpret_cast<char*>(managed(kUploads * page));
  char* d_page = zeros<char>(page);
  int* out = managed();
  for (size_t i = 0; i < kUploads; ++i)
    hipMemcpyAsync(d_page, in + i * page, page, hipMemcpyDefault);
  number<<<kInts, 1>>>(out);  // <- reads_after_many_uploads
  if (kFixed) hipDeviceSynchronize();
  require(out[1] == 1);  // <- reads_after_many_uploads
}

__global__ void add_up(int* total, const int* in) { atomicAdd(total, in[blockIdx.x]); }

SCENARIO(changes_a_kernels_input, "missing-wait") {
  int* in = managed();
  int* d_total = zeros(1);
  add_up<<<kInts, 1>>>(d_total, in);  // <- changes_a_kernels_input
  add_up<<<kInts, 1>>>(d_total, in);
  if (kFixed) hipDeviceSynchronize();
  in[kInts - 1] = 1;  // <- changes_a_kernels_input
}

SCENARIO(reads_what_was_input_then_output, "missing-wait") {
  int* data = managed();
  add_up<<<kInts, 1>>>(zeros(1), data);
  number<<<kInts, 1>>>(data);  // <- reads_what_was_input_then_output
  add_up<<<kInts, 1>>>(zeros(1), data);
  if (kFixed) hipDeviceSynchronize();
  require(data[1] == 1);  // <- reads_what_was_input_then_output
}

SCENARIO(shares_an_input, "none") {
  int* in = managed();
  add_up<<<kInts / 2, 1>>>(zeros(1), in);
  in[kInts / 2] = 5;
  int ends[2];
  require(in[0] == 0 && pipe(ends) == 0 && write(ends[1], in, sizeof(int)) == sizeof(int));
}

__global__ void work_unless(const volatile int* cancelled, int* out) {
  if (*cancelled == 0) *out = 1;
}

SCENARIO(cancels_a_kernel, "none") {
  int* cancelled = managed(sizeof(int));
  work_unless<<<1, 1>>>(cancelled, zeros(1));
  *static_cast<volatile int*>(cancelled) = 1;
}

SCENARIO(reads_in_threads, "missing-wait") {
  int* out = managed();
  int* other = managed();
  number<<<kInts, 1>>>(out);  // <- reads_in_threads
  number<<<kInts, 1>>>(other);
  if (kFixed) hipDeviceSynchronize();
  std::jthread readers[4];
  for (std::jthread& reader : readers) {
    reader = std::jthread([out] { require(out[5] == 5); });  // <- reads_in_threads
  }
}

__global__ void spell(char* text) { text[threadIdx.x] = threadIdx.x == 0 ? 'a' : 0; }
__global__ void say(const char* text) { printf("%s\n", text); }

SCENARIO(prints_what_is_pending, "none") {
  char* text = reinterpret_cast<char*>(managed(2));
  spell<<<1, 2>>>(text);
  say<<<1, 1>>>(text);
}

SCENARIO(uses_the_other_half, "none") {
  int* both = managed();
  number<<<kInts / 2, 1>>>(both);
  both[kInts / 2] = 5;
  int ends[2];
  require(pipe(ends) == 0 && write(ends[1], &both[kInts / 2], sizeof(int)) == sizeof(int));
}

SCENARIO(waits_in_other_calls, "none") {
  int* out = managed();
  int* d_other = zeros(1);
  int plain = 0;
  number<<<kInts, 1>>>(out);
  hipMemcpy(d_other, &plain, sizeof plain, hipMemcpyHostToDevice);
  require(out[1] == 1);
  number<<<kInts, 1>>>(out);
  hipMemcpyAsync(&plain, d_other, sizeof plain, hipMemcpyDeviceToHost);  // Not pinned, so it waits.
  require(out[2] == 2);
  number<<<kInts, 1>>>(out);
  hipLaunchHostFunc(nullptr, [](void* data) { require(static_cast<int*>(data)[3] == 3); }, out);
  number<<<kInts, 1>>>(out);
  hipFree(d_other);
  require(out[4] == 4);
  hipEvent_t done = nullptr;
  float milliseconds = 0;
  hipEventCreate(&done);
  number<<<kInts, 1>>>(out);
  hipEventRecord(done);
  while (hipEventElapsedTime(&milliseconds, done, done) == hipErrorNotReady) continue;
  require(out[5] == 5);
}

SCENARIO(copies_what_is_pending, "none") {
  int* out = managed();
  int* d_copy = zeros(kInts);
  number<<<kInts, 1>>>(out);
  hipMemcpyAsync(d_copy, out, kBytes, hipMemcpyDefault);
  hipMemsetAsync(out, 0, kBytes);
  hipMemcpy(out, d_copy, kBytes, hipMemcpyDefault);
  require(out[9] == 9);
}

__global__ void raise_flag(volatile int* flag) { *flag = 1; }
__global__ void report_progress(int* done) {
  atomicAdd(done, 1);
  __threadfence_system();
}
__global__ void tell_the_host(int* done) { atomicAdd_system(done, 1); }

SCENARIO(polls_a_flag, "none") {
  int* out = managed();
  int* flag = managed(sizeof(int));
  const volatile int* polled = flag;
  number<<<kInts, 1>>>(out);
  raise_flag<<<1, 1>>>(flag);
  while (*polled != 1) continue;
  require(out[6] == 6);
  report_progress<<<1, 1>>>(flag);
  while (*polled != 2) continue;
  tell_the_host<<<1, 1>>>(flag);
  while (*polled != 3) continue;
}
