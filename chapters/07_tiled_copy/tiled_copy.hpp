/// @file
/// 07: Tiled copies. How can a tile be filled in 16-byte pieces, yet read without bank conflicts?
///
/// Chapter 02 cured conflicts with one spare word in each row. Chapter 06's async copies want 16
/// bytes at a time, aligned, and a spare word would ruin that. The cure here costs no memory:
/// shuffle the pieces within each row, differently from row to row. That is a swizzle.
///
/// The job is chapter 02's transpose. One kernel serves all rungs, because it is written in the
/// terms of layout.hpp: read that first. Only the description of the tile changes.
///
/// Conflicts cost time only once shared memory is the bottleneck. Floats need so few reads that
/// even rung 1 nearly keeps up with global memory. Bytes need four times as many.
#pragma once

#include <hip/hip_runtime.h>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <memlab/async_copy.hpp>
#include <memlab/packed.hpp>
#include <memlab/wave.hpp>
#include <vector>

#include "../02_shared_memory/any_shape.hpp"
#include "../06_async_copy/direct_load.hpp"
#include "layout.hpp"

namespace tiled_copy {

using shared_memory::Shape;
using shared_memory::Tiles;

inline constexpr unsigned kThreads = 512;  ///< Threads in a block.

/// Elements in a piece of 16 bytes.
template <class T>
inline constexpr unsigned kPerPiece = 16 / sizeof(T);

/// What a lane moves with one instruction.
template <class T>
using Piece = memlab::Packed<T, kPerPiece<T>>;

/// The rungs.
enum class Scheme { kPlain, kPadded, kSwizzled, kDirect };

// [schemes-begin]
/// @brief The tile of each rung. For floats it is 64 x 64, with 16 pieces in a row.
///
/// To store a piece of the output, a lane reads four floats down a column. So in one read, lanes 0
/// to 7 are at rows 0, 4, ... 28 of column 0, and the next 24 lanes likewise in columns 1 to 3.
/// The wave reads eight pieces, and it takes one pass if they cover all 32 banks.
template <class T>
constexpr Tile tile_for(Scheme scheme) {
  constexpr unsigned kCols = 16 * kPerPiece<T>;
  constexpr unsigned kRows = std::min(kCols, 128U);  // At most 32 KiB, so that several blocks fit.

  // Rung 1. The eight pieces start at words 0, 256, 512, ...: all in banks 0 to 3. Eight passes.
  if (scheme == Scheme::kPlain) return {kRows, kCols, by_rows(kRows, kCols)};

  // Rung 2. The least padding that keeps pieces aligned is a whole piece. Now they start at words
  // 0, 272, 544, ...: in banks 0, 16, 0, ... Four passes, and no larger padding does better.
  if (scheme == Scheme::kPadded) return {kRows, kCols, {kRows, kCols, kCols + kPerPiece<T>, 1}};

  // Rungs 3 and 4. XOR the lane's number, which is row / 4, into the number of the piece within its
  // row. They start at words 0, 260, 520, ...: in banks 0, 4, 8, ... One pass.
  constexpr Swizzle kSwizzle{.bits = 3,  // Eight pieces span the banks.
                             .base = std::countr_zero(kPerPiece<T>),
                             .shift = std::countr_zero(kCols)};
  return {kRows, kCols, by_rows(kRows, kCols), kSwizzle};
}
// [schemes-end]

// [load-begin]
/// @brief The whole block copies a tile into shared memory, asynchronously, and waits for it.
/// @tparam Unit A type as large as one of `copy`'s pieces, which must be unbroken in both memories.
/// @param[out] shared Room for tile.span() elements, aligned like Unit.
/// @param source Gives the address of the element at a Coord, or nullptr if there is none.
/// @note Other threads need a barrier before they read.
template <class Unit, class T, class Source>
__device__ void load_tile(T* shared, const Tile& tile, const TiledCopy& copy, Source source) {
  copy.for_each_piece(tile, threadIdx.x, [&](Coord at) {
    if (const T* global = source(at)) {
      memlab::async_load(reinterpret_cast<Unit*>(shared + tile(at)),
                         reinterpret_cast<const Unit*>(global));
    }
  });
  memlab::async_wait_all();  // Until now, this thread's pieces may still be on their way.
}
// [load-end]

// [direct-begin]
/// @brief Rung 4: like load_tile(), with the direct load of MI200, MI300 and MI350.
///
/// There a lane cannot choose its destination: the wave fills consecutive words. So we swizzle the
/// source instead. Each lane asks which element belongs in its word, and loads that. The swizzle
/// only shuffles pieces within 128 bytes, so the wave touches the same sectors as without it.
template <class T, class Source>
__device__ void load_tile_direct(T* shared, const Tile& tile, Source source) {
  constexpr unsigned kPerWord = 4 / sizeof(T);
  const unsigned lane = threadIdx.x % memlab::kWaveLanes;
  for (unsigned done = 0; done < tile.span() / kPerWord; done += kThreads) {
    const unsigned word = done + threadIdx.x;
    if (const T* global = source(tile.find(word * kPerWord))) {
      async_copy::direct_load(reinterpret_cast<uint32_t*>(shared) + (word - lane),
                              reinterpret_cast<const uint32_t*>(global));
    }
  }
  async_copy::direct_load_wait();  // Until now, this wave's words may still be on their way.
}
// [direct-end]

// [transpose-begin]
/// @brief Transposes with 16-byte loads and stores.
///
/// Every row of both matrices must start at a multiple of 16 bytes. So a piece is either wholly
/// inside the matrix or wholly outside.
template <class T, Scheme kScheme>
__global__ void __launch_bounds__(kThreads)
    transpose_pieces(T* out, const T* in, Shape shape, Tiles tiles) {
  constexpr Tile kTile = tile_for<T>(kScheme);
  constexpr TiledCopy kAlongRows{by_rows(kThreads / 16, 16), 1, kPerPiece<T>};
  constexpr TiledCopy kDownColumns{by_columns(8, kThreads / 8), kPerPiece<T>, 1};
  alignas(16) __shared__ T shared[kTile.span()];

  const size_t top = tiles.row() * kTile.rows;
  const size_t left = tiles.col() * kTile.cols;
  const auto inside = [&](Coord at) {
    return top + at.row < shape.rows && left + at.col < shape.cols;
  };
  const auto source = [&](Coord at) {
    return inside(at) ? &in[(top + at.row) * shape.cols + left + at.col] : nullptr;
  };

  if constexpr (kScheme == Scheme::kDirect) {
    load_tile_direct(shared, kTile, source);
  } else {
    load_tile<Piece<T>>(shared, kTile, kAlongRows, source);
  }
  __syncthreads();  // A wait covers a thread's own copies, and next we read those of others.

  kDownColumns.for_each_piece(kTile, threadIdx.x, [&](Coord at) {
    if (!inside(at)) return;
    // The rows of one piece are all shuffled alike, so one look at the layout serves them all.
    const T* column = &shared[kTile(at)];
    Piece<T> piece;
#pragma unroll
    for (unsigned i = 0; i < kPerPiece<T>; ++i) piece[i] = column[i * kTile.atom.row_stride];
    const size_t index = (left + at.col) * shape.rows + top + at.row;
    reinterpret_cast<Piece<T>*>(out)[index / kPerPiece<T>] = piece;
  });
}
// [transpose-end]

/// Whether the input is made of aligned pieces, the output of whole sectors, and a tile will pay.
template <class T>
bool fits_pieces(const T* d_out, const T* d_in, Shape shape) {
  return shared_memory::rows_aligned<16>(d_in, shape.cols) &&
         shared_memory::rows_aligned<32>(d_out, shape.rows) && !shared_memory::is_skinny<T>(shape);
}

/// Launches a rung, or chapter 02's last one for a matrix that does not fit.
template <class T, Scheme kScheme>
void transpose(T* d_out, const T* d_in, Shape shape) {
  if (!fits_pieces(d_out, d_in, shape)) {
    shared_memory::whole_sectors(d_out, d_in, shape);
    return;
  }
  constexpr Tile kTile = tile_for<T>(kScheme);
  const Tiles tiles = Tiles::covering(shape, {kTile.rows, kTile.cols});
  transpose_pieces<T, kScheme><<<tiles.count(), kThreads>>>(d_out, d_in, shape, tiles);
}

/// The ladder, plainest rung first.
template <class T>
std::vector<shared_memory::Rung<T>> ladder() {
  return {{"plain", transpose<T, Scheme::kPlain>},
          {"padded", transpose<T, Scheme::kPadded>},
          {"swizzled", transpose<T, Scheme::kSwizzled>},
          {"direct", transpose<T, Scheme::kDirect>}};
}

}  // namespace tiled_copy
