// What __half and __hip_bfloat16 have in common.
#pragma once

#include "../hip_runtime.h"

#define __MEMLAB_BOTH __host__ __device__ inline __attribute__((always_inline))

// Not every host has conversions of these types in its libraries, so the simulator lends its own.
extern "C" __host__ __device__ unsigned short __memlab_narrow(double value, int is_bfloat);
extern "C" __host__ __device__ float __memlab_widen(unsigned short bits, int is_bfloat);

template <class Native>
struct __memlab_small_float {
  unsigned short bits;

  __memlab_small_float() = default;
#ifdef __HIP_DEVICE_COMPILE__
  template <class Number>
    requires(__is_arithmetic(Number))
  __MEMLAB_BOTH __memlab_small_float(Number value)
      : bits(__builtin_bit_cast(unsigned short, static_cast<Native>(value))) {}
  __MEMLAB_BOTH operator float() const { return __builtin_bit_cast(Native, bits); }
#else
  template <class Number>
    requires(__is_arithmetic(Number))
  __MEMLAB_BOTH __memlab_small_float(Number value)
      : bits(__memlab_narrow(value, __is_same(Native, __bf16))) {}
  __MEMLAB_BOTH operator float() const { return __memlab_widen(bits, __is_same(Native, __bf16)); }
#endif
};

template <class Native>
struct alignas(4) __memlab_small_float2 {
  __memlab_small_float<Native> x, y;
};

#define __MEMLAB_ONE __memlab_small_float<Native>
#define __MEMLAB_TWO __memlab_small_float2<Native>
#define __MEMLAB_EITHER   \
  template <class Native> \
  __MEMLAB_BOTH

// float has digits enough that rounding twice gives what rounding once would.
#define __MEMLAB_ARITHMETIC(name, op, assign)                                          \
  __MEMLAB_EITHER __MEMLAB_ONE operator op(__MEMLAB_ONE a, __MEMLAB_ONE b) {           \
    return float{a} op float{b};                                                       \
  }                                                                                    \
  __MEMLAB_EITHER __MEMLAB_TWO operator op(__MEMLAB_TWO a, __MEMLAB_TWO b) {           \
    return {a.x op b.x, a.y op b.y};                                                   \
  }                                                                                    \
  __MEMLAB_EITHER __MEMLAB_ONE& operator assign(__MEMLAB_ONE& a, decltype(a op a) b) { \
    return a = a op b;                                                                 \
  }                                                                                    \
  __MEMLAB_EITHER __MEMLAB_TWO& operator assign(__MEMLAB_TWO& a, __MEMLAB_TWO b) {     \
    return a = a op b;                                                                 \
  }                                                                                    \
  __MEMLAB_EITHER __MEMLAB_ONE name(__MEMLAB_ONE a, __MEMLAB_ONE b) { return a op b; } \
  __MEMLAB_EITHER __MEMLAB_TWO name##2(__MEMLAB_TWO a, __MEMLAB_TWO b) { return a op b; }
__MEMLAB_ARITHMETIC(__hadd, +, +=)
__MEMLAB_ARITHMETIC(__hsub, -, -=)
__MEMLAB_ARITHMETIC(__hmul, *, *=)
__MEMLAB_ARITHMETIC(__hdiv, /, /=)
#undef __MEMLAB_ARITHMETIC

__MEMLAB_EITHER __MEMLAB_ONE __hfma(__MEMLAB_ONE a, __MEMLAB_ONE b, __MEMLAB_ONE c) {
  return double{a} * double{b} + double{c};
}
__MEMLAB_EITHER __MEMLAB_TWO __hfma2(__MEMLAB_TWO a, __MEMLAB_TWO b, __MEMLAB_TWO c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}
__MEMLAB_EITHER __MEMLAB_TWO __h2div(__MEMLAB_TWO a, __MEMLAB_TWO b) { return a / b; }

// Each function has a form for one value and a form for a pair, and is worked out in float.
#define __MEMLAB_UNARY(of_one, of_two, result)          \
  __MEMLAB_EITHER __MEMLAB_ONE of_one(__MEMLAB_ONE a) { \
    const float x = a;                                  \
    return result;                                      \
  }                                                     \
  __MEMLAB_EITHER __MEMLAB_TWO of_two(__MEMLAB_TWO a) { return {of_one(a.x), of_one(a.y)}; }
__MEMLAB_UNARY(__hneg, __hneg2, -x)
__MEMLAB_UNARY(__habs, __habs2, fabsf(x))
__MEMLAB_UNARY(hrcp, h2rcp, 1 / x)
__MEMLAB_UNARY(hrsqrt, h2rsqrt, 1 / sqrtf(x))
#define __MEMLAB_LIKE_C(name) __MEMLAB_UNARY(h##name, h2##name, name##f(x))
// clang-format off
__MEMLAB_LIKE_C(sqrt) __MEMLAB_LIKE_C(exp) __MEMLAB_LIKE_C(exp2) __MEMLAB_LIKE_C(log)
__MEMLAB_LIKE_C(log2) __MEMLAB_LIKE_C(log10) __MEMLAB_LIKE_C(sin) __MEMLAB_LIKE_C(cos)
__MEMLAB_LIKE_C(floor) __MEMLAB_LIKE_C(ceil) __MEMLAB_LIKE_C(rint) __MEMLAB_LIKE_C(trunc)
#undef __MEMLAB_LIKE_C
#undef __MEMLAB_UNARY
__MEMLAB_EITHER __MEMLAB_ONE operator-(__MEMLAB_ONE a) { return __hneg(a); }
__MEMLAB_EITHER __MEMLAB_TWO operator-(__MEMLAB_TWO a) { return __hneg2(a); }
// clang-format on

#define __MEMLAB_BINARY(Result, name, result)                            \
  __MEMLAB_EITHER Result name(__MEMLAB_ONE a, __MEMLAB_ONE b) {          \
    const float x = a, y = b;                                            \
    return result;                                                       \
  }                                                                      \
  __MEMLAB_EITHER __MEMLAB_TWO name##2(__MEMLAB_TWO a, __MEMLAB_TWO b) { \
    return {name(a.x, b.x), name(a.y, b.y)};                             \
  }
__MEMLAB_BINARY(__MEMLAB_ONE, __hmax, __builtin_fmaxf(x, y))
__MEMLAB_BINARY(__MEMLAB_ONE, __hmin, __builtin_fminf(x, y))
__MEMLAB_BINARY(bool, __heq, x == y)
__MEMLAB_BINARY(bool, __hne, x<y || x> y)  // False for a NaN, unlike !=.
__MEMLAB_BINARY(bool, __hlt, x < y)
__MEMLAB_BINARY(bool, __hle, x <= y)
__MEMLAB_BINARY(bool, __hgt, x > y)
__MEMLAB_BINARY(bool, __hge, x >= y)
#undef __MEMLAB_BINARY

__MEMLAB_EITHER bool __hisnan(__MEMLAB_ONE a) { return __builtin_isnan(float{a}); }
__MEMLAB_EITHER int __hisinf(__MEMLAB_ONE a) { return __builtin_isinf_sign(float{a}); }
__MEMLAB_EITHER __MEMLAB_TWO __lowhigh2highlow(__MEMLAB_TWO pair) { return {pair.y, pair.x}; }
__MEMLAB_EITHER float __low2float(__MEMLAB_TWO pair) { return pair.x; }
__MEMLAB_EITHER float __high2float(__MEMLAB_TWO pair) { return pair.y; }

template <class Native>
__MEMLAB_INLINE __MEMLAB_ONE atomicAdd(__MEMLAB_ONE* address, decltype(*address + *address) value) {
  return __builtin_bit_cast(
      __MEMLAB_ONE, __scoped_atomic_fetch_add(reinterpret_cast<Native*>(address),
                                              __builtin_bit_cast(Native, value), __ATOMIC_RELAXED,
                                              __MEMORY_SCOPE_DEVICE));
}

__MEMLAB_OPERATION unsigned __memlab_add_pair_f16(void* address, unsigned pair);
__MEMLAB_OPERATION unsigned __memlab_add_pair_bf16(void* address, unsigned pair);

template <class Native>
__MEMLAB_INLINE __MEMLAB_TWO atomicAdd(__MEMLAB_TWO* address, __MEMLAB_TWO value) {
  const auto pair = __builtin_bit_cast(unsigned, value);
  return __builtin_bit_cast(__MEMLAB_TWO, __is_same(Native, __bf16)
                                              ? __memlab_add_pair_bf16(address, pair)
                                              : __memlab_add_pair_f16(address, pair));
}

template <class Native>
__MEMLAB_INLINE __MEMLAB_TWO unsafeAtomicAdd(__MEMLAB_TWO* address, __MEMLAB_TWO value) {
  return atomicAdd(address, value);
}
#undef __MEMLAB_EITHER
#undef __MEMLAB_TWO
#undef __MEMLAB_ONE

// The conversions, which have the type in their names.
#define __MEMLAB_SMALL_FLOAT_NAMES(name, One, Two)                                       \
  __MEMLAB_BOTH One __float2##name(float value) { return value; }                        \
  __MEMLAB_BOTH One __float2##name##_rn(float value) { return value; }                   \
  __MEMLAB_BOTH One __int2##name##_rn(int value) { return value; }                       \
  __MEMLAB_BOTH One __uint2##name##_rn(unsigned value) { return value; }                 \
  __MEMLAB_INLINE int __##name##2int_rn(One value) { return __float2int_rn(value); }     \
  __MEMLAB_INLINE int __##name##2int_rz(One value) { return __float2int_rz(value); }     \
  __MEMLAB_BOTH Two __##name##2##name##2(One both) { return {both, both}; }              \
  __MEMLAB_BOTH Two __low2##name##2(Two pair) { return {pair.x, pair.x}; }               \
  __MEMLAB_BOTH Two __high2##name##2(Two pair) { return {pair.y, pair.y}; }              \
  __MEMLAB_BOTH Two __lows2##name##2(Two a, Two b) { return {a.x, b.x}; }                \
  __MEMLAB_BOTH Two __highs2##name##2(Two a, Two b) { return {a.y, b.y}; }               \
  __MEMLAB_BOTH float __##name##2float(One value) { return value; }                      \
  __MEMLAB_BOTH Two __float2##name##2_rn(float both) { return {both, both}; }            \
  __MEMLAB_BOTH Two __floats2##name##2_rn(float low, float high) { return {low, high}; } \
  __MEMLAB_BOTH Two __float22##name##2_rn(float2 pair) { return {pair.x, pair.y}; }      \
  __MEMLAB_BOTH Two __halves2##name##2(One low, One high) { return {low, high}; }        \
  __MEMLAB_BOTH Two make_##name##2(One low, One high) { return {low, high}; }            \
  __MEMLAB_BOTH float2 __##name##22float2(Two pair) { return {pair.x, pair.y}; }         \
  __MEMLAB_BOTH One __low2##name(Two pair) { return pair.x; }                            \
  __MEMLAB_BOTH One __high2##name(Two pair) { return pair.y; }                           \
  __MEMLAB_BOTH unsigned short __##name##_as_ushort(One value) { return value.bits; }    \
  __MEMLAB_BOTH One __ushort_as_##name(unsigned short bits) {                            \
    return __builtin_bit_cast(One, bits);                                                \
  }
