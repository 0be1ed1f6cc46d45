// Complex numbers, as pairs of float or double.
#pragma once

#include "hip_runtime.h"

#define __MEMLAB_COMPLEX(Complex, Real, f)                                             \
  using Complex = Real##2;                                                             \
  __host__ __device__ inline Complex make_##Complex(Real x, Real y) { return {x, y}; } \
  __host__ __device__ inline Real hipCreal##f(Complex z) { return z.x; }               \
  __host__ __device__ inline Real hipCimag##f(Complex z) { return z.y; }               \
  __host__ __device__ inline Real hipCabs##f(Complex z) { return hypot##f(z.x, z.y); } \
  __host__ __device__ inline Complex hipConj##f(Complex z) { return {z.x, -z.y}; }     \
  __host__ __device__ inline Complex hipCadd##f(Complex a, Complex b) {                \
    return {a.x + b.x, a.y + b.y};                                                     \
  }                                                                                    \
  __host__ __device__ inline Complex hipCsub##f(Complex a, Complex b) {                \
    return {a.x - b.x, a.y - b.y};                                                     \
  }                                                                                    \
  __host__ __device__ inline Complex hipCmul##f(Complex a, Complex b) {                \
    return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x};                             \
  }                                                                                    \
  __host__ __device__ inline Complex hipCdiv##f(Complex a, Complex b) {                \
    const Complex product = hipCmul##f(a, hipConj##f(b));                              \
    const Real norm = b.x * b.x + b.y * b.y;                                           \
    return {product.x / norm, product.y / norm};                                       \
  }
__MEMLAB_COMPLEX(hipFloatComplex, float, f)
__MEMLAB_COMPLEX(hipDoubleComplex, double, )
#undef __MEMLAB_COMPLEX

using hipComplex = hipFloatComplex;
__host__ __device__ inline hipComplex make_hipComplex(float x, float y) { return {x, y}; }
