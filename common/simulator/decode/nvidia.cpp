// Inline PTX, and the few NVVM intrinsics that clang makes from ordinary code.
#include <llvm/ADT/StringSwitch.h>

#include "decode/assembly.hpp"

namespace memlab::sim {
namespace {

/// The type that an instruction's last qualifier names, such as `u32` or `f16x2`.
struct PtxType {
  char kind;  ///< b, u, s or f.
  unsigned element_bits;
  unsigned register_bits;
  std::string float_suffix;
};

PtxType type_of(const AssemblyLine& line) {
  llvm::StringRef name = line.mnemonic.rsplit('.').second;
  if (line.has("v2") || line.has("v4") || line.has("v8")) {
    if (name.starts_with("v")) name = line.mnemonic.rsplit('.').first.rsplit('.').second;
  }
  const unsigned packed = name.consume_back("x2") ? 2 : 1;
  unsigned bits = 0;
  if (name.drop_until(llvm::isDigit).getAsInteger(10, bits) || bits > 64) {
    throw Unsupported{"the instruction " + line.mnemonic.str()};
  }
  return {name.contains('f') ? 'f' : name.front(), bits, bits * packed, "." + name.str()};
}

Scope scope_of(const AssemblyLine& line) {
  if (line.has("cta")) return Scope::kBlock;
  return line.has("cluster") ? Scope::kCluster : Scope::kDevice;
}

/// The memory order that the qualifiers ask for.
Op model_of(const AssemblyLine& line) {
  Op model;
  model.scope = scope_of(line);
  model.has_system_scope = line.has("sys");
  model.acquires = line.has("acquire") || line.has("acq_rel");
  model.releases = line.has("release") || line.has("acq_rel");
  if (model.acquires || model.releases || line.has("relaxed") || line.has("volatile"))
    model.strength = Strength::kAtomic;
  return model;
}

Pieces pack(AssemblyLine& line, unsigned operand, unsigned bits) {
  Pieces pieces;
  for (const Slot slot : line.values(operand)) {
    pieces.push_back({line.decoder.compute("extract", bits, {slot}),
                      bits * static_cast<unsigned>(pieces.size()), bits});
  }
  return pieces;
}

void unpack(AssemblyLine& line, unsigned operand, const Pieces& pieces, unsigned bits,
            unsigned count) {
  Slots slots;
  for (unsigned i = 0; i < count; ++i) slots.push_back(line.decoder.gather(pieces, i * bits, bits));
  line.assign(operand, slots);
}

std::string ptx_atomic_function(const AssemblyLine& line, const PtxType& type) {
  const std::string sign = type.kind == 's' ? "s" : "u";
  for (const std::string name : {"add", "min", "max"}) {
    if (!line.has(name)) continue;
    if (type.kind == 'f') return "f" + name + type.float_suffix;
    return name == "add" ? name : sign + name;
  }
  for (const char* name : {"and", "or", "xor"}) {
    if (line.has(name)) return name;
  }
  return line.has("exch")  ? "xchg"
         : line.has("inc") ? "uinc_wrap"
         : line.has("dec") ? "udec_wrap"
                           : "";
}

bool decode_ptx_memory(AssemblyLine& line) {
  const bool returns = line.is("ld") || line.is("atom");
  if (!(returns || line.is("st") || line.is("red")) || line.has("async")) return false;
  Decoder& decoder = line.decoder;
  const PtxType type = type_of(line);
  const unsigned count = line.has("v8") ? 8 : line.has("v4") ? 4 : line.has("v2") ? 2 : 1;
  const unsigned bytes = count * type.register_bits / 8;
  const Address address = line.address(returns ? 1 : 0, line.has("shared"));
  Op model = model_of(line);
  Pieces old;
  if (line.is("ld")) {
    old = decoder.load(model, address, bytes, bytes);
  } else if (line.is("st")) {
    decoder.store(model, address, bytes, bytes, pack(line, 1, type.register_bits));
  } else if (line.has("cas")) {
    model.code = OpCode::kCompareSwap;
    model.strength = Strength::kAtomic;
    model.bytes = model.alignment = bytes;
    old = {{model.out[0] = decoder.fresh(), 0, type.register_bits}};
    decoder.emit_access(model, address, {line.value(3), line.value(2)});
  } else {
    model.function = find_lane_function(ptx_atomic_function(line, type));
    model.bits = type.element_bits;
    old = decoder.update(model, address, bytes, pack(line, returns ? 2 : 1, type.register_bits),
                         returns);
  }
  if (returns) unpack(line, 0, old, type.register_bits, count);
  return true;
}

/// The hardware keeps no narrower scope for these: a plain wait sees a remote arrival.
Op mbarrier_op(OpCode code) {
  return {.code = code, .alignment = 8, .strength = Strength::kAtomic, .scope = Scope::kCluster};
}

bool decode_ptx_bulk_copy(AssemblyLine& line) {
  Decoder& decoder = line.decoder;
  if (line.is("cp.async.bulk.commit_group")) {
    decoder.emit(OpCode::kCommit).detail = static_cast<uint32_t>(Queue::kBulkGroups);
  } else if (line.is("cp.async.bulk.wait_group")) {
    decoder.emit_wait(Queue::kBulkGroups, line.value(0), line.has("read"));
  } else if (line.is("cp.async.bulk.global")) {
    decoder.emit_copy(OpCode::kBulkToGlobal, Queue::kBulkGroups, line.address(0, false),
                      line.address(1, true), 0, line.value(2));
  } else if (line.mnemonic.starts_with("cp.async.bulk.shared")) {
    const Address mbarrier = line.address(3, true);
    const Slot receivers = line.has("multicast") ? line.value(4) : kNoSlot;
    Op& copy = decoder.emit_copy(OpCode::kBulkToShared, Queue::kMbarrier, line.address(0, true),
                                 line.address(1, !line.has("global")), 0, line.value(2));
    copy.in[3] = mbarrier.slot;
    copy.in[4] = receivers;
    decoder.emit_access(mbarrier_op(OpCode::kMbarrierSignal), mbarrier, {receivers});
  } else {
    return line.has("prefetch");
  }
  return true;
}

bool decode_ptx_copy(AssemblyLine& line) {
  Decoder& decoder = line.decoder;
  if (line.is("cp.async.bulk")) return decode_ptx_bulk_copy(line);
  if (line.is("cp.async.commit_group") || line.is("cp.async.wait_all")) {
    decoder.emit(OpCode::kCommit).detail = static_cast<uint32_t>(Queue::kGroups);
    if (line.has("wait_all")) decoder.emit_wait(Queue::kGroups, decoder.constant(0));
  } else if (line.is("cp.async.wait_group")) {
    decoder.emit_wait(Queue::kGroups, line.value(0));
  } else if (line.is("cp.async.ca") || line.is("cp.async.cg")) {
    const unsigned bytes = line.literal(2);
    if (bytes != 16 && (line.has("cg") || (bytes != 4 && bytes != 8))) {
      throw Unsupported{line.mnemonic.str() + " of " + std::to_string(bytes) +
                        " bytes, which no GPU has"};
    }
    const bool zero_fills = line.operands.size() > (line.mnemonic.contains("cache_hint") ? 4 : 3);
    decoder.emit_copy(OpCode::kCopyToShared, Queue::kGroups, line.address(0, true),
                      line.address(1, false), bytes, line.value(zero_fills ? 3 : 2));
  } else {
    return false;
  }
  return true;
}

bool decode_ptx_mbarrier(AssemblyLine& line) {
  Decoder& decoder = line.decoder;
  Op model = mbarrier_op(OpCode::kMbarrierInit);
  const auto emit = [&](OpCode code, unsigned operand, std::initializer_list<Slot> inputs) {
    model.code = code;
    if (operand == 1) line.assign(0, {model.out[0] = decoder.fresh()});
    decoder.emit_access(model, line.address(operand, line.has("shared")), inputs);
  };
  if (line.is("mbarrier.init")) {
    model.strength = Strength::kPlain;
    emit(OpCode::kMbarrierInit, 0, {line.value(1)});
  } else if (line.is("mbarrier.arrive")) {
    const Slot count = line.operands.size() > 2 ? line.value(2) : decoder.constant(1);
    model.releases = !line.has("relaxed");
    if (line.has("expect_tx")) {
      emit(OpCode::kMbarrierArrive, 1, {decoder.constant(1), count});
    } else {
      emit(OpCode::kMbarrierArrive, 1, {count});
    }
  } else if (line.is("mbarrier.expect_tx")) {
    emit(OpCode::kMbarrierArrive, 0, {kNoSlot, line.value(1)});
  } else if (line.is("mbarrier.try_wait") || line.is("mbarrier.test_wait")) {
    model.acquires = !line.has("relaxed");
    emit(OpCode::kMbarrierTest, 1, {line.value(2)});
  } else {
    return line.is("mbarrier.inval");
  }
  return true;
}

bool decode_ptx_barrier(AssemblyLine& line) {
  Decoder& decoder = line.decoder;
  if (line.is("barrier.cluster.arrive")) {
    decoder.emit(OpCode::kClusterArrive).releases = !line.has("relaxed");
  } else if (line.is("barrier.cluster.wait")) {
    decoder.emit(OpCode::kClusterWait).acquires = true;
  } else if (line.is("bar.warp.sync")) {
    decoder.emit(OpCode::kWaveBarrier, {line.value(0)});
  } else if ((line.is("bar") || line.is("barrier")) && line.has("sync") &&
             line.operands.size() == 1) {
    decoder.emit(OpCode::kBlockBarrier);
  } else if (line.is("fence.proxy.async")) {
    decoder.emit(OpCode::kProxyFence);
  } else if (line.is("fence.mbarrier_init")) {
    decoder.emit_fence(Scope::kCluster, false, true).publishes_mbarriers = true;
  } else if (line.is("fence") || line.is("membar")) {
    decoder.emit_fence(scope_of(line), !line.has("release"), !line.has("acquire"));
  } else {
    return false;
  }
  return true;
}

bool decode_ptx_move(AssemblyLine& line) {
  Decoder& decoder = line.decoder;
  if (line.is("mov")) {
    const unsigned bits = type_of(line).register_bits;
    const unsigned sources = line.values(1).size();
    const unsigned targets = line.operands[0].count(',') + 1;
    unpack(line, 0, pack(line, 1, bits / sources), bits / targets, targets);
  } else if (line.is("selp")) {
    const Slot picked =
        decoder.compute("select", 64, {line.value(3), line.value(1), line.value(2)});
    line.assign(0, {decoder.compute("extract", type_of(line).register_bits, {picked})});
  } else if (line.is("mapa")) {
    const Slot peer = decoder.produce(OpCode::kPeerAddress, {line.value(1), line.value(2)});
    line.assign(0, {decoder.compute("extract", type_of(line).register_bits, {peer})});
  } else if (line.is("cvta.to") || line.is("cvt.u32.u64")) {
    line.assign(0, {decoder.compute("extract", line.has("global") ? 64 : 32, {line.value(1)})});
  } else if (line.is("prmt.b32")) {
    line.assign(0, {decoder.compute("prmt", 32, {line.value(1), line.value(2), line.value(3)})});
  } else if (line.is("trap")) {
    decoder.emit(OpCode::kTrap);
  } else {
    return line.is("nanosleep") || line.is("prefetch");
  }
  return true;
}

}  // namespace

Slot read_ptx_register(Decoder& decoder, llvm::StringRef name) {
  const auto [family, axis] = name.split('.');
  const auto which = llvm::StringSwitch<std::optional<Coordinate>>(family)
                         .Case("tid", Coordinate::kThread)
                         .Case("ctaid", Coordinate::kBlock)
                         .Case("ntid", Coordinate::kBlockSize)
                         .Case("nctaid", Coordinate::kGridSize)
                         .Case("clusterid", Coordinate::kCluster)
                         .Case("cluster_ctaid", Coordinate::kBlockInCluster)
                         .Case("cluster_nctaid", Coordinate::kClusterSize)
                         .Case("laneid", Coordinate::kLane)
                         .Case("cluster_ctarank", Coordinate::kClusterRank)
                         .Case("cluster_nctarank", Coordinate::kClusterBlocks)
                         .Cases({"clock", "clock64", "globaltimer"}, Coordinate::kClock)
                         .Default(std::nullopt);
  return which ? decoder.coordinate(*which, axis.empty() ? 0 : axis.front() - 'x') : kNoSlot;
}

bool decode_ptx(AssemblyLine& line) {
  return decode_ptx_memory(line) || decode_ptx_copy(line) || decode_ptx_mbarrier(line) ||
         decode_ptx_barrier(line) || decode_ptx_move(line);
}

bool decode_nvidia_intrinsic(Decoder& decoder, const llvm::CallInst& call, llvm::StringRef name) {
  if (name == "barrier.cta.sync.aligned.all") {
    decoder.emit(OpCode::kBlockBarrier);
  } else if (name == "internal.addrspace.wrap") {
    decoder.define(call, decoder.slots_of(call.getArgOperand(0)));
  } else if (name.consume_front("read.ptx.sreg.")) {
    const Slot value = read_ptx_register(decoder, name);
    if (value == kNoSlot) return false;
    decoder.define(call, {value});
  } else {
    return false;
  }
  return true;
}

}  // namespace memlab::sim
