// HIP's host calls on CUDA: every one that the simulator has.
#pragma once

#include <cuda_runtime.h>

#include <vector>

#ifndef __HIP_PLATFORM_NVIDIA__
#define __HIP_PLATFORM_NVIDIA__
#endif

// nvcc mistakes an assignment to a [[nodiscard]] type for a discarded value.
#pragma nv_diag_suppress 2810

// Errors
#define hipError_t cudaError_t
#define hipSuccess cudaSuccess
#define hipGetLastError cudaGetLastError
#define hipPeekAtLastError cudaPeekAtLastError
#define hipGetErrorString cudaGetErrorString
#define hipGetErrorName cudaGetErrorName
#define hipErrorInvalidValue cudaErrorInvalidValue
#define hipErrorInvalidConfiguration cudaErrorInvalidConfiguration
#define hipErrorNoDevice cudaErrorNoDevice
#define hipErrorNotSupported cudaErrorNotSupported
#define hipErrorNotReady cudaErrorNotReady
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipErrorMemoryAllocation cudaErrorMemoryAllocation
#define hipErrorInvalidPitchValue cudaErrorInvalidPitchValue
#define hipErrorInvalidSymbol cudaErrorInvalidSymbol
#define hipErrorInvalidDevicePointer cudaErrorInvalidDevicePointer
#define hipErrorInvalidMemcpyDirection cudaErrorInvalidMemcpyDirection
#define hipErrorInvalidDeviceFunction cudaErrorInvalidDeviceFunction
#define hipErrorInvalidDevice cudaErrorInvalidDevice
#define hipErrorIllegalAddress cudaErrorIllegalAddress
#define hipErrorLaunchOutOfResources cudaErrorLaunchOutOfResources
#define hipErrorLaunchFailure cudaErrorLaunchFailure
#define hipErrorUnknown cudaErrorUnknown
#define hipErrorNotInitialized cudaErrorInitializationError
#define hipErrorInvalidHandle cudaErrorInvalidResourceHandle

// Devices
#define hipGetDevice cudaGetDevice
#define hipSetDevice cudaSetDevice
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetDeviceProperties cudaGetDeviceProperties
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipDeviceSynchronize cudaDeviceSynchronize
#define hipDeviceReset cudaDeviceReset
#define hipDeviceProp_t cudaDeviceProp
#define hipDeviceCanAccessPeer cudaDeviceCanAccessPeer
#define hipDeviceEnablePeerAccess cudaDeviceEnablePeerAccess
#define hipDeviceDisablePeerAccess cudaDeviceDisablePeerAccess
#define hipRuntimeGetVersion cudaRuntimeGetVersion
#define hipDriverGetVersion cudaDriverGetVersion
#define hipSetDeviceFlags cudaSetDeviceFlags
#define hipDeviceScheduleAuto cudaDeviceScheduleAuto
#define hipDeviceScheduleSpin cudaDeviceScheduleSpin
#define hipDeviceScheduleBlockingSync cudaDeviceScheduleBlockingSync
#define hipDeviceMapHost cudaDeviceMapHost
#define hipCpuDeviceId cudaCpuDeviceId
#define hipInit(flags) cudaFree(nullptr)
#define hipDeviceAttribute_t cudaDeviceAttr
#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize
#define hipDeviceAttributeMultiprocessorCount cudaDevAttrMultiProcessorCount
#define hipDeviceAttributeCanMapHostMemory cudaDevAttrCanMapHostMemory
#define hipDeviceAttributeClockRate cudaDevAttrClockRate
#define hipDeviceAttributeComputeCapabilityMajor cudaDevAttrComputeCapabilityMajor
#define hipDeviceAttributeComputeCapabilityMinor cudaDevAttrComputeCapabilityMinor
#define hipDeviceAttributeCooperativeLaunch cudaDevAttrCooperativeLaunch
#define hipDeviceAttributeL2CacheSize cudaDevAttrL2CacheSize
#define hipDeviceAttributeManagedMemory cudaDevAttrManagedMemory
#define hipDeviceAttributeMaxBlockDimX cudaDevAttrMaxBlockDimX
#define hipDeviceAttributeMaxGridDimX cudaDevAttrMaxGridDimX
#define hipDeviceAttributeMaxSharedMemoryPerBlock cudaDevAttrMaxSharedMemoryPerBlock
#define hipDeviceAttributeMaxSharedMemoryPerMultiprocessor \
  cudaDevAttrMaxSharedMemoryPerMultiprocessor
#define hipDeviceAttributeMaxThreadsPerBlock cudaDevAttrMaxThreadsPerBlock
#define hipDeviceAttributeMaxThreadsPerMultiProcessor cudaDevAttrMaxThreadsPerMultiProcessor
#define hipDeviceAttributeMemoryClockRate cudaDevAttrMemoryClockRate
#define hipDeviceAttributeMemoryBusWidth cudaDevAttrGlobalMemoryBusWidth
#define hipDeviceAttributeSharedMemPerBlockOptin cudaDevAttrMaxSharedMemoryPerBlockOptin

// Memory
#define hipMalloc cudaMalloc
#define hipMallocPitch cudaMallocPitch
#define hipMallocManaged cudaMallocManaged
#define hipFree cudaFree
#define hipMemGetInfo cudaMemGetInfo
#define hipMemcpy cudaMemcpy
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpy2D cudaMemcpy2D
#define hipMemcpy2DAsync cudaMemcpy2DAsync
#define hipMemcpyToSymbol cudaMemcpyToSymbol
#define hipMemcpyFromSymbol cudaMemcpyFromSymbol
#define hipMemset cudaMemset
#define hipMemsetAsync cudaMemsetAsync
#define hipMemcpyKind cudaMemcpyKind
#define hipMemcpyHostToHost cudaMemcpyHostToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyDeviceToDevice cudaMemcpyDeviceToDevice
#define hipMemcpyDefault cudaMemcpyDefault
#define hipHostMalloc cudaMallocHost  // Its C++ overload takes the flags too.
#define hipHostFree cudaFreeHost
#define hipMallocHost cudaMallocHost
#define hipHostAlloc cudaHostAlloc
#define hipFreeHost cudaFreeHost
#define hipMemcpyToSymbolAsync cudaMemcpyToSymbolAsync
#define hipMemcpyFromSymbolAsync cudaMemcpyFromSymbolAsync
#define hipHostMallocCoherent cudaHostAllocDefault
#define hipHostMallocDefault cudaHostAllocDefault
#define hipHostMallocPortable cudaHostAllocPortable
#define hipHostMallocMapped cudaHostAllocMapped
#define hipHostMallocWriteCombined cudaHostAllocWriteCombined
#define hipHostRegister cudaHostRegister
#define hipHostRegisterDefault cudaHostRegisterDefault
#define hipHostRegisterMapped cudaHostRegisterMapped
#define hipHostUnregister cudaHostUnregister
#define hipHostGetDevicePointer cudaHostGetDevicePointer
#define hipMallocAsync cudaMallocAsync
#define hipFreeAsync cudaFreeAsync
#define hipMemAttachGlobal cudaMemAttachGlobal
#define hipMemset2D cudaMemset2D
#define hipGetSymbolAddress cudaGetSymbolAddress
#define hipGetSymbolSize cudaGetSymbolSize
#define hipMemcpyHtoD(to, from, bytes) cudaMemcpy(to, from, bytes, cudaMemcpyHostToDevice)
#define hipMemcpyDtoH(to, from, bytes) cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToHost)
#define hipMemcpyDtoD(to, from, bytes) cudaMemcpy(to, from, bytes, cudaMemcpyDeviceToDevice)
#define hipMemcpyHtoDAsync(to, from, bytes, stream) \
  cudaMemcpyAsync(to, from, bytes, cudaMemcpyHostToDevice, stream)
#define hipMemcpyDtoHAsync(to, from, bytes, stream) \
  cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToHost, stream)
#define hipMemcpyDtoDAsync(to, from, bytes, stream) \
  cudaMemcpyAsync(to, from, bytes, cudaMemcpyDeviceToDevice, stream)
using hipDeviceptr_t = void*;
inline cudaError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes,
                                       cudaMemcpyKind kind, cudaStream_t stream) {
  const cudaError_t error = cudaMemcpyAsync(to, from, bytes, kind, stream);
  return error != cudaSuccess ? error : cudaStreamSynchronize(stream);
}
// Only CUDA's driver library fills words, and programs do not link it.
inline cudaError_t hipMemsetD32(hipDeviceptr_t to, int word, size_t count) {
  return hipMemcpyHtoD(to, std::vector<int>(count, word).data(), count * sizeof word);
}
inline cudaError_t hipMemPrefetchAsync(const void* memory, size_t bytes, int device,
                                       cudaStream_t stream = nullptr) {
#if CUDART_VERSION >= 13000
  const auto kind = device < 0 ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice;
  return cudaMemPrefetchAsync(memory, bytes, cudaMemLocation{kind, device}, 0, stream);
#else
  return cudaMemPrefetchAsync(memory, bytes, device, stream);
#endif
}

// Streams and events
#define hipStream_t cudaStream_t
#define hipStreamCreate cudaStreamCreate
#define hipStreamCreateWithFlags cudaStreamCreateWithFlags
#define hipStreamNonBlocking cudaStreamNonBlocking
#define hipStreamDestroy cudaStreamDestroy
#define hipStreamSynchronize cudaStreamSynchronize
#define hipStreamWaitEvent cudaStreamWaitEvent
#define hipStreamCreateWithPriority cudaStreamCreateWithPriority
#define hipStreamDefault cudaStreamDefault
#define hipStreamPerThread cudaStreamPerThread
#define hipStreamQuery cudaStreamQuery
#define hipLaunchHostFunc cudaLaunchHostFunc
#define hipStreamAddCallback cudaStreamAddCallback
#define hipStreamCallback_t cudaStreamCallback_t
#define hipDeviceGetStreamPriorityRange cudaDeviceGetStreamPriorityRange
#define hipHostFn_t cudaHostFn_t
#define hipEvent_t cudaEvent_t
#define hipEventCreate cudaEventCreate
#define hipEventDestroy cudaEventDestroy
#define hipEventRecord cudaEventRecord
#define hipEventSynchronize cudaEventSynchronize
#define hipEventElapsedTime cudaEventElapsedTime
#define hipEventCreateWithFlags cudaEventCreateWithFlags
#define hipEventDefault cudaEventDefault
#define hipEventBlockingSync cudaEventBlockingSync
#define hipEventDisableTiming cudaEventDisableTiming
#define hipEventQuery cudaEventQuery

// Launches. Every CUDA that builds this course has cluster launch.
#ifndef MEMLAB_HAS_CLUSTER_LAUNCH
#define MEMLAB_HAS_CLUSTER_LAUNCH 1
#endif
#define hipFuncAttributes cudaFuncAttributes
#define hipFuncGetAttributes cudaFuncGetAttributes
#define hipFuncSetAttribute cudaFuncSetAttribute
#define hipFuncAttributeMaxDynamicSharedMemorySize cudaFuncAttributeMaxDynamicSharedMemorySize
#define hipOccupancyMaxActiveBlocksPerMultiprocessor cudaOccupancyMaxActiveBlocksPerMultiprocessor
#define hipOccupancyMaxActiveClusters cudaOccupancyMaxActiveClusters
#define hipLaunchKernelEx cudaLaunchKernelEx
#define hipLaunchConfig_t cudaLaunchConfig_t
#define hipLaunchAttribute cudaLaunchAttribute
#define hipLaunchAttributeID cudaLaunchAttributeID
#define hipLaunchAttributeIgnore cudaLaunchAttributeIgnore
#define hipLaunchCooperativeKernel cudaLaunchCooperativeKernel
#define hipLaunchKernel cudaLaunchKernel
#define hipLaunchKernelExC cudaLaunchKernelExC
#define hipFuncSetCacheConfig cudaFuncSetCacheConfig
#define hipFuncCachePreferNone cudaFuncCachePreferNone
#define hipFuncCachePreferShared cudaFuncCachePreferShared
#define hipFuncCachePreferL1 cudaFuncCachePreferL1
#define hipFuncCache_t cudaFuncCache
#define hipFuncAttribute cudaFuncAttribute
#define hipFuncAttributePreferredSharedMemoryCarveout cudaFuncAttributePreferredSharedMemoryCarveout
#define hipLaunchAttributeClusterDimension cudaLaunchAttributeClusterDimension
#define HIP_SYMBOL(name) name
