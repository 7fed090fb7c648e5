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
  if (has("'then' expected near '='")) return ". To test whether two things are equal, write ==";
  if (has("near '!'")) return R"(. Lua writes "not equal" as ~=)";
  if (has("near '&'") || has("near '|'")) return R"(. Lua writes && and || as "and" and "or")";
  if (has("near '<\\226>'")) return ". Retype this line's quotes and minus signs as plain ones";
  if (has("near '<\\194>'")) return ". Retype this line's spaces: one may be a no-break space";
  if (has("near '<\\255>'") || has("near '<\\254>'")) return ". Save the file as UTF-8 text";
  return "";
}

}  // namespace wargauge::lua
