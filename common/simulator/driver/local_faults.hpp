// Mistakes in local variables, which would vanish when the variables move into registers.
#pragma once

#include <llvm/IR/Function.h>

namespace memlab::sim {

/// Before that move: keeps each access at a constant index outside its array in memory.
void keep_overruns(llvm::Function& function);

/// After it: turns what an unset variable holds into a call that no pass can fold away.
void keep_unset_values(llvm::Function& function);

/// At the end: follows what is computed from those calls, and has the simulator told when it is
/// stored. A value that is only copied, or is dropped, does no harm.
void watch_unset_values(llvm::Function& function);

}  // namespace memlab::sim
