#include <boost/container/static_vector.hpp>

#include "models/campaigns/warmaster/rules.hpp"

namespace wargauge::warmaster {
namespace {

template <class Things>
auto& any_of(Things& things, DiceStream& dice) {
  return things[pick(dice, static_cast<int>(things.size()))];
}

class RandomPlayer final : public Player {
 public:
  explicit RandomPlayer(int side) : side_(side) {}

  // Each try is a purchase that may or may not be allowed.
  void spend(War& war) override {
    constexpr int kTries = 16;
    DiceStream dice = whims(war, 0, 0);
    Side& own = war.sides[side_];
    for (int tries = 0; tries < kTries && own.talents > 0; ++tries) {
      if (pick(dice, 2) == 0) {
        spend_on_settlement(war, any_of(war.settlements, dice), dice);
      } else if (!own.armies.empty()) {
        spend_on_army(war, any_of(own.armies, dice), dice);
      }
    }
  }

  int urgency(const War& /*war*/, const Army& /*army*/) const override { return 0; }

  void move(War& war, Army& army) override {
    constexpr int kTries = 8;
    DiceStream dice = whims(war, army.number, 0);
    for (int tries = 0; tries < kTries && army.points > 0 && !army.pinned && pick(dice, 4) > 0; ++tries)
      try_something(war, army, dice);
  }

  Stance respond(const War& war, const Army& army, const Army& intruder) override {
    boost::container::static_vector<Stance, 3> allowed;
    allowed.push_back(Stance::fight);
    if (can_shelter(war, army)) allowed.push_back(Stance::shelter);
    if (can_retreat(war, army)) allowed.push_back(Stance::retreat);
    DiceStream dice = whims(war, army.number, 1 + intruder.mp % 7);
    return any_of(allowed, dice);
  }

 private:
  DiceStream whims(const War& war, int army, int occasion) const {
    return war.dice(Purpose::whim, (army * 8 + occasion) * kSides + side_);
  }

  void spend_on_settlement(War& war, int place, DiceStream& dice) const {
    if (pick(dice, 2) == 0) {
      if (can_build(war, side_, place)) build(war, side_, place);
    } else if (const int room = room_to_raise(war, side_, place); room > 0) {
      raise_army(war, side_, place, 1 + pick(dice, room));
    }
  }

  static void spend_on_army(War& war, Army& army, DiceStream& dice) {
    const int purchase = pick(dice, 4);
    const int room = room_to_recruit(war, army);
    if (purchase == 0 && war.doctrine_of(army.side).buys_train && can_buy_train(war, army))
      buy_train(war, army);
    if (purchase == 1 && can_mount(war, army)) mount(war, army);
    if (purchase >= 2 && room > 0) recruit(war, army, 1 + pick(dice, room));
  }

  void try_something(War& war, Army& army, DiceStream& dice) const {
    enum class Whim { march, force, claim, besiege, assault, sally, transfer };
    const std::span<const int> borders = war.map.borders(army.province);
    const int to = any_of(borders, dice);
    Army& other = any_of(war.sides[side_].armies, dice);
    const int spare = can_meet(army, other) ? std::min(army.points, war.rules.max_points - other.points) : 0;
    boost::container::static_vector<Whim, 7> allowed;
    if (can_march(war, army, to)) allowed.push_back(Whim::march);
    if (army.mp == 0 && can_force_march(war, army)) allowed.push_back(Whim::force);
    if (can_claim(war, army)) allowed.push_back(Whim::claim);
    if (can_lay_siege(war, army)) allowed.push_back(Whim::besiege);
    if (can_assault(war, army)) allowed.push_back(Whim::assault);
    if (can_sally(war, army)) allowed.push_back(Whim::sally);
    if (spare > 0) allowed.push_back(Whim::transfer);
    if (allowed.empty()) return;
    switch (any_of(allowed, dice)) {
      case Whim::march:
        return march(war, army, to);
      case Whim::force:
        return force_march(war, army);
      case Whim::claim:
        return claim(war, army);
      case Whim::besiege:
        return lay_siege(war, army);
      case Whim::assault:
        return assault(war, army);
      case Whim::sally:
        return sally(war, army);
      case Whim::transfer:
        return transfer(war, army, other, 1 + pick(dice, spare));
    }
  }

  int side_;
};

}  // namespace

std::unique_ptr<Player> make_random_player(int side) { return std::make_unique<RandomPlayer>(side); }

}  // namespace wargauge::warmaster
