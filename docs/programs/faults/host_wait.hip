// Wrong on purpose: the host does not wait for its kernel. See docs/faults/missing-wait.md.
#include <hip/hip_runtime.h>

#include <cstdio>
#include <memlab/memlab.hpp>

// [shown-begin]
__global__ void square(unsigned* out) { out[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  unsigned* squares = nullptr;
  HIP_CHECK(hipMallocManaged(&squares, 64 * sizeof(unsigned)));
  square<<<1, 64>>>(squares);
  std::printf("%u\n", squares[7]);
  HIP_CHECK(hipFree(squares));
}
// [shown-end]
