#include "models/campaigns/blood_in_the_sand/roster.hpp"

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

int wear_from(const Config& rules, const Entry& entry, int models, int dead) {
  if (entry.kind == Kind::heavy) return dead > 0 ? rules.rows_if_wrecked : 0;
  if (!entry.is_unit()) return 0;
  if (dead == models) return rules.grunts_if_wiped + (rules.wipe_stacks ? rules.grunts_if_halved : 0);
  return is_halved(rules, models, dead) ? rules.grunts_if_halved : 0;
}

}  // namespace

Roster::Roster(const Config& config)
    : prices_{config.heavy_points, config.large_unit_points, config.small_unit_points, config.solo_points},
      pieces_{config.heavy_rows, config.large_unit_models, config.small_unit_models, 1},
      least_price_(std::ranges::min(prices_)),
      profiles_(kMostPieces * kKinds.size()) {
  for (const Kind kind : kKinds) {
    for (int wear = 0; wear < pieces(kind); ++wear)
      profiles_[wear * kKinds.size() + static_cast<int>(kind)] = make_profile(config, {kind, false, wear});
  }
}

Roster::Profile Roster::make_profile(const Config& config, const Entry& entry) const {
  const int left = pieces(entry.kind) - entry.wear;
  Profile made{};
  made.models = entry.is_unit() ? left : 1;
  made.worth = kPoint * price(entry.kind) * left / pieces(entry.kind);
  made.worth_of_model = static_cast<double>(made.worth) / made.models;
  made.points =
      config.size_ignores_wear ? price(entry.kind) : std::max(1, (made.worth + kPoint / 2) / kPoint);
  made.strength = {made.worth, static_cast<int>(std::lround(made.worth * config.hireling_efficiency))};
  for (int dead = 0; dead <= made.models; ++dead)
    made.fresh_wear[dead] = static_cast<std::uint8_t>(wear_from(config, entry, made.models, dead));
  return made;
}

Pool Pool::starting(const Roster& roster, int points) {
  std::vector<bool> reachable = {true};
  const auto leaves_exact = [&](int left, Kind kind) {
    return roster.price(kind) <= left && reachable[left - roster.price(kind)];
  };
  for (int sum = 1; sum <= points; ++sum)
    reachable.push_back(std::ranges::any_of(kKinds, [&](Kind kind) { return leaves_exact(sum, kind); }));
  while (!reachable[points]) --points;

  Pool pool(roster);
  while (pool.price() < points) {
    const std::array kinds = pool.wants();
    pool.add(
        {*std::ranges::find_if(kinds, [&](Kind kind) { return leaves_exact(points - pool.price(), kind); })});
  }
  return pool;
}

// Each kind's place is the number of those that come before it.
std::array<Kind, kKinds.size()> Pool::wants() const {
  constexpr int kCount = kKinds.size();
  std::array<int, kCount> plenty{};  // in halves of the standard list, and then by kind
  for (int kind = 0; kind < kCount; ++kind)
    plenty[kind] = kinds_[kind] * (kKinds[kind] == Kind::heavy ? 1 : 2) * kCount + kind;
  std::array<Kind, kCount> kinds{};
  for (int kind = 0; kind < kCount; ++kind) {
    int place = 0;
    for (const int other : plenty) place += one_if(other < plenty[kind]);
    kinds[place] = kKinds[kind];
  }
  return kinds;
}

void Pool::count(const Entry& entry, int times) {
  totals_.add(*roster_, entry, times);
  kinds_[static_cast<int>(entry.kind)] += times;
}

void Pool::add(const Entry& entry) {
  entries_.push_back(entry);
  count(entry, 1);
}

void Pool::remove_destroyed() {
  const auto is_destroyed = [this](const Entry& entry) { return roster_->is_destroyed(entry); };
  for (const Entry& entry : entries_) count(entry, -one_if(is_destroyed(entry)));
  std::erase_if(entries_, is_destroyed);
}

void Pool::set_wear(int entry, int wear) {
  totals_.add(*roster_, entries_[entry], -1);
  entries_[entry].wear = wear;
  totals_.add(*roster_, entries_[entry]);
}

bool Pool::consistent() const {
  Totals fresh;
  std::array<int, kKinds.size()> kinds{};
  for (const Entry& entry : entries_) {
    fresh.add(*roster_, entry);
    ++kinds[static_cast<int>(entry.kind)];
  }
  return fresh == totals_ && kinds == kinds_;
}

}  // namespace wargauge::sand
