// The runtime's header has them all.
#pragma once

#include "hip_runtime.h"
