// A Lua interpreter for designers' code. It reaches nothing outside itself, stops at its limits, and gives
// the same results in every run. docs/scripts.md says what is in it.
//
// Lua raises its errors by longjmp, which runs no destructors. So C++ that Lua calls goes through `guarded`,
// reports mistakes by throwing, and holds nothing that needs destroying across a Lua call that can fail.
#pragma once

#include <chrono>
#include <functional>
#include <lua.hpp>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "models/lua/arena.hpp"
#include "sim/dice.hpp"

namespace wargauge::lua {

constexpr double kMostInstructions = 1e8;
constexpr std::chrono::seconds kMostTime(10);

class Failure : public std::runtime_error {
 public:
  Failure(int where, const std::string& message) : std::runtime_error(message), line(where) {}

  int line;  // of the code, from 1
};

class Sandbox {
 public:
  explicit Sandbox(std::size_t megabytes);
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() = default;  // the interpreter goes with its arena

  static Sandbox& of(lua_State* lua) { return **static_cast<Sandbox**>(lua_getextraspace(lua)); }

  // Calls `step(lua)`, which may run Lua code. Throws Failure.
  template <class Step>
  void protect(Step step) {
    run([](lua_State* lua, void* same) { (*static_cast<Step*>(same))(lua); }, static_cast<void*>(&step));
  }

  // Returns its reference in the registry. Throws Failure.
  int compile(std::string_view code);

  // `restore` undoes all that has happened inside since `save`.
  void save();
  void restore() { arena_.restore(); }

  // For a new use, as it was at `image`, with no dice and no listener.
  Arena::Image image() const { return arena_.image(); }
  void begin_again(const Arena::Image& image);

  // The limits on instructions and time begin again.
  void renew_budget();

  // For C++ that Lua has called.

  // Counts work towards the limits, and throws at them.
  void charge(double instructions) {
    spent_ += instructions;
    if (spent_ >= next_check_) check_limits();
  }

  // Unwinds to `protect`, past any pcall: with a Failure if one was recorded, and otherwise as if all were
  // done.
  int stop();
  void record_failure(const std::exception& error);  // at the present line, unless it is a Failure

  // A pcall has returned with this status. Stops if that cannot be caught.
  void after_pcall(int status);

  std::uint64_t serial_of(const void* object) const { return arena_.serial_of(object); }

  std::function<DiceStream&()> dice;               // for math.random
  std::function<void(std::string_view)> listener;  // for print, if anyone is listening

 private:
  using Clock = std::chrono::steady_clock;

  static void* reallocate(void* self, void* block, std::size_t old_size, std::size_t size);
  static int on_count(lua_State* lua);
  static int on_error(lua_State* lua);

  void run(void (*step)(lua_State*, void*), void* context);
  void check_limits();
  void set_hook(int instructions);
  int current_line() const;
  Failure out_of_memory() const;

  std::size_t megabytes_;
  Arena arena_;
  lua_State* lua_ = nullptr;
  double spent_ = 0;
  double next_check_ = 0;
  std::optional<Clock::time_point> last_check_;
  Clock::duration elapsed_{};
  int last_line_ = 1;  // seen running, for errors that Lua gives no line for
  bool is_stopping_ = false;
  std::optional<Failure> failure_;
};

// Makes a Lua function of one that may throw. The script cannot catch what it throws.
template <lua_CFunction kFunction>
int guarded(lua_State* lua) {
  try {
    return kFunction(lua);
  } catch (const std::exception& error) {
    Sandbox::of(lua).record_failure(error);
  }
  return Sandbox::of(lua).stop();
}

// Lua's standard library, less what reaches outside or cannot be stopped, and with its own versions of what
// would differ from run to run.
void open_library(lua_State* lua);

// Its parts. Each replaces functions in the table on top of the stack.
void replace_traversal(lua_State* lua);  // of the globals
void replace_table_functions(lua_State* lua);

// What someone new to Lua most often did, to get that message from it. It begins with a full stop, or is
// empty.
std::string advice_on(std::string_view message);

}  // namespace wargauge::lua
