#include "decode/symbolizer.hpp"

#include <execinfo.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Path.h>

#include <algorithm>

namespace memlab::sim {

bool is_library_file(std::string_view path) {
  const auto is_in = [=](std::string_view folder) { return path.contains(folder); };
  return is_in("/include/hip/") || is_in("/include/memlab/") || is_in("/include/c++/") ||
         path.starts_with("/usr/include/");
}

HostStack capture_host_stack() {
  HostStack stack(24);
  stack.resize(backtrace(stack.data(), static_cast<int>(stack.size())));
  return stack;
}

std::vector<SourceLine> host_lines(const HostStack& stack) {
  // The program is linked at a fixed address, so its line table applies as it is.
  static const auto* program =
      new auto(llvm::cantFail(llvm::object::ObjectFile::createObjectFile("/proc/self/exe")));
  static auto* debug_info = llvm::DWARFContext::create(*program->getBinary()).release();
  std::vector<SourceLine> lines;
  for (const void* return_address : stack) {
    const llvm::DIInliningInfo frames = debug_info->getInliningInfoForAddress(
        {reinterpret_cast<uint64_t>(return_address) - 1,
         llvm::object::SectionedAddress::UndefSection},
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
