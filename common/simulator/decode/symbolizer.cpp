#include "decode/symbolizer.hpp"

#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Path.h>
#include <unwind.h>

#include <algorithm>

namespace memlab::sim {

bool is_library_file(std::string_view path) {
  const auto is_in = [=](std::string_view folder) { return path.contains(folder); };
  return is_in("/include/hip/") || is_in("/include/memlab/") || is_in("/include/c++/") ||
         path.starts_with("/usr/include/");
}

HostStack capture_host_stack() {
  const auto add_frame = [](_Unwind_Context* frame, void* frames) {
    // A return address lies after its call, perhaps on the next line. That of a crash is exact.
    int is_exact = 0;
    const Word address = _Unwind_GetIPInfo(frame, &is_exact);
    HostStack& stack = *static_cast<HostStack*>(frames);
    stack.push_back(is_exact != 0 ? address : address - 1);
    return stack.size() < 24 ? _URC_NO_REASON : _URC_END_OF_STACK;
  };
  HostStack stack;
  _Unwind_Backtrace(add_frame, &stack);
  return stack;
}

std::vector<SourceLine> host_lines(const HostStack& stack) {
  // The program is linked at a fixed address, so its line table applies as it is.
  static const auto* program =
      new auto(llvm::cantFail(llvm::object::ObjectFile::createObjectFile("/proc/self/exe")));
  static auto* debug_info = llvm::DWARFContext::create(*program->getBinary()).release();
  std::vector<SourceLine> lines;
  for (const Word address : stack) {
    const llvm::DIInliningInfo frames = debug_info->getInliningInfoForAddress(
        {address, llvm::object::SectionedAddress::UndefSection},
        {llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath,
         llvm::DINameKind::ShortName});
    for (unsigned i = 0; i < frames.getNumberOfFrames(); ++i) {
      const llvm::DILineInfo& frame = frames.getFrame(i);
      llvm::SmallString<128> path(frame.FileName);
      llvm::sys::path::remove_dots(path, true);
      // A launch goes through a stub that the compiler places at the kernel's own line.
      const bool is_stub = frame.FunctionName.contains("__device_stub__");
      if (frame.Line != 0 && !is_stub && !is_library_file(path.str()))
        lines.push_back({path.str().str(), frame.Line, frame.Column});
    }
  }
  return lines;
}

}  // namespace memlab::sim
