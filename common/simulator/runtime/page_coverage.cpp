#include "runtime/page_coverage.hpp"

#include <unistd.h>

#include <algorithm>
#include <utility>

namespace memlab::sim {

uint64_t page_bytes() {
  static const uint64_t bytes = sysconf(_SC_PAGESIZE);
  return bytes;
}

void PageCoverage::add(const Region& region, uint64_t offset, uint64_t bytes) {
  const uint64_t size = page_bytes();
  for (uint64_t start = offset & ~(size - 1); start < offset + bytes; start += size) {
    const uint64_t data_bytes = std::min(size, region.bytes - start);
    Page& page = pages_.try_emplace(region.base + start, data_bytes).first->second;
    const uint64_t first = std::max(offset, start) - start;
    const uint64_t end = std::min(offset + bytes - start, size);
    if (end - first == data_bytes) page.bytes_left = 0;
    if (page.bytes_left == 0) continue;
    page.is_covered.resize(data_bytes);
    for (uint64_t i = first; i < end; ++i) {
      page.bytes_left -= page.is_covered[i] ? 0 : 1;
      page.is_covered[i] = true;
    }
  }
}

std::vector<Word> PageCoverage::take_whole_pages() {
  std::vector<Word> whole;
  for (const auto& [address, page] : std::exchange(pages_, {})) {
    if (page.bytes_left == 0) whole.push_back(address);
  }
  return whole;
}

}  // namespace memlab::sim
