#include "experiments/fitted_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/fitted_seats.hpp"
#include "experiments/inactive.hpp"
#include "experiments/load_rules.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/battle/model.hpp"
#include "models/kit/skill_doubt.hpp"

namespace wargauge {
namespace {

constexpr const char* kEdge = "battle.attacker_edge";
constexpr const char* kStrongholdRisk = "battle.stronghold_risk";
constexpr const char* kSkillSpread = "members.skill_sd";

constexpr const char* kPreamble =
    R"(# Fitted to real games by `wargauge fit`. Run this file as it is, or extend it from another. Or paste all
# that follows the next line at the end of a rule file for the same system, which has none of its headings.
)";

constexpr const char* kMapping = R"(
# How the battle models use it:
#   attrition, lanchester   Skills and the edge are added to the log-odds of an even battle.
#   table, field            Skills multiply the odds of a win against a loss. The edge is inactive.
#   odds                    Skills, the edge, the draw rate and the worth of strength all apply.
)";

constexpr const char* kAboutDoubt = R"(
# Each campaign draws every skill afresh, with skill_doubt as its standard deviation. At 0 a skill is exact.
)";

std::string comment(const std::string& text) { return wrap(text, 110, "# "); }

double rounded(double number) { return std::round(number * 1e4) / 1e4 + 0.0; }  // never -0

std::string give_or_take(const FitTerm& term) { return fmt::format("give or take {:.2f}", term.margin()); }

bool attrition_plays(const battle::Config& config, double gap) {
  return Mistakes().attempt("", [&] {
    for (const double sign : {-1, 1}) battle::make_attrition(config)->duel(sign * gap);
  });
}

class Writer {
 public:
  Writer(const Rules& base, const Fit& fit) : rules_(base), fit_(fit) {}

  // The text of a [battle] table, without its heading.
  std::string odds() {
    const Score& results = fit_.log.attackers;
    const std::optional<FitTerm>& edge = fit_.terms.attacker_edge;
    std::string text = edge ? edge_setting(*edge) : "";
    if (!edge && rules_.schema->find(kEdge) != nullptr && std::get<double>(rules_.value(kEdge)) != 0)
      notes_.push_back(fmt::format("no edge was fitted, so the rules keep their own {} of {}", kEdge,
                                   to_text(rules_.value(kEdge))));
    text +=
        setting("battle.draw_rate", static_cast<double>(results.draws) / static_cast<double>(results.games()),
                fmt::format("{} of {}", with_commas(results.draws), count_of(results.games(), "game")));
    if (fit_.knows_strength())
      text += setting("battle.strength_exponent", fit_.terms.strength->estimate,
                      give_or_take(*fit_.terms.strength));
    return text;
  }

  std::string members() {
    notes_.push_back(fmt::format(
        "the players of these rules are factions, so the file gives only the spread of skill, as {}. "
        "For the real members, copy their skills from fit.csv into a roster (members.file)",
        kSkillSpread));
    return "\n[members]\n" + setting(kSkillSpread, fit_.skill_spread(), "how much the players' skills vary");
  }

  std::string players(const Seating& seating) {
    notes_.insert(notes_.end(), seating.notes.begin(), seating.notes.end());
    const bool takes_doubt = doubts_skills();
    const std::vector<double> doubts = fit_.skill_doubts();
    std::string text = takes_doubt ? kAboutDoubt : "";
    if (!takes_doubt)
      notes_.emplace_back("these rules have no skill_doubt, so a run takes the fitted skills as exact");
    for (const auto& [seat, player] : seating.seats) {
      const std::string name = to_toml(fit_.log.players[player].name);
      text += seating.keeps_roster ? fmt::format("\n[player.{}]  # {}\n", seat, name)
                                   : fmt::format("\n[[player]]\nname = {}\n", name);
      text += setting(player_key(seat, "skill"), fit_.terms.skills[player].estimate, about(player),
                      "the skill of " + name);
      if (takes_doubt)
        text += setting(player_key(seat, kSkillDoubt), doubts[player], "", "the doubt about " + name);
    }
    if (seating.keeps_roster || seating.left_out.empty()) return text;
    constexpr std::size_t kMostSpare = 100;
    text += "\n# To seat one of these instead, copy its figures over another's. fit.csv has everyone.\n";
    for (std::size_t i = 0; i < std::min(seating.left_out.size(), kMostSpare); ++i) {
      const int player = seating.left_out[i];
      text += fmt::format(
          "# name = {}  skill = {}{}\n", to_toml(fit_.log.players[player].name),
          to_toml(rounded(fit_.terms.skills[player].estimate)),
          takes_doubt ? fmt::format("  {} = {}", kSkillDoubt, to_toml(rounded(doubts[player]))) : "");
    }
    return text;
  }

  // In the attrition model even a hopeless attacker may take the stronghold, which limits the gap in skill.
  // Real results count for more than that assumed risk, so it gives way. Call this once all else is set.
  std::string room_for_skills() {
    const Parameter* parameter = rules_.schema->find(kStrongholdRisk);
    if (parameter == nullptr || !rules_.is_active(*parameter)) return "";
    std::vector<double> skills = {0};  // a ghost's
    for (int seat = 1; seat <= parameter_of("players").valid.high; ++seat)
      skills.push_back(std::get<double>(rules_.value(player_key(seat, "skill"))));
    const double gap = std::ranges::max(skills) - std::ranges::min(skills);
    battle::Config config = battle::fields().read(rules_);
    const double usual = config.stronghold_risk;
    while (config.stronghold_risk > 0 && !attrition_plays(config, gap))
      config.stronghold_risk = std::floor(config.stronghold_risk * 1e4 / 2) / 1e4;
    if (config.stronghold_risk == usual) return "";
    notes_.push_back(fmt::format(
        "{} is lowered from {} to {}, or the weakest attacker would win by strongholds more often "
        "than these skills allow",
        kStrongholdRisk, usual, config.stronghold_risk));
    return setting(kStrongholdRisk, config.stronghold_risk, "not fitted: see the note above");
  }

  bool doubts_skills() const {
    const Parameter* doubt = rules_.schema->find(player_key(1, kSkillDoubt));
    return doubt != nullptr && !doubt->is_chosen && doubt->kind == ValueKind::real &&
           rules_.schema->find(kSkillSpread) == nullptr;
  }

  const std::vector<std::string>& notes() const { return notes_; }

 private:
  const Parameter& parameter_of(const std::string& key) const { return *rules_.schema->find(key); }

  std::string edge_setting(const FitTerm& edge) {
    const Sides sides = fit_.log.sides;
    if (sides == Sides::listed || sides == Sides::reporter) {
      notes_.push_back(
          fmt::format("the log's first player is not known to be the attacker, so the rules keep their own "
                      "{}. If the first named "
                      "did, head the columns attacker and defender",
                      kEdge));
      return fmt::format("# attacker_edge = {}  # of the first named; {}\n", to_toml(rounded(edge.estimate)),
                         give_or_take(edge));
    }
    if (sides != Sides::attacker)
      notes_.push_back(fmt::format("the edge of {} is given to the attacker", words_for(sides)[0]));
    return setting(kEdge, edge.estimate, give_or_take(edge));
  }

  std::string about(int player) const {
    return fmt::format("{}, from {}", give_or_take(fit_.terms.skills[player]),
                       count_of(fit_.log.players[player].score.games(), "game"));
  }

  // A line under the key's heading. It is only a comment if these rules have no such key.
  std::string setting(const std::string& key, double estimate, const std::string& remark,
                      const std::string& title = "") {
    const std::string last_part = key.substr(key.rfind('.') + 1);
    if (rules_.schema->find(key) == nullptr)
      return fmt::format("# {} = {}  # for the odds model; {}\n", last_part, to_toml(rounded(estimate)),
                         remark);
    const Parameter& parameter = parameter_of(key);
    const double value = std::clamp(rounded(estimate), parameter.valid.low, parameter.valid.high);
    if (value != rounded(estimate)) {
      notes_.push_back(fmt::format("{} is fitted at {:.2f}, but must be {}, so the file has {}",
                                   title.empty() ? key : title, estimate, parameter.allowed(), value));
    }
    if (!rules_.is_active(parameter)) notes_.push_back(inactive_note(rules_, key));
    rules_.settings[key] = {value};
    return fmt::format("{} = {}{}\n", last_part, to_toml(value), remark.empty() ? "" : "  # " + remark);
  }

  Rules rules_;  // as the file so far leaves them
  const Fit& fit_;
  std::vector<std::string> notes_;
};

}  // namespace

FittedRules fitted_rules(const Registry& registry, const Rules& base, const std::string& first_line,
                         const Fit& fit) {
  Writer writer(base, fit);
  std::string odds = writer.odds();
  const std::string people = base.schema->find(kSkillSpread) != nullptr
                                 ? writer.members()
                                 : writer.players(seat_players(*registry.find(base.system), base, fit.log));
  odds += writer.room_for_skills();
  std::string text = kPreamble + first_line + '\n' + kMapping;
  for (const std::string& note : writer.notes()) text += comment(fmt::format("Note: {}.", note));
  return {text + "\n[battle]\n" + odds + people, writer.notes(), writer.doubts_skills()};
}

}  // namespace wargauge
