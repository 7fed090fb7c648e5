#include "tests/models/campaigns/warmaster/auditor.hpp"

#include <algorithm>
#include <numeric>

namespace wargauge::test::of_warmaster {

using namespace warmaster;

void Auditor::require(bool holds, const char* what) {
  if (!holds) faults.insert(what);
}

void Auditor::open_books() {
  wild_ = static_cast<int>(std::ranges::count(war_.provinces, Land::wild, &Province::land));
  const Config& rules = war_.rules;
  const bool is_position = war_.world.is_position;
  for (const int side : {kBlue, kRed}) {
    const auto marked = [&](Settlement kind) {
      return static_cast<int>(std::ranges::count_if(war_.world.drawn, [&](const Province& one) {
        return one.owner == side && one.settlement == kind;
      }));
    };
    const int cities = is_position ? marked(Settlement::city) : rules.cities;
    const int towns = is_position ? marked(Settlement::town) : rules.towns;
    require(war_.sides[side].provinces ==
                (is_position ? cities + towns + marked(Settlement::none) : rules.provinces),
            "a side starts with its provinces");
    cities_ += cities;
    towns_ += towns;
    troops_[side] =
        rules.seats[side].starting_troops.value_or(cities * rules.capital_army + towns * rules.town_army);
    talents_[side] = rules.seats[side].starting_talents.value_or(0);
    for (const Army& army : war_.sides[side].armies) account_of(army).points = army.points;
  }
}

void Auditor::lose(const Event& event, Loss cause, int price) {
  Account& account = account_of(*event.army);
  require(event.amount == std::min(price, account.points), "a loss is what the rules say");
  account.points -= event.amount;
  ledgers_[event.side].lost[static_cast<int>(cause)] += event.amount;
}

void Auditor::see(const Event& event) {
  ++deeds[event.deed];
  if (event.deed == Deed::war_began) open_books();
  if (event.deed == Deed::season_began) {
    if (!war_.rules.talents_keep) talents_ = {};
    for (const Side& side : war_.sides) {
      for (const Army& army : side.armies)
        account_of(army).mp =
            war_.rules.season_mp[war_.round % 4] + (army.mounted ? war_.rules.mounted_mp : 0);
    }
  }
  if (event.deed == Deed::season_ended) {
    audit_map();
    audit_side(kBlue);
    audit_side(kRed);
  }
  check_attendance(event);
  see_purchase(event);
  if (event.army != nullptr) see_move(event);
}

void Auditor::check_attendance(const Event& event) {
  const auto is_among = [&event](std::initializer_list<Deed> some) {
    return std::ranges::count(some, event.deed) > 0;
  };
  using enum Deed;
  if (is_among({bought_train, mounted, raised, recruited, built, forced_march, marched, claimed, transferred,
                sheltered, retreated, laid_siege, assaulted, sallied}))
    require(war_.roll.is_here(event.side) || war_.rules.turnout.absent == Absence::stand_in,
            "an absentee gives no orders");
  if (is_among({stood, sheltered, retreated}))
    require(!war_.is_away(event.side, Absence::bye), "a side that has a bye is not attacked");
  if (is_among({laid_siege, assaulted, sallied}))
    require(!war_.is_away(1 - event.side, Absence::bye), "a side that has a bye is not attacked");
}

void Auditor::see_purchase(const Event& event) {
  const Config& rules = war_.rules;
  if (event.deed == Deed::taxed) talents_[event.side] += event.amount;
  if (event.deed == Deed::bought_train) talents_[event.side] -= rules.train_cost;
  if (event.deed == Deed::mounted) talents_[event.side] -= rules.mounted_cost;
  if (event.deed == Deed::built)
    talents_[event.side] -= rules.wall_costs[war_.provinces[event.province].wall - 1];
  if (event.deed != Deed::raised && event.deed != Deed::recruited) return;
  talents_[event.side] -= event.amount / rules.points_per_talent;
  account_of(*event.army).points += event.amount;
  ledgers_[event.side].bought += event.amount;
  const Province& place = war_.provinces[event.province];
  require(place.is_settled() && place.owner == event.side && !place.besieged,
          "recruits appear in a free settlement");
  if (event.army->points + rules.points_per_talent > rules.max_points) rules_used.insert("an army is full");
  if (event.deed == Deed::recruited) return;
  const auto owned = [&](Settlement kind) {
    return std::ranges::count_if(war_.provinces, [&](const Province& one) {
      return one.owner == event.side && one.settlement == kind;
    });
  };
  const auto limit = owned(Settlement::city) * rules.armies_per_city +
                     owned(Settlement::town) * rules.armies_per_town +
                     war_.sides[event.side].provinces / rules.provinces_per_army;
  require(std::ssize(war_.sides[event.side].armies) <= limit, "no army is raised past the limit");
  if (std::ssize(war_.sides[event.side].armies) == limit) rules_used.insert("the army limit is reached");
}

void Auditor::see_march(const Event& event) {
  const Config& rules = war_.rules;
  const Province& place = war_.provinces[event.province];
  auto [mp, price, kind] = std::tuple(rules.unsupplied_mp, rules.unsupplied_attrition, "an unsupplied march");
  if (event.army->has_train)
    std::tie(mp, price, kind) = std::tuple(rules.supplied_mp, rules.supplied_attrition, "a supplied march");
  if (place.owner == event.side)
    std::tie(mp, price, kind) = std::tuple(rules.own_mp, rules.own_attrition, "a march at home");
  if (std::ranges::any_of(war_.sides[1 - event.side].armies,
                          [&](const Army& enemy) { return enemy.is_at(event.province); })) {
    mp = rules.contact_mp + (rules.contact_additive ? mp : 0);
    kind = "a march into contact";
  }
  rules_used.insert(kind);
  if (place.land == Land::wild) rules_used.insert("a march through the wild");
  require(std::ranges::count(war_.map.borders(event.army->came_from), event.province) == 1,
          "a march crosses one border");
  account_of(*event.army).mp -= mp;
  lose(event, Loss::march, price);
}

// A mover may go back the way it came, whoever owns that.
void Auditor::see_falling_back(const Army& army) {
  const Province& place = war_.provinces[army.province];
  if (army.province == army.came_from)
    return require(place.shelters(army.side), "only its own walls shelter a loser");
  require(war_.map.distance(army.came_from, army.province) == 1 && !place.has_enemy_of(army.side),
          "a loser falls back across one border, and clear of enemies");
  if (army.contact > 0 || place.owner == army.side) return;
  require(war_.rules.neutral_refuge && place.owner == kNobody,
          "a defender falls back only where the rules allow");
  rules_used.insert("a loser takes to neutral land");
}

void Auditor::see_move(const Event& event) {
  const Config& rules = war_.rules;
  Account& account = account_of(*event.army);
  const auto volunteer = [&](int mp, Loss cause, int price) {
    account.mp -= mp;
    lose(event, cause, price);
    require(account.points > 0, "no army volunteers for its end");
  };
  switch (event.deed) {
    case Deed::marched:
      see_march(event);
      break;
    case Deed::forced_march:
      volunteer(-rules.forced_mp, Loss::march, rules.forced_attrition);
      break;
    case Deed::claimed:
      volunteer(rules.claim_mp, Loss::claim, rules.claim_attrition);
      break;
    case Deed::retreated:
      volunteer(rules.retreat_mp, Loss::retreat, rules.retreat_attrition);
      break;
    case Deed::laid_siege:
      account.mp -= rules.lay_mp;
      break;
    case Deed::assaulted:
      account.mp -= rules.assault_mp;
      break;
    case Deed::wintered:
      lose(event, Loss::winter, rules.winter_attrition);
      break;
    case Deed::fell_back:
      see_falling_back(*event.army);
      lose(event, Loss::retreat, event.amount == 0 ? 0 : rules.retreat_attrition);
      break;
    case Deed::cut_off:
    case Deed::captured:
      lose(event, Loss::capture, account.points);
      break;
    case Deed::transferred:
      account.points -= event.amount;
      account_of(*event.other).points += event.amount;
      break;
    default:
      break;
  }
  require(account.mp >= 0, "no army spends more MP than it has");
  require(event.army->forced_marches <= rules.forced_limit, "forced marches are limited");
  if (event.army->rumour != 1) rules_used.insert("a strength is misjudged");
}

void Auditor::see(const Battle& battle) {
  require(!battle.is_forfeit || (war_.is_away(1 - battle.winner, Absence::forfeit) &&
                                 battle.attacker.casualties + battle.defender.casualties == 0),
          "only an absentee forfeits, and without casualties");
  for (const Combatant& one : {battle.attacker, battle.defender}) {
    require(one.casualties >= 0 && one.casualties <= one.fielded && one.recovered <= one.casualties,
            "casualties are among those fielded");
    if (one.army == nullptr) continue;
    require(one.fielded == account_of(*one.army).points && one.army->province == battle.province,
            "an army fights as and where it stands");
    account_of(*one.army).points += one.recovered - one.casualties;
    ledgers_[one.side].lost[static_cast<int>(Loss::battle)] += one.casualties;
    ledgers_[one.side].recovered += one.recovered;
    if (one.recovered > 0) rules_used.insert("a winner recovers");
  }
  if (battle.defender.army == nullptr) rules_used.insert("the militia fights");
  if (battle.is_assault || war_.rules.tabletop_attacker != TabletopAttacker::larger) return;
  require(battle.attacker.fielded >= battle.defender.fielded, "the larger army attacks");
  if (battle.attacker.army->contact < battle.defender.army->contact) rules_used.insert("the mover defends");
}

void Auditor::audit_map() {
  const std::vector<Province>& provinces = war_.provinces;
  const auto neutral = std::ranges::count_if(
      provinces, [](const Province& one) { return one.owner == kNobody && one.land != Land::wild; });
  require(war_.sides[kBlue].provinces + war_.sides[kRed].provinces + neutral + wild_ == war_.map.size(),
          "every province is counted once");
  require(std::ranges::count(provinces, Settlement::city, &Province::settlement) == cities_,
          "the Cities last");
  require(std::ranges::count(provinces, Settlement::town, &Province::settlement) == towns_, "the Towns last");
  for (int place = 0; place < war_.map.size(); ++place) {
    const Province& province = provinces[place];
    require(province.land != Land::wild || province.owner == kNobody, "the wild is never owned");
    const bool contested = war_.points_at(kBlue, place) > 0 && war_.points_at(kRed, place) > 0;
    require(!contested || province.is_settled(), "only walls keep enemies in one province");
    require(!province.besieged || province.owner == kNobody || war_.points_at(1 - province.owner, place) > 0,
            "a siege has a besieger");
  }
}

void Auditor::audit_side(int side) {
  const Side& own = war_.sides[side];
  const Ledger& books = ledgers_[side];
  require(own.talents == talents_[side] && own.talents >= 0, "the treasury is income less spending");
  require(books.lost == own.ledger.lost && books.bought == own.ledger.bought &&
              books.recovered == own.ledger.recovered,
          "the ledgers agree");
  const Config& rules = war_.rules;
  require(own.points() == troops_[side] + books.bought + books.recovered -
                              std::reduce(books.lost.begin(), books.lost.end()),
          "the ledger balances");
  require(std::ranges::count(own.armies, true, &Army::has_train) <= rules.max_trains, "trains are limited");
  require(std::ranges::count(own.armies, true, &Army::mounted) <= rules.max_mounted,
          "Mounted armies are limited");
  for (const Army& army : own.armies)
    require(army.points == account_of(army).points && army.points > 0 && army.points <= rules.max_points,
            "an army's points are accounted for");
}

}  // namespace wargauge::test::of_warmaster
