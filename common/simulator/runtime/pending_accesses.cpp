#include "runtime/pending_accesses.hpp"

#include <sys/mman.h>

#include <utility>

#include "decode/symbolizer.hpp"

namespace memlab::sim {
namespace {

/// A locked run can cost two mappings, and Linux allows a process 65530.
constexpr size_t kMostRuns = 16384;
/// Reads leave room for writes.
constexpr size_t kMostRunsForReads = kMostRuns / 2;
/// A run is unlocked whole, even for a small copy, so its length must not grow with the buffer.
constexpr uint64_t kRunBoundary = uint64_t{1} << 20;
constexpr int kUnlocked = PROT_READ | PROT_WRITE;

}  // namespace

PendingAccesses::Runs::iterator PendingAccesses::first_ending_after(Runs& runs, Word address) {
  const auto after = runs.upper_bound(address);
  return after != runs.begin() && std::prev(after)->second.end > address ? std::prev(after) : after;
}

bool PendingAccesses::holds(Runs& runs, Word address) {
  const auto run = first_ending_after(runs, address);
  return run != runs.end() && run->first <= address;
}

void PendingAccesses::protect(const Runs::value_type& run, int protection) {
  mprotect(reinterpret_cast<void*>(run.first), run.second.end - run.first, protection);
}

PendingAccesses::Runs::node_type PendingAccesses::unlock_first(Word start, Word end, bool writes) {
  for (auto run = first_ending_after(locked_, start); run != locked_.end() && run->first < end;
       ++run) {
    if (!writes && !run->second.is_written) continue;
    protect(*run, kUnlocked);
    return locked_.extract(run);
  }
  return {};
}

void PendingAccesses::open(const Region& region, uint64_t offset, uint64_t bytes, bool writes) {
  Word start = region.base + offset;
  const Word end = start + bytes;
  while (Runs::node_type run = unlock_first(start, end, writes)) {
    start = run.mapped().end;
    // A run that was only read is dropped, to make room for the stricter lock of this write.
    if (run.mapped().is_written) opened_.insert(std::move(run));
  }
}

void PendingAccesses::will_read(const Region& region, uint64_t offset, uint64_t bytes) {
  if (!can_lock(region)) return;
  open(region, offset, bytes, /*writes=*/false);
  read_.add(region, offset, bytes);
}

void PendingAccesses::will_write(const Region& region, uint64_t offset, uint64_t bytes) {
  if (!can_lock(region)) return;
  open(region, offset, bytes, /*writes=*/true);
  written_.add(region, offset, bytes);
}

void PendingAccesses::add_runs(PageCoverage& coverage, bool is_written) {
  std::optional<HostStack> call;
  Run* growing = nullptr;
  for (const Word page : coverage.take_whole_pages()) {
    if (holds(opened_, page) || holds(locked_, page)) continue;
    if (growing == nullptr || growing->end != page || page % kRunBoundary == 0) {
      if (locked_.size() + opened_.size() >= (is_written ? kMostRuns : kMostRunsForReads)) break;
      if (!call) call = capture_host_stack();
      growing = &opened_.try_emplace(page, page, is_written, *call).first->second;
    }
    growing->end += page_bytes();
  }
}

void PendingAccesses::lock() {
  add_runs(written_, /*is_written=*/true);  // First, so that it wins where the call did both.
  add_runs(read_, /*is_written=*/false);
  for (const auto& run : opened_) protect(run, run.second.is_written ? PROT_NONE : PROT_READ);
  locked_.merge(opened_);
}

void PendingAccesses::finish() {
  for (const auto& run : locked_) protect(run, kUnlocked);
  locked_.clear();
  opened_.clear();
  read_ = written_ = {};
}

std::optional<PendingAccesses::Run> PendingAccesses::give_up(Word address, uint64_t bytes,
                                                             bool writes) {
  const Runs::node_type run = unlock_first(address, address + bytes, writes);
  if (!run) return std::nullopt;
  return run.mapped();
}

void PendingAccesses::accessed(const Access& access) {
  const Region& region = *access.region;
  if (!region.host_visible) return;
  const Op& op = access.op;
  // The host may set a flag while a kernel watches it.
  const bool is_plain = op.strength == Strength::kPlain;
  access.for_each_run([&](unsigned /*lane*/, Word offset, Word bytes) {
    if (access.writes()) return will_write(region, offset, bytes);
    is_plain ? will_read(region, offset, bytes) : open(region, offset, bytes, /*writes=*/false);
  });
  const bool sets_flag = access.kind == Access::Kind::kWrite && !is_plain;
  if (access.writes() && (sets_flag || op.releases || op.has_system_scope)) signals_host_ = true;
}

void PendingAccesses::fenced(const WaveAt& at) {
  if (at.op.scope == Scope::kDevice) signals_host_ = true;
}

void PendingAccesses::launch_finished(const Launch& /*launch*/) {
  std::exchange(signals_host_, false) ? finish() : lock();
}

}  // namespace memlab::sim
