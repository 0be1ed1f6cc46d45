/// @file
/// Copies between global and shared memory that a thread starts now and waits for later.
///
/// | Target | Load | Store |
/// |---|---|---|
/// | gfx1250 | `global_load_async_to_lds` | `global_store_async_from_lds` |
/// | sm_80 and later | `cp.async` | through registers |
/// | all others | through registers | through registers |
///
/// A copy through registers is simply finished early, so the same code is right on every target.
#pragma once

#include <hip/hip_runtime.h>

#include <string>

#include "device.hpp"

namespace memlab {

/// What one lane can move in one async copy: 4, 8 or 16 bytes, aligned to their size.
template <class T>
concept AsyncCopyable =
    alignof(T) == sizeof(T) && (sizeof(T) == 4 || sizeof(T) == 8 || sizeof(T) == 16);

#ifdef __AMDGCN__
// NOLINTBEGIN(google-readability-casting): no C++ cast can change the address space.
/// An AMD builtin takes pointers that say which memory they point into. This one: global memory.
template <class T>
__device__ auto* as_global(const void* pointer) {
  return (__attribute__((address_space(1))) T*)pointer;
}
/// A pointer into shared memory, for an AMD builtin.
template <class T>
__device__ auto* as_shared(const void* pointer) {
  return (__attribute__((address_space(3))) T*)pointer;
}
// NOLINTEND(google-readability-casting)
/// Two or four 4-byte words, as an AMD builtin wants them.
template <int kWords>
using Words = int __attribute__((ext_vector_type(kWords)));
#endif

#ifdef __CUDA_ARCH__
/// The offset of `pointer` in shared memory, which is how PTX instructions name such a place.
__device__ inline unsigned shared_address(const void* pointer) {
  return static_cast<unsigned>(__cvta_generic_to_shared(pointer));
}
#endif

/// @brief Starts to copy one value from global memory to shared memory.
///
/// Until this thread has waited, nobody may touch `*shared` or change `*global`. Other threads also
/// need a barrier after that wait. A barrier alone finishes nothing.
template <AsyncCopyable T>
__device__ inline void async_load(T* shared, const T* global) {
#if defined(__gfx1250__)
  if constexpr (sizeof(T) == 4) {
    __builtin_amdgcn_global_load_async_to_lds_b32(as_global<int>(global), as_shared<int>(shared), 0,
                                                  0);
  } else if constexpr (sizeof(T) == 8) {
    __builtin_amdgcn_global_load_async_to_lds_b64(as_global<Words<2>>(global),
                                                  as_shared<Words<2>>(shared), 0, 0);
  } else {
    __builtin_amdgcn_global_load_async_to_lds_b128(as_global<Words<4>>(global),
                                                   as_shared<Words<4>>(shared), 0, 0);
  }
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  // Through the L1 cache (.ca). Bypassing it (.cg) is slower for data that starts mid-sector.
  asm volatile("cp.async.ca.shared.global [%0], [%1], %2;" ::"r"(shared_address(shared)),
               "l"(global), "n"(sizeof(T))
               : "memory");
#else
  *shared = *global;
#endif
}

/// @brief Starts to copy one value from shared memory to global memory.
///
/// Until this thread has called async_wait_all(), nobody may touch `*global` or change `*shared`.
template <AsyncCopyable T>
__device__ inline void async_store(T* global, const T* shared) {
#if defined(__gfx1250__)
  if constexpr (sizeof(T) == 4) {
    __builtin_amdgcn_global_store_async_from_lds_b32(as_global<int>(global), as_shared<int>(shared),
                                                     0, 0);
  } else if constexpr (sizeof(T) == 8) {
    __builtin_amdgcn_global_store_async_from_lds_b64(as_global<Words<2>>(global),
                                                     as_shared<Words<2>>(shared), 0, 0);
  } else {
    __builtin_amdgcn_global_store_async_from_lds_b128(as_global<Words<4>>(global),
                                                      as_shared<Words<4>>(shared), 0, 0);
  }
#else
  *global = *shared;
#endif
}

/// Waits for every async_load() and async_store() that this thread has started, and no one else's.
__device__ inline void async_wait_all() {
#if defined(__gfx1250__)
  __builtin_amdgcn_s_wait_asynccnt(0);
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_all;" ::: "memory");
#endif
}

/// Closes a batch: the loads that this thread has started since the last call. See async_wait().
__device__ inline void async_commit() {
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

/// @brief Waits for all of this thread's committed batches but the newest `kInFlight`.
///
/// NVIDIA counts batches and gfx1250 counts instructions. The two agree if each of the newest
/// `kInFlight` batches holds at least `kLoadsPerBatch` loads by this thread, and no async_store()
/// is in flight. Where that does not hold, as at the end of the data, use async_wait_all().
template <int kInFlight, int kLoadsPerBatch>
__device__ inline void async_wait() {
  static_assert(kInFlight >= 0 && kLoadsPerBatch >= 1);
  static_assert(kInFlight * kLoadsPerBatch < 64, "gfx1250's counter has six bits");
#if defined(__gfx1250__)
  __builtin_amdgcn_s_wait_asynccnt(kInFlight * kLoadsPerBatch);
#elif defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800
  asm volatile("cp.async.wait_group %0;" ::"n"(kInFlight) : "memory");
#endif
}

/// Whether async_load() is asynchronous on this device. Host code only.
inline bool has_async_load() {
  const std::string& target = device().target;
  return target == "gfx1250" || (target.starts_with("sm_") && std::stoi(target.substr(3)) >= 80);
}

/// Whether async_store() is asynchronous on this device. Host code only.
inline bool has_async_store() { return device().target == "gfx1250"; }

/// What async_load() does on this device, such as "cp.async". Host code only.
inline std::string async_load_route() {
  if (!has_async_load()) return "through registers";
  return device().target == "gfx1250" ? "global_load_async_to_lds" : "cp.async";
}

/// What async_store() does on this device. Host code only.
inline std::string async_store_route() {
  return has_async_store() ? "global_store_async_from_lds" : "through registers";
}

}  // namespace memlab
