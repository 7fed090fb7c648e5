#include "models/campaigns/script/pairer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>

#include "io/input_error.hpp"
#include "models/campaigns/script/preference.hpp"
#include "models/lua/values.hpp"

namespace wargauge::script {
namespace {

using Rule = PairingRequest::Rule;

Rule rule_in(lua_State* lua, int index) {
  constexpr std::array<std::string_view, 6> kRules = {"random", "round_robin", "swiss",
                                                      "ladder", "knockout",    "challenge"};
  const auto name =
      std::ranges::find(kRules, lua_type(lua, index) == LUA_TSTRING ? lua::text_at(lua, index) : "");
  if (name == kRules.end())
    refuse(lua, index, "c:pair's rule", fmt::format(R"(one of "{}")", fmt::join(kRules, R"(", ")")));
  return static_cast<Rule>(name - kRules.begin());
}

bool has_seat(SeatSet seats, int seat) { return (seats & seat_bit(seat)) != 0; }

SeatOrder only_those(SeatSet wanted, const SeatOrder& order) {
  SeatOrder kept;
  for (const int seat : order)
    if (has_seat(wanted, seat)) kept.push_back(seat);
  return kept;
}

Pairs pair_by_challenge(lua_State* lua, int prefer, const SeatOrder& order, DiceStream dice) {
  Pairs pairs;
  SeatSet free = 0;
  for (const int seat : order) free |= seat_bit(seat);
  for (const int seat : order) {
    if (!has_seat(free, seat)) continue;
    free &= ~seat_bit(seat);
    Preference preference(dice());
    for (SeatSet rest = free; rest != 0; rest &= rest - 1) {
      lua_pushvalue(lua, prefer);
      lua_pushinteger(lua, seat + 1);
      lua_pushinteger(lua, std::countr_zero(rest) + 1);
      preference.rate(lua, 2, std::countr_zero(rest));
    }
    const std::optional<int> enemy = preference.chosen();
    if (!enemy) break;
    free &= ~seat_bit(*enemy);
    pairs.push_back({seat, *enemy});
  }
  return pairs;
}

// None after a draw.
std::optional<int> loser_of(lua_State* lua, int fight, const Pair& game) {
  const int top = lua_gettop(lua);
  lua_pushvalue(lua, fight);
  lua_pushinteger(lua, game.attacker + 1);
  lua_pushinteger(lua, game.defender + 1);
  lua_call(lua, 2, LUA_MULTRET);
  if (lua_gettop(lua) == top)
    throw InputError("c:playoff's function must return the winner, as in return c:battle(one, other).winner");
  lua_settop(lua, top + 1);
  const Result result =
      result_in(lua, top + 1, "the winner that c:playoff's function returns", game.attacker, game.defender);
  lua_settop(lua, top);
  if (result == Result::even) return std::nullopt;
  return result == Result::won ? game.defender : game.attacker;
}

// Whoever misses it alone. The script's function is called only for a forfeit, so that it can pay for that.
std::optional<int> loser_by_absence(lua_State* lua, int fight, const Pair& game, Turnout& turnout) {
  if (turnout.both_miss(game)) {
    turnout.note_missed(game, Result::idle);
    return std::nullopt;
  }
  const bool attacker_came = turnout.is_here(game.attacker);
  if (turnout.gives_byes()) {
    turnout.note_missed(game, attacker_came ? Result::won : Result::lost);
  } else {
    loser_of(lua, fight, game);
  }
  return attacker_came ? game.defender : game.attacker;
}

}  // namespace

PairingRequest::PairingRequest(lua_State* lua, int players) : rule(rule_in(lua, 2)), ranking(players) {
  constexpr std::array<std::string_view, 3> kOptions = {"by", "out", "prefer"};
  lua_settop(lua, 3);
  if (!lua_isnil(lua, 3)) push_fields(lua, 3, "c:pair's second argument", kOptions);
  prefer = 6;
  lua_settop(lua, prefer);
  ranking.read_by(lua, 4);
  ranking.read_out(lua, 5);
  if ((rule == Rule::swiss || rule == Rule::ladder) && !ranking.has_lists())
    throw InputError(fmt::format(R"(this pairing needs the standings, as in c:pair("{}", {{ by = score }}))",
                                 lua::text_at(lua, 2)));
  if (rule == Rule::challenge && !lua_isfunction(lua, prefer))
    refuse(lua, prefer, "prefer", "a function, such as function(seat, enemy) return score[enemy] end");
}

Pairs Pairer::pair(lua_State* lua, const PairingRequest& request, Turnout& turnout, DiceStream& dice) {
  SeatSet playing = 0;
  for (int seat = 0; seat < players_; ++seat)
    if (!request.ranking.is_out(seat)) playing |= seat_bit(seat);
  turnout.ask_for(playing);
  const bool is_knockout = request.rule == Rule::knockout;
  if (turnout.gives_byes() && !is_knockout) playing &= ~turnout.missing();
  Pairs pairs = pair_by_rule(lua, request, playing, dice);
  if (is_knockout) {
    for (const Pair& pair : pairs) turnout.insist_on(pair);
  } else if (turnout.missing() != 0) {
    pairs.erase(
        std::remove_if(pairs.begin(), pairs.end(), [&](const Pair& pair) { return turnout.both_miss(pair); }),
        pairs.end());
  }

  for (const Pair& pair : pairs) playing &= ~(seat_bit(pair.attacker) | seat_bit(pair.defender));
  byes_ = only_those(playing & ~turnout.missing(), all_seats(players_));
  if (request.rule != Rule::swiss && request.rule != Rule::ladder) league_.remember(pairs, items_of(byes_));
  return pairs;
}

// Lots are drawn among all seats, so that who is out changes nobody else's luck.
Pairs Pairer::pair_by_rule(lua_State* lua, const PairingRequest& request, SeatSet playing, DiceStream& dice) {
  if (request.rule == Rule::round_robin) return next_fixtures(playing);
  if (request.rule == Rule::knockout) return next_of_bracket(request.ranking, playing, dice);
  if (request.rule == Rule::swiss || request.rule == Rule::ladder) {
    const SeatOrder order = only_those(playing, request.ranking.order(dice));
    return request.rule == Rule::swiss ? league_.pair_swiss(items_of(order), toss_coins(dice))
                                       : league_.pair_ladder(items_of(order));
  }
  shuffle(lot_, dice);
  if (request.rule == Rule::random) return pair_in_order(items_of(only_those(playing, lot_)));
  return pair_by_challenge(lua, request.prefer, only_those(playing, lot_), DiceStream({dice()}));
}

Pairs Pairer::next_fixtures(SeatSet playing) {
  Pairs pairs;
  for (const Pair& pair : pair_round_robin(players_, fixture_rounds_++))
    if (has_seat(playing, pair.attacker) && has_seat(playing, pair.defender)) pairs.push_back(pair);
  return pairs;
}

Pairs Pairer::next_of_bracket(const Ranking& ranking, SeatSet playing, DiceStream& dice) {
  if (bracket_rounds_ > 0) {
    for (const auto& [attacker, defender] : bracket_games_) {
      if (has_seat(playing, attacker) && has_seat(playing, defender))
        throw InputError(fmt::format(
            R"(seats {} and {} met in the knock-out, but neither is out. Mark each loser, and pass the list as in c:pair("knockout", {{ out = out }}))",
            attacker + 1, defender + 1));
    }
  } else {
    const SeatOrder seeds = only_those(playing, ranking.order(dice));
    bracket_ = Bracket(items_of(seeds));
    bracket_rounds_ = Bracket::length(static_cast<int>(seeds.size()));
  }
  --bracket_rounds_;
  return bracket_games_ = bracket_.next_round(playing);
}

SeatOrder play_off(lua_State* lua, SeatOrder order, int entrants, int fight, Turnout& turnout,
                   std::uint64_t coins) {
  Bracket bracket(items_of(order).first(entrants));
  for (int rounds = Bracket::length(entrants); rounds > 0; --rounds) {
    SeatSet still_in = 0;
    for (int place = 0; place < entrants; ++place) still_in |= seat_bit(order[place]);
    SeatSet beaten = 0;
    for (const Pair& game : bracket.next_round(still_in)) {
      const std::optional<int> loser =
          turnout.misses(game) ? loser_by_absence(lua, fight, game, turnout) : loser_of(lua, fight, game);
      beaten |= seat_bit(loser.value_or((coins & 1U) != 0 ? game.attacker : game.defender));
      coins >>= 1U;
    }
    const SeatOrder losers = only_those(beaten, order);
    const SeatOrder winners = only_those(still_in & ~beaten, order);
    std::ranges::copy(losers, std::ranges::copy(winners, order.begin()).out);
    entrants = static_cast<int>(winners.size());
  }
  return order;
}

}  // namespace wargauge::script
