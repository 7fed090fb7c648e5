#include "io/toml.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

std::string times(int count, const std::string& text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace

TEST_CASE("TOML may be nested 16 deep and no deeper") {
  using Nest = std::string (*)(int);
  const Nest nest = GENERATE(
      as<Nest>(), [](int depth) { return times(depth - 1, "a.") + "a = 1.5"; },
      [](int depth) { return "[" + times(depth - 1, "'a' . ") + "a]\nb = 1"; },
      [](int depth) { return "b = { c = 1, " + times(depth - 1, "\"a\".") + "a = 1 }"; },
      [](int depth) { return "a = " + times(depth, "{ a = ") + "1" + times(depth, " }"); },
      [](int depth) { return "a = " + times(depth, "[") + times(depth, "]"); });
  const std::string above = R"(x = ["""it's \""""", '''"\''''] # it's)"
                            "\n";
  CHECK(parse_toml(above + nest(16), "a.toml").size() > 1);
  for (const int depth : {17, 30'000})
    check_says(refusal([&] { parse_toml(above + nest(depth), "a.toml"); }),
               {"a.toml:2: this is nested too deep", "16"});
}

TEST_CASE("dots and brackets in TOML's text, comments and numbers are not nesting") {
  const std::string many = times(40, ".[{");
  const std::string text =
      "a = \"\\\"" + many + "\" # " + many + "\nb = '''\n'" + many + "'''\nc = [" + times(40, "1.5, ") + "]";
  CHECK(parse_toml(text, "a.toml").size() == 3);
  check_says(refusal([] { parse_toml("a = [" + times(40, "1.5 ") + "]", "a.toml"); }),
             {"Write a list with commas"});
}

TEST_CASE("a long heading is refused before it is copied for every key") {
  check_says(refusal([] { parse_toml("[" + times(300, "a") + "]\nb = 1", "a.toml"); }),
             {"a.toml:1", "limit of 256 letters"});
}

}  // namespace wargauge::test
