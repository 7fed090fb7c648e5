#include <fmt/format.h>
#include <cstring>

#include "models/lua/sandbox.hpp"
#include "models/lua/values.hpp"
#include "sim/rolls.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

// What the code prints; or its line and message, if it fails.
std::string run_lua(const std::string& code, double instructions_left = lua::kMostInstructions) {
  lua::Sandbox sandbox(8);
  std::string printed;
  sandbox.listener = [&printed](std::string_view text) { printed += text; };
  try {
    const int chunk = sandbox.compile(code);
    sandbox.charge(lua::kMostInstructions - instructions_left);
    sandbox.protect([chunk](lua_State* lua) {
      lua_rawgeti(lua, LUA_REGISTRYINDEX, chunk);
      lua_call(lua, 0, 0);
    });
  } catch (const lua::Failure& failure) {
    return fmt::format("line {}: {}", failure.line, failure.what());
  }
  return printed;
}

// What the code returns under Lua's own library.
std::string run_plain_lua(const std::string& code) {
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  REQUIRE(luaL_dostring(lua.get(), code.c_str()) == LUA_OK);
  return lua::words_from(lua.get(), 1);
}

}  // namespace

TEST_CASE("a script can see only the names that are listed") {
  const auto names_in = [](const std::string& table) {
    return run_lua("for name in pairs(" + table + ") do print(name .. ' ') end");
  };
  CHECK(names_in("_G") ==
        "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen "
        "rawset select setmetatable string table tonumber tostring type xpcall ");
  CHECK(names_in("getmetatable('').__index") == "byte char format len lower rep reverse sub upper ");
  check_says(run_lua("\nio.open('x')"), {"line 2", "left out"});
  check_says(run_lua("return ('a'):rep(99):find(('a*'):rep(99) .. 'b')"), {"patterns are left out"});
  check_says(run_lua("\x1bLua"), {"binary chunk"});
  check_says(run_lua("setmetatable({}, {__gc = print})"), {"__gc"});
  check_says(run_lua("pcall(setmetatable, {}, {__mode = 'k'})"), {"__mode"});
  check_says(run_lua("string.format('%-5p', 'x')"), {"%p"});
}

TEST_CASE("no loop escapes the limit on instructions") {
  const std::string code = GENERATE(
      as<std::string>(), "while true do end", "::again:: goto again", "local function f() return f() end f()",
      "while true do pcall(function() while true do end end) end",
      "while true do xpcall(error, function() while true do end end) end",
      "local function f() xpcall(function() while true do end end, f) end while true do f() end",
      "local function f() local _ <close> = setmetatable({}, {__close = f}) while true do end end pcall(f)",
      "table.sort({3, 2, 1}, function() while true do end end)", "table.move({}, 1, 1e15, 2)",
      "table.insert(setmetatable({}, {__len = function() return 1e15 end}), 1, 0)",
      "table.remove(setmetatable({}, {__len = function() return 1e15 end}), 1)",
      "table.concat(setmetatable({}, {__index = function() return '' end}), '', 1, 1e15)",
      "string.rep('', 1e18)", "tostring(setmetatable({}, {__tostring = function() while true do end end}))");
  CAPTURE(code);
  check_says(run_lua("\n" + code, 1e5), {"line 2", "limit of 100,000,000 instructions"});
}

TEST_CASE("no growth escapes the limit on memory") {
  const std::string code =
      GENERATE(as<std::string>(), "local t = {} while true do t[#t + 1] = 1 end",
               "local t while true do t = {t} end", "local s = 'x' while true do s = s .. s end",
               "string.rep('x', 1e9)", "while true do pcall(string.rep, 'x', 1e9) end");
  CAPTURE(code);
  check_says(run_lua("\n" + code), {"line 2", "limit of 8 MB"});
  check_says(run_lua("local function f() return 1 + tostring(setmetatable({}, {__tostring = f})) end f()"),
             {"line 1", "stack overflow"});
}

TEST_CASE("garbage is collected within the limit") {
  CHECK(
      run_lua("local kept = {} for i = 1, 3e5 do kept[i % 1000] = {i, tostring(i)} end print(kept[7][2])") ==
      "299007");
}

TEST_CASE("tables are walked and sorted and shown alike in every run") {
  const std::string table =
      "local a, b = {}, {} local t = {z = 1, [b] = 2, [true] = 3, [2.5] = 4, ab = 5, [a] = 6, 7, [-1] = 8, B "
      "= 9} ";
  CHECK(run_lua(table + "for k, v in pairs(t) do print(v) end") == "874951362");
  CHECK(run_lua(table + "for k, v in next, t do print(v) t[k] = nil end print(next(t))") == "874951362nil");
  CHECK(run_lua(table + "for k, v in pairs(t) do print(v) t.ab = nil end") == "87491362");
  CHECK(run_lua("local t = {} for i = 1, 500 do t[i] = i end table.sort(t, function(a, b) return a % 2 < b % "
                "2 end) "
                "for i = 2, 500 do assert(t[i] == t[i - 1] + 2 or i == 251) end print(t[1])") == "2");
  const std::string shown = run_lua("print(tostring({}), string.format('%s', function() end))");
  check_says(shown, {"table: ", "function: "});
  CHECK(shown.find("0x") == std::string::npos);
}

TEST_CASE("the replaced functions agree with Lua's own") {
  const std::string code = R"(
    local seed, log = 1, {}
    local function roll(n) seed = (seed * 1103515245 + 12345) % 2147483648 return seed // 65536 % n end
    local function note(ok, ...) log[#log + 1] = ok and table.concat({select('#', ...), type((...)) ~= 'table' and tostring((...)) or ''}, ':') or 'error' end
    local t = {}
    for _ = 1, 4000 do
      if #t > 40 then t = {} end
      local step, at = roll(8), roll(#t + 3) - 1
      if step == 0 then note(pcall(table.insert, t, roll(50)))
      elseif step == 1 then note(pcall(table.insert, t, at, roll(50)))
      elseif step == 2 then note(pcall(table.remove, t, at))
      elseif step == 3 then note(pcall(table.remove, t))
      elseif step == 4 and #t > 0 then note(pcall(table.move, t, 1 + roll(#t), 1 + roll(#t), 1 + roll(#t)))
      elseif step == 5 then note(pcall(table.sort, t, at % 2 == 0 and function(a, b) return a > b end or nil))
      elseif step == 6 then note(pcall(table.unpack, t, at, roll(#t + 2)))
      else note(pcall(table.concat, t, '-', at, roll(#t + 2))) end
    end
    local sum = 0
    for _, line in ipairs(log) do for i = 1, #line do sum = (sum * 31 + line:byte(i)) % 1000000007 end end
    local function result() return sum, #t, select(2, xpcall(error, function(e) return e .. '!' end, 'no', 0)), select('#', xpcall(math.modf, error, 2.5)),
      ('%d%% %s %5.1f'):format(3, setmetatable({}, {__tostring = function() return 'it' end}), 2) end
  )";
  CHECK(run_lua(code + "print(result())") == run_plain_lua(code + "return result()"));
}

TEST_CASE("an arena never gives out the same memory twice") {
  lua::Arena arena(64U << 20U);
  DiceStream dice({1});
  std::array<std::span<unsigned char>, 64> blocks{};
  bool is_intact = true;
  for (int step = 0; step < 20'000; ++step) {
    const int number = pick(dice, blocks.size());
    std::span<unsigned char>& block = blocks[number];
    const std::size_t size = 1 + pick(dice, 1 << pick(dice, 13));
    auto* start = static_cast<unsigned char*>(block.empty() ? arena.allocate(size, false)
                                                            : arena.resize(block.data(), block.size(), size));
    const std::size_t kept = std::min(size, block.size());
    is_intact = is_intact && std::count(start, start + kept, number) == static_cast<std::ptrdiff_t>(kept);
    block = {start, size};
    std::memset(start, number, size);
    if (pick(dice, 3) == 0) arena.release(std::exchange(block, {}).data(), size);
  }
  CHECK(is_intact);
  CHECK(arena.allocate(65U << 20U, false) == nullptr);
}

}  // namespace wargauge::test
