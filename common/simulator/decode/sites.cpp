// Which source line an operation belongs to, and which variable its address comes from.
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/Operator.h>
#include <llvm/Support/Path.h>

#include "decode/decoder.hpp"
#include "decode/symbolizer.hpp"

namespace memlab::sim {
namespace {

std::string path_of(const llvm::DIScope& scope) {
  llvm::SmallString<128> path = scope.getFilename();
  llvm::sys::path::make_absolute(scope.getDirectory(), path);
  llvm::sys::path::remove_dots(path, true);
  return path.str().str();
}

/// Inline PTX takes a shared address as an integer.
const llvm::Value* strip_integer_casts(const llvm::Value* value) {
  while (!value->getType()->isPointerTy()) {
    const auto* cast = llvm::dyn_cast<llvm::Operator>(value);
    if (cast == nullptr || !llvm::Instruction::isCast(cast->getOpcode())) return nullptr;
    value = cast->getOperand(0);
  }
  return value;
}

/// The size of the elements that `pointer` was first indexed by, or 0.
unsigned element_bytes(const llvm::DataLayout& layout, const llvm::Value* pointer) {
  unsigned bytes = 0;
  while (const auto* gep = llvm::dyn_cast<llvm::GEPOperator>(pointer->stripPointerCasts())) {
    if (!gep->hasAllConstantIndices() || bytes == 0)
      bytes = layout.getTypeAllocSize(gep->getSourceElementType());
    pointer = gep->getPointerOperand();
  }
  return bytes;
}

}  // namespace

void Decoder::locate(const llvm::DILocation* location) {
  // An instruction merged from several lines has none, and takes the last one seen.
  if (location != nullptr && location->getLine() != 0) location_ = location;
}

uint32_t Decoder::new_site() {
  Site& site = kernel_.sites.emplace_back();
  for (const llvm::DILocation* frame = location_; frame != nullptr; frame = frame->getInlinedAt()) {
    SourceLine line{path_of(*frame->getScope()), frame->getLine(), frame->getColumn()};
    const bool is_last_chance = frame->getInlinedAt() == nullptr && site.lines.empty();
    if (is_last_chance || !is_library_file(line.file)) site.lines.push_back(std::move(line));
  }
  // To an exercise, a chapter's helpers are wrappers too.
  const auto is_in_chapter = [](const SourceLine& line) {
    return line.file.contains("/chapters/");
  };
  if (!site.lines.empty() && !is_in_chapter(site.lines.back()))
    std::erase_if(site.lines, is_in_chapter);
  if (site.lines.empty()) {
    const llvm::DISubprogram* function = ir_.getSubprogram();
    site.lines.push_back(function == nullptr ? SourceLine{}
                                             : SourceLine{path_of(*function), function->getLine()});
  }
  return kernel_.sites.size() - 1;
}

Origin Decoder::trace_origin(const llvm::Value* pointer, bool writes) {
  Origin origin;
  if (pointer == nullptr) return origin;
  // A 32-bit address can only be a shared one.
  const bool may_be_global = pointer->getType()->isPointerTy()
                                 ? pointer->getType()->getPointerAddressSpace() <= kGlobalSpace
                                 : pointer->getType()->isIntegerTy(64);
  llvm::SmallVector<const llvm::Value*> objects{nullptr};
  pointer = strip_integer_casts(pointer);
  if (pointer != nullptr) {
    objects.clear();
    llvm::getUnderlyingObjects(pointer, objects, nullptr, 0);
    origin.element_bytes = element_bytes(module_.layout(), pointer);
  }
  for (const llvm::Value* object : objects) {
    const auto* argument = llvm::dyn_cast_or_null<llvm::Argument>(object);
    if (argument != nullptr && ir_.hasKernelCallingConv()) {
      Parameter& parameter = kernel_.parameters[argument->getArgNo()];
      parameter.written_through |= writes;
      origin.parameter = parameter.by_address ? -1 : static_cast<int>(argument->getArgNo());
      origin.name = parameter.name;
    } else if (const auto* variable = llvm::dyn_cast_or_null<llvm::GlobalVariable>(object)) {
      origin.address = module_.address_of(*variable, &kernel_);
      origin.name = variable_name(variable->getName());
    } else if (!llvm::isa_and_nonnull<llvm::AllocaInst>(object)) {
      kernel_.writes_anywhere |= writes && may_be_global;
    }
  }
  return objects.size() == 1 ? origin : Origin{};
}

}  // namespace memlab::sim
