// Translates one LLVM function into the core's operations. Its parts are in the files beside this.
#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Instructions.h>

#include <initializer_list>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "decode/module.hpp"

namespace memlab::sim {

using Slots = llvm::SmallVector<Slot, 4>;

/// A register that holds `bits` bits of something larger, from bit `offset` on.
struct Piece {
  Slot slot;
  unsigned offset;
  unsigned bits;
};
using Pieces = llvm::SmallVector<Piece, 4>;

/// An address in a register, and the IR value that it came from, if any.
struct Address {
  Slot slot = kNoSlot;
  const llvm::Value* value = nullptr;
};

class Decoder {
 public:
  Decoder(Module& module, Kernel& kernel, llvm::Function& function);

  /// Appends the function to the kernel. (control_flow.cpp)
  void decode();

  // Building blocks. (decoder.cpp)
  Slot fresh() { return slot_count_++; }
  Slot constant(Word value);
  Slots slots_of(const llvm::Value* value);
  Slot slot_of(const llvm::Value* value) { return slots_of(value).front(); }
  Address address_of(const llvm::Value* pointer) { return {slot_of(pointer), pointer}; }
  void define(const llvm::Value& value, Slots slots) { slots_[&value] = std::move(slots); }
  /// Appends an operation. The reference lasts until the next one.
  Op& emit(OpCode code, std::initializer_list<Slot> inputs = {});
  /// Appends an operation with one result, and returns that.
  Slot produce(OpCode code, std::initializer_list<Slot> inputs = {}, uint32_t detail = 0);
  Slot compute(const std::string& function, unsigned bits, std::initializer_list<Slot> inputs);
  Slot coordinate(Coordinate which, unsigned axis = 0);
  /// Bits `offset` to `offset + bits` of what `pieces` hold.
  Slot gather(const Pieces& pieces, unsigned offset, unsigned bits);
  Pieces pieces_of(const llvm::Value* value);
  Slots assemble(const Pieces& pieces, llvm::Type* type);
  /// The generic pointer for an integer address in an address space.
  Slot to_pointer(Slot bits, unsigned address_space);
  Address offset_by(Address address, Word bytes);

  // Memory. (memory_access.cpp)
  /// Appends a memory operation like `model`, on `address` and then `inputs`.
  Op& emit_access(Op model, Address address, std::initializer_list<Slot> inputs = {});
  /// Each of these splits the access into the instructions that the target would need.
  Pieces load(const Op& model, Address address, unsigned bytes, unsigned alignment);
  void store(const Op& model, Address address, unsigned bytes, unsigned alignment,
             const Pieces& value);
  Pieces update(Op model, Address address, unsigned bytes, const Pieces& operand,
                bool result_is_used);
  Op& emit_copy(OpCode code, Queue queue, Address to, Address from, unsigned bytes,
                Slot read_bytes);
  void emit_wait(Queue queue, Slot may_remain, bool source_only = false);
  Op& emit_fence(Scope scope, bool acquires = true, bool releases = true);

  [[nodiscard]] const Target& target() const { return *module_.target; }
  [[nodiscard]] Leaves leaves_of(llvm::Type* type) const { return module_.leaves_of(type); }

  /// Applies a float function, such as "fadd", at the precision of `type`. (values.cpp)
  Slot compute_float(const std::string& function, llvm::Type* type, Slots inputs,
                     unsigned floats = 3);

 private:
  // control_flow.cpp
  void add_in_order(const llvm::Loop* loop, llvm::BasicBlock* header,
                    std::vector<llvm::BasicBlock*>& order);
  void decode_block(llvm::BasicBlock& block);
  void decode_terminator(const llvm::Instruction& terminator);
  void branch(Slot condition, const llvm::BasicBlock& from, const llvm::BasicBlock& to);
  void jump(const llvm::BasicBlock& from, const llvm::BasicBlock& to);
  void decode_function_call(const llvm::CallInst& call);

  // values.cpp
  void decode_instruction(const llvm::Instruction& instruction);
  Slot decode_element(const llvm::Instruction& instruction, const Slots& inputs);
  Slot decode_binary(const llvm::Instruction& instruction, const Slots& inputs);
  Slot decode_cast(const llvm::Instruction& instruction, Slot input);
  Slot decode_address(const llvm::GetElementPtrInst& gep);
  Slots decode_aggregate(const llvm::Instruction& instruction);

  // memory_access.cpp
  void decode_memory(const llvm::Instruction& instruction);
  void decode_load(const llvm::LoadInst& instruction);
  void decode_block_move(const llvm::CallInst& call, bool fills);
  void decode_masked(const llvm::CallInst& call, bool loads);
  Slot add_private_array(const std::string& name, llvm::Type* type);
  [[nodiscard]] unsigned widest_piece(Address address, unsigned bytes, unsigned alignment) const;
  [[nodiscard]] Op ordered(llvm::AtomicOrdering ordering, llvm::SyncScope::ID scope,
                           bool is_volatile) const;

  // intrinsics.cpp
  void decode_call(const llvm::CallInst& call);
  bool decode_llvm_intrinsic(const llvm::CallInst& call, llvm::StringRef name);
  bool decode_simulator_operation(const llvm::CallInst& call, llvm::StringRef name);
  bool decode_math(const llvm::CallInst& call, llvm::StringRef name);
  bool decode_mixed_math(const llvm::CallInst& call, llvm::StringRef name);

  // sites.cpp
  void locate(const llvm::DILocation* location);
  uint32_t new_site();
  Origin trace_origin(const llvm::Value* pointer, bool writes);

  // subscripts.cpp
  void test_subscripts(const llvm::Value* pointer);

  Module& module_;
  Kernel& kernel_;
  llvm::Function& ir_;
  Function function_;
  llvm::DominatorTree dominators_;
  llvm::LoopInfo loops_;
  Slot slot_count_ = 0;
  llvm::DenseMap<const llvm::Value*, Slots> slots_;
  std::map<Word, Slot> constants_;
  llvm::DenseMap<const llvm::BasicBlock*, uint32_t> block_starts_;
  std::vector<std::pair<uint32_t, const llvm::BasicBlock*>> forward_jumps_;
  const llvm::DILocation* location_ = nullptr;
};

/// Each returns false if the call is none of its own.
bool decode_amd_intrinsic(Decoder& decoder, const llvm::CallInst& call, llvm::StringRef name);
bool decode_nvidia_intrinsic(Decoder& decoder, const llvm::CallInst& call, llvm::StringRef name);
void decode_inline_assembly(Decoder& decoder, const llvm::CallInst& call);

/// ".f32" for float, and so on.
std::string float_suffix(const llvm::Type* type);

}  // namespace memlab::sim
