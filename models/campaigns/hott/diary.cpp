#include "models/campaigns/hott/play.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/random/discrete_distribution.hpp>
#include <map>
#include <numeric>

#include "io/text.hpp"
#include "models/campaigns/hott/outcome_book.hpp"
#include "models/campaigns/hott/packing.hpp"
#include "models/campaigns/hott/position.hpp"
#include "models/kit/factions.hpp"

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

// Writes up one campaign of a block, as a club would. Morale and provinces are read from the block being
// played, never worked out again.
class Diary final : public Observer {
 public:
  Diary(const Config& config, const Tables& tables, const History& history, std::uint64_t seed,
        std::uint64_t campaign)
      : config_(config), tables_(tables), history_(history), seed_(seed), campaign_(campaign) {
    for (const Faction& faction : config.factions) {
      armies_.push_back({faction.morale, faction.provinces});
      name_width_ = std::max(name_width_, faction.name.size());
    }
    write_start();
    if (config.battle.model != battle::ModelKind::table)
      say("An army at its break point fights on for as long as its enemy has lost at least as much.");
    if (config.has_ghost()) say("{} makes up the numbers, and cannot win.", name(config.players));
    if (tables.field)
      say("{}", worded_for(config.audience,
                           "To watch a battle: wargauge battle, with the same rules and seed, and --narrate "
                           "NUMBER --breaks A,D.",
                           "Only the command line can show one of these battles on its board."));
    if (!config.carry_over) say("Nothing carries over, so morale never changes.");
    if (config.skill_draw) write_skills();
  }

  void after_battles(const Season& season) override {
    Story::Frame& frame = begin(fmt::format("Year {}, season {}", year_of(season), season.of_year + 1));
    frame.round = season.round + 1;
    frame.standings = history_.standings(season.round, lane_);
    if (season.roll) write_roll((*season.roll)[lane_]);
    for (int battle = 0; battle < config_.battles_per_season(); ++battle) {
      season.is_missed(season.meeting(battle, lane_), lane_) ? write_missed_game(season, battle)
                                                             : write_battle(season, battle);
    }
    note_brittle_armies(season, frame);
    std::vector<std::string> holdings;
    for (int seat = 0; seat < config_.faction_count(); ++seat) {
      armies_[seat].provinces = season.provinces[seat][lane_];
      holdings.push_back(
          fmt::format("{} has {}{}", name(seat), armies_[seat].provinces, holdings_of(season, seat)));
    }
    say("");
    say("  Provinces: {}.", fmt::join(holdings, ", "));
  }

  void after_winter(const Season& season) override {
    if (!config_.carry_over) return;
    begin(fmt::format("Year {}, winter", year_of(season)));
    say("");
    for (int seat = 0; seat < config_.faction_count(); ++seat) {
      const int provinces = armies_[seat].provinces;
      const int gain = winter_gain(config_, provinces, armies_[seat].morale);
      std::string items =
          fmt::format("{} ({:+})", count_of(provinces, "province"), gain - config_.winter_flat);
      if (config_.winter_flat != 0) items += fmt::format(", winter ({:+})", config_.winter_flat);
      if (!config_.winter_formula.empty())
        items = fmt::format("your formula, with {} ({:+})", count_of(provinces, "province"), gain);
      write_morale(season, seat, gain, items);
    }
  }

  Story finish() && {
    std::vector<int> seats(config_.players);
    std::iota(seats.begin(), seats.end(), 0);
    std::ranges::stable_sort(seats, std::greater(), [this](int seat) { return armies_[seat].provinces; });
    begin(config_.cut_short() ? "Stopped at the limit of 1,000 seasons" : "Final standings");
    say("");
    std::vector<std::string> winners;
    for (const int seat : seats) {
      write_standing(seat);
      if (armies_[seat].provinces == armies_[seats.front()].provinces) winners.push_back(name(seat));
    }
    if (config_.has_ghost())
      say("    ({} has {}, but cannot win.)", name(config_.players),
          count_of(armies_.back().provinces, "province"));
    begin(listed(winners) + (winners.size() == 1 ? " wins the campaign." : " share the victory."));
    story_.winners = history_.winners(lane_);
    return std::move(story_);
  }

 private:
  struct Army {
    int morale = 0;
    int provinces = 0;
    bool beaten_while_sound = false;  // in the last battle
    int last_fought = 0;              // a frame's round
  };

  // One battle of a season, with what play does not keep of it.
  struct Account {
    int battle, attacker, defender;
    battle::BreakPoints breaks;
    bool landless;
    std::array<double, 3> chances;  // by Winner
    battle::Outcome outcome;
    std::string setting;  // of a field battle
  };

  Story::Frame& begin(std::string title) {
    return story_.frames.emplace_back(Story::Frame{std::move(title)});
  }

  template <class... Parts>
  void say(fmt::format_string<Parts...> line, Parts&&... parts) {
    story_.frames.back().lines.push_back(fmt::format(line, std::forward<Parts>(parts)...));
  }

  const std::string& name(int seat) const { return config_.factions[seat].name; }

  int year_of(const Season& season) const { return season.number() / config_.seasons_per_year + 1; }

  void write_start() {
    for (int seat = 0; seat < config_.players; ++seat) gone_[seat] = config_.attendance.seats[seat].has_left;
    if (is_at_opening(config_) && gone_.none()) {
      begin(fmt::format("Everyone starts with {} and morale {}.",
                        count_of(config_.provinces_start, "province"), config_.morale_start));
      return;
    }
    begin(config_.played == 0 ? "The standings at the start"
                              : "The standings after " + count_of(config_.played, "season"));
    say("");
    for (int seat = 0; seat < config_.faction_count(); ++seat) write_standing(seat);
    say("");
  }

  void write_standing(int seat) {
    say("    {:{}}  {}, morale {}{}", name(seat), name_width_, count_of(armies_[seat].provinces, "province"),
        armies_[seat].morale, gone_[seat] ? "; has left" : "");
  }

  void write_skills() {
    const SkillDraw::Errors errors = (*config_.skill_draw)(seed_, campaign_);
    std::vector<std::string> skills;
    skills.reserve(config_.players);
    for (int seat = 0; seat < config_.players; ++seat)
      skills.push_back(fmt::format("{} has {:.2f}", name(seat), config_.factions[seat].skill + errors[seat]));
    say("Skills in this campaign: {}.", fmt::join(skills, ", "));
  }

  void write_roll(const Roll& roll) {
    gone_ = roll.gone();
    const std::vector<std::string> lines = tell_of_roll(roll, names_of(config_.factions));
    if (!lines.empty()) say("");
    for (const std::string& line : lines) say("{}", line);
  }

  void note_brittle_armies(const Season& season, Story::Frame& frame) {
    for (int seat = 0; seat < config_.players; ++seat) {
      if (frame.standings[seat].result == Result::idle) continue;
      const bool is_brittle =
          report::BreakPoint::of(season.reports[seat][lane_]) <= config_.thresholds.brittle;
      if (is_brittle) frame.cases.push_back({low_break_rate, seat, frame.round});
      if (is_brittle && armies_[seat].beaten_while_sound)
        frame.cases.push_back({one_defeat_brittle_rate, seat, armies_[seat].last_fought});
      armies_[seat].beaten_while_sound = !is_brittle && frame.standings[seat].result == Result::lost;
      armies_[seat].last_fought = frame.round;
    }
  }

  void write_missed_game(const Season& season, int battle) {
    const auto [round, attacker, defender] = season.meeting(battle, lane_);
    const bool attacker_came = !season.is_away(attacker, lane_);
    const bool defender_came = !season.is_away(defender, lane_);
    const std::string fixture = fmt::format("{} was to attack {}", name(attacker), name(defender));
    say("");
    if (!attacker_came && !defender_came) return say("  {}, but neither is here.", fixture);
    const std::string& present = name(attacker_came ? attacker : defender);
    say("  {}, but {} is not here.", fixture, name(attacker_came ? defender : attacker));
    if (config_.attendance.absent == Absence::bye) return say("  {} has a bye.", present);

    const bool landless = armies_[defender].provinces == 0;
    std::string spoils;
    if (attacker_came)
      spoils = landless ? fmt::format(", but {} has no province to give", name(defender))
                        : " and takes a province";
    say("  {} wins by forfeit{}.{}", present, spoils, news_of_ruin(season, defender));
    write_aftermath(season, attacker, defender, Forfeit{attacker_came ? Winner::attacker : Winner::defender},
                    landless);
  }

  std::string news_of_ruin(const Season& season, int defender) const {
    const bool lost_last = armies_[defender].provinces > 0 && season.provinces[defender][lane_] == 0;
    return lost_last ? fmt::format(" {} is now landless.", name(defender)) : "";
  }

  // Of an outcome, or a forfeit.
  template <class Ending>
  void write_aftermath(const Season& season, int attacker, int defender, const Ending& end, bool landless) {
    for (const auto& [seat, role] :
         {std::pair(attacker, Role::attacker), std::pair(defender, Role::defender)}) {
      const Aftermath after = aftermath(config_, end, role, landless);
      write_morale(season, seat, after.morale_change(), itemise(config_, after));
    }
  }

  double chance_of(const Season& season, const Account& account) const {
    const auto [wins, losses, draws] = account.chances;
    if (!season.shifts || wins == 0) return wins;
    const double boosted = wins * season.shifts->boost(account.attacker, account.defender, lane_);
    return boosted / (boosted + losses) * (wins + losses);
  }

  void write_battle(const Season& season, int battle) {
    const int defenders_card = season.cards[season.defender_place(battle)][lane_];
    const int attacker = card::Seat::of(season.cards[battle][lane_]);
    const int defender = card::Seat::of(defenders_card);
    const battle::BreakPoints breaks{report::BreakPoint::of(season.reports[attacker][lane_]),
                                     report::BreakPoint::of(season.reports[defender][lane_])};
    const bool landless = card::Landless::of(defenders_card) != 0;
    Account account{battle, attacker, defender, breaks, landless};
    const double gap = config_.factions[attacker].skill - config_.factions[defender].skill;
    tables_.field ? look_up_detail(season, gap, account) : draw_detail(season, gap, account);
    const battle::Outcome& outcome = account.outcome;

    say("");
    say("  {} (breaks at {} AP) attacks {} (breaks at {} AP), with a chance of {:.0f}%.", name(attacker),
        breaks.attacker, name(defender), breaks.defender, 100 * chance_of(season, account));
    for (const int seat : {attacker, defender}) {
      if (season.is_away(seat, lane_)) say("  A stand-in plays for {}.", name(seat));
    }
    if (tables_.field) say("  {}", account.setting);
    say("  {}. {}.", casualties(name(attacker), outcome.attacker),
        casualties(name(defender), outcome.defender));
    say("  {}{}", ending(outcome, name(attacker), name(defender), landless), news_of_ruin(season, defender));
    write_aftermath(season, attacker, defender, outcome, landless);
  }

  // Play keeps only what an outcome does. This draws one of the outcomes that do just that, by their chances.
  void draw_detail(const Season& season, double skill_gap, Account& account) {
    const std::shared_ptr<const OutcomeBook::Entry> possible = outcomes_.look_up(skill_gap, account.breaks);
    account.chances = possible->chances;
    const int seen =
        effect::of(season.reports[account.attacker][lane_], season.reports[account.defender][lane_]);
    std::vector<battle::Outcome> members;
    std::vector<double> chances;
    for (std::size_t i = 0; i < possible->outcomes.size(); ++i) {
      if (possible->effects[i][account.landless ? 1 : 0] != seen) continue;
      members.push_back(possible->outcomes[i]);
      chances.push_back(possible->outcomes[i].chance);
    }
    DiceStream dice({seed_, campaign_, season.number(), kDetail + account.battle});
    account.outcome = members.at(boost::random::discrete_distribution<std::size_t>(chances)(dice));
  }

  // A field battle has its number in the sample.
  void look_up_detail(const Season& season, double skill_gap, Account& account) {
    const FieldTables& field = *tables_.field;
    const std::uint32_t number = season.field.battles[account.battle][lane_];
    const std::size_t match_up = field::match_up_of(number, field.setup.match_ups.size());
    const field::Setup sides =
        field::setup_for(*field.facts, field.setup.match_ups[match_up], {seed_, number});
    const auto [known, is_new] = field_chances_.try_emplace({skill_gap, account.breaks, match_up});
    if (is_new)
      known->second =
          winning_chances(battle::with_skill(field.sample->outcomes(account.breaks, match_up), skill_gap));
    account.chances = known->second;
    account.outcome = field.sample->endings()[field.sample->ending(number, account.breaks)];
    account.setting = fmt::format("This is field battle {}: {} against {}, on {} ground.", number,
                                  sides.attacker->name, sides.defender->name, sides.battlefield->name);
    if (sides.attacker_once_owned_town)
      account.setting += fmt::format(" The town was once {}'s, and may revolt.", name(account.attacker));
  }

  // " (2 arable, 1 forest)", if provinces differ.
  std::string holdings_of(const Season& season, int seat) const {
    std::vector<std::string> parts;
    const int kinds = tables_.field ? tables_.field->setup.kinds() : 1;
    for (int kind = 0; kinds > 1 && kind < kinds; ++kind) {
      if (const int held = season.field.provinces.held_of_kind(seat, lane_, kind); held > 0)
        parts.push_back(fmt::format(
            "{} {}", held, tables_.field->facts->battlefields[tables_.field->setup.battlefields[kind]].name));
    }
    return parts.empty() ? "" : fmt::format(" ({})", fmt::join(parts, ", "));
  }

  void write_morale(const Season& season, int seat, int change, std::string items) {
    if (!config_.carry_over) return;
    const int before = armies_[seat].morale;
    const int after = armies_[seat].morale = season.morale[seat][lane_];
    if (items.empty()) items = "no change";
    if (before + change > config_.morale_max) items += fmt::format("; {} is the most", config_.morale_max);
    if (before + change < config_.morale_min) items += fmt::format("; {} is the least", config_.morale_min);
    say("    {:{}}  morale {:2} -> {:2}: {}", name(seat), name_width_, before, after, items);
  }

  const Config& config_;
  const Tables& tables_;
  const History& history_;
  std::uint64_t seed_;
  std::uint64_t campaign_;
  int lane_ = static_cast<int>(campaign_ % kBlock);
  std::size_t name_width_ = 0;
  std::vector<Army> armies_;  // as last written up
  OutcomeBook outcomes_{config_, tables_.model.get()};
  std::map<std::tuple<double, battle::BreakPoints, std::size_t>, std::array<double, 3>> field_chances_;
  SeatFlags gone_;
  Story story_;
};

}  // namespace

Story tell_story(const Config& config, const Tables& tables, const SumIndex& sums, std::uint64_t seed,
                 std::uint64_t campaign) {
  History history(config.players, config.rounds());
  Scores scores(sums);
  Diary diary(config, tables, history, seed, campaign);
  LaneWorker(config, tables, &diary).play({seed, campaign - campaign % kBlock}, history, scores);
  return std::move(diary).finish();
}

}  // namespace wargauge::hott
