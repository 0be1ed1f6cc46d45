// memlab-optimize IN.bc OUT.bc: makes clang's raw device code into what the simulator runs.
//
// It optimises enough that accesses are as wide as on a GPU, and in no way that deletes a faulty
// access or moves one out from under its guard.
#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/SourceMgr.h>

#include <array>
#include <string>

#include "local_faults.hpp"

namespace {

constexpr uint64_t kWidestAccess = 16;

void optimize(llvm::Module& module, LLVMTargetMachineRef machine) {
  const auto run = [&](const std::string& passes) {
    llvm::ExitOnError("memlab-optimize: ")(llvm::unwrap(LLVMRunPasses(
        llvm::wrap(&module), passes.c_str(), machine, LLVMCreatePassBuilderOptions())));
  };
  const auto move_locals_into_registers = [&] {
    llvm::for_each(module, memlab::sim::keep_overruns);
    run("function(sroa)");
    llvm::for_each(module, memlab::sim::keep_unset_values);
  };
  const std::string tidy = "simplifycfg<no-speculate-blocks;no-speculate-unpredictables>";
  run("cgscc(inline),globaldce");
  move_locals_into_registers();
  run("function(" + tidy + ",instsimplify,loop(loop-unroll-full))");
  move_locals_into_registers();
  run(std::string("function(") + (module.getTargetTriple().isNVPTX() ? "nvptx-lower-args," : "") +
      "infer-address-spaces,sroa,early-cse,instsimplify," + tidy +
      ",infer-alignment,load-store-vectorizer,adce,loop-simplify)");
  llvm::for_each(module, memlab::sim::watch_unset_values);
}

/// Whether `pointer` leads straight into a variable, and through no packed struct.
bool is_into_variable(const llvm::Value* pointer) {
  while (const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(pointer->stripPointerCasts())) {
    const auto* structure = llvm::dyn_cast<llvm::StructType>(gep->getSourceElementType());
    if (structure != nullptr && structure->isPacked()) return false;
    pointer = gep->getPointerOperand();
  }
  return llvm::isa<llvm::GlobalVariable>(pointer->stripPointerCasts());
}

bool indexes_hip_vector(const llvm::Value* pointer) {
  const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(pointer);
  const auto* structure =
      gep == nullptr ? nullptr : llvm::dyn_cast<llvm::StructType>(gep->getResultElementType());
  return structure != nullptr && structure->hasName() &&
         structure->getName().contains("HIP_vector_type");
}

// For `*(float4*)&tile[i]`, nvcc believes the cast and emits one wide access, which must be
// aligned. clang believes the array's declaration instead. Code that is to run on both gets nvcc's
// reading.
void believe_casts(llvm::Instruction& instruction) {
  if (const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction)) {
    const llvm::Align natural =
        instruction.getDataLayout().getABITypeAlign(llvm::getLoadStoreType(&instruction));
    const llvm::Align wanted = std::min(natural, llvm::Align(kWidestAccess));
    if (is_into_variable(pointer) && wanted > llvm::getLoadStoreAlignment(&instruction)) {
      llvm::setLoadStoreAlignment(&instruction, wanted);
    }
  }
  // Both ends of a struct's assignment have one type, so the better aligned end tells that type's.
  auto* copy = llvm::dyn_cast<llvm::MemCpyInst>(&instruction);
  if (copy == nullptr || !copy->hasMetadata(llvm::LLVMContext::MD_tbaa_struct)) return;
  const uint64_t bytes = llvm::cast<llvm::ConstantInt>(copy->getLength())->getZExtValue();
  const bool is_vector = llvm::isPowerOf2_64(bytes) && (indexes_hip_vector(copy->getRawDest()) ||
                                                        indexes_hip_vector(copy->getRawSource()));
  const llvm::Align better =
      std::max(copy->getDestAlign().valueOrOne(), copy->getSourceAlign().valueOrOne());
  const llvm::Align wanted =
      llvm::commonAlignment(is_vector ? llvm::Align(kWidestAccess) : better, bytes);
  if (is_into_variable(copy->getRawDest())) copy->setDestAlignment(wanted);
  if (is_into_variable(copy->getRawSource())) copy->setSourceAlignment(wanted);
}

// For NVIDIA, clang drops the scope that the HIP headers give atomicAdd, atomicAdd_block and their
// kin, which leaves them all with the system's.
void restore_scope(llvm::Instruction& instruction) {
  const llvm::StringRef function = instruction.getFunction()->getName().ltrim("_ZL0123456789");
  const bool is_hip_atomic = function.starts_with("atomic") || function.starts_with("unsafeAtomic");
  if (!instruction.isAtomic() || !is_hip_atomic || function.contains("_systemP") ||
      llvm::getAtomicSyncScopeID(&instruction) != llvm::SyncScope::System)
    return;
  const char* scope = function.contains("_blockP") ? "block" : "device";
  llvm::setAtomicSyncScopeID(&instruction, instruction.getContext().getOrInsertSyncScopeID(scope));
}

LLVMTargetMachineRef machine_for(const llvm::Module& module) {
  LLVMInitializeAMDGPUTargetInfo();
  LLVMInitializeAMDGPUTarget();
  LLVMInitializeAMDGPUTargetMC();
  LLVMInitializeNVPTXTargetInfo();
  LLVMInitializeNVPTXTarget();
  LLVMInitializeNVPTXTargetMC();
  const std::string triple = module.getTargetTriple().str();
  LLVMTargetRef target = nullptr;
  LLVMGetTargetFromTriple(triple.c_str(), &target, nullptr);
  return LLVMCreateTargetMachine(target, triple.c_str(), "", "", LLVMCodeGenLevelDefault,
                                 LLVMRelocDefault, LLVMCodeModelDefault);
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) {
    llvm::errs() << "usage: memlab-optimize IN.bc OUT.bc\n";
    return 2;
  }
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = llvm::parseIRFile(argv[1], problem, context);
  if (module == nullptr) {
    problem.print(argv[0], llvm::errs());
    return 1;
  }
  for (llvm::Function& function : *module) {
    // A call that stays a call hides its caller's line, and the variable behind a pointer.
    if (!function.hasFnAttribute(llvm::Attribute::OptimizeNone))
      function.removeFnAttr(llvm::Attribute::NoInline);
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
      believe_casts(instruction);
      restore_scope(instruction);
    }
  }

  const std::array options{"memlab-optimize", "-inline-threshold=100000"};
  LLVMParseCommandLineOptions(options.size(), options.data(), nullptr);
  optimize(*module, machine_for(*module));
  std::error_code error;
  llvm::raw_fd_ostream output(argv[2], error);
  llvm::ExitOnError("memlab-optimize: ")(llvm::errorCodeToError(error));
  llvm::WriteBitcodeToFile(*module, output);
}
