#include "runtime/pending_writes.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>

#include "decode/symbolizer.hpp"

namespace memlab::sim {
namespace {

/// Each locked run of pages is a mapping, and Linux allows a process only so many.
constexpr unsigned kMostLockedRuns = 1024;

}  // namespace

uint64_t PendingWrites::page_bytes() {
  static const uint64_t bytes = sysconf(_SC_PAGESIZE);
  return bytes;
}

void PendingWrites::add(const Region& region, uint64_t offset, uint64_t bytes) {
  if (!region.host_visible || !region.storage) return;
  Writes& writes = pending_[&region];
  const uint64_t page = page_bytes();
  writes.by_byte.resize(region.bytes);
  writes.bytes_by_page.resize((region.bytes + page - 1) / page);
  writes.writer.clear();
  for (const uint64_t end = offset + bytes; offset < end;) {
    const uint64_t stop = std::min(end, (offset / page + 1) * page);
    const auto first = writes.by_byte.begin() + static_cast<ptrdiff_t>(offset);
    const auto last = writes.by_byte.begin() + static_cast<ptrdiff_t>(stop);
    uint32_t& pending = writes.bytes_by_page[offset / page];
    pending = stop - offset == page ? page : pending + std::count(first, last, false);
    std::fill(first, last, true);
    offset = stop;
  }
}

void PendingWrites::lock() {
  const uint64_t page = page_bytes();
  unsigned runs = 0;
  for (auto& [region, writes] : pending_) {
    if (writes.writer.empty()) writes.writer = capture_host_stack();
    const size_t pages = writes.bytes_by_page.size();
    const auto is_all_pending = [&](size_t i) {
      return i < pages && writes.bytes_by_page[i] == std::min(page, region->bytes - i * page);
    };
    for (size_t end = 0; end < pages && runs < kMostLockedRuns; ++end) {
      const size_t first = end;
      while (is_all_pending(end)) ++end;
      if (end == first) continue;
      mprotect(region->data + first * page, (end - first) * page, PROT_NONE);
      ++runs;
    }
  }
}

void PendingWrites::unlock() {
  for (const auto& [region, writes] : pending_)
    mprotect(region->data, region->bytes, PROT_READ | PROT_WRITE);
}

void PendingWrites::finish() {
  unlock();
  pending_.clear();
}

const HostStack* PendingWrites::writer_of(const Region& region) const {
  const auto found = pending_.find(&region);
  return found == pending_.end() ? nullptr : &found->second.writer;
}

void PendingWrites::launch_started(const Launch& /*launch*/) {
  signals_host_ = false;
  unlock();
}

void PendingWrites::accessed(const Access& access) {
  if (!access.region->host_visible || !access.writes()) return;
  const bool is_flag =
      access.kind == Access::Kind::kWrite && access.op.strength != Strength::kPlain;
  signals_host_ = signals_host_ || is_flag || access.op.releases;
  access.for_each_run(
      [&](unsigned /*lane*/, Word offset, Word bytes) { add(*access.region, offset, bytes); });
}

void PendingWrites::fenced(const WaveAt& at) {
  signals_host_ = signals_host_ || at.op.scope == Scope::kDevice;
}

void PendingWrites::launch_finished(const Launch& /*launch*/) {
  if (signals_host_) pending_.clear();
  lock();
}

}  // namespace memlab::sim
