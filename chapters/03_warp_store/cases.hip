// Every store on many shapes, guards and alignments, and the costs that the lesson claims.
#include <hip/hip_runtime.h>

#include <cstdint>
#include <memlab/memlab.hpp>
#include <string>
#include <vector>

#include "staged_store.hpp"
#include "tile_harness.hpp"
#include "warp_store.hpp"

namespace {

using memlab::expect;
using memlab::Report;
using memlab::Verdict;
using warp_store::Method;
using warp_store::testing::kClassicRungs;
using warp_store::testing::Rung;

using Float2 = memlab::Packed<float, 2>;

constexpr int kReferenceThreads = 1024;

// A compiled kernel, with its shape as plain numbers so that the checks need no instance for each.
template <class T>
struct Shape {
  std::string type;
  int items;
  int lanes;
  void (*launch)(int threads, Rung, T* out, const T* in, int valid);

  [[nodiscard]] int tile() const { return items * lanes; }
  [[nodiscard]] bool fits() const { return lanes <= memlab::device().wave_lanes; }
  [[nodiscard]] std::string name(Rung rung) const {
    return name_of(rung) + "/" + type + "/" + std::to_string(items) + "x" + std::to_string(lanes);
  }
};

template <class T, int kItems, int kLanes, int kMaxThreads = kReferenceThreads>
Shape<T> shape(const char* type) {
  return {type, kItems, kLanes, [](int threads, Rung rung, T* out, const T* in, int valid) {
            warp_store::testing::store_tiles<T, kItems, kLanes, kMaxThreads>
                <<<1, threads>>>(rung, out, in, valid);
          }};
}

constexpr const char* kNeedsWideWave = "a logical warp of 64 needs a wave of 64 lanes";

// Stores `in` at `offset` in a copy of `background`. Nothing else in it may change.
template <class T>
Verdict stores(const Shape<T>& shape, Rung rung, const std::vector<T>& in, int valid, int offset,
               std::vector<T> background) {
  const memlab::Buffer<T> d_in(in);
  const memlab::Buffer<T> d_out(background);
  const int count = static_cast<int>(in.size());
  shape.launch(count / shape.items, rung, d_out.data() + offset, d_in.data(), valid);
  for (int first = 0; first < count; first += shape.tile()) {
    for (int at = 0; at < valid; ++at) {
      const int striped = at % shape.lanes * shape.items + at / shape.lanes;
      background[offset + first + at] = in[first + (rung == Rung::kStriped ? striped : at)];
    }
  }
  return memlab::compare(d_out, background);
}

template <class T>
std::vector<T> counting(int count) {
  std::vector<T> values(count);
  for (int i = 0; i < count; ++i) {
    if constexpr (std::is_same_v<T, Float2>) {
      values[i] = {static_cast<float>(i), static_cast<float>(-i)};
    } else {
      values[i] = i;
    }
  }
  return values;
}

// The cases of rocPRIM's own test. Its guarded form always has four items a lane.
template <class T>
void check_reference(Report& report, const Shape<T>& plain, const Shape<T>& guarded) {
  const std::vector<T> plain_in = counting<T>(kReferenceThreads * plain.items);
  const std::vector<T> guarded_in = counting<T>(kReferenceThreads * guarded.items);
  const std::vector<T> poison(plain_in.size(), memlab::poison<T>());
  const std::vector<T> zeros(guarded_in.size(), T{});
  for (const Rung rung : kClassicRungs) {
    const std::string name = "reference/" + plain.name(rung);
    if (plain.fits()) {
      report.check(name, stores(plain, rung, plain_in, plain.tile(), 0, poison));
      report.check(name + "/guarded", stores(guarded, rung, guarded_in, plain.lanes / 4, 0, zeros));
    } else {
      report.skip(name, kNeedsWideWave);
      report.skip(name + "/guarded", kNeedsWideWave);
    }
  }
}

// Every rung with guards from none to all of a tile, on aligned and misaligned output.
template <class T>
void check_edges(Report& report, const Shape<T>& shape) {
  constexpr int kThreads = 64;
  const int tile = shape.tile();
  const std::vector<T> in = memlab::distinct<T>(kThreads * shape.items);
  const std::vector<T> poison(in.size() + 1, memlab::poison<T>());
  for (const Rung rung :
       {Rung::kDirect, Rung::kStriped, Rung::kVectorized, Rung::kTransposed, Rung::kStaged}) {
    const std::string name = "edges/" + shape.name(rung);
    if (!shape.fits()) {
      report.skip(name, kNeedsWideWave);
      continue;
    }
    Verdict verdict = stores(shape, rung, in, tile, 1, poison);
    for (const int valid : {0, 1, tile / 2 + 1, tile - 1, tile}) {
      verdict = verdict & stores(shape, rung, in, valid, 0, poison);
    }
    report.check(name, verdict);
  }
}

// The stage at every place in a sector, with guards that end in its head, its words and its tail.
template <class T>
void check_misaligned(Report& report, const Shape<T>& shape) {
  constexpr int kPerSector = 32 / sizeof(T);
  const int tile = shape.tile();
  const std::vector<T> in = memlab::distinct<T>(64 * shape.items);
  const std::vector<T> poison(in.size() + kPerSector, memlab::poison<T>());
  Verdict verdict;
  for (int offset = 1; offset < kPerSector; ++offset) {
    for (const int valid : {0, kPerSector / 2, tile - 2, tile - 1, tile}) {
      verdict = verdict & stores(shape, Rung::kStaged, in, valid, offset, poison);
    }
  }
  report.check("misaligned/" + shape.name(Rung::kStaged), verdict);
}

// The lesson's own kernels, from no item to several blocks with a ragged end.
template <class T, class Launch>
Verdict writes_any_count(Launch launch) {
  Verdict verdict;
  for (const size_t count : {0, 1, 95, 96, 97, 9001}) {
    std::vector<T> expected(count + 1, memlab::poison<T>());
    const memlab::Buffer<T> d_out(expected);
    for (size_t i = 0; i < count; ++i) expected[i] = warp_store::item_at<T>(i);
    launch(d_out.data(), count);
    verdict = verdict & memlab::compare(d_out, expected);
  }
  return verdict;
}

void check_kernels(Report& report) {
  report.check("kernel/transpose/3-tiles", writes_any_count<uint8_t>([](uint8_t* out, size_t n) {
                 warp_store::launch<Method::kTransposed, 3>(out, n, 3);
               }));
  report.check("kernel/staged/uint8/1",
               writes_any_count<uint8_t>(warp_store::launch_staged<1, uint8_t>));
  report.check("kernel/staged/uint8/13",
               writes_any_count<uint8_t>(warp_store::launch_staged<13, uint8_t>));
  report.check("kernel/staged/uint64/16",
               writes_any_count<uint64_t>(warp_store::launch_staged<16, uint64_t>));
}

// What whole tiles cost in one wave of 64, or two of 32.
template <class T>
memlab::Counters cost_of(const Shape<T>& shape, Rung rung, int offset = 0) {
  const memlab::Buffer<T> d_in(memlab::distinct<T>(64 * shape.items));
  const memlab::Buffer<T> d_out(d_in.size() + offset);
  return memlab::counted(
      [&] { shape.launch(64, rung, d_out.data() + offset, d_in.data(), shape.tile()); });
}

// `waste` is the sectors touched over those that the items fill.
template <class T>
void check_cost(Report& report, const Shape<T>& shape, Rung rung, int store_bytes, int waste) {
  const memlab::Traffic traffic = cost_of(shape, rung).global_store;
  const uint64_t sectors = waste * 64 * shape.items * sizeof(T) / 32;
  report.check("cost/" + shape.name(rung),
               expect(traffic.bytes_per_access() == store_bytes,
                      "stores are " + std::to_string(traffic.bytes_per_access()) + " bytes wide") &
                   expect(traffic.cost == sectors, std::to_string(traffic.cost) + " sectors, not " +
                                                       std::to_string(sectors)));
}

}  // namespace

int main() {
  Report report("03 Warp stores: cases");

  const auto int_4x1 = shape<int, 4, 1>("int");
  const auto int_4x8 = shape<int, 4, 8>("int");
  const auto int_4x32 = shape<int, 4, 32>("int");
  const auto int_5x32 = shape<int, 5, 32>("int");
  const auto int_4x64 = shape<int, 4, 64>("int");
  const auto float2_4x32 = shape<Float2, 4, 32>("float2");
  check_reference(report, int_4x1, int_4x1);
  check_reference(report, int_4x8, int_4x8);
  check_reference(report, int_4x32, int_4x32);
  check_reference(report, int_5x32, int_4x32);
  check_reference(report, int_4x64, int_4x64);
  check_reference(report, float2_4x32, float2_4x32);

  const auto int_8x32 = shape<int, 8, 32, 64>("int");
  const auto uint8_7x16 = shape<uint8_t, 7, 16, 64>("uint8");
  for (const auto& ints : {int_4x1, int_4x8, int_5x32, int_8x32, int_4x64}) {
    check_edges(report, ints);
  }
  check_edges(report, shape<int, 3, 2, 64>("int"));
  check_edges(report, shape<uint16_t, 6, 4, 64>("uint16"));
  check_edges(report, uint8_7x16);
  check_misaligned(report, uint8_7x16);
  check_misaligned(report, shape<uint16_t, 16, 4, 64>("uint16"));  // Its runs are padded.
  check_misaligned(report, int_8x32);
  check_kernels(report);

  if (memlab::kSimulated) {
    check_cost(report, int_4x32, Rung::kVectorized, 16, 1);
    check_cost(report, int_8x32, Rung::kVectorized, 16, 2);
    check_cost(report, int_8x32, Rung::kDirect, 4, 8);
    check_cost(report, int_8x32, Rung::kStriped, 4, 1);
    check_cost(report, int_8x32, Rung::kTransposed, 4, 1);
    check_cost(report, int_8x32, Rung::kStaged, 16, 1);
    check_cost(report, int_5x32, Rung::kStaged, 16, 1);
    check_cost(report, uint8_7x16, Rung::kStaged, 16, 1);
    // 256 ints that start one past a boundary reach into 33 sectors.
    const uint64_t sectors = cost_of(int_8x32, Rung::kStaged, 1).global_store.cost;
    report.check("cost/staged/misaligned",
                 expect(sectors == 2 * 33, std::to_string(sectors) + " sectors, not 66"));
    const memlab::Traffic puts = cost_of(int_8x32, Rung::kStaged).shared_store;
    report.check("cost/staged/padding", expect(puts.cost > 0 && puts.cost == puts.ideal_cost,
                                               "putting runs in the stage has bank conflicts"));
  }
  return report.finish();
}
