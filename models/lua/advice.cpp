#include "models/lua/advice.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace wargauge::lua {

std::string advice_on(std::string_view message) {
  const auto has = [message](std::string_view part) { return message.find(part) != std::string_view::npos; };
  const auto names = [&has](std::initializer_list<const char*> words) {
    return has("nil value") &&
           std::ranges::any_of(words, [&has](const char* word) { return has(fmt::format("'{}')", word)); });
  };
  if (has("global") && names({"io", "os", "require", "package", "load", "loadfile", "dofile", "debug",
                              "coroutine", "collectgarbage", "utf8"}))
    return ". That part of Lua is left out, so that rules are safe to swap";
  if (names({"find", "match", "gmatch", "gsub"}))
    return ". Text patterns are left out, since they can run for ever";
  if (names({"round"})) return ". To round, write math.floor(x + 0.5)";
  if (names({"max", "min", "floor", "abs"})) return ". Write math.max, math.min and so on";
  if (names({"d3", "d6", "d10", "d20", "D6"})) return R"(. A script rolls dice as in c:roll("d6"))";
  if (has("nil value (global"))
    return ". Check its spelling. In a script, a parameter is read as c.params.NAME";
  if (has("arithmetic on a boolean")) return ". To turn a test into a number, write (test and 1 or 0)";
  if (has("with nil") || has("compare nil")) return ". One of them was never set. Lists count from 1";
  if (has("near '#'") || has("near '//'")) return ". A note begins with --";
  if (has("syntax error near '-'") || has("syntax error near '+'"))
    return ". Lua has no += or -=: write x = x + 1";
  if (has("'then' expected near '='")) return ". To test whether two things are equal, write ==";
  if (has("near '!'")) return R"(. Lua writes "not equal" as ~=)";
  if (has("near '&'") || has("near '|'")) return R"(. Lua writes && and || as "and" and "or")";
  if (has("near '<\\226>'")) return ". Retype this line's quotes and minus signs as plain ones";
  if (has("near '<\\194>'")) return ". Retype this line's spaces: one may be a no-break space";
  if (has("near '<\\"))
    return ". Retype this line: it has a letter or a hidden mark that Lua takes only in quotes";
  return "";
}

}  // namespace wargauge::lua
