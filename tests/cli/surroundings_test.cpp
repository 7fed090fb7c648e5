// Where the program is run, and in what language.
#include <fmt/format.h>

#include "tests/support/shell.hpp"

namespace wargauge::test {
namespace {

// Between them, these read and write every kind of file. Capital I is for Turkish, whose small one has no
// dot.
constexpr const char* kWork = R"sh(
  few="--campaigns 300 --set MORALE.FAILED_ATTACK=-1 --set battle.momentum=0.125"
  "$W" rules hott >"$in/règles du club.toml"
  echo "extends = 'règles du club.toml'" >"$in/İ's.toml"
  cp "$SOURCE"/experiments/leagues/* "$SOURCE"/experiments/scripts/tug-of-war.* "$SOURCE/examples/games.csv" "$in"
  "$W" run "$in/İ's.toml" $few --out "$in/run" --csv-style semicolon
  "$W" compare hott "$in/İ's.toml" $few --out "$in/compare"
  "$W" sweep "$in/İ's.toml" --campaigns 300 --vary morale.loss_scale=0.5..1:0.25 --out "$in/sweep" >/dev/null
  "$W" export "$in/sweep"
  "$W" fit "$in/games.csv" --rules "$in/İ's.toml" --out "$in/fit"
  "$W" run "$in/fit/fitted.toml" --campaigns 300 --out "$in/fitted"
  "$W" run "$in/shop.toml" --campaigns 20 --out "$in/league"
  "$W" run "$in/tug-of-war.toml" --campaigns 100 --out "$in/script"
  echo 'function play(c) c:say(("%.2f %s"):format(1234.5, 0.25) .. ("i"):upper() .. tonumber("1.5") .. tostring("a" < "B"))
    c:end_round { holdings = { 1, 1 } } end' >"$in/é.lua"
  "$W" replay "$in/é.lua"
)sh";

// Everything that is printed and written, but for the lines that tell the time.
std::string work_under(const Scratch& scratch, const std::string& settings) {
  return succeed(scratch, fmt::format(R"sh(
    in="Mes règles/日本 (2)"; rm -rf "$in"; mkdir -p "$in"
    printf '#!/bin/sh\nexec env %s "%s" "$@"\n' "{}" "$W" >wrapped; chmod +x wrapped; W=./wrapped
    ({}) | grep -v 'a second\| seconds'
    LC_ALL=C; cat "$in"/*/*.{{csv,toml,html}})sh",
                                      settings, kWork));
}

}  // namespace

TEST_CASE("paths may have spaces and accents and no locale changes a byte", "[release]") {
  const Scratch scratch;
  CHECK(succeed(scratch, R"(mkdir locales
    localedef -i de_DE -f ISO-8859-1 locales/de_DE; localedef -i tr_TR -f UTF-8 locales/tr_TR
    for name in de_DE tr_TR; do env LOCPATH=locales LC_ALL=$name printf '%.1f ' 1; done)") == "1,0 1,0 ");
  const std::string plain = work_under(scratch, "LC_ALL=C");
  check_says(plain, {"1234.50 0.25I1.5false", "İ's", "<!doctype html>"});
  for (const char* name : {"de_DE", "tr_TR"}) {
    CAPTURE(name);
    CHECK((work_under(scratch, fmt::format("LOCPATH=$PWD/locales LC_ALL={}", name)) == plain));
  }
}

}  // namespace wargauge::test
