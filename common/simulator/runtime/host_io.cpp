// A system call that meets a locked page does not crash. It fails, which a program may take for the
// end of its file. So we stand in for the C library's reads and writes, and report that failure.
#include <dlfcn.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <span>
#include <utility>

#include "runtime/simulator.hpp"

namespace memlab::sim {
namespace {

enum class Direction : uint8_t { kFromFile, kToFile };

/// Calls the C library's own `kFunction`, which moves data between a file and `buffers`.
template <auto kFunction>
auto watch_io(const char* name, Direction direction, std::span<const iovec> buffers,
              auto... arguments) {
  static const auto original = reinterpret_cast<decltype(kFunction)>(dlsym(RTLD_NEXT, name));
  const int earlier_error = std::exchange(errno, 0);
  const auto result = original(arguments...);
  const int error = errno;
  if (error == EFAULT) {
    for (const auto& [start, bytes] : buffers) {
      explain_missing_wait(*Device(), reinterpret_cast<Word>(start), bytes,
                           /*writes=*/direction == Direction::kFromFile);
    }
  }
  errno = error == 0 ? earlier_error : error;
  return result;
}

}  // namespace
}  // namespace memlab::sim

using memlab::sim::watch_io;
using enum memlab::sim::Direction;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the C library's are reserved.
ssize_t read(int file, void* to, size_t bytes) {
  const iovec buffer{to, bytes};
  return watch_io<read>("read", kFromFile, {&buffer, 1}, file, to, bytes);
}

ssize_t pread(int file, void* to, size_t bytes, off_t at) {
  const iovec buffer{to, bytes};
  return watch_io<pread>("pread", kFromFile, {&buffer, 1}, file, to, bytes, at);
}

size_t fread(void* to, size_t size, size_t count, FILE* file) {
  const iovec buffer{to, size * count};
  return watch_io<fread>("fread", kFromFile, {&buffer, 1}, to, size, count, file);
}

ssize_t write(int file, const void* from, size_t bytes) {
  const iovec buffer{const_cast<void*>(from), bytes};
  return watch_io<write>("write", kToFile, {&buffer, 1}, file, from, bytes);
}

// std::ofstream writes large buffers with this.
ssize_t writev(int file, const iovec* buffers, int count) {
  return watch_io<writev>("writev", kToFile, std::span(buffers, count), file, buffers, count);
}

size_t fwrite(const void* from, size_t size, size_t count, FILE* file) {
  const iovec buffer{const_cast<void*>(from), size * count};
  return watch_io<fwrite>("fwrite", kToFile, {&buffer, 1}, from, size, count, file);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
