// uninitialized: a kernel reads bytes, or uses a variable, that nothing has written.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "checkers/checker.hpp"

namespace memlab::sim {
namespace {

/// One bit for each byte of a region.
class WrittenBytes {
 public:
  void reset(const Region& region) {
    const uint64_t bytes = region.bytes * (region.space == Space::kPrivate ? kMaxLanes : 1);
    all_ = region.host_visible;
    if (bytes == bytes_ && bits_ && region.space != Space::kGlobal) {
      std::fill_n(bits_.data(), bytes / 64 + 1, 0);
    } else {
      bits_ = ZeroPages<Word>(bytes / 64 + 1);
    }
    bytes_ = bytes;
    full_words_ = 0;
  }

  [[nodiscard]] bool all() const { return all_; }

  void set(uint64_t offset, uint64_t count) {
    all_ = all_ || count == bytes_;
    if (!all_) for_each_word(offset, count, [](Word& word, Word mask) { word |= mask; });
  }

  /// Notices when the last gap has been filled, after which no access needs a check.
  void settle() {
    while (bits_.data()[full_words_] == ~Word{0} && full_words_ < bytes_ / 64) ++full_words_;
    all_ = all_ || (full_words_ == bytes_ / 64 && has(full_words_ * 64, bytes_ % 64, true));
  }

  void clear(uint64_t offset, uint64_t count) {
    full_words_ = 0;
    if (std::exchange(all_, false)) std::fill_n(bits_.data(), bytes_ / 64 + 1, ~Word{0});
    for_each_word(offset, count, [](Word& word, Word mask) { word &= ~mask; });
  }

  /// Whether every byte of the range, or else any byte of it, has been written.
  [[nodiscard]] bool has(uint64_t offset, uint64_t count, bool every) const {
    Word missing = 0;
    Word present = 0;
    for_each_word(offset, count, [&](Word word, Word mask) {
      missing |= mask & ~word;
      present |= mask & word;
    });
    return all_ || (every ? missing == 0 : present != 0);
  }

 private:
  template <class Visit>
  void for_each_word(uint64_t offset, uint64_t count, Visit visit) const {
    Word* word = bits_.data() + offset / 64;
    if (offset % 64 + count < 64) return visit(*word, ((Word{1} << count) - 1) << (offset % 64));
    for (uint64_t skip = offset % 64; count > 0; skip = 0) {
      const uint64_t taken = std::min(count, 64 - skip);
      visit(*word++, ~Word{0} >> (64 - taken) << skip);
      count -= taken;
    }
  }

  ZeroPages<Word> bits_;
  uint64_t bytes_ = 0;
  uint64_t full_words_ = 0;  ///< At the start of bits_.
  bool all_ = false;
};

class UninitializedChecker : public Checker {
 public:
  using Checker::Checker;

  void region_created(const Region& region) override { regions_[region.id].reset(region); }
  void region_destroyed(const Region& region) override { regions_[region.id] = {}; }
  void host_wrote(const Region& region, uint64_t offset, uint64_t bytes) override {
    regions_[region.id].set(offset, bytes);
  }

  void host_copied(const Region& to, uint64_t to_offset, const Region& from, uint64_t from_offset,
                   uint64_t bytes) override {
    const WrittenBytes& source = regions_[from.id];
    if (to.host_visible || source.has(from_offset, bytes, true))
      return host_wrote(to, to_offset, bytes);
    regions_[to.id].clear(to_offset, bytes);
    for (uint64_t i = 0; i < bytes; ++i) {
      if (source.has(from_offset + i, 1, true)) host_wrote(to, to_offset + i, 1);
    }
  }

  void accessed(const Access& access) override {
    static const LaneFunction exchange = find_lane_function("xchg");
    WrittenBytes& written = regions_[access.region->id];
    if (written.all() || access.phase == Access::Phase::kLanding) return;
    if (access.kind != Access::Kind::kWrite && access.op.function != exchange &&
        !access.op.opens_bit_field)
      check(access, written);
    if (!access.writes()) return;
    access.for_each_run([&](unsigned, Word offset, uint64_t bytes) { written.set(offset, bytes); });
    written.settle();
  }

  void used_unset_value(const WaveAt& at) override {
    faults.add(FaultKind::kUninitialized, &at.op, nullptr, [&] {
      const std::string& name = launch().kernel.site_of(at.op).what;
      return Fault{
          .message = fmt::format("A thread uses a value computed from {}, which it never set.",
                                 name.empty() ? "a local variable" : name),
          .witnesses = {by(at, "used by")},
          .why = "A local variable or array starts with no particular contents.",
          .fix = "Initialise it where it is declared, for example with = {}."};
    });
  }

 private:
  void check(const Access& access, const WrittenBytes& written) {
    if (access.dense &&
        written.has(access.first_offset(), access.bytes * lane_count(access.lanes), true))
      return;
    // A struct's padding is never written, and copying it along is harmless.
    const bool is_copy = access.op.moves_padding || access.copy != nullptr;
    if (is_copy && access.region->space == Space::kPrivate) return;
    for (const unsigned lane : EachLane{access.lanes}) {
      if (written.has(access.offsets[lane], access.bytes, !is_copy)) continue;
      faults.add(FaultKind::kUninitialized, &access.op, nullptr,
                 [&] { return describe(access, lane); });
    }
  }

  [[nodiscard]] Fault describe(const Access& access, unsigned lane) const {
    Fault fault{.message = fmt::format("A thread {} {}, which nothing has written.",
                                       verb(access.kind), element_name(launch(), access, lane)),
                .witnesses = {by(access, lane)}};
    if (access.region->space == Space::kShared) {
      fault.why = "Shared memory starts with whatever an earlier block left there, not with zeros.";
      fault.fix =
          "Write it first, then call __syncthreads(). If a guard skipped the write, guard this "
          "read too.";
    } else if (access.region->space == Space::kPrivate) {
      fault.why = "A local array starts with no particular contents.";
      fault.fix = "Initialise it where it is declared, for example with = {}.";
    } else {
      fault.witnesses.push_back(host_witness(access.region->allocated_at, "allocated here"));
      fault.why =
          "hipMalloc does not clear memory. It often happens to hold zeros, which hides this.";
      fault.fix =
          "Fill it first, with hipMemcpy, hipMemset or a kernel, and check that the size is in "
          "bytes.";
    }
    return fault;
  }

  SideTable<WrittenBytes> regions_;
};

}  // namespace

std::unique_ptr<Checker> make_uninitialized_checker(const CheckerContext& context) {
  return std::make_unique<UninitializedChecker>(context);
}

}  // namespace memlab::sim
