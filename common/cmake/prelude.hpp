// The headers that nearly every program includes. precompiled.cmake and .ci/lint parse them once.
#include <hip/hip_runtime.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <numeric>
#include <string>
#include <vector>
