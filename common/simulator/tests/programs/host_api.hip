// The everyday host calls, and what kernels can do besides arithmetic.
#include <hip/hip_cooperative_groups.h>
#include <hip/hip_fp16.h>

#include <memlab/memlab.hpp>
#include <thread>

using memlab::Buffer;
using memlab::expect;

__constant__ int factors[2] = {3, 5};
static __device__ int tally;
__managed__ int managed = 7;

__global__ void use_variables() {
  atomicAdd(&tally, factors[threadIdx.x]);
  atomicAdd(&managed, 1);
}

void check_variables(memlab::Report& report) {
  const int ten = 10;
  int total = 0;
  HIP_CHECK(hipMemcpyToSymbol(HIP_SYMBOL(factors), &ten, sizeof ten, sizeof(int)));
  use_variables<<<1, 2>>>();
  HIP_CHECK(hipDeviceSynchronize());
  HIP_CHECK(hipMemcpyFromSymbol(&total, tally, sizeof total));
  report.check("variables", expect(total == 13 && managed == 9, "a device variable is wrong"));
}

struct Box {
  int* out;
  short corner[3];
};

__global__ void place_threads(Box box) {
  box.corner[threadIdx.x % 3] += 1;  // Each thread has its own copy.
  const dim3 at(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  const unsigned index = (at.z * gridDim.y * blockDim.y + at.y) * gridDim.x * blockDim.x + at.x;
  box.out[index] = index + box.corner[0] + box.corner[1] + box.corner[2];
}

void check_three_dimensions(memlab::Report& report) {
  const Buffer<int> d_out(2 * 3 * 4 * 5 * 3 * 7);
  place_threads<<<dim3(2, 3, 4), dim3(5, 3, 7)>>>({d_out.data(), {1, 1, -2}});
  report.check("three dimensions", compare(d_out, memlab::distinct<int>(d_out.size())));
}

__global__ void vote_and_shuffle(int* out, __half2* pair) {
  const int t = threadIdx.x;
  const auto tile = cooperative_groups::tiled_partition<8>(cooperative_groups::this_thread_block());
  const int results[] = {__syncthreads_count(t % 3 == 0),
                         __syncthreads_and(t < 127),
                         __shfl_up(t, 2, 8),
                         __shfl_down(t, 5, 16),
                         __shfl_xor(t, 3),
                         __shfl(t, 11, 8),
                         __any(t == 4),
                         __all(t < 64),
                         __popcll(__ballot(t < 5)),
                         static_cast<int>(tile.ballot(t == 12))};
  atomicAdd(pair, __floats2half2_rn(1, 2));
  if (t == 9) memcpy(out, results, sizeof results);
}

void check_waves(memlab::Report& report) {
  const Buffer<int> d_out(10);
  const Buffer<__half2> d_pair(std::vector{__float2half2_rn(0)});
  vote_and_shuffle<<<1, 128>>>(d_out.data(), d_pair.data());
  report.check("waves", compare(d_out, {43, 0, 9, 14, 10, 11, 1, 1, 5, 16}) &
                            compare(d_pair, {__floats2half2_rn(128, 256)}));
}

void check_pitches_and_streams(memlab::Report& report) {
  const std::vector<int> rows = memlab::distinct<int>(15);
  int* pinned = nullptr;
  int* pitched = nullptr;
  size_t pitch = 0;
  hipStream_t stream = nullptr;
  hipEvent_t start = nullptr;
  hipEvent_t stop = nullptr;
  float milliseconds = -1;
  HIP_CHECK(hipHostMalloc(&pinned, 60));
  HIP_CHECK(hipMallocPitch(&pitched, &pitch, 20, 3));
  HIP_CHECK(hipStreamCreate(&stream));
  HIP_CHECK(hipEventCreate(&start));
  HIP_CHECK(hipEventCreate(&stop));
  HIP_CHECK(hipEventRecord(start, stream));
  const bool refuses_unrecorded =
      hipEventElapsedTime(&milliseconds, start, stop) == hipErrorInvalidHandle;
  const bool remembers_once =
      hipGetLastError() == hipErrorInvalidHandle && hipPeekAtLastError() == hipSuccess;
  HIP_CHECK(
      hipMemcpy2DAsync(pitched, pitch, rows.data(), 20, 20, 3, hipMemcpyHostToDevice, stream));
  HIP_CHECK(hipMemcpy2D(pinned, 20, pitched, pitch, 20, 3, hipMemcpyDefault));
  HIP_CHECK(hipEventRecord(stop, hipStreamDefault));
  HIP_CHECK(hipEventSynchronize(stop));
  HIP_CHECK(hipEventElapsedTime(&milliseconds, start, stop));
  report.check("pitches", expect(pitch >= 20 && std::equal(rows.begin(), rows.end(), pinned),
                                 "the rows changed"));
  report.check(
      "events and errors",
      expect(refuses_unrecorded && remembers_once && milliseconds >= 0, "wrong error or time"));
}

void check_other_spellings(memlab::Report& report) {
  const Buffer<int> d_words(3);
  int* words = nullptr;
  hipStream_t stream = nullptr;
  HIP_CHECK(hipHostAlloc(reinterpret_cast<void**>(&words), 16, hipHostMallocDefault));
  HIP_CHECK(hipStreamCreate(&stream));
  HIP_CHECK(hipMemsetD32(d_words.data(), 0x01020304, 3));
  HIP_CHECK(hipDeviceSynchronize());
  HIP_CHECK(hipMemcpyDtoHAsync(words, d_words.data(), 12, stream));
  HIP_CHECK(
      hipMemcpyToSymbolAsync(HIP_SYMBOL(tally), words + 2, 4, 0, hipMemcpyHostToDevice, stream));
  HIP_CHECK(
      hipMemcpyFromSymbolAsync(words + 3, HIP_SYMBOL(tally), 4, 0, hipMemcpyDeviceToHost, stream));
  const auto add_one = [](hipStream_t, hipError_t, void* word) { ++*static_cast<int*>(word); };
  HIP_CHECK(hipStreamAddCallback(stream, add_one, words + 3, 0));
  HIP_CHECK(hipStreamSynchronize(stream));
  report.check("other spellings", expect(words[3] == 0x01020305, "the word changed on its way"));
  HIP_CHECK(hipFreeHost(words));
}

__global__ void count(int* total) { atomicAdd(total, 1); }

void check_host_threads(memlab::Report& report) {
  const Buffer<int> d_total(std::vector{0});
  const auto launch = [&] {
    for (int i = 0; i < 200; ++i) count<<<2, 5>>>(d_total.data());
  };
  std::thread other(launch);
  launch();
  other.join();
  report.check("host threads", compare(d_total, {4000}));
}

// Lanes that are active together share one atomic, and each gets a place of its own.
__global__ void draw_places(int* taken, int* next) {
  if (threadIdx.x % 3 == 0) return;
  const auto group = cooperative_groups::coalesced_threads();
  int first = 0;
  if (group.thread_rank() == 0) first = atomicAdd(next, static_cast<int>(group.size()));
  atomicAdd(&taken[group.shfl(first, 0) + group.thread_rank()], 1);
}

void check_coalesced_group(memlab::Report& report) {
  const Buffer<int> d_taken(std::vector(64, 0));
  const Buffer<int> d_next(std::vector{0});
  draw_places<<<1, 96>>>(d_taken.data(), d_next.data());
  report.check("coalesced group", compare(d_taken, std::vector(64, 1)));
}

void check_cooperative_launch(memlab::Report& report) {
  const Buffer<int> d_total(std::vector{0});
  int* total = d_total.data();
  void* arguments[] = {static_cast<void*>(&total)};
  HIP_CHECK(hipLaunchCooperativeKernel(count, dim3(3), dim3(7), arguments, 0, nullptr));
  report.check("cooperative launch", compare(d_total, {21}));
}

int main() {
  memlab::Report report("Host calls");
  check_variables(report);
  check_three_dimensions(report);
  check_waves(report);
  check_pitches_and_streams(report);
  check_other_spellings(report);
  check_host_threads(report);
  check_coalesced_group(report);
  check_cooperative_launch(report);
  return report.finish();
}
