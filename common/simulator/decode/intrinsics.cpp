// Calls that are operations in disguise: LLVM's intrinsics, C's maths, and the HIP headers' own.
#include <llvm/ADT/StringSwitch.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/IntrinsicInst.h>

#include "decode/decoder.hpp"

namespace memlab::sim {

void Decoder::decode_call(const llvm::CallInst& call) {
  if (call.isInlineAsm()) return decode_inline_assembly(*this, call);
  const llvm::Function* callee = call.getCalledFunction();
  if (callee == nullptr || !callee->isDeclaration()) return decode_function_call(call);

  const llvm::StringRef full_name = callee->isIntrinsic()
                                        ? llvm::Intrinsic::getBaseName(callee->getIntrinsicID())
                                        : callee->getName();
  llvm::StringRef name = full_name;
  bool known = false;
  if (name.consume_front("llvm.amdgcn.")) {
    known = decode_amd_intrinsic(*this, call, name) || decode_math(call, name);
  } else if (name.consume_front("llvm.nvvm.")) {
    known = decode_nvidia_intrinsic(*this, call, name);
  } else if (name.consume_front("llvm.")) {
    known = decode_llvm_intrinsic(call, name) || decode_math(call, name) ||
            decode_mixed_math(call, name);
  } else if (name.consume_front("__memlab_")) {
    known = decode_simulator_operation(call, name);
  } else {
    if (call.getType()->isFloatTy()) name.consume_back("f");
    known = decode_math(call, name);
  }
  if (!known) throw Unsupported{"a call to " + llvm::demangle(full_name)};
}

bool Decoder::decode_llvm_intrinsic(const llvm::CallInst& call, llvm::StringRef name) {
  if (name.starts_with("memcpy") || name == "memmove" || name.starts_with("memset")) {
    decode_block_move(call, name.starts_with("memset"));
  } else if (name == "masked.load" || name == "masked.store") {
    decode_masked(call, name == "masked.load");
  } else if (name == "trap" || name == "debugtrap") {
    emit(OpCode::kTrap);
  } else if (name.starts_with("expect") || name.ends_with("invariant.group")) {
    define(call, slots_of(call.getArgOperand(0)));
  } else if (name == "is.constant") {
    define(call, {constant(0)});
  } else if (name == "is.fpclass") {
    define(call,
           {compute_float("fpclass", call.getArgOperand(0)->getType(),
                          {slot_of(call.getArgOperand(0)), slot_of(call.getArgOperand(1))}, 1)});
  } else if (name.starts_with("readcyclecounter") || name == "readsteadycounter") {
    define(call, {coordinate(Coordinate::kClock)});
  } else {  // Hints to the optimiser.
    return call.getType()->isVoidTy()
               ? llvm::cast<llvm::IntrinsicInst>(call).isAssumeLikeIntrinsic() || name == "prefetch"
               : name == "invariant.start";
  }
  return true;
}

bool Decoder::decode_math(const llvm::CallInst& call, llvm::StringRef name) {
  const std::string function = llvm::StringSwitch<llvm::StringRef>(name)
                                   .Case("fmuladd", "fma")
                                   .Cases({"minnum", "minimumnum"}, "fmin")
                                   .Cases({"maxnum", "maximumnum"}, "fmax")
                                   .Case("roundeven", "nearbyint")
                                   .Case("ptrmask", "and")
                                   .Case("__umul64hi", "umulhi")
                                   .Case("__byte_perm", "prmt")
                                   .Default(name)
                                   .str();
  llvm::Type* type = call.getType();
  const bool is_float = type->isFPOrFPVectorTy();
  if (type->isVoidTy() || call.arg_size() > 3 ||
      find_lane_function(is_float ? function + ".f64" : function) == nullptr)
    return false;

  Slots results;
  for (const auto& [element, leaf] : llvm::enumerate(leaves_of(type))) {
    Slots inputs;
    unsigned floats = 0;
    for (const llvm::Value* argument : call.args()) {
      const Slots slots = slots_of(argument);
      inputs.push_back(slots[std::min(element, slots.size() - 1)]);
      floats += argument->getType()->isFPOrFPVectorTy() ? 1 : 0;
    }
    inputs.resize(3, kNoSlot);
    results.push_back(is_float ? compute_float(function, type, inputs, floats)
                               : compute(function, leaf.bits, {inputs[0], inputs[1], inputs[2]}));
  }
  define(call, results);
  return true;
}

// Functions of one float whose result is an integer, or a pair.
bool Decoder::decode_mixed_math(const llvm::CallInst& call, llvm::StringRef name) {
  if (call.arg_size() != 1) return false;
  llvm::Type* type = call.getArgOperand(0)->getType();
  if (!type->isFloatTy() && !type->isDoubleTy()) return false;
  const std::string suffix = float_suffix(type);
  const Slot x = slot_of(call.getArgOperand(0));
  if (name == "frexp") {
    define(call, {compute_float("frexp", type, {x}), compute("frexp_power" + suffix, 32, {x})});
  } else if (name == "modf") {
    define(call, {compute_float("modf", type, {x}), compute_float("trunc", type, {x})});
  } else if (name.ends_with("lrint") || name.ends_with("lround")) {
    const Slot rounded = compute_float(name.ltrim('l').str(), type, {x});
    define(call, {compute("fptosi" + suffix, 64, {rounded})});
  } else {
    return false;
  }
  return true;
}

bool Decoder::decode_simulator_operation(const llvm::CallInst& call, llvm::StringRef name) {
  const auto argument = [&](unsigned i) { return slot_of(call.getArgOperand(i)); };
  const auto axis_of = llvm::StringSwitch<std::optional<Coordinate>>(name.drop_back(2))
                           .Case("thread", Coordinate::kThread)
                           .Case("block", Coordinate::kBlock)
                           .Case("block_size", Coordinate::kBlockSize)
                           .Case("grid_size", Coordinate::kGridSize)
                           .Default(std::nullopt);
  if (axis_of) {
    define(call, {coordinate(*axis_of, name.back() - 'x')});
  } else if (name == "lane" || name == "clock") {
    define(call, {coordinate(name == "lane" ? Coordinate::kLane : Coordinate::kClock)});
  } else if (name == "shuffle") {
    define(call, {produce(OpCode::kShuffle, {argument(0), argument(1)})});
  } else if (name == "ballot") {
    define(call, {produce(OpCode::kBallot, {argument(0)})});
  } else if (name == "block_barrier" && !call.use_empty()) {
    define(call, {produce(OpCode::kBlockBarrier, {argument(0)})});
  } else if (name == "block_barrier") {
    emit(OpCode::kBlockBarrier);
  } else if (name == "wave_barrier" || name == "meet") {
    emit(name == "meet" ? OpCode::kMeet : OpCode::kWaveBarrier, {argument(0)});
  } else if (name.starts_with("fence")) {
    emit_fence(name == "fence_block" ? Scope::kBlock : Scope::kDevice);
  } else if (name.starts_with("print")) {
    emit(name == "print" ? OpCode::kPrint : OpCode::kPrintArgument, {argument(0)});
  } else if (name.consume_front("add_pair_")) {
    const Op model{.bits = 16, .function = find_lane_function("fadd." + name.str())};
    const Pieces old = update(model, address_of(call.getArgOperand(0)), 4,
                              pieces_of(call.getArgOperand(1)), !call.use_empty());
    define(call, assemble(old, call.getType()));
  } else if (name == "trap") {
    emit(OpCode::kTrap);
  } else if (name == "opaque") {
    define(call, {argument(0)});
  } else if (name.starts_with("unset")) {
    define(call, slots_of(llvm::UndefValue::get(call.getType())));
  } else if (name == "use_value") {
    const uint32_t site = emit(OpCode::kUseValue, {argument(0)}).site;
    kernel_.sites[site].what = call.getFnAttr("variable").getValueAsString();
  } else {
    return false;
  }
  return true;
}

}  // namespace memlab::sim
