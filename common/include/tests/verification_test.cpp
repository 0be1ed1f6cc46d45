// Tries to get wrong results past the checks that the chapters rely on, as they run on a GPU.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <limits>
#include <memlab/memlab.hpp>
#include <nlohmann/json.hpp>
#include <set>
#include <string>
#include <vector>

namespace {

using memlab::Buffer;
using memlab::compare;
using memlab::compare_within;
using testing::HasSubstr;

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

Buffer<float> holding(float value) { return Buffer<float>(std::vector{value}); }

TEST(Compare, PassesEqualValues) {
  const std::vector<float> values = memlab::distinct<float>(1001);
  EXPECT_EQ(compare(Buffer(values), values).problem, "");
}

TEST(Compare, NamesTheFirstMismatchAndCountsAll) {
  const Buffer<int> actual(std::vector{1, 2, 30, 40});
  EXPECT_EQ(compare(actual, {1, 2, 3, 4}).problem,
            "index 2: expected 3, actual 30 (2 of 4 elements differ)");
}

TEST(Compare, SeesAndPrintsTheLastBitOfAFloat) {
  EXPECT_THAT(compare(holding(1.00000012F), {1.0F}).problem,
              HasSubstr("expected 1, actual 1.00000012"));
  EXPECT_FALSE(compare(holding(-0.0F), {0.0F}).ok());
}

TEST(Compare, NeverPassesNan) {
  EXPECT_FALSE(compare(holding(kNan), {kNan}).ok());
  EXPECT_FALSE(compare(holding(kNan), {memlab::poison<float>()}).ok());
  EXPECT_FALSE(compare_within(holding(kNan), {1.0F}, kInfinity).ok());
  EXPECT_FALSE(compare_within(holding(1.0F), {kNan}, kInfinity).ok());
  EXPECT_FALSE(compare_within(holding(2.0F), {1.0F}, kNan).ok());
}

TEST(Compare, KeepsToTheToleranceOnBothSides) {
  EXPECT_TRUE(compare_within(holding(1.5F), {1.0F}, 0.5F).ok());
  EXPECT_FALSE(compare_within(holding(1.75F), {1.0F}, 0.5F).ok());
  EXPECT_FALSE(compare_within(holding(0.25F), {1.0F}, 0.5F).ok());
}

TEST(Compare, TellsAnUnwrittenElementFromZero) {
  const Buffer<float> untouched(1);
  EXPECT_THAT(compare(untouched, {0.0F}).problem, HasSubstr("never written"));
  EXPECT_TRUE(compare(untouched, {memlab::poison<float>()}).ok());
}

TEST(Compare, RefusesAReferenceOfAnotherLength) {
  EXPECT_FALSE(compare(holding(1.0F), {}).ok());
  EXPECT_FALSE(compare(holding(1.0F), {1.0F, 1.0F}).ok());
}

TEST(Compare, SeesOneStrayByteAnywhereInTheGuardBands) {
  const std::vector<uint8_t> values{1, 2, 3};
  for (const int offset : {-4096, -1, 3, 3 + 4095}) {
    const Buffer<uint8_t> buffer(values);
    buffer.data()[offset] = 0;
    EXPECT_THAT(compare(buffer, values).problem, HasSubstr("outside the output")) << offset;
  }
}

TEST(Compare, StopsAfterARefusedLaunch) {
  const auto compare_after_refusal = [] {
    fake_last_error = hipErrorInvalidConfiguration;
    return compare(holding(1.0F), {1.0F}).ok();
  };
  EXPECT_EXIT(compare_after_refusal(), testing::ExitedWithCode(1), "invalid configuration");
}

template <class T>
class Distinct : public testing::Test {};
using Elements = testing::Types<uint8_t, int16_t, int, uint64_t, float, double>;
TYPED_TEST_SUITE(Distinct, Elements);

TYPED_TEST(Distinct, HoldsNoPoisonAndShowsAShift) {
  constexpr size_t kCount = 100'000;
  const std::vector<TypeParam> values = memlab::distinct<TypeParam>(kCount);
  for (const TypeParam value : values) {
    ASSERT_FALSE(memlab::detail::same_bits(value, memlab::poison<TypeParam>()));
  }
  if (sizeof(TypeParam) >= 4) {
    EXPECT_EQ(std::set(values.begin(), values.end()).size(), kCount);
  }
  for (const size_t shift : {1, 32, 255, 256, 65536}) {
    EXPECT_NE(memlab::distinct<TypeParam>(8), memlab::distinct<TypeParam>(8, shift)) << shift;
  }
}

TEST(Report, ExitsWith0OnlyIfSomethingPassedAndNothingFailed) {
  memlab::Report report("title");
  EXPECT_EQ(report.finish(), 77);
  report.skip("skipped", "no reason");
  EXPECT_EQ(report.finish(), 77);
  report.check("right", {});
  EXPECT_EQ(report.finish(), 0);
  report.check("wrong", memlab::expect(true, "first") & memlab::expect(false, "second"));
  report.check("right again", {});
  EXPECT_EQ(report.finish(), 1);
}

TEST(Report, FailsAnExpectationThatGivesNoReason) { EXPECT_FALSE(memlab::expect(false, "").ok()); }

TEST(Report, SendsAnyNameAndReasonAsJson) {
  const std::string path = testing::TempDir() + "memlab-results-" + std::to_string(getpid());
  const std::string awkward = "é \"quoted\"\n\\";
  setenv("MEMLAB_RESULTS", path.c_str(), 1);
  memlab::Report("title").check(awkward, memlab::expect(false, awkward));
  unsetenv("MEMLAB_RESULTS");

  const nlohmann::json expected{
      {"type", "case"}, {"name", awkward}, {"status", "fail"}, {"reason", awkward}};
  EXPECT_EQ(nlohmann::json::parse(std::ifstream(path)), expected);
  std::remove(path.c_str());
}

TEST(Device, DropsTheFeaturesFromAnAmdTarget) { EXPECT_EQ(memlab::device().target, "gfx942"); }

}  // namespace
