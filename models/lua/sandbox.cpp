#include "models/lua/sandbox.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "io/text.hpp"
#include "models/lua/values.hpp"

namespace wargauge::lua {
namespace {

// Messages begin with this name and a line, and a script can read them. So it is the same wherever the file
// is.
constexpr std::string_view kChunk = "=line";

// The limits are checked every so many instructions: more often once a single one could take long.
constexpr int kUsualInterval = 1000;
constexpr int kCloseInterval = 16;
constexpr std::size_t kLargeBlock = 1U << 16U;

// Garbage is collected when memory has grown to this percentage. A short campaign is over before that.
constexpr int kUsualPause = 400;
constexpr int kThriftyPause = 150;

Failure failure_of(std::string_view message, int line) {
  const std::string prefix = fmt::format("{}:", kChunk.substr(1));
  if (message.starts_with(prefix)) {
    const auto [end, error] =
        std::from_chars(message.data() + prefix.size(), message.data() + message.size(), line);
    if (error == std::errc())
      message = trim(message.substr(std::min<std::size_t>(end - message.data() + 1, message.size())));
  }
  constexpr std::size_t kLongest = 1000;
  message = message.substr(0, kLongest);
  return {line, std::string(message) + advice_on(message)};
}

struct Call {
  void (*step)(lua_State*, void*);
  void* context;
};

int make_call(lua_State* lua) {
  const Call call = *static_cast<const Call*>(lua_touserdata(lua, 1));
  lua_pop(lua, 1);
  call.step(lua, call.context);
  return 0;
}

}  // namespace

Sandbox::Sandbox(std::size_t megabytes)
    : megabytes_(megabytes), arena_(megabytes << 20U), lua_(lua_newstate(reallocate, this)) {
  *static_cast<Sandbox**>(lua_getextraspace(lua_)) = this;
  lua_gc(lua_, LUA_GCINC, kUsualPause, 0, 0);
  set_hook(kUsualInterval);
  protect(open_library);
}

// For a new block, `old_size` is its Lua type.
void* Sandbox::reallocate(void* self, void* block, std::size_t old_size, std::size_t size) {
  auto& sandbox = *static_cast<Sandbox*>(self);
  if (size == 0) {
    if (block != nullptr) sandbox.arena_.release(block, old_size);
    return nullptr;
  }
  void* made = block == nullptr
                   ? sandbox.arena_.allocate(size, old_size == LUA_TTABLE || old_size == LUA_TFUNCTION)
                   : sandbox.arena_.resize(block, old_size, size);
  if (made != nullptr && size < kLargeBlock) return made;

  if (lua_gethookcount(sandbox.lua_) > kCloseInterval) sandbox.set_hook(kCloseInterval);
  // Lua cannot be asked its line while it moves its stack, which is neither an object nor ever this large.
  constexpr std::size_t kLargestStack = 32U << 20U;
  if (made == nullptr && ((block == nullptr && old_size != 0) || size > kLargestStack))
    sandbox.last_line_ = sandbox.current_line();
  return made;
}

void Sandbox::set_hook(int instructions) {
  lua_sethook(
      lua_, [](lua_State* lua, lua_Debug* /*event*/) { guarded<on_count>(lua); }, LUA_MASKCOUNT,
      instructions);
}

int Sandbox::on_count(lua_State* lua) {
  Sandbox& sandbox = of(lua);
  if (sandbox.is_stopping_) return sandbox.stop();
  sandbox.spent_ += lua_gethookcount(lua);
  if (sandbox.arena_.is_filling_up()) {
    sandbox.last_line_ = sandbox.current_line();
    lua_gc(lua, LUA_GCINC, kThriftyPause, 0, 0);
  }
  sandbox.check_limits();
  return 0;
}

void Sandbox::check_limits() {
  if (spent_ > kMostInstructions)
    throw std::runtime_error(
        fmt::format("stopped at the limit of {} instructions. Is there a loop that never ends?",
                    with_commas(static_cast<std::uint64_t>(kMostInstructions))));
  next_check_ = spent_ + lua_gethookcount(lua_);
  // A longer gap than this means that the program was suspended.
  constexpr Clock::duration kLongestGap = std::chrono::seconds(4);
  const Clock::time_point now = Clock::now();
  elapsed_ += std::min(now - last_check_.value_or(now), kLongestGap);
  last_check_ = now;
  if (elapsed_ > kMostTime)
    throw std::runtime_error(fmt::format(
        "stopped at the limit of {} seconds. Is there a loop that never ends?", kMostTime.count()));
}

void Sandbox::renew_budget() {
  spent_ = 0;
  next_check_ = kCloseInterval;
  last_check_.reset();
  elapsed_ = {};
}

int Sandbox::current_line() const {
  lua_Debug frame;
  for (int level = 0; lua_getstack(lua_, level, &frame) != 0; ++level) {
    lua_getinfo(lua_, "l", &frame);
    if (frame.currentline > 0) return frame.currentline;
  }
  return last_line_;
}

void Sandbox::record_failure(const std::exception& error) {
  const auto* placed = dynamic_cast<const Failure*>(&error);
  if (!is_stopping_) failure_.emplace(placed != nullptr ? placed->line : current_line(), error.what());
}

// Any code that the unwinding sets off, such as a __close, is stopped at its first instruction.
int Sandbox::stop() {
  is_stopping_ = true;
  set_hook(1);
  lua_pushnil(lua_);
  return lua_error(lua_);
}

void Sandbox::after_pcall(int status) {
  if (status == LUA_ERRMEM && !is_stopping_) failure_ = out_of_memory();
  if (status == LUA_ERRMEM || is_stopping_) stop();
}

Failure Sandbox::out_of_memory() const {
  return {
      last_line_,
      fmt::format("stopped at the limit of {} MB of memory. Is there a list or a text that grows for ever?",
                  megabytes_)};
}

int Sandbox::on_error(lua_State* lua) {
  Sandbox& sandbox = of(lua);
  if (sandbox.is_stopping_ || sandbox.failure_) return 1;
  sandbox.failure_ = failure_of(lua_type(lua, 1) == LUA_TSTRING ? std::string(text_at(lua, 1))
                                                                : "error was called with " + describe(lua, 1),
                                sandbox.current_line());
  return 1;
}

void Sandbox::run(void (*step)(lua_State*, void*), void* context) {
  Call call{step, context};
  lua_pushcfunction(lua_, on_error);
  lua_pushcfunction(lua_, guarded<make_call>);
  lua_pushlightuserdata(lua_, &call);
  const int status = lua_pcall(lua_, 1, 0, 1);
  lua_settop(lua_, 0);
  if (status == LUA_OK) return;
  const bool was_stopped = std::exchange(is_stopping_, false);
  set_hook(kUsualInterval);
  if (const std::optional<Failure> failure = std::exchange(failure_, {})) throw Failure(*failure);
  if (!was_stopped) throw status == LUA_ERRMEM ? out_of_memory() : Failure(last_line_, "stack overflow");
}

int Sandbox::compile(std::string_view code) {
  int reference = LUA_NOREF;
  protect([&](lua_State* lua) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): kChunk is a whole literal
    if (luaL_loadbufferx(lua, code.data(), code.size(), kChunk.data(), "t") != LUA_OK) lua_error(lua);
    reference = luaL_ref(lua, LUA_REGISTRYINDEX);
  });
  return reference;
}

void Sandbox::save() {
  constexpr int kUsualStack = 128;
  lua_gc(lua_, LUA_GCCOLLECT);
  lua_checkstack(lua_, kUsualStack);
  arena_.save();
}

void Sandbox::begin_again(const Arena::Image& image) {
  arena_.restore(image);
  renew_budget();
  last_line_ = 1;
  dice = {};
  listener = {};
}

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
