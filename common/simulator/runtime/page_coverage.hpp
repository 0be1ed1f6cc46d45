// Which of the host's pages a call has read, or written, in full.
#pragma once

#include <map>
#include <vector>

#include "core/memory.hpp"

namespace memlab::sim {

/// The size of a page of the host's memory.
uint64_t page_bytes();

class PageCoverage {
 public:
  /// `region` must start at a page. Its last page counts only as far as the region reaches.
  void add(const Region& region, uint64_t offset, uint64_t bytes);
  /// The addresses of the pages that were covered in full, in order. Forgets all pages.
  std::vector<Word> take_whole_pages();

 private:
  struct Page {
    uint64_t bytes_left;
    std::vector<bool> is_covered;
  };

  std::map<Word, Page> pages_;
};

}  // namespace memlab::sim
