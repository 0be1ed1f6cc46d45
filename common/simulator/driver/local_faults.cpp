#include "local_faults.hpp"

#include <llvm/ADT/SetVector.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

#include <string>

namespace memlab::sim {
namespace {

constexpr const char* kUnset = "__memlab_unset.";

llvm::CallInst* call_before(llvm::Instruction& place, const std::string& name, llvm::Type* result,
                            llvm::ArrayRef<llvm::Value*> arguments) {
  llvm::SmallVector<llvm::Type*> types;
  for (const llvm::Value* argument : arguments) types.push_back(argument->getType());
  auto* call = llvm::CallInst::Create(
      place.getModule()->getOrInsertFunction(name, llvm::FunctionType::get(result, types, false)),
      arguments, "", place.getIterator());
  call->setDebugLoc(place.getDebugLoc());
  call->setDoesNotThrow();
  call->addFnAttr(llvm::Attribute::WillReturn);
  call->setDoesNotAccessMemory();
  return call;
}

/// The compiler packs and copies unset padding with the other integer operations.
bool is_arithmetic(const llvm::Instruction& instruction) {
  if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
    return intrinsic->getType()->isFloatingPointTy() && intrinsic->isCommutative();
  return instruction.isBinaryOp() && !instruction.isBitwiseLogicOp() && !instruction.isShift();
}

bool is_unset(const llvm::Instruction& instruction) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
  return call != nullptr && call->getCalledOperand()->getName().starts_with(kUnset);
}

bool passes_on(const llvm::Instruction& instruction) {
  return !instruction.getType()->isVoidTy() && !instruction.mayReadOrWriteMemory();
}

using Reached = llvm::SetVector<llvm::Instruction*>;

/// Adds all that depends on `reached` by way of instructions that pass `test`.
template <class Test>
void spread(Reached& reached, Test test) {
  for (size_t next = 0; next < reached.size(); ++next) {
    for (llvm::User* user : reached[next]->users()) {
      auto* instruction = llvm::cast<llvm::Instruction>(user);
      if (test(*instruction)) reached.insert(instruction);
    }
  }
}

/// A flag beside each of some values, which says at run time whether a lane's value is affected.
class Flags {
 public:
  /// @param source Gives the flag that an instruction raises by itself, or null.
  template <class Source>
  Flags(const Reached& values, Source source) : values_(values), source_(source) {}

  /// Null if the value is never affected.
  llvm::Value* of(llvm::Value* value) {
    auto* instruction = llvm::dyn_cast<llvm::Instruction>(value);
    if (instruction == nullptr || !values_.contains(instruction)) return nullptr;
    if (llvm::Value* known = flags_.lookup(value)) return known;
    llvm::Value* flag = make(*instruction);
    return flags_[value] = flag;
  }

  /// Whether any operand is affected, `flag` included.
  llvm::Value* of_operands(llvm::Instruction& instruction, llvm::Value* flag = nullptr) {
    for (llvm::Value* operand : instruction.operands()) {
      llvm::Value* other = of(operand);
      if (other != nullptr && flag != nullptr)
        other = llvm::BinaryOperator::CreateOr(flag, other, "", instruction.getIterator());
      if (other != nullptr) flag = other;
    }
    return flag;
  }

 private:
  llvm::Value* or_false(llvm::Value* value) {
    llvm::Value* flag = of(value);
    return flag != nullptr ? flag : llvm::ConstantInt::getFalse(value->getContext());
  }

  llvm::Value* make(llvm::Instruction& instruction) {
    if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
      auto* flag = llvm::PHINode::Create(llvm::Type::getInt1Ty(phi->getContext()), 0, "",
                                         phi->getIterator());
      flags_[phi] = flag;  // A loop leads back here.
      for (const llvm::Use& incoming : phi->incoming_values())
        flag->addIncoming(or_false(incoming), phi->getIncomingBlock(incoming));
      return flag;
    }
    if (auto* choice = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
      return llvm::SelectInst::Create(choice->getCondition(), or_false(choice->getTrueValue()),
                                      or_false(choice->getFalseValue()), "", choice->getIterator());
    }
    return of_operands(instruction, source_(instruction));
  }

  const Reached& values_;
  std::function<llvm::Value*(llvm::Instruction&)> source_;
  llvm::DenseMap<llvm::Value*, llvm::Value*> flags_;
};

}  // namespace

void keep_overruns(llvm::Function& function) {
  const llvm::DataLayout& layout = function.getDataLayout();
  for (llvm::Instruction& access : llvm::instructions(function)) {
    llvm::Value* pointer = llvm::getLoadStorePointerOperand(&access);
    if (pointer == nullptr) continue;
    int64_t offset = 0;
    auto* array = llvm::dyn_cast<llvm::AllocaInst>(
        llvm::GetPointerBaseWithConstantOffset(pointer, offset, layout));
    if (array == nullptr ||
        static_cast<uint64_t>(offset) < layout.getTypeAllocSize(array->getAllocatedType()))
      continue;
    // The access goes to a twin of the array, at an offset that no pass can see through. It may
    // never run, and so the array itself still moves into registers.
    llvm::Instruction* twin = array->clone();
    twin->insertBefore(array->getIterator());
    twin->setName(array->getName() + ".twin");
    llvm::Type* word = llvm::Type::getInt64Ty(function.getContext());
    llvm::Value* hidden =
        call_before(access, "__memlab_opaque", word, {llvm::ConstantInt::getSigned(word, offset)});
    access.setOperand(llvm::isa<llvm::StoreInst>(access) ? 1 : 0,
                      llvm::GetElementPtrInst::Create(llvm::Type::getInt8Ty(function.getContext()),
                                                      twin, {hidden}, "", access.getIterator()));
  }
}

void keep_unset_values(llvm::Function& function) {
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
    if (phi == nullptr && !is_arithmetic(instruction)) continue;
    for (llvm::Use& operand : instruction.operands()) {
      llvm::Type* type = operand->getType();
      if (!llvm::isa<llvm::UndefValue>(operand) || llvm::isa<llvm::PoisonValue>(operand) ||
          !(type->isFloatingPointTy() || type->isIntegerTy()))
        continue;
      // A phi is named after its variable. Calls of different names are never merged.
      const llvm::StringRef variable = phi != nullptr ? phi->getName().split('.').first : "";
      std::string name = kUnset + variable.str() + ".";
      llvm::raw_string_ostream(name) << *type;
      operand =
          call_before(*function.getEntryBlock().getFirstNonPHIOrDbgOrAlloca(), name, type, {});
    }
  }
}

void watch_unset_values(llvm::Function& function) {
  Reached sources;
  for (llvm::Instruction& instruction : llvm::instructions(function)) {
    if (is_unset(instruction)) sources.insert(&instruction);
  }
  llvm::LLVMContext& context = function.getContext();
  for (llvm::Instruction* source : sources) {
    Reached copies;
    copies.insert(source);
    spread(copies, [](const llvm::Instruction& user) { return llvm::isa<llvm::PHINode>(user); });
    Flags unset(copies, [&](llvm::Instruction&) { return llvm::ConstantInt::getTrue(context); });

    Reached results;
    for (llvm::Instruction* copy : copies) {
      for (llvm::User* user : copy->users()) {
        auto* instruction = llvm::cast<llvm::Instruction>(user);
        if (is_arithmetic(*instruction)) results.insert(instruction);
      }
    }
    spread(results, passes_on);
    Flags tainted(results, [&](llvm::Instruction& instruction) {
      return is_arithmetic(instruction) ? unset.of_operands(instruction) : nullptr;
    });

    Reached uses = results;
    spread(uses, [](const llvm::Instruction& user) {
      return llvm::isa<llvm::StoreInst, llvm::AtomicRMWInst>(user);
    });
    const llvm::StringRef name = llvm::cast<llvm::CallInst>(source)->getCalledOperand()->getName();
    for (llvm::Instruction* use : uses.getArrayRef().drop_front(results.size())) {
      call_before(*use, "__memlab_use_value", llvm::Type::getVoidTy(context),
                  {tainted.of_operands(*use)})
          ->addFnAttr(
              llvm::Attribute::get(context, "variable", name.split('.').second.split('.').first));
    }
  }
}

}  // namespace memlab::sim
