#include "models/campaigns/script/record.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

constexpr int kMostItems = 200;
constexpr std::size_t kLongestText = 1000;

// The texts that begin the list on top of the stack. It may leave a value above that.
std::vector<std::string> read_texts(lua_State* lua) {
  std::vector<std::string> texts;
  while (texts.size() < kMostItems && lua_rawgeti(lua, -1, std::ssize(texts) + 1) == LUA_TSTRING) {
    texts.emplace_back(lua::text_at(lua, -1).substr(0, kLongestText));
    lua_pop(lua, 1);
  }
  return texts;
}

}  // namespace

void Record::allow_only(const std::vector<std::string>& names) const {
  if (!is_plain)
    throw InputError(
        R"(must be written with names and plain values, as in { key = "stake", doc = "Towns at the start." })");
  for (const auto& field : fields) {
    if (std::ranges::count(names, field.first) == 0)
      throw InputError(fmt::format("has {}, but can have only {}", field.first, listed(names)));
  }
}

const Value& Record::value(const std::string& name) const {
  if (!fields.contains(name)) throw InputError("needs a " + name);
  return fields.at(name);
}

std::optional<double> Record::number(const std::string& name) const {
  if (!fields.contains(name)) return std::nullopt;
  const std::optional<double> number = to_number(fields.at(name));
  if (!number || !std::isfinite(*number))
    throw InputError(fmt::format("must have a number for its {}", name));
  return number;
}

std::string Record::text(const std::string& name, const std::string& usual) const {
  if (!fields.contains(name)) return usual;
  const auto* text = std::get_if<std::string>(&fields.at(name));
  if (text == nullptr || has_control_characters(*text))
    throw InputError(fmt::format("must have one line of text, in quotes, for its {}", name));
  return *text;
}

int push_global(lua_State* lua, const char* name) {
  lua_pushglobaltable(lua);
  lua_pushstring(lua, name);
  const int type = lua_rawget(lua, -2);
  lua_remove(lua, -2);
  return type;
}

Record read_record(lua_State* lua, int table) {
  Record record;
  const int top = lua_gettop(lua);
  for (lua_pushnil(lua); record.is_plain && lua_next(lua, table) != 0; lua_settop(lua, top + 1)) {
    const std::string name =
        lua_type(lua, -2) == LUA_TSTRING ? std::string(lua::text_at(lua, -2).substr(0, kLongestText)) : "";
    const bool is_short = lua_type(lua, -1) != LUA_TSTRING || lua_rawlen(lua, -1) <= kLongestText;
    const std::optional<Value> value = is_short ? lua::value_at(lua, -1) : std::nullopt;
    if (name == "choices" && lua_istable(lua, -1)) {
      record.choices = read_texts(lua);
      record.fields[name] = true;
      record.is_plain = !record.choices.empty();
    } else if (value && !name.empty() && name != "choices" && record.fields.size() < kMostItems) {
      record.fields[name] = *value;
    } else {
      record.is_plain = false;
    }
  }
  lua_settop(lua, top);
  return record.is_plain ? record : Record{.is_plain = false};
}

std::vector<Record> read_records(lua_State* lua, const char* name) {
  if (push_global(lua, name) == LUA_TNIL) return {};
  const int list = lua_gettop(lua);
  const auto misshapen = [name] {
    return InputError(
        fmt::format(R"({0} must be a list of up to {1} tables, as in {0} = {{ {{ key = "stake", ... }} }})",
                    name, kMostItems));
  };
  if (!lua_istable(lua, list)) throw misshapen();
  int count = 0;
  for (lua_pushnil(lua); lua_next(lua, list) != 0; lua_pop(lua, 1)) ++count;
  std::vector<Record> records;
  for (int number = 1; number <= count; ++number, lua_pop(lua, 1)) {
    if (count > kMostItems || lua_rawgeti(lua, list, number) != LUA_TTABLE) throw misshapen();
    records.push_back(read_record(lua, list + 1));
  }
  return records;
}

}  // namespace wargauge::script
