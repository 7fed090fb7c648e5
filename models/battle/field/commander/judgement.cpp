#include "models/battle/field/commander/judgement.hpp"

#include "models/battle/field/rules.hpp"

namespace wargauge::field {
namespace {

// In AP, beyond its cost. A general's loss decides only a battle that is already going badly.
constexpr int kGeneralsWorth = 1;
constexpr int kWallsWorth = 10;

// In tenths: what an element is wasting while a fight that cannot harm one side holds it.
constexpr int kHeld = 3;

// In tenths, by Fate.
constexpr std::array kHarm = {1, 0, 3, 9, 9, 10};
constexpr int kRuin = kHarm.back();

// The chances in 36 of each Margin, by each side's factor.
using Chances = std::array<std::uint8_t, 5>;
constexpr int kLeastFactor = -6;
constexpr int kFactors = 24;
constexpr auto kChances = [] {
  std::array<std::array<Chances, kFactors>, kFactors> chances{};
  for (int own = 0; own < kFactors; ++own) {
    for (int enemy = 0; enemy < kFactors; ++enemy) {
      for (int dice = 0; dice < 36; ++dice)
        ++chances[own][enemy][static_cast<int>(
            margin_of(own + kLeastFactor + 1 + dice / 6, enemy + kLeastFactor + 1 + dice % 6))];
    }
  }
  return chances;
}();

// One side of a fight.
struct Prospect {
  int factor = 0;
  Gain if_beaten = 0;  // what it loses, for each chance in 36
  Gain if_doubled = 0;
};

int stake_of(const Element& element) {
  return element.troop->cost + (element.is_general ? kGeneralsWorth : 0);
}

inline Prospect at_risk(const Element& element, const Element& enemy, int factor, int stake, int harm) {
  return can_harm(enemy, element) ? Prospect{factor, stake * harm, stake * kRuin} : Prospect{factor};
}

int harm_of(Fate fate) { return kHarm[static_cast<int>(fate)]; }

inline const Chances& chances_of(const Prospect& own, const Prospect& enemy) {
  const auto place = [](int factor) { return std::clamp(factor - kLeastFactor, 0, kFactors - 1); };
  return kChances[place(own.factor)][place(enemy.factor)];
}

inline Gain expected_gain(const Prospect& own, const Prospect& enemy) {
  const auto [doubled, beaten, tied, beats, doubles] = chances_of(own, enemy);
  return doubles * enemy.if_doubled + beats * enemy.if_beaten - beaten * own.if_beaten -
         doubled * own.if_doubled;
}

Footing footing_of(const Battle& battle, const Stance& stance) {
  const Threats threats = threats_to(battle, stance);
  return {threats.count,
          threats.pinned || !has_room_to_recoil(battle, stance.element, stance.square, stance.facing)};
}

inline Prospect prospect_of(const Battle& battle, const Stance& stance, Footing footing, const Element& enemy,
                            bool charging) {
  const Element& element = stance.element;
  const Fate fate = fate_when_beaten(
      element, enemy,
      kInContact + (battle.has(stance.square, kBadGoing) ? kInBadGoing : 0) + (charging ? kCharged : 0));
  // Sneakers that flee are soon back.
  const bool slips_away = fate == Fate::flees && element.is(Special::sneaker);
  return at_risk(
      element, enemy, close_factor(battle, stance, enemy) + footing.threats * battle.numbers.overlap,
      stake_of(element) + (has_second_rank(battle, stance) ? element.troop->cost : 0),
      fate == Fate::recoils && footing.is_trapped ? kRuin : harm_of(slips_away ? Fate::recoils : fate));
}

// Nobody can break off, so a fight with sneakers holds both sides until the sneakers lose. That is no waste
// if it keeps them from the general.
Gain cost_of_being_held(const Battle& battle, const Element& element, const Element& enemy,
                        const Chances& chances) {
  const auto [doubled, beaten, tied, beats, doubles] = chances;
  if (!can_harm(element, enemy)) return (tied + beats + doubles) * stake_of(element) * kHeld;
  if (can_harm(enemy, element)) return 0;
  const Element& general = battle.general(element.side);
  if (general.is_fielded() && gap(general.square, enemy.square) < enemy.troop->move) return 0;
  return (doubled + beaten + tied) * stake_of(element) * kHeld;
}

}  // namespace

Gain peril_at(const Battle& battle, const Element& element, Square square) {
  Gain peril = 0;
  for (const Element& enemy : battle.army(enemy_of(element.side))) {
    if (!enemy.is_fielded() || gap(enemy.square, square) > enemy.troop->move || battle.is_engaged(enemy))
      continue;
    const Direction facing = towards(square, enemy.square);
    peril = std::max(peril,
                     expected_gain(prospect_of(battle, {enemy, square + facing, -facing}, {}, element, true),
                                   prospect_of(battle, {element, square, facing}, {}, enemy, false)));
  }
  return peril;
}

bool is_bad_halt(const Battle& battle, const Element& element, Square square) {
  return is_hampered(battle, element, square) && peril_at(battle, element, square) > daring(battle);
}

Gain gain_from_fight(const Battle& battle, const Stance& stance, const Footings& footings, bool charging) {
  const Element& enemy = battle.at(stance.square + stance.facing);
  const Prospect own = prospect_of(battle, stance, footings.own, enemy, charging);
  const Prospect other =
      prospect_of(battle, {enemy, enemy.square, -stance.facing}, footings.enemy, stance.element, false);
  return expected_gain(own, other) -
         cost_of_being_held(battle, stance.element, enemy, chances_of(own, other));
}

Footings footings_of(const Battle& battle, const Stance& stance) {
  const Element& enemy = battle.at(stance.square + stance.facing);
  return {footing_of(battle, stance), footing_of(battle, {enemy, enemy.square, -stance.facing})};
}

Gain gain_from_storming(Battle& battle, const Stance& stance, int stormers) {
  const Element* holder = holder_of(battle.walls);
  const Element& element = stance.element;
  if (holder == nullptr) return kWallsWorth * kOneAp;
  return expected_gain(
      at_risk(element, *holder, storming_factor(battle, stance, *holder), stake_of(element),
              harm_of(fate_when_beaten(element, *holder, kInContact + kCharged))),
      at_risk(*holder, element, holding_factor(battle, *holder, stance, stormers), kWallsWorth, kRuin));
}

Gain gain_from_spell(const Battle& battle, const Element& magician, const Element& target) {
  constexpr int kChancesOfOne = 6;
  const int harm = target.is_fielded()
                       ? harm_of(fate_when_beaten(target, magician,
                                                  battle.has(target.square, kBadGoing) ? kInBadGoing : 0))
                       : kRuin;
  const Prospect own = at_risk(magician, target, distant_factor(battle, magician, target, 0),
                               target.is(Special::magician) ? stake_of(magician) : 0,
                               harm_of(fate_when_beaten(magician, target, 0)));
  const Gain backlash =
      magician.ones_cast > 0 ? kChancesOfOne * stake_of(magician) * harm_of(Fate::ensorcelled) : 0;
  return expected_gain(own, at_risk(target, magician, distant_factor(battle, target, magician, 1),
                                    stake_of(target), harm)) -
         backlash;
}

Gain daring(const Battle& battle) {
  constexpr int kPatience = 10;  // bounds
  return 1 + std::max(0, battle.bound - kPatience) * kOneAp / 60;
}

}  // namespace wargauge::field
