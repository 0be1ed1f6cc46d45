// HIP's errors, devices, streams and events. Every call finishes before it returns, so a stream is
// only a name.
#include <chrono>
#include <cstdio>
#include <optional>
#include <utility>

#include "runtime/simulator.hpp"

using memlab::sim::Device;
using memlab::sim::fail;

struct ihipStream_t {};
struct ihipEvent_t {
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

namespace {

constexpr int kThreadsPerMultiprocessor = 2048;

thread_local hipError_t last_error = hipSuccess;

}  // namespace

hipError_t memlab::sim::fail(hipError_t error) { return last_error = error; }

hipError_t hipGetLastError() { return std::exchange(last_error, hipSuccess); }
hipError_t hipPeekAtLastError() { return last_error; }

const char* hipGetErrorName(hipError_t error) {
#define NAME(name, value, description) \
  if (error == (name)) return #name;
  MEMLAB_HIP_ERRORS(NAME)
  return "hipErrorUnknown";
}

const char* hipGetErrorString(hipError_t error) {
#define DESCRIPTION(name, value, description) \
  if (error == (name)) return description;
  MEMLAB_HIP_ERRORS(DESCRIPTION)
  return "unknown error";
}

hipError_t hipGetDeviceCount(int* count) {
  *count = 1;
  return hipSuccess;
}

hipError_t hipGetDevice(int* device) {
  *device = 0;
  return hipSuccess;
}

hipError_t hipSetDevice(int device) {
  return device == 0 ? hipSuccess : fail(hipErrorInvalidDevice);
}

hipError_t hipDeviceSynchronize() {
  Device()->pending_accesses.finish();
  return hipSuccess;
}

hipError_t hipDeviceReset() { return hipDeviceSynchronize(); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device) {
  if (device != 0) return fail(hipErrorInvalidDevice);
  const Device simulator;
  const memlab::sim::Target& target = simulator->machine.target;
  const std::string name(target.name);
  hipDeviceProp_t& p = *properties = {};
  std::snprintf(p.name, sizeof p.name, "simulated %s (%u lanes, %u banks)", name.c_str(),
                target.lanes, target.banks());
  std::snprintf(p.gcnArchName, sizeof p.gcnArchName, "%s", name.c_str());
  // sm_90 is 9.0, and gfx942 is 9.4 with a last digit for the stepping.
  const std::string version = name.substr(3, name.size() - (target.is_nvidia() ? 3 : 4));
  p.major = std::stoi(version) / 10;
  p.minor = std::stoi(version) % 10;
  p.warpSize = static_cast<int>(target.lanes);
  p.totalGlobalMem = p.memPitch = simulator->memory_limit;
  p.totalConstMem = p.regsPerBlock = 65536;
  p.textureAlignment = 256;
  p.sharedMemPerBlock = target.default_shared_kib * 1024ULL;
  p.sharedMemPerBlockOptin = p.sharedMemPerMultiprocessor = p.maxSharedMemoryPerMultiProcessor =
      target.shared_kib * 1024ULL;
  p.multiProcessorCount = memlab::sim::kMultiprocessors;
  p.maxThreadsPerMultiProcessor = kThreadsPerMultiprocessor;
  p.maxThreadsPerBlock = p.maxThreadsDim[0] = p.maxThreadsDim[1] = memlab::sim::kMaxBlockThreads;
  p.maxThreadsDim[2] = target.is_nvidia() ? 64 : p.maxThreadsPerBlock;
  p.maxGridSize[0] = INT32_MAX;
  p.maxGridSize[1] = p.maxGridSize[2] = target.is_nvidia() ? 65535 : INT32_MAX;
  // Placeholders, for programs that divide by them: the simulator has no clocks and no caches.
  p.clockRate = p.memoryClockRate = 1'000'000;
  p.memoryBusWidth = 64;
  p.l2CacheSize = 1 << 20;
  p.asicRevision = p.canMapHostMemory = p.managedMemory = 1;
  p.cooperativeLaunch = 1;
  p.clusterLaunch = target.max_cluster_blocks > 1 ? 1 : 0;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device) {
  hipDeviceProp_t properties;
  if (const hipError_t error = hipGetDeviceProperties(&properties, device); error != hipSuccess)
    return error;
#define READ(name, property)                        \
  if (attribute == hipDeviceAttribute##name) {      \
    *value = static_cast<int>(properties.property); \
    return hipSuccess;                              \
  }
  MEMLAB_HIP_ATTRIBUTES(READ)
  return fail(hipErrorInvalidValue);
}

hipError_t hipStreamCreate(hipStream_t* stream) {
  *stream = new ihipStream_t;
  return hipSuccess;
}

hipError_t hipStreamDestroy(hipStream_t stream) {
  delete stream;
  return hipDeviceSynchronize();
}

hipError_t hipStreamSynchronize(hipStream_t /*stream*/) { return hipDeviceSynchronize(); }

hipError_t hipStreamWaitEvent(hipStream_t /*stream*/, hipEvent_t event, unsigned /*flags*/) {
  return event == nullptr ? fail(hipErrorInvalidHandle) : hipSuccess;
}

hipError_t hipEventCreate(hipEvent_t* event) {
  *event = new ihipEvent_t;
  return hipSuccess;
}

hipError_t hipEventDestroy(hipEvent_t event) {
  delete event;
  return hipSuccess;
}

hipError_t hipEventRecord(hipEvent_t event, hipStream_t /*stream*/) {
  if (event == nullptr) return fail(hipErrorInvalidHandle);
  event->recorded = std::chrono::steady_clock::now();
  return hipSuccess;
}

hipError_t hipEventSynchronize(hipEvent_t event) {
  return event == nullptr ? fail(hipErrorInvalidHandle) : hipDeviceSynchronize();
}

// This is how long simulating took. It says nothing about a GPU.
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop) {
  if (start == nullptr || stop == nullptr || !start->recorded || !stop->recorded)
    return fail(hipErrorInvalidHandle);
  hipEventSynchronize(stop);  // Success tells the host that the event has passed.
  *milliseconds =
      std::chrono::duration<float, std::milli>(*stop->recorded - *start->recorded).count();
  return hipSuccess;
}
