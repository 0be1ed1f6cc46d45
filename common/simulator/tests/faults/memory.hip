// targets: gfx942 sm_90
#include <vector>

#include "scenario.hpp"

__global__ void left_neighbour(const int* in, int* out) {
  if (kFixed && threadIdx.x == 0) return;
  out[threadIdx.x] = in[threadIdx.x - 1];  // <- left_neighbour
}
SCENARIO(left_neighbour, "out-of-bounds") { left_neighbour<<<1, 64>>>(zeros(64), zeros(64)); }

__global__ void into_the_next_array(int* out) {
  __shared__ int first[32];
  __shared__ int second[32];
  second[threadIdx.x] = 1;
  first[threadIdx.x + (kFixed ? 0 : 1)] = 2;  // <- into_the_next_array
  __syncthreads();
  out[threadIdx.x] = first[1] + second[threadIdx.x];
}
SCENARIO(into_the_next_array, "out-of-bounds") { into_the_next_array<<<1, 32>>>(zeros(32)); }

__global__ void constant_index(int* out) {
  __shared__ int tile[4];
  int* last = tile + (kFixed ? 3 : 4);
  *last = 1;  // <- constant_index
  *out = 0;
}
SCENARIO(constant_index, "out-of-bounds") { constant_index<<<1, 1>>>(zeros(1)); }

__global__ void local_array(int* out) {
  int counts[4] = {};
  ++counts[threadIdx.x % (kFixed ? 4 : 5)];  // <- local_array
  out[threadIdx.x] = counts[out[threadIdx.x]];
}
SCENARIO(local_array, "out-of-bounds") { local_array<<<1, 32>>>(zeros(32)); }

__global__ void unrolled_too_far(const int* in, int* out) {
  int items[4];
  for (int i = 0; i <= (kFixed ? 3 : 4); ++i) items[i] = in[i];  // <- unrolled_too_far
  *out = items[0] + items[3];
}
SCENARIO(unrolled_too_far, "out-of-bounds") { unrolled_too_far<<<1, 1>>>(zeros(8), zeros(1)); }

__global__ void into_the_next_row(int* out) {
  __shared__ int tile[kFixed ? 8 : 16][kFixed ? 16 : 8];
  tile[threadIdx.y][threadIdx.x] = threadIdx.x;  // <- into_the_next_row
  __syncthreads();
  const unsigned flat = 16 * threadIdx.y + threadIdx.x;
  if (kFixed) out[flat] = tile[0][flat];
}
SCENARIO(into_the_next_row, "out-of-bounds") { into_the_next_row<<<1, dim3(16, 8)>>>(zeros(128)); }

struct Bucket {
  int keys[31];
  int size;
};
__global__ void into_the_next_member(Bucket* bucket) {
  atomicAdd(&bucket->keys[threadIdx.x], 1);  // <- into_the_next_member
}
SCENARIO(into_the_next_member, "out-of-bounds") {
  into_the_next_member<<<1, kFixed ? 31 : 32>>>(zeros<Bucket>(1));
}

__global__ void wide_tail(const float4* in, float4* out) {
  out[threadIdx.x] = in[threadIdx.x];  // <- wide_tail
}
SCENARIO(wide_tail, "out-of-bounds") {
  wide_tail<<<1, 8>>>(reinterpret_cast<float4*>(zeros(kFixed ? 32 : 30)), zeros<float4>(8));
}

SCENARIO(copy_too_long, "out-of-bounds") {
  std::vector<int> host(65);
  hipMemcpy(zeros(64), host.data(), kFixed ? 256 : 260, hipMemcpyHostToDevice);  // <- copy_too_long
}

__global__ void shared_vector(int* out) {
  alignas(16) __shared__ int tile[40];
  constexpr int kPitch = kFixed ? 4 : 5;
  *reinterpret_cast<int4*>(tile + kPitch * threadIdx.x) = {1, 2, 3, 4};  // <- shared_vector
  __syncthreads();
  out[threadIdx.x] = tile[0];
}
SCENARIO(shared_vector, "misaligned") { shared_vector<<<1, 8>>>(zeros(8)); }

__global__ void accumulate(int* total) {
  total[threadIdx.x] += 1;  // <- accumulate short_memset through_a_copy
}
SCENARIO(accumulate, "uninitialized") {
  int* total = nullptr;
  hipMalloc(&total, 256);
  accumulate<<<1, 64>>>(kFixed ? zeros(64) : total);
}
SCENARIO(short_memset, "uninitialized") {
  int* total = nullptr;
  hipMalloc(&total, 256);
  hipMemset(total, 0, kFixed ? 256 : 255);
  accumulate<<<1, 64>>>(total);
}
SCENARIO(through_a_copy, "uninitialized") {
  int* fresh = nullptr;
  int* copy = zeros(64);
  hipMalloc(&fresh, 256);
  hipMemcpy(copy, kFixed ? zeros(64) : fresh, 256, hipMemcpyDeviceToDevice);
  accumulate<<<1, 64>>>(copy);
}

__global__ void left_by_the_last_block(int* out) {
  __shared__ int slot[64];
  if (kFixed || blockIdx.x == 0) slot[threadIdx.x] = 1;
  __syncthreads();
  out[blockIdx.x * 64 + threadIdx.x] = slot[63 - threadIdx.x];  // <- left_by_the_last_block
}
SCENARIO(left_by_the_last_block, "uninitialized") { left_by_the_last_block<<<2, 64>>>(zeros(128)); }

__global__ void unset_sums(const float* in, float* out, int rounds) {
  float sums[2];
  if (kFixed) sums[0] = sums[1] = 0;
  for (int round = 0; round < rounds; ++round) {
    for (int i = 0; i < 2; ++i) sums[i] += in[i];
  }
  *out = sums[0] * sums[1];  // <- unset_sums
}
SCENARIO(unset_sums, "uninitialized") { unset_sums<<<1, 1>>>(zeros<float>(2), zeros<float>(1), 3); }

// Spare items are doubled too, which does no harm until one is stored.
__global__ void unset_spare_items(int* data, int count) {
  int items[4];
  for (int i = 0; i < 4; ++i) {
    if (i < count) items[i] = data[i];
  }
  for (int& item : items) item *= 2;
  for (int i = 0; i < 4; ++i) {
    if (!kFixed || i < count) data[i] = items[i];  // <- unset_spare_items
  }
}
SCENARIO(unset_spare_items, "uninitialized") { unset_spare_items<<<1, 1>>>(zeros(4), 3); }

__global__ void set_by_one_lane(int* counter, int* out) {
  int first[1];
  if (threadIdx.x == 0) first[0] = atomicAdd(counter, 32);
  out[__shfl(first[0], 0) + threadIdx.x] = 1;
}
SCENARIO(set_by_one_lane, "none") { set_by_one_lane<<<2, 32>>>(zeros(1), zeros(64)); }

struct Flags {
  unsigned low : 3, high : 9;
};
__global__ void bit_fields_are_set(Flags* out) {
  __shared__ Flags flags;
  flags.low = 1;
  flags.high = 2;
  __syncthreads();
  *out = flags;
}
SCENARIO(bit_fields_are_set, "none") { bit_fields_are_set<<<1, 1>>>(zeros<Flags>(1)); }

struct Padded {
  char tag;
  double value;
};
__global__ void padding_is_copied(Padded* out) {
  __shared__ Padded tile[32];
  tile[threadIdx.x].tag = 'a';
  tile[threadIdx.x].value = 1;
  __syncthreads();
  out[threadIdx.x] = tile[31 - threadIdx.x];
  Padded changed = tile[threadIdx.x ^ 1];
  changed.value += 1;
  out[32 + threadIdx.x] = changed;
}
SCENARIO(padding_is_copied, "none") { padding_is_copied<<<1, 32>>>(zeros<Padded>(64)); }

__global__ void fill(int* out) {
  out[threadIdx.x] = 1;  // <- after_free null_pointer
}
SCENARIO(after_free, "invalid-pointer") {
  int* out = zeros(64);
  if (!kFixed) hipFree(out);  // <- after_free
  zeros(64);
  fill<<<1, 64>>>(out);
}
SCENARIO(null_pointer, "invalid-pointer") { fill<<<1, 64>>>(kFixed ? zeros(64) : nullptr); }

SCENARIO(freed_twice, "invalid-pointer") {
  int* memory = zeros(1);
  hipFree(memory);               // <- freed_twice
  if (!kFixed) hipFree(memory);  // <- freed_twice
}

SCENARIO(host_reads_device_memory, "invalid-pointer") {
  int* memory = zeros(4);
  if (kFixed) hipMallocManaged(&memory, 16);
  memory[2] = 1;  // <- host_reads_device_memory
}

SCENARIO(copy_the_wrong_way, "invalid-pointer") {
  int host = 0;
  const hipMemcpyKind way = kFixed ? hipMemcpyDeviceToHost : hipMemcpyHostToDevice;
  hipMemcpy(&host, zeros(1), 4, way);  // <- copy_the_wrong_way
}

SCENARIO(past_the_memory_limit, "unsupported") {
  void* memory = nullptr;
  hipMalloc(&memory, size_t{1} << (kFixed ? 10 : 40));  // <- past_the_memory_limit
}
