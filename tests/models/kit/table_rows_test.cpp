#include "models/kit/table_rows.hpp"

#include <limits>

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("headings are read as people type them") {
  constexpr double kOpen = std::numeric_limits<double>::infinity();
  const std::vector<std::pair<Strings, Range>> cases = {
      {{"7", " 7 ", "07", "+7", "7.0", "7-7"}, {7, 7}},
      {{"2-6", "2–6", "2—6", "2 - 6", "2..6", "2 .. 6", "2 to 6", "2 TO 6", "02-06"}, {2, 6}},
      {{"10+", "10 +", "10 or more", "10 Or Higher", ">=10", ">= 10", "≥10", "at least 10"}, {10, kOpen}},
      {{"1 or less", "1 or fewer", "<=1", "≤ 1", "up to 1"}, {-kOpen, 1}},
      {{"-3--1", "-3 - -1", "−3 to −1", "-3..-1"}, {-3, -1}},
      {{"-1-1", "-1 to +1"}, {-1, 1}},
      {{"0.5-1.5", ".5..1.5"}, {0.5, 1.5}},
      {{"96-00", "96-100"}, {96, 100}},
      {{"-2"}, {-2, -2}}};
  for (const auto& [headings, meant] : cases)
    for (const std::string& heading : headings) {
      CAPTURE(heading);
      const Range found = read_headings({heading}).at(0);
      CHECK(found.low == meant.low);
      CHECK(found.high == meant.high);
    }
}

TEST_CASE("a heading that cannot be read is named") {
  const std::string heading = GENERATE("", "six", "2-", "-", "2-6-8", "2,3", "<5", "1e3", "inf", "1.2.3",
                                       "2 6", "10++", ">=2-6", "2...");
  check_says(refusal([&] {
               read_headings({"100", heading});
             }),
             {'"' + heading + '"', "not a number or a range"});
}

TEST_CASE("headings may not run backwards or overlap") {
  check_says(refusal([] { read_headings({"6-2"}); }), {"\"6-2\" runs backwards"});
  check_says(refusal([] {
               read_headings({"6-9", "10+", "2-6"});
             }),
             {"\"2-6\" and \"6-9\" overlap: both hold 6"});
  check_says(refusal([] { read_headings({"4+", "1", "12"}); }), {"\"4+\" and \"12\" overlap: both hold 12"});
  check_says(refusal([] { read_headings({"<=4", "2 or less"}); }), {"both hold 2"});
}

TEST_CASE("a value finds its heading, in spite of rounding error") {
  const std::vector<Range> headings = read_headings({"29+", "0.3", "2-6", "0 or less"});
  CHECK(find_heading(headings, 1e15) == 0);
  CHECK(find_heading(headings, 0.29 * 100) == 0);
  CHECK(find_heading(headings, 0.1 + 0.2) == 1);
  CHECK(find_heading(headings, 2) == 2);
  CHECK(find_heading(headings, 6) == 2);
  CHECK(find_heading(headings, -1e15) == 3);
  CHECK_FALSE(find_heading(headings, 6.001));
  CHECK_FALSE(find_heading(headings, 1));
  CHECK_FALSE(find_heading(headings, std::numeric_limits<double>::quiet_NaN()));
}

}  // namespace wargauge::test
