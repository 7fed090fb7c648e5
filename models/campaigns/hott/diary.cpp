#include "models/campaigns/hott/diary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/random/discrete_distribution.hpp>
#include <numeric>

#include "io/text.hpp"
#include "models/campaigns/hott/morale.hpp"
#include "models/campaigns/hott/packing.hpp"

namespace wargauge::hott {
namespace {

using battle::General;
using battle::Winner;

std::string casualties(const std::string& name, const battle::Losses& losses) {
  std::string text = fmt::format("{} loses {} AP", name, losses.destroyed + losses.lost);
  if (losses.lost > 0) text += fmt::format(" ({} destroyed)", losses.destroyed);
  if (losses.general == General::lost) text += ", and the general leaves the field";
  if (losses.general == General::destroyed) text += ", and the general is killed";
  return text;
}

std::string ending(const battle::Outcome& outcome, const std::string& attacker, const std::string& defender,
                   bool landless) {
  if (outcome.winner == Winner::draw) return "It is a draw.";
  if (outcome.winner == Winner::defender) return fmt::format("{} beats off the attack.", defender);
  return fmt::format(
      "{} {}{}.", attacker, outcome.stronghold_captured ? "storms the stronghold" : "wins",
      landless ? fmt::format(", but {} has no province to give", defender) : " and takes a province");
}

std::string itemise(const Config& config, const Aftermath& after) {
  std::vector<std::string> items;
  int listed = 0;
  for (const MoraleLoss& loss : after.losses) {
    items.push_back(fmt::format("{} ({:+})", loss.reason, loss.change));
    listed += loss.change;
  }
  if (after.scaled_loss != listed) {
    items.push_back(
        fmt::format("scaling of losses ×{} ({:+})", config.loss_scale, after.scaled_loss - listed));
  }
  if (after.victory != 0) items.push_back(fmt::format("victory ({:+})", after.victory));
  const int standard = after.scaled_loss + after.victory;
  if (after.morale_change() != standard)
    items.push_back(fmt::format("your formula ({:+})", after.morale_change() - standard));
  return fmt::format("{}", fmt::join(items, ", "));
}

}  // namespace

Diary::Diary(const Config& config, const Tables& tables, std::uint64_t seed, std::uint64_t campaign)
    : config_(config),
      tables_(tables),
      seed_(seed),
      campaign_(campaign),
      lane_(static_cast<int>(campaign % kBlock)),
      armies_(config.factions.size(), {config.morale_start, config.provinces_start}) {
  for (const Faction& faction : config.factions) name_width_ = std::max(name_width_, faction.name.size());
  text_ = fmt::format("Everyone starts with {} and morale {}.\n",
                      count_of(config.provinces_start, "province"), config.morale_start);
  if (config.has_ghost()) {
    text_ += name(config.players) + " makes up the numbers, and cannot win.\n";
  }
  if (tables.field)
    text_ +=
        "To watch a battle: wargauge battle, with the same rules and seed, and --narrate NUMBER --breaks "
        "A,D.\n";
  if (!config.carry_over) text_ += "Nothing carries over, so morale never changes.\n";
}

void Diary::after_battles(const Season& season) {
  text_ += fmt::format("\nYear {}, season {}\n", season.round / config_.seasons_per_year + 1,
                       season.round % config_.seasons_per_year + 1);
  for (int battle = 0; battle < config_.battles_per_season(); ++battle) write_battle(season, battle);
  std::vector<std::string> holdings;
  for (int seat = 0; seat < config_.faction_count(); ++seat) {
    armies_[seat].provinces = season.provinces[seat][lane_];
    holdings.push_back(
        fmt::format("{} has {}{}", name(seat), armies_[seat].provinces, holdings_of(season, seat)));
  }
  text_ += fmt::format("\n  Provinces: {}.\n", fmt::join(holdings, ", "));
}

void Diary::write_battle(const Season& season, int battle) {
  const int attacker = card::Seat::of(season.cards[battle][lane_]);
  const int defender = card::Seat::of(season.cards[season.defender_place(battle)][lane_]);
  const battle::BreakPoints breaks{report::BreakPoint::of(season.reports[attacker][lane_]),
                                   report::BreakPoint::of(season.reports[defender][lane_])};
  const bool landless = card::Landless::of(season.cards[season.defender_place(battle)][lane_]) != 0;
  const auto [outcomes, outcome, setting] = tables_.field
                                                ? field_account(season, battle, attacker, defender, breaks)
                                                : solved_account(season, battle, attacker, defender, breaks);

  text_ += fmt::format("\n  {} (breaks at {} AP) attacks {} (breaks at {} AP), with a chance of {:.0f}%.\n",
                       name(attacker), breaks.attacker, name(defender), breaks.defender,
                       100 * winning_chances(outcomes)[0]);
  text_ += setting;
  text_ += fmt::format("  {}. {}.\n", casualties(name(attacker), outcome.attacker),
                       casualties(name(defender), outcome.defender));
  text_ += "  " + ending(outcome, name(attacker), name(defender), landless);
  if (!landless && season.provinces[defender][lane_] == 0) {
    text_ += fmt::format(" {} is now landless.", name(defender));
  }
  text_ += '\n';
  for (const auto& [seat, role] :
       {std::pair(attacker, Role::attacker), std::pair(defender, Role::defender)}) {
    const Aftermath after = aftermath(config_, outcome, role, landless);
    write_morale(season, seat, after.morale_change(), itemise(config_, after));
  }
}

Diary::Account Diary::solved_account(const Season& season, int battle, int attacker, int defender,
                                     battle::BreakPoints breaks) {
  const bool landless = card::Landless::of(season.cards[season.defender_place(battle)][lane_]) != 0;
  Account account{duel(attacker, defender)(breaks)};
  account.outcome =
      draw_detail(season, battle, account.possible,
                  effect::of(season.reports[attacker][lane_], season.reports[defender][lane_]), landless);
  return account;
}

Diary::Account Diary::field_account(const Season& season, int battle, int attacker, int defender,
                                    battle::BreakPoints breaks) const {
  const FieldTables& field = *tables_.field;
  const std::uint32_t match_up = field.muster.match_up(attacker, defender, season.field.kinds[battle][lane_]);
  const std::uint32_t number = season.field.battles[battle][lane_];
  const field::Setup setup =
      field::setup_for(*field.facts, field.muster.match_ups[match_up], {seed_, number});
  return {battle::with_skill(field.sample->outcomes(breaks, match_up),
                             config_.factions[attacker].skill - config_.factions[defender].skill),
          field.sample->endings()[field.sample->ending(number, breaks)],
          fmt::format("  This is field battle {}: {} against {}, on {} ground.\n", number,
                      setup.attacker->name, setup.defender->name, setup.battlefield->name)};
}

// " (2 arable, 1 forest)", if provinces differ.
std::string Diary::holdings_of(const Season& season, int seat) const {
  std::vector<std::string> parts;
  for (std::size_t kind = 0; kind < season.field.provinces.size(); ++kind) {
    if (const int held = season.field.provinces[kind][seat][lane_]; held > 0)
      parts.push_back(fmt::format(
          "{} {}", held, tables_.field->facts->battlefields[tables_.field->muster.battlefields[kind]].name));
  }
  return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
}

const battle::Duel& Diary::duel(int attacker, int defender) {
  const double gap = config_.factions[attacker].skill - config_.factions[defender].skill;
  battle::Duel& known = duels_[gap];
  if (!known) known = tables_.model->duel(gap);
  return known;
}

// Play keeps only what an outcome does. This draws one of the outcomes that do just that, by their chances.
battle::Outcome Diary::draw_detail(const Season& season, int battle, const battle::Outcomes& outcomes,
                                   int effect, bool landless) const {
  std::vector<battle::Outcome> members;
  std::vector<double> chances;
  for (const battle::Outcome& outcome : outcomes) {
    if (effect_of(config_, outcome)[landless ? 1 : 0] != effect) continue;
    members.push_back(outcome);
    chances.push_back(outcome.chance);
  }
  DiceStream dice({seed_, campaign_, season.round, kDetail + battle});
  return members.at(boost::random::discrete_distribution<std::size_t>(chances)(dice));
}

void Diary::write_morale(const Season& season, int seat, int change, const std::string& items) {
  if (!config_.carry_over) return;
  const int before = armies_[seat].morale;
  const int after = armies_[seat].morale = season.morale[seat][lane_];
  text_ += fmt::format("    {:{}}  morale {:2} -> {:2}: {}", name(seat), name_width_, before, after,
                       items.empty() ? "no change" : items);
  if (before + change > config_.morale_max) text_ += fmt::format("; {} is the most", config_.morale_max);
  if (before + change < config_.morale_min) text_ += fmt::format("; {} is the least", config_.morale_min);
  text_ += '\n';
}

void Diary::after_winter(const Season& season) {
  if (!config_.carry_over) return;
  text_ += fmt::format("\nYear {}, winter\n\n", season.round / config_.seasons_per_year + 1);
  for (int seat = 0; seat < config_.faction_count(); ++seat) {
    const int provinces = armies_[seat].provinces;
    const int gain = winter_gain(config_, provinces, armies_[seat].morale);
    std::string items = fmt::format("{} ({:+})", count_of(provinces, "province"), gain - config_.winter_flat);
    if (config_.winter_flat != 0) items += fmt::format(", winter ({:+})", config_.winter_flat);
    if (!config_.winter_formula.empty())
      items = fmt::format("your formula, with {} ({:+})", count_of(provinces, "province"), gain);
    write_morale(season, seat, gain, items);
  }
}

std::string Diary::finish() && {
  std::vector<int> seats(config_.players);
  std::iota(seats.begin(), seats.end(), 0);
  std::ranges::stable_sort(seats, std::greater(), [this](int seat) { return armies_[seat].provinces; });
  text_ += config_.cut_short() ? "\nStopped at the limit of 1,000 seasons\n\n" : "\nFinal standings\n\n";
  std::vector<std::string> winners;
  for (const int seat : seats) {
    const Army& army = armies_[seat];
    text_ += fmt::format("    {:{}}  {}, morale {}\n", name(seat), name_width_,
                         count_of(army.provinces, "province"), army.morale);
    if (army.provinces == armies_[seats.front()].provinces) winners.push_back(name(seat));
  }
  if (config_.has_ghost()) {
    text_ += fmt::format("    ({} has {}, but cannot win.)\n", name(config_.players),
                         count_of(armies_.back().provinces, "province"));
  }
  if (winners.size() == 1) return text_ + fmt::format("\n{} wins the campaign.\n", winners.front());
  return text_ + fmt::format("\n{} share the victory.\n", listed(winners));
}

}  // namespace wargauge::hott
