#include "runtime/pending_writes.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <utility>

#include "decode/symbolizer.hpp"

namespace memlab::sim {
namespace {

/// A locked run can cost two mappings, and Linux allows a process 65530.
constexpr size_t kMostRuns = 8192;
constexpr int kUnlocked = PROT_READ | PROT_WRITE;

}  // namespace

uint64_t PendingWrites::page_bytes() {
  static const uint64_t bytes = sysconf(_SC_PAGESIZE);
  return bytes;
}

PendingWrites::Runs::iterator PendingWrites::first_ending_after(Runs& runs, Word address) {
  const auto after = runs.upper_bound(address);
  return after != runs.begin() && std::prev(after)->second.end > address ? std::prev(after) : after;
}

PendingWrites::Runs::iterator PendingWrites::run_at(Runs& runs, Word address) {
  const auto run = first_ending_after(runs, address);
  return run != runs.end() && run->first <= address ? run : runs.end();
}

void PendingWrites::protect(const Runs::value_type& run, int protection) {
  mprotect(reinterpret_cast<void*>(run.first), run.second.end - run.first, protection);
}

void PendingWrites::will_read(const Region& region, uint64_t offset, uint64_t bytes) {
  const Word first = region.base + offset;
  for (auto run = first_ending_after(locked_, first);
       run != locked_.end() && run->first < first + bytes;) {
    protect(*run, kUnlocked);
    opened_.insert(locked_.extract(run++));
  }
}

void PendingWrites::will_write(const Region& region, uint64_t offset, uint64_t bytes) {
  if (!can_lock(region)) return;
  will_read(region, offset, bytes);
  const uint64_t size = page_bytes();
  for (uint64_t start = offset / size * size; start < offset + bytes; start += size) {
    const uint64_t data_bytes = std::min(size, region.bytes - start);
    Page& page = written_.try_emplace(region.base + start, data_bytes).first->second;
    const uint64_t first = std::max(offset, start) - start;
    const uint64_t end = std::min(offset + bytes - start, size);
    if (end - first == data_bytes) page.bytes_left = 0;
    if (page.bytes_left == 0) continue;
    page.is_written.resize(data_bytes);
    for (uint64_t i = first; i < end; ++i) {
      page.bytes_left -= page.is_written[i] ? 0 : 1;
      page.is_written[i] = true;
    }
  }
}

void PendingWrites::lock() {
  const HostStack writer = written_.empty() ? HostStack{} : capture_host_stack();
  Run* growing = nullptr;
  for (const auto& [address, page] : std::exchange(written_, {})) {
    if (page.bytes_left > 0 || run_at(opened_, address) != opened_.end()) continue;
    if (growing == nullptr || growing->end != address) {
      if (locked_.size() + opened_.size() >= kMostRuns) break;
      growing = &opened_.try_emplace(address, address, writer).first->second;
    }
    growing->end += page_bytes();
  }
  for (const auto& run : opened_) protect(run, PROT_NONE);
  locked_.merge(opened_);
}

void PendingWrites::finish() {
  for (const auto& run : locked_) protect(run, kUnlocked);
  locked_.clear();
  opened_.clear();
  written_.clear();
}

std::optional<HostStack> PendingWrites::give_up(Word address) {
  const auto run = run_at(locked_, address);
  if (run == locked_.end()) return std::nullopt;
  protect(*run, kUnlocked);
  return locked_.extract(run).mapped().writer;
}

void PendingWrites::accessed(const Access& access) {
  const Region& region = *access.region;
  if (!region.host_visible) return;
  access.for_each_run([&](unsigned /*lane*/, Word offset, Word bytes) {
    access.writes() ? will_write(region, offset, bytes) : will_read(region, offset, bytes);
  });
  const Op& op = access.op;
  const bool is_flag = access.kind == Access::Kind::kWrite && op.strength != Strength::kPlain;
  if (access.writes() && (is_flag || op.releases || op.has_system_scope)) signals_host_ = true;
}

void PendingWrites::fenced(const WaveAt& at) {
  if (at.op.scope == Scope::kDevice) signals_host_ = true;
}

void PendingWrites::launch_finished(const Launch& /*launch*/) {
  std::exchange(signals_host_, false) ? finish() : lock();
}

}  // namespace memlab::sim
