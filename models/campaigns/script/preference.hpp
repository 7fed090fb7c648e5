#pragma once

#include <cmath>
#include <optional>

#include "models/campaigns/script/arguments.hpp"
#include "models/lua/sandbox.hpp"
#include "sim/rolls.hpp"

namespace wargauge::script {

// The option that a script's function rates highest, with ties settled by lot.
class Preference {
 public:
  // It takes one draw however many options there are, so variants keep sharing their luck.
  explicit Preference(std::uint32_t draw) : lots_({draw}) {}

  // Calls the function that lies under its arguments on the stack. True is 1, and false 0.
  void rate(lua_State* lua, int arguments, int option) {
    constexpr int kCallCost = 10;
    lua::Sandbox::of(lua).charge(kCallCost);
    lua_call(lua, arguments, 1);
    const bool is_test = lua_isboolean(lua, -1);
    const double rating = is_test ? lua_toboolean(lua, -1) : lua_tonumber(lua, -1);
    if (!is_test && (lua_type(lua, -1) != LUA_TNUMBER || !std::isfinite(rating)))
      refuse(lua, -1, "what the function returns for each option", "a number");
    lua_pop(lua, 1);
    if (ties_ == 0 || exceeds(rating, rating_)) {
      ties_ = 1;
    } else if (exceeds(rating_, rating) || pick(lots_, ++ties_) != 0) {
      return;
    }
    chosen_ = option;
    rating_ = rating;
  }

  std::optional<int> chosen() const { return ties_ > 0 ? std::optional(chosen_) : std::nullopt; }
  double rating() const { return rating_; }

 private:
  DiceStream lots_;
  int ties_ = 0;  // options so far with the highest rating
  int chosen_ = 0;
  double rating_ = 0;
};

}  // namespace wargauge::script
