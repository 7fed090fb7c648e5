#include "models/campaigns/script/table_reader.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "models/campaigns/script/arguments.hpp"
#include "models/kit/table_rows.hpp"
#include "models/lua/sandbox.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

// c:lookup's arguments.
constexpr int kRulebookTable = 2;
constexpr int kRowValue = 3;
constexpr int kColumnValue = 4;

constexpr const char* kColumns = "columns";

}  // namespace

void TableReader::look_up(lua_State* lua) {
  lua_settop(lua, kColumnValue);
  if (!lua_istable(lua, kRulebookTable))
    refuse(lua, kRulebookTable, "what c:lookup looks in", R"(a table, such as { ["2-6"] = 0, ["7+"] = 50 })");
  lua_pushstring(lua, kColumns);
  const bool has_columns = lua_rawget(lua, kRulebookTable) != LUA_TNIL;
  if (has_columns == lua_isnil(lua, kColumnValue))
    throw InputError(
        has_columns
            ? "this table has columns, so c:lookup needs two numbers: for the row, and for the column"
            : R"(c:lookup was given a column, but the table has none, such as columns = { "1-3", "4+" })");
  push_row(lua);
  if (has_columns) push_cell(lua, kColumnValue + 1, kColumnValue + 2);
}

void TableReader::push_row(lua_State* lua) {
  headings_.clear();
  for (lua_pushnil(lua); lua_next(lua, kRulebookTable) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING || lua::text_at(lua, -2) != kColumns) add_heading(lua, -2);
  }
  std::ranges::sort(headings_);  // Lua's order of keys differs from run to run, and a message must not
  const std::string& heading = headings_[find(lua, kRowValue, "row")];
  lua_pushlstring(lua, heading.data(), heading.size());
  if (lua_rawget(lua, kRulebookTable) != LUA_TNIL) return;
  lua_pop(lua, 1);
  lua_pushnumber(lua, parse_number(heading).value_or(0));
  lua_rawget(lua, kRulebookTable);
}

void TableReader::push_cell(lua_State* lua, int columns, int row) {
  if (!lua_istable(lua, columns))
    refuse(lua, columns, kColumns, R"(a list of headings, such as { "1-3", "4+" })");
  headings_.clear();
  for (; lua_rawgeti(lua, columns, std::ssize(headings_) + 1) != LUA_TNIL; lua_pop(lua, 1))
    add_heading(lua, -1);
  const int column = find(lua, kColumnValue, "column");
  if (!lua_istable(lua, row) || lua_rawlen(lua, row) != headings_.size())
    throw InputError(fmt::format("the table's row for {} must be a list of {}, one for each column",
                                 lua::describe(lua, kRowValue), count_of(std::ssize(headings_), "item")));
  lua_rawgeti(lua, row, column + 1);
}

void TableReader::add_heading(lua_State* lua, int index) {
  constexpr std::size_t kMostHeadings = 1000;
  constexpr std::size_t kLongest = 50;
  constexpr int kCost = 20;
  lua::Sandbox::of(lua).charge(kCost);
  const bool is_text = lua_type(lua, index) == LUA_TSTRING && lua_rawlen(lua, index) <= kLongest;
  if (headings_.size() == kMostHeadings || (!is_text && lua_type(lua, index) != LUA_TNUMBER))
    throw InputError(fmt::format(
        R"(a table may have up to {} headings, each a number or a short text such as "2-6")", kMostHeadings));
  headings_.push_back(is_text ? std::string(lua::text_at(lua, index))
                              : fmt::to_string(lua_tonumber(lua, index)));
}

int TableReader::find(lua_State* lua, int value, const char* line) {
  constexpr std::size_t kMostKnown = 100;
  if (lua_type(lua, value) != LUA_TNUMBER)
    refuse(lua, value, fmt::format("the {} that c:lookup looks for", line), "a number");
  auto known = known_.find(headings_);
  if (known == known_.end()) {
    if (known_.size() == kMostKnown) known_.clear();
    known = known_.emplace(headings_, read_headings(headings_)).first;
  }
  const std::optional<int> found = find_heading(known->second, lua_tonumber(lua, value));
  if (!found) throw InputError(fmt::format("the table has no {} for {}", line, lua::describe(lua, value)));
  return *found;
}

}  // namespace wargauge::script
