// float4, int2 and their kin. Two and four-element vectors are aligned to their size, up to 16
// bytes, which is what lets the compiler move one with a single instruction.
#pragma once

#include <stdint.h>

#include "detail/qualifiers.h"

template <class T, unsigned N>
struct HIP_vector_type;

template <class T>
struct HIP_vector_type<T, 1> {
  T x;
};
template <class T>
struct alignas(2 * sizeof(T)) HIP_vector_type<T, 2> {
  T x, y;
};
template <class T>
struct HIP_vector_type<T, 3> {
  T x, y, z;
};
template <class T>
struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) HIP_vector_type<T, 4> {
  T x, y, z, w;
};

// clang-format off
#define __MEMLAB_VECTORS(name, T)                                                              \
  using name##1 = HIP_vector_type<T, 1>;                                                       \
  using name##2 = HIP_vector_type<T, 2>;                                                       \
  using name##3 = HIP_vector_type<T, 3>;                                                       \
  using name##4 = HIP_vector_type<T, 4>;                                                       \
  __host__ __device__ constexpr name##1 make_##name##1(T x) { return {x}; }                    \
  __host__ __device__ constexpr name##2 make_##name##2(T x, T y) { return {x, y}; }            \
  __host__ __device__ constexpr name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }    \
  __host__ __device__ constexpr name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
__MEMLAB_VECTORS(char, signed char) __MEMLAB_VECTORS(uchar, unsigned char)
__MEMLAB_VECTORS(short, short)      __MEMLAB_VECTORS(ushort, unsigned short)
__MEMLAB_VECTORS(int, int)          __MEMLAB_VECTORS(uint, unsigned)
__MEMLAB_VECTORS(long, long)        __MEMLAB_VECTORS(ulong, unsigned long)
__MEMLAB_VECTORS(longlong, long long) __MEMLAB_VECTORS(ulonglong, unsigned long long)
__MEMLAB_VECTORS(float, float)      __MEMLAB_VECTORS(double, double)
#undef __MEMLAB_VECTORS

// AMD's vectors have element-wise operators. NVIDIA's have none.
#ifdef __HIP_PLATFORM_AMD__
#define __MEMLAB_VECTOR HIP_vector_type<T, N>
#define __MEMLAB_TEMPLATE        \
  template <class T, unsigned N> \
  __host__ __device__ constexpr

__MEMLAB_TEMPLATE __MEMLAB_VECTOR __memlab_splat(T value) {
  __MEMLAB_VECTOR vector{};
  vector.x = value;
  if constexpr (N > 1) vector.y = value;
  if constexpr (N > 2) vector.z = value;
  if constexpr (N > 3) vector.w = value;
  return vector;
}

#define __MEMLAB_OPERATORS(op, assign)                                                        \
  __MEMLAB_TEMPLATE __MEMLAB_VECTOR& operator assign(__MEMLAB_VECTOR& a, __MEMLAB_VECTOR b) { \
    a.x assign b.x;                                                                           \
    if constexpr (N > 1) a.y assign b.y;                                                      \
    if constexpr (N > 2) a.z assign b.z;                                                      \
    if constexpr (N > 3) a.w assign b.w;                                                      \
    return a;                                                                                 \
  }                                                                                           \
  __MEMLAB_TEMPLATE __MEMLAB_VECTOR& operator assign(__MEMLAB_VECTOR& a, decltype(a.x) b) {   \
    return a assign __memlab_splat<T, N>(b);                                                  \
  }                                                                                           \
  __MEMLAB_TEMPLATE __MEMLAB_VECTOR operator op(__MEMLAB_VECTOR a, __MEMLAB_VECTOR b) {       \
    return a assign b;                                                                        \
  }                                                                                           \
  __MEMLAB_TEMPLATE __MEMLAB_VECTOR operator op(__MEMLAB_VECTOR a, decltype(a.x) b) {         \
    return a assign b;                                                                        \
  }                                                                                           \
  __MEMLAB_TEMPLATE __MEMLAB_VECTOR operator op(decltype(__MEMLAB_VECTOR::x) a,               \
                                                __MEMLAB_VECTOR b) {                          \
    return __memlab_splat<T, N>(a) op b;                                                      \
  }
__MEMLAB_OPERATORS(+, +=) __MEMLAB_OPERATORS(-, -=) __MEMLAB_OPERATORS(*, *=) __MEMLAB_OPERATORS(/, /=)
__MEMLAB_OPERATORS(&, &=) __MEMLAB_OPERATORS(|, |=) __MEMLAB_OPERATORS(^, ^=) __MEMLAB_OPERATORS(%, %=)
__MEMLAB_OPERATORS(<<, <<=) __MEMLAB_OPERATORS(>>, >>=)

__MEMLAB_TEMPLATE __MEMLAB_VECTOR operator-(__MEMLAB_VECTOR a) { return a * -1; }

__MEMLAB_TEMPLATE bool operator==(const __MEMLAB_VECTOR& a, const __MEMLAB_VECTOR& b) {
  bool equal = a.x == b.x;
  if constexpr (N > 1) equal = equal && a.y == b.y;
  if constexpr (N > 2) equal = equal && a.z == b.z;
  if constexpr (N > 3) equal = equal && a.w == b.w;
  return equal;
}
#undef __MEMLAB_OPERATORS
#undef __MEMLAB_TEMPLATE
#undef __MEMLAB_VECTOR
#endif
// clang-format on

struct dim3 {
  uint32_t x, y, z;

  __host__ __device__ constexpr dim3(uint32_t x = 1, uint32_t y = 1, uint32_t z = 1)
      : x(x), y(y), z(z) {}
  __host__ __device__ constexpr dim3(uint3 size) : x(size.x), y(size.y), z(size.z) {}
};
