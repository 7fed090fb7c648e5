#include "models/campaigns/warmaster/players/scouts.hpp"

#include <cmath>

#include "models/campaigns/warmaster/players/judgement.hpp"

namespace wargauge::warmaster {
namespace {

// In Summer, over foreign land.
int striking_range(const Config& rules, const Army& army) {
  const int to_spare = std::max(0, allowance(rules, army, Season::summer) - rules.contact_mp);
  return 1 + to_spare / (army.has_train ? rules.supplied_mp : rules.unsupplied_mp);
}

}  // namespace

Scouts::Scouts(const World& world, int side)
    : map_(world.map), side_(side), all_(world.most_armies()), abroad_(world.most_armies()) {
  for (const int horses : {0, 1}) {
    for (const int trains : {0, 1})
      ranges_[horses][trains] =
          striking_range(world.config, {.mounted = horses > 0, .has_train = trains > 0});
  }
}

void Scouts::look(const War& war) {
  count_ = count_abroad_ = 0;
  strongest_ = 0;
  for (const Army& enemy : war.sides[enemy_of(side_)].armies) {
    const Sighting seen{&enemy, guess(war.rules, enemy), enemy.province,
                        ranges_[enemy.mounted ? 1 : 0][enemy.has_train ? 1 : 0]};
    all_[count_++] = abroad_[count_abroad_] = seen;
    count_abroad_ += can_shelter(war, enemy) ? 0 : 1;
    strongest_ = std::max(strongest_, seen.points);
  }
}

double Scouts::combined_threat_to(int province) const {
  double squares = 0;
  for (const Sighting& enemy : all()) squares += points_near(province, enemy) * points_near(province, enemy);
  return std::sqrt(squares);
}

}  // namespace wargauge::warmaster
