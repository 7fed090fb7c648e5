#include "models/campaigns/blood_in_the_sand/casualties.hpp"

#include <algorithm>
#include <cmath>

namespace wargauge::sand {
namespace {

bool is_halved(const Config& rules, int models, int dead) {
  constexpr double kSlack = 1e-9;  // 0.7 of 10 is 7
  const double share = rules.unit_threshold * models;
  return dead > 0 && models - dead <= (rules.rounding == Rounding::losses ? std::floor(share + kSlack)
                                                                          : std::ceil(share - kSlack));
}

int fresh_wear(const Config& rules, const Roster& roster, const Entry& entry) {
  if (entry.kind == Kind::heavy) return entry.dead > 0 ? rules.rows_if_wrecked : 0;
  if (!entry.is_unit()) return 0;
  if (roster.is_destroyed(entry))
    return rules.grunts_if_wiped + (rules.wipe_stacks ? rules.grunts_if_halved : 0);
  return is_halved(rules, roster.models(entry), entry.dead) ? rules.grunts_if_halved : 0;
}

int wear_on_top_of(int old_wear, const Config& rules, const Roster& roster, const Entry& entry) {
  const int fresh = fresh_wear(rules, roster, entry);
  const bool stacks = entry.kind != Kind::heavy || rules.rows_stack;
  return std::min(stacks ? old_wear + fresh : std::max(old_wear, fresh), roster.pieces(entry.kind) - 1);
}

}  // namespace

void spread_losses(War& war, const Combatant& side, double share, DiceStream& dice) {
  Pool& pool = side.army->pool;
  const double ring = side.worth;
  double position = roll_fraction(dice) * ring;
  std::vector<int>& order = war.scratch.order;
  order.clear();
  for (int i = 0; i < std::ssize(pool); ++i) {
    if (pool[i].fielded) order.push_back(i);
  }
  shuffle(order, dice);
  for (const int i : order) {
    const int models = war.roster.models(pool[i]);
    const double width = static_cast<double>(war.roster.worth(pool[i])) / models;
    // Of its models' middles, those that come before a point of the ring.
    const auto before = [&](double point) {
      return static_cast<int>(std::clamp((point - position) / width + 0.5, 0.0, static_cast<double>(models)));
    };
    pool[i].dead = before(share * ring) + before((1 + share) * ring) - before(ring);
    position += models * width;
  }
}

void take_toll(War& war, const Combatant& side) {
  const Config& rules = war.rules;
  Army& army = *side.army;
  const bool lost = side.result == Result::lost;
  if (side.result != Result::even) army.run = lost ? 0 : army.run + 1;

  const int before = war.roster.worth(army.pool);
  if (rules.casualties == Casualties::permanent)
    std::erase_if(army.pool, [&war](const Entry& entry) { return war.roster.is_destroyed(entry); });
  const bool wears =
      rules.attrition && (side.result == Result::won || (lost && rules.wearers == Wearers::both));
  const bool clears = (lost && rules.on_defeat == OnDefeat::reset) || (wears && !rules.wear_piles_up);
  for (Entry& entry : army.pool) {
    const int old_wear = clears ? 0 : entry.wear;
    entry.wear = wears ? wear_on_top_of(old_wear, rules, war.roster, entry) : old_wear;
  }
  const int after = war.roster.worth(army.pool);
  if (after != before) war.tell(after < before ? Deed::worn : Deed::refreshed, army, army.territory);
}

}  // namespace wargauge::sand
