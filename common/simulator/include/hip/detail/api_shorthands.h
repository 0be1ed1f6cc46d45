// Host calls that are another call in disguise: typed overloads, and stream forms that are
// the plain ones because the simulator finishes each call before it returns.
#pragma once

#include "../hip_runtime_api.h"

#define HIP_SYMBOL(name) name
#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(T, name) extern __shared__ T name[];

#define __MEMLAB_TYPED_ALLOCATOR(name)                                                     \
  template <class T, class... Rest>                                                        \
    requires(!__is_same(T, void))                                                          \
  hipError_t name(T** pointer, Rest... rest) {                                             \
    return name(reinterpret_cast<void**>(const_cast<__remove_cv(T)**>(pointer)), rest...); \
  }
__MEMLAB_TYPED_ALLOCATOR(hipMalloc)
__MEMLAB_TYPED_ALLOCATOR(hipMallocPitch)
__MEMLAB_TYPED_ALLOCATOR(hipMallocManaged)
__MEMLAB_TYPED_ALLOCATOR(hipHostMalloc)
#undef __MEMLAB_TYPED_ALLOCATOR
#define hipMallocHost hipHostMalloc
#define hipHostAlloc hipHostMalloc
#define hipFreeHost hipHostFree

template <class T>
hipError_t hipMallocAsync(T** pointer, size_t bytes, hipStream_t) {
  return hipMalloc(pointer, bytes);
}
inline hipError_t hipFreeAsync(void* pointer, hipStream_t) { return hipFree(pointer); }

template <class T>
hipError_t hipGetSymbolAddress(void** pointer, const T& symbol) {
  return hipGetSymbolAddress(pointer, (const void*)&symbol);
}
template <class T>
hipError_t hipGetSymbolSize(size_t* bytes, const T& symbol) {
  return hipGetSymbolSize(bytes, (const void*)&symbol);
}
template <class T>
hipError_t hipMemcpyToSymbol(const T& symbol, const void* from, size_t bytes, size_t offset = 0,
                             hipMemcpyKind kind = hipMemcpyHostToDevice) {
  return hipMemcpyToSymbol((const void*)&symbol, from, bytes, offset, kind);
}
template <class T>
hipError_t hipMemcpyFromSymbol(void* to, const T& symbol, size_t bytes, size_t offset = 0,
                               hipMemcpyKind kind = hipMemcpyDeviceToHost) {
  return hipMemcpyFromSymbol(to, (const void*)&symbol, bytes, offset, kind);
}

inline hipError_t hipMemcpyHtoD(void* to, const void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyHostToDevice);
}
inline hipError_t hipMemcpyDtoH(void* to, const void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToHost);
}
inline hipError_t hipMemcpyDtoD(void* to, const void* from, size_t bytes) {
  return hipMemcpy(to, from, bytes, hipMemcpyDeviceToDevice);
}
inline hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                                 hipStream_t stream = nullptr) {
  return hipMemcpy2DAsync(to, bytes, from, bytes, bytes, 1, kind, stream);
}
inline hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind,
                                      hipStream_t = nullptr) {
  return hipMemcpy(to, from, bytes, kind);
}
#define hipMemcpyHtoDAsync(to, from, bytes, stream) \
  hipMemcpyAsync(to, from, bytes, hipMemcpyHostToDevice, stream)
#define hipMemcpyDtoHAsync(to, from, bytes, stream) \
  hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToHost, stream)
#define hipMemcpyDtoDAsync(to, from, bytes, stream) \
  hipMemcpyAsync(to, from, bytes, hipMemcpyDeviceToDevice, stream)
template <class T>
hipError_t hipMemcpyToSymbolAsync(const T& symbol, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t = nullptr) {
  return hipMemcpyToSymbol(symbol, from, bytes, offset, kind);
}
template <class T>
hipError_t hipMemcpyFromSymbolAsync(void* to, const T& symbol, size_t bytes, size_t offset,
                                    hipMemcpyKind kind, hipStream_t = nullptr) {
  return hipMemcpyFromSymbol(to, symbol, bytes, offset, kind);
}
inline hipError_t hipMemsetAsync(void* to, int byte, size_t bytes, hipStream_t = nullptr) {
  return hipMemset(to, byte, bytes);
}

// It differs from a plain launch only for a kernel that calls this_grid(), which does not compile.
template <class Kernel>
hipError_t hipLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                      size_t shared_bytes, hipStream_t stream) {
  return hipLaunchKernel((const void*)kernel, grid, block, arguments, shared_bytes, stream);
}

inline hipError_t hipRuntimeGetVersion(int* version) {
  *version = HIP_VERSION;
  return hipSuccess;
}
inline hipError_t hipDriverGetVersion(int* version) { return hipRuntimeGetVersion(version); }

// Settings that change only how fast a GPU is.
inline hipError_t hipInit(unsigned) { return hipSuccess; }
inline hipError_t hipSetDeviceFlags(unsigned) { return hipSuccess; }
inline hipError_t hipFuncSetCacheConfig(const void*, hipFuncCache_t) { return hipSuccess; }
inline hipError_t hipDeviceGetStreamPriorityRange(int* least, int* greatest) {
  *least = *greatest = 0;
  return hipSuccess;
}

// There is one device, and so no peer.
inline hipError_t hipDeviceCanAccessPeer(int* can, int, int) {
  *can = 0;
  return hipSuccess;
}
inline hipError_t hipDeviceEnablePeerAccess(int, unsigned) { return hipErrorInvalidDevice; }
inline hipError_t hipDeviceDisablePeerAccess(int) { return hipErrorInvalidDevice; }

inline hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned) {
  return hipStreamCreate(stream);
}
inline hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned, int) {
  return hipStreamCreate(stream);
}
inline hipError_t hipMemPrefetchAsync(const void*, size_t, int, hipStream_t = nullptr) {
  return hipSuccess;
}
inline hipError_t hipStreamQuery(hipStream_t stream) { return hipStreamSynchronize(stream); }
inline hipError_t hipLaunchHostFunc(hipStream_t stream, hipHostFn_t function, void* argument) {
  hipStreamSynchronize(stream);
  function(argument);
  return hipSuccess;
}
inline hipError_t hipStreamAddCallback(hipStream_t stream, hipStreamCallback_t function,
                                       void* argument, unsigned) {
  hipStreamSynchronize(stream);
  function(stream, hipSuccess, argument);
  return hipSuccess;
}
inline hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned) {
  return hipEventCreate(event);
}
inline hipError_t hipEventQuery(hipEvent_t event) { return hipEventSynchronize(event); }
