// Loads, stores, atomics and copies, as the instructions that the target would use for them.
#include <llvm/ADT/SetVector.h>

#include <bit>

#include "decode/decoder.hpp"

namespace memlab::sim {
namespace {

constexpr unsigned kWidestAccess = 16;
constexpr uint64_t kLongestUnrolledMove = 256;

/// The alignment of an address that is `offset` past one aligned to `alignment`.
unsigned alignment_at(unsigned alignment, unsigned offset) {
  return 1U << std::countr_zero(alignment | offset);
}

/// Whether `test(user, value)` holds for a use of `start`, or of something computed from it.
template <class Test>
bool flows_into(const llvm::Instruction& start, Test test) {
  constexpr size_t kFarthest = 32;
  llvm::SmallSetVector<const llvm::Value*, 8> reached;
  reached.insert(&start);
  for (size_t i = 0; i < std::min(reached.size(), kFarthest); ++i) {
    const llvm::Value* value = reached[i];
    for (const llvm::User* user : value->users()) {
      if (test(*llvm::cast<llvm::Instruction>(user), value)) return true;
      if (!llvm::isa<llvm::GetElementPtrInst>(user)) reached.insert(user);
    }
  }
  return false;
}

std::string atomic_function(const llvm::AtomicRMWInst& update) {
  const std::string name = llvm::AtomicRMWInst::getOperationName(update.getOperation()).str();
  if (update.isFloatingPointOperation()) return name + float_suffix(update.getType());
  return name == "min" || name == "max" ? "s" + name : name;
}

}  // namespace

Op& Decoder::emit_access(Op model, Address address, std::initializer_list<Slot> inputs) {
  Op& op = emit(model.code);
  model.site = op.site;
  model.in[0] = address.slot;
  std::ranges::copy(inputs, model.in.begin() + 1);
  kernel_.sites[op.site].origins[0] = trace_origin(address.value, model.code != OpCode::kLoad);
  return op = model;
}

unsigned Decoder::widest_piece(Address address, unsigned bytes, unsigned alignment) const {
  // AMD's global memory takes wide accesses at any multiple of four bytes. Nothing else does.
  const bool is_amd_global = !target().is_nvidia() && address.value != nullptr &&
                             address.value->getType()->isPointerTy() &&
                             address.value->getType()->getPointerAddressSpace() == kGlobalSpace;
  return std::min({std::bit_floor(bytes), kWidestAccess,
                   is_amd_global && alignment >= 4 ? kWidestAccess : alignment});
}

Pieces Decoder::load(const Op& model, Address address, unsigned bytes, unsigned alignment) {
  Pieces pieces;
  for (unsigned done = 0; done < bytes;) {
    const unsigned width = widest_piece(address, bytes - done, alignment_at(alignment, done));
    Op piece = model;
    piece.code = OpCode::kLoad;
    piece.bytes = width;
    piece.alignment = std::min(width, alignment_at(alignment, done));
    for (unsigned half = 0; 8 * half < width; ++half) {
      pieces.push_back({piece.out[half] = fresh(), 8 * done + 64 * half, std::min(64U, 8 * width)});
    }
    emit_access(piece, offset_by(address, done));
    done += width;
  }
  return pieces;
}

void Decoder::store(const Op& model, Address address, unsigned bytes, unsigned alignment,
                    const Pieces& value) {
  for (unsigned done = 0; done < bytes;) {
    const unsigned width = widest_piece(address, bytes - done, alignment_at(alignment, done));
    Op piece = model;
    piece.code = OpCode::kStore;
    piece.bytes = width;
    piece.alignment = std::min(width, alignment_at(alignment, done));
    const Slot low = gather(value, 8 * done, std::min(64U, 8 * width));
    const Slot high = width > 8 ? gather(value, 8 * done + 64, 64) : kNoSlot;
    emit_access(piece, offset_by(address, done), {low, high});
    done += width;
  }
}

Pieces Decoder::update(Op model, Address address, unsigned bytes, const Pieces& operand,
                       bool result_is_used) {
  if (model.function == nullptr || bytes > kWidestAccess)
    throw Unsupported{"this kind of atomic operation"};
  model.code = OpCode::kAtomic;
  model.strength = Strength::kAtomic;
  model.bytes = model.alignment = bytes;
  Pieces old;
  for (unsigned half = 0; result_is_used && 8 * half < bytes; ++half) {
    old.push_back({model.out[half] = fresh(), 64 * half, std::min(64U, 8 * bytes)});
  }
  emit_access(model, address, {gather(operand, 0, 64), gather(operand, 64, 64)});
  return old;
}

Op& Decoder::emit_copy(OpCode code, Queue queue, Address to, Address from, unsigned bytes,
                       Slot read_bytes) {
  const Op model{.code = code,
                 .bytes = static_cast<uint8_t>(bytes),
                 .alignment = static_cast<uint8_t>(bytes == 0 ? kWidestAccess : bytes),
                 .detail = static_cast<uint32_t>(queue)};
  Op& op = emit_access(model, to, {from.slot, read_bytes});
  kernel_.sites[op.site].origins[1] = trace_origin(from.value, false);
  return op;
}

void Decoder::emit_wait(Queue queue, Slot may_remain, bool source_only) {
  emit(OpCode::kWait, {may_remain, constant(source_only ? 1 : 0)}).detail =
      static_cast<uint32_t>(queue);
}

Op Decoder::ordered(llvm::AtomicOrdering ordering, llvm::SyncScope::ID scope,
                    bool is_volatile) const {
  Op model;
  if (is_volatile) model.strength = Strength::kVolatile;
  if (ordering == llvm::AtomicOrdering::NotAtomic) return model;
  model.strength = Strength::kAtomic;
  model.acquires = llvm::isAcquireOrStronger(ordering);
  model.releases = llvm::isReleaseOrStronger(ordering);
  const llvm::StringRef name = module_.context.getSyncScopeName(scope).value_or("");
  model.has_system_scope = scope == llvm::SyncScope::System;
  if (name.starts_with("wavefront") || name.starts_with("singlethread")) model.scope = Scope::kWave;
  if (name.starts_with("workgroup") || name == "block") model.scope = Scope::kBlock;
  if (name.starts_with("cluster")) model.scope = Scope::kCluster;
  return model;
}

Slot Decoder::add_private_array(const std::string& name, llvm::Type* type) {
  function_.private_arrays.push_back(module_.describe(name, type));
  if (function_.private_arrays.back().bytes > window::kMaxArrayBytes) {
    function_.private_arrays.pop_back();
    throw Unsupported{"a local array of more than 512 KiB"};
  }
  return produce(OpCode::kPrivateAddress, {}, function_.private_arrays.size() - 1);
}

void Decoder::decode_load(const llvm::LoadInst& instruction) {
  Op model =
      ordered(instruction.getOrdering(), instruction.getSyncScopeID(), instruction.isVolatile());
  const llvm::Value* pointer = instruction.getPointerOperand();
  const llvm::Loop* loop = loops_.getLoopFor(instruction.getParent());
  // Two idioms race on purpose: a volatile load that a loop polls, and the plain load that gives a
  // compare-and-swap its first guess.
  const auto races_on_purpose = [&](const llvm::Instruction& user, const llvm::Value* value) {
    if (const auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&user)) {
      return swap->getCompareOperand() == value &&
             swap->getPointerOperand()->stripPointerCasts() == pointer->stripPointerCasts();
    }
    return instruction.isVolatile() && loop != nullptr && user.isTerminator() &&
           loop->contains(&user) && loop->isLoopExiting(user.getParent());
  };
  if (flows_into(instruction, races_on_purpose)) model.strength = Strength::kAtomic;
  // The compiler names the pieces of a struct's copy, and the parts of a load that merges them.
  const auto is_copied = [](const llvm::Value* value) {
    return value->getName().contains("copyload");
  };
  model.moves_padding = is_copied(&instruction) || instruction.getType()->isAggregateType() ||
                        llvm::any_of(instruction.users(), [&](const llvm::User* user) {
                          return llvm::isa<llvm::ExtractElementInst>(user) && is_copied(user);
                        });
  model.opens_bit_field = llvm::any_of(instruction.users(), [](const llvm::User* user) {
    return user->getName().starts_with("bf.clear") && user->hasOneUser() &&
           (user->user_back()->getName().starts_with("bf.set") ||
            llvm::isa<llvm::StoreInst>(user->user_back()));
  });
  const unsigned bytes = module_.layout().getTypeStoreSize(instruction.getType());
  define(instruction,
         assemble(load(model, address_of(pointer), bytes, instruction.getAlign().value()),
                  instruction.getType()));
}

void Decoder::decode_memory(const llvm::Instruction& instruction) {
  const auto bytes_of = [&](const llvm::Value* value) -> unsigned {
    return module_.layout().getTypeStoreSize(value->getType());
  };
  if (const auto* atomic = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction))
    test_subscripts(atomic->getPointerOperand());
  if (const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&instruction))
    test_subscripts(pointer);
  if (const auto* reading = llvm::dyn_cast<llvm::LoadInst>(&instruction)) {
    decode_load(*reading);
  } else if (const auto* writing = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
    store(ordered(writing->getOrdering(), writing->getSyncScopeID(), writing->isVolatile()),
          address_of(writing->getPointerOperand()), bytes_of(writing->getValueOperand()),
          writing->getAlign().value(), pieces_of(writing->getValueOperand()));
  } else if (const auto* atomic = llvm::dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
    Op model = ordered(atomic->getOrdering(), atomic->getSyncScopeID(), false);
    model.function = find_lane_function(atomic_function(*atomic));
    model.bits = leaves_of(atomic->getType()).front().bits;
    const Pieces old = update(model, address_of(atomic->getPointerOperand()), bytes_of(atomic),
                              pieces_of(atomic->getValOperand()), !atomic->use_empty());
    define(instruction, assemble(old, atomic->getType()));
  } else if (const auto* swap = llvm::dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
    Op model = ordered(swap->getMergedOrdering(), swap->getSyncScopeID(), false);
    model.code = OpCode::kCompareSwap;
    model.bytes = model.alignment = bytes_of(swap->getCompareOperand());
    if (model.bytes > sizeof(Word)) throw Unsupported{"a compare-and-swap of more than 8 bytes"};
    const Slot old = model.out[0] = fresh();
    const Slot expected = slot_of(swap->getCompareOperand());
    emit_access(model, address_of(swap->getPointerOperand()),
                {slot_of(swap->getNewValOperand()), expected});
    define(instruction, {old, compute("icmp.eq", 64, {old, expected})});
  } else if (const auto* fence = llvm::dyn_cast<llvm::FenceInst>(&instruction)) {
    const Op model = ordered(fence->getOrdering(), fence->getSyncScopeID(), false);
    if (model.scope != Scope::kWave) emit_fence(model.scope, model.acquires, model.releases);
  } else {
    const auto& local = llvm::cast<llvm::AllocaInst>(instruction);
    if (local.isArrayAllocation()) throw Unsupported{"a local array whose size is not a constant"};
    define(instruction,
           {add_private_array(local.getName().split('.').first.str(), local.getAllocatedType())});
  }
}

Op& Decoder::emit_fence(Scope scope, bool acquires, bool releases) {
  Op& fence = emit(OpCode::kFence);
  fence.scope = scope;
  fence.acquires = acquires;
  fence.releases = releases;
  return fence;
}

void Decoder::decode_block_move(const llvm::CallInst& call, bool fills) {
  const Address to = address_of(call.getArgOperand(0));
  const Address from = address_of(call.getArgOperand(1));
  const auto alignment_of = [&](unsigned argument) {
    return std::min<unsigned>(kWidestAccess, call.getParamAlign(argument).valueOrOne().value());
  };
  Op model{.moves_padding = true};
  const auto* length = llvm::dyn_cast<llvm::ConstantInt>(call.getArgOperand(2));
  if (length == nullptr || length->getZExtValue() > kLongestUnrolledMove) {
    model.code = fills ? OpCode::kFillBytes : OpCode::kCopyBytes;
    model.alignment = fills ? alignment_of(0) : std::min(alignment_of(0), alignment_of(1));
    const uint32_t site = emit_access(model, to, {from.slot, slot_of(call.getArgOperand(2))}).site;
    if (!fills) kernel_.sites[site].origins[1] = trace_origin(from.value, false);
    return;
  }
  const unsigned bytes = length->getZExtValue();
  Pieces value;
  if (fills) {
    const Slot pattern = compute("mul", 64, {from.slot, constant(0x0101'0101'0101'0101)});
    for (unsigned done = 0; done < bytes; done += 8) value.push_back({pattern, 8 * done, 64});
  } else {
    value = load(model, from, bytes, alignment_of(1));
  }
  store(model, to, bytes, alignment_of(0), value);
}

// The vectorizer bridges the gaps between neighbouring accesses with a constant mask.
void Decoder::decode_masked(const llvm::CallInst& call, bool loads) {
  const unsigned pointer = loads ? 0 : 1;
  const auto* mask = llvm::dyn_cast<llvm::Constant>(call.getArgOperand(pointer + 1));
  if (mask == nullptr) throw Unsupported{"a masked access whose mask is not a constant"};
  llvm::Type* type = loads ? call.getType() : call.getArgOperand(0)->getType();
  const Leaves elements = leaves_of(type);
  Pieces value = loads ? Pieces{} : pieces_of(call.getArgOperand(0));
  const unsigned alignment = call.getParamAlign(pointer).valueOrOne().value();
  for (unsigned first = 0; first < elements.size(); ++first) {
    unsigned end = first;
    while (end < elements.size() && mask->getAggregateElement(end)->isOneValue()) ++end;
    if (end == first) continue;
    const unsigned offset = elements[first].offset;
    const unsigned bytes = (end - first) * elements[first].bits / 8;
    const Address address = offset_by(address_of(call.getArgOperand(pointer)), offset / 8);
    if (loads) {
      for (const Piece& piece : load({}, address, bytes, alignment_at(alignment, offset / 8))) {
        value.push_back({piece.slot, piece.offset + offset, piece.bits});
      }
    } else {
      Pieces run(value.begin() + first, value.begin() + end);
      for (Piece& piece : run) piece.offset -= offset;
      store({}, address, bytes, alignment_at(alignment, offset / 8), run);
    }
    first = end;
  }
  if (loads) define(call, assemble(value, type));
}

}  // namespace memlab::sim
