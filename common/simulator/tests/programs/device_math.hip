// Device functions that the host lacks, against values worked out from their definitions.
#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#include <climits>
#include <memlab/memlab.hpp>

struct Result {
  double actual;
  double expected;
};

// `one` arrives at run time, so that no compiler works the results out.
__global__ void evaluate(int* first_wrong, int one) {
  const float x = -2.5F * one;
  int power = 0;
  float whole = 0;
  const float fraction = frexpf(x, &power);
  const float rest = modff(x, &whole);
  const __half half_x = __float2half(x);
  const __half2 pair = __floats2half2_rn(4 * one, x);
  const hipComplex z = make_hipComplex(3 * one, 4);
  const auto is = [](auto actual, double expected) {
    return Result{static_cast<double>(actual), expected};
  };
  const Result results[] = {is(fraction, -0.625),
                            is(power, 2),
                            is(rest, -0.5),
                            is(whole, -2),
                            is(__float2int_rn(x), -2),
                            is(__float2ll_rd(x), -3),
                            is(__double2int_ru(x), -2),
                            is(__float2uint_ru(-x), 3),
                            is(__double2ull_rz(-x), 2),
                            is(llroundf(x), -3),
                            is(llrint(x), -2),
                            is(__ll2float_rn(16777216 + one), 16777216),
                            is(__double2hiint(one), 0x3FF00000),
                            is(__hiloint2double(0x40040000, one - 1), 2.5),
                            is(__mul64hi(-one, 5), -1),
                            is(__sad(-3, one, 10), 14),
                            is(__usad(one, 4, 1), 4),
                            is(__hadd(INT_MAX, one), 1 << 30),
                            is(__rhadd(-4, one), -1),
                            is(__urhadd(4, one), 3),
                            is(norm3df(one, 2, 2), 3),
                            is(rcbrtf(8 * one), 0.5),
                            is(scalbnf(x, 2), -10),
                            is(normcdff(one), 0.8413447),
                            is(cospif(one), -1),
                            is(__half2float(one > 1 ? half_x : -half_x), 2.5),
                            is(__half2int_rn(half_x), -2),
                            is(__half2float(hfloor(half_x)), -3),
                            is(__low2float(h2rsqrt(pair)), 0.5),
                            is(__low2float(__habs2(__lowhigh2highlow(pair))), 2.5),
                            is(__high2float(__hgt2(-pair, pair)), 1),
                            is(__hne(hsqrt(half_x), half_x), 0),
                            is(__hisinf(hrcp(-__float2half(one - 1))), -1),
                            is(hipCabsf(z), 5),
                            is(hipCimagf(hipCmulf(z, z)), 24),
                            is(hipCrealf(hipCdivf(hipConjf(z), z)), -0.28)};
  int index = 0;
  for (const Result& result : results) {
    if (!(fabs(result.actual - result.expected) < 1e-6)) {
      *first_wrong = index;
      return;
    }
    ++index;
  }
  *first_wrong = -1;
}

int main() {
  memlab::Report report("Device maths");
  const memlab::Buffer<int> d_first_wrong(1);
  evaluate<<<1, 1>>>(d_first_wrong.data(), 1);
  report.check("known values", compare(d_first_wrong, {-1}));
  return report.finish();
}
