#include "core/arithmetic.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <type_traits>
#include <unordered_map>

#include "core/sixteen_bits.hpp"
#include "hip/detail/math_functions.h"

namespace memlab::sim {
namespace {

using Table = std::unordered_map<std::string, LaneFunction>;

/// One lane's operands.
struct In {
  Word a, b, c;
  unsigned bits;

  [[nodiscard]] int64_t sign_extend(Word value) const {
    return static_cast<int64_t>(value << (64 - bits)) >> (64 - bits);
  }
  [[nodiscard]] int64_t signed_a() const { return sign_extend(a); }
  [[nodiscard]] int64_t signed_b() const { return sign_extend(b); }
  [[nodiscard]] Word wrap(Word value) const { return value & (~Word{0} >> (64 - bits)); }
};

/// For cheap operations: computing idle lanes too keeps the loop free of branches.
template <class Compute>
void in_every_lane(Word* __restrict out, const Word* a, const Word* b, const Word* c,
                   const ActiveLanes& active, unsigned bits) {
  for (size_t first = 0; first < active.count; first += 32) {
    for (size_t i = first; i < first + 32; ++i) {
      const Word result = Compute{}(In{a[i], b[i], c[i], bits});
      out[i] = (result & active.masks[i]) | (out[i] & ~active.masks[i]);
    }
  }
}

template <class Compute>
void in_active_lanes(Word* out, const Word* a, const Word* b, const Word* c,
                     const ActiveLanes& active, unsigned bits) {
  for (const unsigned i : EachLane{active.lanes}) out[i] = Compute{}(In{a[i], b[i], c[i], bits});
}

#define CHEAP(name, result) \
  table[name] = in_every_lane<decltype([](In in) -> Word { return result; })>
#define RARE(name, result) \
  table[name] = in_active_lanes<decltype([](In in) -> Word { return result; })>

template <class Float>
using BitsOf = std::conditional_t<sizeof(Float) == 4, uint32_t, uint64_t>;

template <class Float>
Float as(Word word) {
  return std::bit_cast<Float>(static_cast<BitsOf<Float>>(word));
}

template <class Float>
Word word(Float value) {
  return std::bit_cast<BitsOf<Float>>(value);
}

// Division by zero has no defined result, and must not stop the simulator.
Word divide(Word a, Word b) { return b == 0 ? ~Word{0} : a / b; }
Word modulo(Word a, Word b) { return b == 0 ? a : a % b; }
Word magnitude(int64_t value) { return value < 0 ? 0 - static_cast<Word>(value) : value; }
Word negate_if(bool negative, Word value) { return negative ? 0 - value : value; }

Word reverse_bits(Word value, unsigned bits) {
  Word reversed = 0;
  for (unsigned i = 0; i < bits; ++i) reversed |= ((value >> i) & 1) << (bits - 1 - i);
  return reversed;
}

Word funnel_left(In in, Word shift) {
  return shift == 0 ? in.a : in.wrap(in.a << shift | in.b >> (in.bits - shift));
}

/// Picks four of the eight bytes of `pair`, by selectors of `selector_bits` each.
Word permute_bytes(Word pair, Word selectors, unsigned selector_bits) {
  Word picked = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const Word selector = (selectors >> (i * selector_bits)) & low_bits(selector_bits);
    // On AMD, 12 gives zeros and anything above it ones.
    const Word constant = selector == 12 ? 0 : 0xFF;
    const bool is_constant = selector_bits == 8 && selector >= 12;
    picked |= (is_constant ? constant : (pair >> (8 * (selector & 7))) & 0xFF) << (8 * i);
  }
  return picked;
}

void add_integers(Table& table) {
  CHEAP("move", in.a);
  CHEAP("select", in.a != 0 ? in.b : in.c);
  CHEAP("add", in.wrap(in.a + in.b));
  CHEAP("sub", in.wrap(in.a - in.b));
  CHEAP("mul", in.wrap(in.a * in.b));
  CHEAP("and", in.a & in.b);
  CHEAP("or", in.a | in.b);
  CHEAP("xor", in.a ^ in.b);
  CHEAP("shl", in.wrap(in.a << (in.b & 63)));
  CHEAP("lshr", in.a >> (in.b & 63));
  CHEAP("ashr", in.wrap(in.signed_a() >> (in.b & 63)));
  CHEAP("sext", in.signed_a() & in.b);
  CHEAP("index", in.b + in.signed_a() * in.c);
  CHEAP("extract", in.wrap(in.a >> (in.b & 63)));
  CHEAP("insert", in.a | in.b << (in.c & 63));
  CHEAP("umin", std::min(in.a, in.b));
  CHEAP("umax", std::max(in.a, in.b));
  CHEAP("smin", in.signed_a() < in.signed_b() ? in.a : in.b);
  CHEAP("smax", in.signed_a() > in.signed_b() ? in.a : in.b);
  CHEAP("icmp.eq", in.a == in.b);
  CHEAP("icmp.ne", in.a != in.b);
  CHEAP("icmp.ult", in.a < in.b);
  CHEAP("icmp.ule", in.a <= in.b);
  CHEAP("icmp.slt", in.signed_a() < in.signed_b());
  CHEAP("icmp.sle", in.signed_a() <= in.signed_b());
  // Signed division by 2^b, which index arithmetic is full of: round towards zero, then shift.
  CHEAP("sdiv.shift",
        in.wrap((in.signed_a() + (in.signed_a() < 0 ? static_cast<int64_t>(in.c) : 0)) >>
                (in.b & 63)));
  RARE("udiv", in.wrap(divide(in.a, in.b)));
  RARE("urem", modulo(in.a, in.b));
  RARE("sdiv", in.wrap(negate_if((in.signed_a() < 0) != (in.signed_b() < 0),
                                 divide(magnitude(in.signed_a()), magnitude(in.signed_b())))));
  RARE("srem", in.wrap(negate_if(in.signed_a() < 0,
                                 modulo(magnitude(in.signed_a()), magnitude(in.signed_b())))));
  RARE("abs", in.wrap(magnitude(in.signed_a())));
  RARE("ctpop", std::popcount(in.a));
  RARE("ctlz", std::countl_zero(in.a) - (64 - in.bits));
  RARE("cttz", std::min<unsigned>(std::countr_zero(in.a), in.bits));
  RARE("bitreverse", reverse_bits(in.a, in.bits));
  RARE("bswap", std::byteswap(in.a) >> (64 - in.bits));
  RARE("fshl", funnel_left(in, in.c % in.bits));
  RARE("fshr", in.c % in.bits == 0 ? in.b : funnel_left(in, in.bits - in.c % in.bits));
  RARE("usub.sat", in.a > in.b ? in.a - in.b : 0);
  RARE("uadd.sat", in.wrap(in.a + in.b) < in.a ? low_bits(in.bits) : in.a + in.b);
  RARE("umulhi", static_cast<Word>(static_cast<__uint128_t>(in.a) * in.b >> 64));
  RARE("prmt", permute_bytes(in.b << 32 | in.a, in.c, 4));
  RARE("perm", permute_bytes(in.a << 32 | in.b, in.c, 8));
  RARE("xchg", in.b);
  RARE("nand", in.wrap(~(in.a & in.b)));
  RARE("uinc_wrap", in.a >= in.b ? 0 : in.a + 1);
  RARE("udec_wrap", in.a == 0 || in.a > in.b ? in.b : in.a - 1);
}

/// GPUs saturate a float that does not fit the integer, and turn NaN into zero.
template <class Integer>
Word saturate(double value, Integer lowest, Integer highest) {
  if (std::isnan(value)) return 0;
  if (value <= static_cast<double>(lowest)) return lowest;
  if (value >= static_cast<double>(highest)) return highest;
  return static_cast<Integer>(value);
}

/// LLVM's predicates are a set of four outcomes: equal, greater, less, unordered.
template <class Float>
Word compare(Float a, Float b, Word outcomes) {
  const Word outcome = Word{a == b} | Word{a > b} << 1 | Word{a < b} << 2;
  return ((outcome == 0 ? 8 : outcome) & outcomes) != 0;
}

/// The bit that stands for the value's class in llvm.is.fpclass.
template <class Float>
Word class_bit(Float value) {
  if (std::isnan(value)) return 3;
  const int rank = std::isinf(value) ? 3 : std::isnormal(value) ? 2 : value != 0 ? 1 : 0;
  return Word{1} << (std::signbit(value) ? 5 - rank : 6 + rank);
}

template <class F>
std::pair<F, int> fraction_and_power(F x) {
  int power = 0;
  const F fraction = std::frexp(x, &power);
  return {fraction, power};
}

template <class F>
F fractional_part(F x) {
  F whole = 0;
  return std::modf(x, &whole);
}

template <class F>
void add_floats(Table& table, const std::string& suffix) {
  CHEAP("fadd" + suffix, word(as<F>(in.a) + as<F>(in.b)));
  CHEAP("fsub" + suffix, word(as<F>(in.a) - as<F>(in.b)));
  CHEAP("fmul" + suffix, word(as<F>(in.a) * as<F>(in.b)));
  CHEAP("fdiv" + suffix, word(as<F>(in.a) / as<F>(in.b)));
  CHEAP("fma" + suffix, word(std::fma(as<F>(in.a), as<F>(in.b), as<F>(in.c))));
  CHEAP("fcmp" + suffix, compare(as<F>(in.a), as<F>(in.b), in.c));
  RARE("fneg" + suffix, word(-as<F>(in.a)));
  RARE("fpclass" + suffix, (class_bit(as<F>(in.a)) & in.b) != 0);
  RARE("rcp" + suffix, word(1 / as<F>(in.a)));
  RARE("rsq" + suffix, word(1 / std::sqrt(as<F>(in.a))));
  RARE("ldexp" + suffix, word(std::ldexp(as<F>(in.a), static_cast<int>(in.b))));
  RARE("frexp" + suffix, word(fraction_and_power(as<F>(in.a)).first));
  RARE("frexp_power" + suffix, in.wrap(fraction_and_power(as<F>(in.a)).second));
  RARE("modf" + suffix, word(fractional_part(as<F>(in.a))));
  RARE("powi" + suffix, word(static_cast<F>(std::pow(as<F>(in.a), static_cast<int>(in.b)))));
  RARE("sitofp" + suffix, word(static_cast<F>(in.signed_a())));
  RARE("uitofp" + suffix, word(static_cast<F>(in.a)));
  RARE("fptoui" + suffix, saturate<Word>(as<F>(in.a), 0, low_bits(in.bits)));
  RARE("fptosi" + suffix,
       in.wrap(saturate<int64_t>(as<F>(in.a), ~low_bits(in.bits - 1), low_bits(in.bits - 1))));
#define UNARY(name) RARE(#name + suffix, word(std::name(as<F>(in.a))));
#define BINARY(name) RARE(#name + suffix, word(std::name(as<F>(in.a), as<F>(in.b))));
  MEMLAB_UNARY_MATH(UNARY)
  MEMLAB_BINARY_MATH(BINARY)
#undef UNARY
#undef BINARY
}

template <class Small>
void add_small_floats(Table& table, const std::string& suffix) {
  RARE("widen" + suffix, word(Small::widen(in.a)));
  RARE("narrow" + suffix, Small::narrow(as<double>(in.a)));
  RARE("fadd" + suffix, Small::narrow(Small::widen(in.a) + Small::widen(in.b)));
}

Table make_table() {
  Table table;
  add_integers(table);
  add_floats<float>(table, ".f32");
  add_floats<double>(table, ".f64");
  add_small_floats<Half>(table, ".f16");
  add_small_floats<Bfloat>(table, ".bf16");
  RARE("widen.f32", word(static_cast<double>(as<float>(in.a))));
  RARE("narrow.f32", word(static_cast<float>(as<double>(in.a))));
  return table;
}

}  // namespace

LaneFunction find_lane_function(std::string_view name) {
  static const Table table = make_table();
  const auto found = table.find(std::string(name));
  return found == table.end() ? nullptr : found->second;
}

}  // namespace memlab::sim
