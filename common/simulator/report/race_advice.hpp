// Picks the likeliest cause of a race, and its cure.
#pragma once

#include <string>

#include "core/observer.hpp"

namespace memlab::sim {

/// One lane's access, and the earlier one that it races with.
struct Race {
  const Access& access;
  unsigned lane;
  const Op& other;
  Access::Kind other_kind;
  Scope scope;    ///< The smallest that holds both threads.
  bool saw_flag;  ///< Only an acquire is missing.
};

struct Advice {
  std::string why;
  std::string fix;
};

Advice advise(const Launch& launch, const Race& race);

}  // namespace memlab::sim
