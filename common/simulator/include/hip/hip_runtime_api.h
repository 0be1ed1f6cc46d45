// The host calls of the HIP runtime that the simulator implements.
#pragma once

#include <stddef.h>

#include "hip_vector_types.h"

// The release whose API this follows.
#define HIP_VERSION_MAJOR 7
#define HIP_VERSION_MINOR 0
#define HIP_VERSION (HIP_VERSION_MAJOR * 10000000 + HIP_VERSION_MINOR * 100000)

// X(name, value, description). The values are HIP's.
#define MEMLAB_HIP_ERRORS(X)                                              \
  X(hipSuccess, 0, "no error")                                            \
  X(hipErrorInvalidValue, 1, "invalid argument")                          \
  X(hipErrorOutOfMemory, 2, "out of memory")                              \
  X(hipErrorNotInitialized, 3, "initialization error")                    \
  X(hipErrorInvalidConfiguration, 9, "invalid configuration argument")    \
  X(hipErrorInvalidPitchValue, 12, "invalid pitch argument")              \
  X(hipErrorInvalidSymbol, 13, "invalid device symbol")                   \
  X(hipErrorInvalidDevicePointer, 17, "invalid device pointer")           \
  X(hipErrorInvalidMemcpyDirection, 21, "invalid copy direction")         \
  X(hipErrorInvalidDeviceFunction, 98, "invalid device function")         \
  X(hipErrorNoDevice, 100, "no device")                                   \
  X(hipErrorInvalidDevice, 101, "invalid device ordinal")                 \
  X(hipErrorInvalidHandle, 400, "invalid resource handle")                \
  X(hipErrorNotReady, 600, "device not ready")                            \
  X(hipErrorIllegalAddress, 700, "illegal memory access")                 \
  X(hipErrorLaunchOutOfResources, 701, "too many resources for a launch") \
  X(hipErrorLaunchFailure, 719, "launch failure")                         \
  X(hipErrorNotSupported, 801, "operation not supported")                 \
  X(hipErrorUnknown, 999, "unknown error")

enum hipError_t {
#define __MEMLAB_ENUMERATOR(name, value, description) name = value,
  MEMLAB_HIP_ERRORS(__MEMLAB_ENUMERATOR)
#undef __MEMLAB_ENUMERATOR
      hipErrorMemoryAllocation = hipErrorOutOfMemory
};

enum hipMemcpyKind {
  hipMemcpyHostToHost,
  hipMemcpyHostToDevice,
  hipMemcpyDeviceToHost,
  hipMemcpyDeviceToDevice,
  hipMemcpyDefault
};

// X(attribute, the property that it reads).
#define MEMLAB_HIP_ATTRIBUTES(X)                                  \
  X(CanMapHostMemory, canMapHostMemory)                           \
  X(ClockRate, clockRate)                                         \
  X(ComputeCapabilityMajor, major)                                \
  X(ComputeCapabilityMinor, minor)                                \
  X(CooperativeLaunch, cooperativeLaunch)                         \
  X(L2CacheSize, l2CacheSize)                                     \
  X(ManagedMemory, managedMemory)                                 \
  X(MaxBlockDimX, maxThreadsDim[0])                               \
  X(MaxGridDimX, maxGridSize[0])                                  \
  X(MaxSharedMemoryPerBlock, sharedMemPerBlock)                   \
  X(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor) \
  X(MaxThreadsPerBlock, maxThreadsPerBlock)                       \
  X(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor)     \
  X(MemoryBusWidth, memoryBusWidth)                               \
  X(MemoryClockRate, memoryClockRate)                             \
  X(MultiprocessorCount, multiProcessorCount)                     \
  X(SharedMemPerBlockOptin, sharedMemPerBlockOptin)               \
  X(WarpSize, warpSize)

enum hipDeviceAttribute_t {
#define __MEMLAB_ENUMERATOR(name, property) hipDeviceAttribute##name,
  MEMLAB_HIP_ATTRIBUTES(__MEMLAB_ENUMERATOR)
#undef __MEMLAB_ENUMERATOR
};

struct hipDeviceProp_t {
  char name[256];
  char gcnArchName[256];
  size_t totalGlobalMem, totalConstMem, memPitch, textureAlignment;
  size_t sharedMemPerBlock, sharedMemPerBlockOptin;
  size_t sharedMemPerMultiprocessor, maxSharedMemoryPerMultiProcessor;
  int major, minor, warpSize, regsPerBlock, multiProcessorCount, l2CacheSize;
  int maxThreadsPerBlock, maxThreadsPerMultiProcessor, maxThreadsDim[3], maxGridSize[3];
  int clockRate, memoryClockRate, memoryBusWidth, computeMode;
  int pciBusID, pciDeviceID, pciDomainID, asicRevision, integrated, isMultiGpuBoard;
  int canMapHostMemory, managedMemory, concurrentKernels, cooperativeLaunch, clusterLaunch;
};

enum hipFuncAttribute {
  hipFuncAttributeMaxDynamicSharedMemorySize,
  hipFuncAttributePreferredSharedMemoryCarveout
};

struct hipFuncAttributes {
  size_t sharedSizeBytes, localSizeBytes;
  int maxThreadsPerBlock, maxDynamicSharedSizeBytes, numRegs;
};

using hipStream_t = struct ihipStream_t*;
using hipEvent_t = struct ihipEvent_t*;
using hipDeviceptr_t = void*;
using hipHostFn_t = void (*)(void*);
using hipStreamCallback_t = void (*)(hipStream_t, hipError_t, void*);

#define MEMLAB_HAS_CLUSTER_LAUNCH 1
enum hipLaunchAttributeID { hipLaunchAttributeIgnore = 0, hipLaunchAttributeClusterDimension = 4 };

struct hipLaunchAttribute {
  hipLaunchAttributeID id;
  struct {
    struct {
      unsigned x, y, z;
    } clusterDim;
  } val;
};

struct hipLaunchConfig_t {
  dim3 gridDim, blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  hipLaunchAttribute* attrs;
  unsigned numAttrs;
};

// Flags are accepted and have no effect: every call finishes before it returns.
#define hipStreamDefault 0  // A literal, because programs also pass it as the null stream.
#define hipStreamPerThread nullptr
inline constexpr unsigned hipStreamNonBlocking = 1;
inline constexpr unsigned hipEventDefault = 0, hipEventBlockingSync = 1, hipEventDisableTiming = 2;
inline constexpr unsigned hipHostMallocDefault = 0, hipHostMallocPortable = 1;
inline constexpr unsigned hipHostMallocMapped = 2, hipHostMallocWriteCombined = 4;
inline constexpr unsigned hipHostRegisterDefault = 0, hipHostRegisterMapped = 2;
inline constexpr unsigned hipHostMallocCoherent = 0x40000000;
inline constexpr unsigned hipMemAttachGlobal = 1;
inline constexpr unsigned hipDeviceScheduleAuto = 0, hipDeviceScheduleSpin = 1;
inline constexpr unsigned hipDeviceScheduleBlockingSync = 4, hipDeviceMapHost = 8;
inline constexpr int hipCpuDeviceId = -1;
enum hipFuncCache_t { hipFuncCachePreferNone, hipFuncCachePreferShared, hipFuncCachePreferL1 };

extern "C" {
hipError_t hipGetLastError();
hipError_t hipPeekAtLastError();
const char* hipGetErrorName(hipError_t error);
const char* hipGetErrorString(hipError_t error);

hipError_t hipGetDeviceCount(int* count);
hipError_t hipGetDevice(int* device);
hipError_t hipSetDevice(int device);
hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int device);
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int device);
hipError_t hipDeviceSynchronize();
hipError_t hipDeviceReset();

hipError_t hipMalloc(void** pointer, size_t bytes);
hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t row_bytes, size_t rows);
hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned flags = hipMemAttachGlobal);
hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned flags = hipHostMallocDefault);
hipError_t hipHostRegister(void* pointer, size_t bytes, unsigned flags);
hipError_t hipHostUnregister(void* pointer);
hipError_t hipHostGetDevicePointer(void** device_pointer, void* pointer, unsigned flags);
hipError_t hipFree(void* pointer);
hipError_t hipHostFree(void* pointer);
hipError_t hipMemGetInfo(size_t* free_bytes, size_t* total_bytes);
hipError_t hipGetSymbolAddress(void** pointer, const void* symbol);
hipError_t hipGetSymbolSize(size_t* bytes, const void* symbol);

hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind kind);
hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                       size_t row_bytes, size_t rows, hipMemcpyKind kind);
hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch,
                            size_t row_bytes, size_t rows, hipMemcpyKind kind,
                            hipStream_t stream = nullptr);
hipError_t hipMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice);
hipError_t hipMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost);
hipError_t hipMemset(void* to, int byte, size_t bytes);
hipError_t hipMemsetD32(hipDeviceptr_t to, int word, size_t count);
hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t row_bytes, size_t rows);

hipError_t hipStreamCreate(hipStream_t* stream);
hipError_t hipStreamDestroy(hipStream_t stream);
hipError_t hipStreamSynchronize(hipStream_t stream);
hipError_t hipStreamWaitEvent(hipStream_t stream, hipEvent_t event, unsigned flags = 0);
hipError_t hipEventCreate(hipEvent_t* event);
hipError_t hipEventDestroy(hipEvent_t event);
hipError_t hipEventRecord(hipEvent_t event, hipStream_t stream = nullptr);
hipError_t hipEventSynchronize(hipEvent_t event);
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t start, hipEvent_t stop);

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                      hipStream_t stream = nullptr);
hipError_t hipLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                           size_t shared_bytes = 0, hipStream_t stream = nullptr);
hipError_t hipLaunchKernelExC(const hipLaunchConfig_t* config, const void* kernel,
                              void** arguments);
hipError_t hipFuncSetAttribute(const void* kernel, hipFuncAttribute attribute, int value);
hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void* kernel);
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                        int block_threads, size_t shared_bytes);
hipError_t hipOccupancyMaxActiveClusters(int* clusters, const void* kernel,
                                         const hipLaunchConfig_t* config);
}

#include "detail/api_shorthands.h"
