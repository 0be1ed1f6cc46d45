// Indices into a row or a member array. One that is too large may still stay inside its variable,
// where no address would show it.
#include <llvm/IR/Operator.h>

#include "decode/decoder.hpp"

namespace memlab::sim {
namespace {

/// An array variable's own bounds cover its first index, and `tile[0][i]`, which treats it as flat.
bool is_array_variable(const llvm::Value* pointer) {
  pointer = pointer->stripPointerCasts();
  if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(pointer))
    return global->getValueType()->isArrayTy();
  const auto* local = llvm::dyn_cast<llvm::AllocaInst>(pointer);
  return local != nullptr && local->getAllocatedType()->isArrayTy();
}

/// Whether `gep` picks an element or a member, rather than adding to a pointer.
bool selects_part(const llvm::GEPOperator& gep) {
  const auto* first = llvm::dyn_cast<llvm::ConstantInt>(gep.getOperand(1));
  return gep.getNumIndices() == 2 && first != nullptr && first->isZero();
}

}  // namespace

void Decoder::test_subscripts(const llvm::Value* pointer) {
  for (const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(pointer->stripPointerCasts());
       gep != nullptr && selects_part(*gep);
       gep = llvm::dyn_cast<llvm::GEPOperator>(gep->getPointerOperand()->stripPointerCasts())) {
    const auto* row = llvm::dyn_cast<llvm::ArrayType>(gep->getSourceElementType());
    // A last member of one element often stands for as many as were allocated.
    if (row == nullptr || row->getNumElements() <= 1 || is_array_variable(gep->getPointerOperand()))
      continue;
    const llvm::Value* index = gep->getOperand(2);
    const auto* literal = llvm::dyn_cast<llvm::ConstantInt>(index);
    if (literal != nullptr && literal->getValue().ult(row->getNumElements())) continue;
    Op& test = emit(OpCode::kSubscript, {slot_of(index)});
    test.detail = std::min<uint64_t>(row->getNumElements(), UINT32_MAX);
    kernel_.sites[test.site].origins[0] = trace_origin(pointer, false);
  }
}

}  // namespace memlab::sim
