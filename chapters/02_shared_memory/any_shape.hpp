/// @file
/// 02, going further: narrow elements and odd sizes. Nothing later depends on these details.
///
/// Rung 4 leaves little to gain for floats in rows of a round length. Two things still slow it.
///
/// **Narrow elements (rung 5).** A lane that moves one byte at a time has too little in flight. So
/// lanes load and store 4-byte words, and take them apart in shared memory. A word must be aligned,
/// and a row of odd length may start in the middle of one. We load from the word's start, and
/// remember the row's *shift*: how many elements too early that was. For floats this
/// rung gains nothing.
///
/// **Odd sizes (rung 6).** If an output row starts in the middle of a sector, so does each tile's
/// piece of it, and two blocks write parts of the same sector, which costs memory extra work. So
/// each piece starts early, at a boundary, by the row's *skew*, and ends early by as much:
///
///     sectors    |. . . . . . . .|. . . . . . . .|. . . . . . . .|
///     rung 4            A A A A A A A A B B B B B B B B              blocks A and B share a sector
///     skew of 3         A A A A A B B B B B B B B C C C
///
/// A block then needs a few input rows from above its tile, called the *halo*.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memlab/packed.hpp>
#include <type_traits>
#include <vector>

#include "shared_memory.hpp"
#include "skinny.hpp"

namespace shared_memory {

inline constexpr int kWordThreads = 256;  ///< Threads in a block of rungs 5 and 6.

/// How many elements `array[i]` lies past the last multiple of `kCount` elements in memory.
template <int kCount, class T>
__device__ unsigned misalignment(const T* array, size_t i) {
  return static_cast<unsigned>(reinterpret_cast<uintptr_t>(array) / sizeof(T) + i) % kCount;
}

/// Whether an array of `count` elements holds the whole word that starts at element `i`.
template <class T>
__device__ bool holds_word(size_t count, size_t i) {
  constexpr size_t kRest = 4 / sizeof(T) - 1;
  return i < std::max(count, kRest) - kRest;
}

// [word-tile-begin]
/// @brief The sizes and the shared memory of one block.
/// @tparam kBoundary Each piece of an output row starts at a multiple of this many bytes.
template <class T, int kBoundary>
struct WordTile {
  static constexpr int kPerWord = 4 / sizeof(T);           ///< Elements in a word.
  static constexpr int kSide = sizeof(T) == 4 ? 64 : 128;  ///< The tile's side, in elements.
  static constexpr int kWords = kSide / kPerWord;          ///< The same in words, and blockDim.x.
  static constexpr int kStep = kWordThreads / kWords;      ///< blockDim.y.
  static constexpr int kHalo = kBoundary / sizeof(T);      ///< Rows kept from above the tile.
  static constexpr int kRows = kHalo + kSide;              ///< Rows kept in all.
  static constexpr int kPitch = kWords + 1;  ///< Pads as in rung 3, and holds a shifted row's end.

  /// Neighbouring lanes read rows that are kPerWord apart, so such rows follow each other.
  uint32_t words[kPerWord][kRows / kPerWord * kPitch];

  /// Row `r`, counted from the top of the halo.
  __device__ uint32_t* row(unsigned r) { return &words[r % kPerWord][r / kPerWord * kPitch]; }
};
// [word-tile-end]

// [words-begin]
/// @brief Rungs 5 and 6: transposes 1, 2 or 4-byte elements at any size and alignment.
///
/// It moves whole words only. Where rows are not made of them, transpose_ends() must follow.
/// The launch bounds promise a block size, and allow the compiler registers for the whole batch.
template <class T, int kBoundary>
__global__ void __launch_bounds__(kWordThreads, 1)
    transpose_words(T* out, const T* in, Shape shape, Tiles tiles) {
  using Tile = WordTile<T, kBoundary>;
  constexpr int kPerWord = Tile::kPerWord;
  constexpr int kStep = Tile::kStep;
  __shared__ Tile tile;
  const size_t top = tiles.row() * Tile::kSide;
  const size_t left = tiles.col() * Tile::kSide;
  const unsigned x = threadIdx.x;
  const unsigned y = threadIdx.y % kStep;  // Knowing its range, the compiler drops many tests.

  // Above the matrix these indices wrap around to huge numbers, which fail the bounds tests.
  const auto start_of = [&](unsigned r) { return (top + r - Tile::kHalo) * shape.cols + left; };
  const auto shift = [&](unsigned r) { return misalignment<kPerWord>(in, start_of(r)); };
  const auto load = [&](size_t at) {
    return holds_word<T>(shape.elements(), at) ? *reinterpret_cast<const uint32_t*>(in + at) : 0;
  };

  // Fill. A thread's rows are a multiple of kPerWord apart, so they all have the same shift.
  constexpr int kBatch = memlab::ceil_div(Tile::kRows, kStep);
  uint32_t batch[kBatch] = {};
  size_t i = start_of(y) - shift(y) + x * kPerWord;
#pragma unroll
  for (int k = 0; k < kBatch; ++k, i += kStep * shape.cols) {
    if (y + k * kStep < Tile::kRows) batch[k] = load(i);
  }
  if (const unsigned r = y * Tile::kWords + x; r < Tile::kRows && shift(r) != 0) {
    tile.row(r)[Tile::kWords] = load(start_of(r) - shift(r) + Tile::kSide);
  }
#pragma unroll
  for (int k = 0; k < kBatch; ++k) {
    if (y + k * kStep < Tile::kRows)
      tile.row(y)[k * kStep / kPerWord * Tile::kPitch + x] = batch[k];
  }
  __syncthreads();  // Next we read elements that other threads wrote.

  // Empty. First find the rows that this lane's word comes from, if it starts at the nearest word.
  const unsigned word_skew = misalignment<kPerWord>(out, (left + y) * shape.rows);
  const T* sources[kPerWord];
  for (int e = 0; e < kPerWord; ++e) {
    const unsigned r = Tile::kHalo - word_skew + x * kPerWord + e;
    sources[e] = reinterpret_cast<const T*>(tile.row(r)) + shift(r);
  }
  // Output rows that are kHalo apart have the same skew, so a thread works it out once for them.
  constexpr int kPeriod = std::max(Tile::kHalo, kStep);
  const int width = std::min(shape.cols - left, size_t{Tile::kSide});
#pragma unroll
  for (int k = 0; k < kPeriod; k += kStep) {
    const int first = y + k;
    const unsigned skew = misalignment<Tile::kHalo>(out, (left + first) * shape.rows);
    const int rows_up = (skew - skew % kPerWord) * Tile::kPitch;
    const size_t row = top - skew + x * kPerWord;
    if (!holds_word<T>(shape.rows, row)) continue;
    T* target = out + (left + first) * shape.rows + row;
#pragma unroll
    for (int c = 0; c < Tile::kSide; c += kPeriod, target += kPeriod * shape.rows) {
      memlab::Packed<T, kPerWord> parts;
      for (int e = 0; e < kPerWord; ++e) parts[e] = sources[e][first + c - rows_up];
      if (first + c < width) *reinterpret_cast<uint32_t*>(target) = std::bit_cast<uint32_t>(parts);
    }
  }
}
// [words-end]

/// @brief Copies the input's first and last few rows, an element for each thread.
///
/// They hold every element that transpose_words() gets wrong or leaves out, because its word would
/// stick out of the input or of an output row.
template <class T>
__global__ void transpose_ends(T* out, const T* in, Shape shape) {
  const size_t col = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  const size_t from_end = blockIdx.y / 2;
  if (col >= shape.cols || from_end >= shape.rows) return;
  const size_t row = blockIdx.y % 2 == 0 ? from_end : shape.rows - 1 - from_end;
  out[col * shape.rows + row] = in[row * shape.cols + col];
}

/// Whether every row of a matrix starts at a multiple of `kBytes`.
template <int kBytes, class T>
bool rows_aligned(const T* d_matrix, size_t row_length) {
  return memlab::is_aligned(d_matrix, kBytes) && row_length * sizeof(T) % kBytes == 0;
}

/// Launches rung 5, whose stores start at words, or with a `kBoundary` of 32, rung 6.
template <class T, int kBoundary = 4>
void words(T* d_out, const T* d_in, Shape shape) {
  using Tile = WordTile<T, kBoundary>;
  // Pieces that end early may leave the last elements of a row to one more tile.
  const size_t most_skew = rows_aligned<kBoundary>(d_out, shape.rows) ? 0 : Tile::kHalo - 1;
  const Tiles tiles =
      Tiles::covering({shape.rows + most_skew, shape.cols}, {Tile::kSide, Tile::kSide});
  transpose_words<T, kBoundary>
      <<<tiles.count(), dim3(Tile::kWords, Tile::kStep)>>>(d_out, d_in, shape, tiles);
  if constexpr (sizeof(T) < 4) {
    if (rows_aligned<4>(d_in, shape.cols) && rows_aligned<4>(d_out, shape.rows)) return;
    const dim3 grid(shape.cols / 256 + 1, 2 * (Tile::kPerWord - 1));
    transpose_ends<<<grid, 256>>>(d_out, d_in, shape);
  }
}

/// Launches rung 6, or a simpler kernel where that has nothing to offer.
template <class T>
void whole_sectors(T* d_out, const T* d_in, Shape shape) {
  if (is_skinny<T>(shape)) {
    skinny(d_out, d_in, shape);
  } else if (!rows_aligned<32>(d_out, shape.rows)) {
    words<T, 32>(d_out, d_in, shape);
  } else if (sizeof(T) < 4) {
    words(d_out, d_in, shape);
  } else {
    batched(d_out, d_in, shape);
  }
}

/// The ladder, plainest rung first. Rungs 1 to 3 are for floats only.
template <class T>
std::vector<Rung<T>> ladder() {
  std::vector<Rung<T>> rungs;
  if constexpr (std::is_same_v<T, float>) {
    rungs = {{"naive", naive}, {"tiled", tiled}, {"padded", padded}};
  }
  rungs.push_back({"batched", batched<T>});
  rungs.push_back({"words", words<T>});
  rungs.push_back({"whole sectors", whole_sectors<T>});
  return rungs;
}

}  // namespace shared_memory
