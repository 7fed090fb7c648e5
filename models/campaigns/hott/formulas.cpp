#include "models/campaigns/hott/formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <regex>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/lua/values.hpp"

namespace wargauge::hott {
namespace {

// Morale is then kept within its limits, as under the built-in rules.
constexpr Range kChanges = {-1'000'000, 1'000'000};

// Tests that Lua takes, but whose answer is the same in every battle.
void refuse_slips(const Setting& formula) {
  static const std::vector<std::pair<std::regex, const char*>> slips = {
      // But "won and destroyed or 0" uses it as a number.
      {std::regex(R"((^|\(|\b(or|not|if|elseif|return) )\s{0,9}(lost|destroyed) (and|then|or(?! \d))\b)"
                  R"(|\band (lost|destroyed) (and|then)\b)"),
       "lost and destroyed are numbers of AP, and every number passes a test. For a defeat write beaten; "
       "otherwise compare them, as in destroyed > 0"},
      {std::regex(R"(\b(won|beaten|drew|attacker) ?[=~]= ?\d)"),
       "won, beaten, drew and attacker are true or false, never a number. Test one alone, as in won and 2 or "
       "0"},
      {std::regex(R"(\bgeneral ?[=~]= ?['"](?!(safe|lost|destroyed)['"]))"),
       R"(general is "safe", "lost" or "destroyed", in lower case)"}};
  std::string code;
  for (const std::string& line : split_at(to_text(formula.value), '\n'))
    code += line.substr(0, line.find("--")) + ' ';
  // A name that the formula sets may mean anything.
  static const std::regex renames(R"(\b(won|beaten|drew|attacker|general|lost|destroyed) ?=[^=])");
  if (std::regex_search(code, renames)) return;
  for (const auto& [pattern, advice] : slips) {
    if (std::regex_search(code, pattern))
      throw InputError(Mistake{lua::place_of(formula, 1), fmt::format("in {}, {}", kMoraleFormula, advice),
                               kMoraleFormula});
  }
}

}  // namespace

Formulas::Formulas(const Rules& rules, const Config& config) {
  std::vector<Mistake> mistakes;
  std::vector<std::string> texts;
  const auto attempt = [&](const std::string& code, const auto& step) {
    try {
      if (!code.empty()) step();
    } catch (const InputError& error) {
      std::ranges::copy(error.mistakes(), std::back_inserter(mistakes));
      texts.emplace_back(error.what());
    }
  };
  attempt(config.break_formula, [&] { tabulate_break_points(rules, config); });
  attempt(config.winter_formula, [&] { tabulate_winter(rules, config); });
  attempt(config.morale_formula, [&] {
    refuse_slips(rules.settings.at(kMoraleFormula));
    morale_formula_.emplace(
        rules, kMoraleFormula,
        std::vector<std::string>{"won", "beaten", "drew", "attacker", "destroyed", "lost", "general",
                                 "stronghold_captured", "took_stronghold", "nothing_to_cede", "standard"});
  });
  if (!mistakes.empty()) throw InputError(mistakes, fmt::to_string(fmt::join(texts, "\n")));
}

void Formulas::tabulate_break_points(const Rules& rules, const Config& config) {
  lua::Formula formula(rules, "formulas.break_point", {"own", "other"});
  for (int own = config.morale_min; own <= config.morale_max; ++own) {
    for (int other = config.morale_min; other <= config.morale_max; ++other)
      break_points_[own][other] = formula({own, other}, {1, battle::kArmyPoints});
  }
}

void Formulas::tabulate_winter(const Rules& rules, const Config& config) {
  lua::Formula formula(rules, "formulas.winter", {"provinces", "morale"});
  const auto [fewest, most] = config.province_range(config.rounds());
  winter_gains_.resize((most + 1) * kWinterRow);
  for (int provinces = fewest; provinces <= most; ++provinces) {
    for (int morale = config.morale_min; morale <= config.morale_max; ++morale)
      winter_gains_[provinces * kWinterRow + morale] = formula({provinces, morale}, kChanges);
  }
  for (int place = 0; place < std::ssize(winter_gains_); ++place)
    rested_morale_.push_back(static_cast<std::int16_t>(
        std::clamp(place % kWinterRow + winter_gains_[place], config.morale_min, config.morale_max)));
}

int Formulas::morale_change(const battle::Outcome& outcome, Role role, bool defender_landless,
                            const Aftermath& standard) const {
  constexpr std::array kGenerals = {"safe", "lost", "destroyed"};
  const bool attacker = role == Role::attacker;
  const battle::Losses& losses = attacker ? outcome.attacker : outcome.defender;
  const bool nothing_to_cede = !attacker && standard.result == Result::lost && defender_landless;
  // A forfeit differs from a bloodless battle only in its standard change.
  std::int64_t key = (standard.morale_change() * 256 + losses.destroyed) * 256 + losses.lost;
  for (const int part :
       {static_cast<int>(losses.general), static_cast<int>(standard.result), static_cast<int>(attacker),
        static_cast<int>(outcome.stronghold_captured), static_cast<int>(nothing_to_cede)})
    key = key * 4 + part;

  const std::scoped_lock lock(mutex_);
  if (const auto known = morale_changes_.find(key); known != morale_changes_.end()) return known->second;
  return morale_changes_[key] = morale_formula_.value()(
             {standard.result == Result::won, standard.result == Result::lost,
              standard.result == Result::even, attacker, int{losses.destroyed}, int{losses.lost},
              kGenerals[static_cast<int>(losses.general)], !attacker && outcome.stronghold_captured,
              attacker && outcome.stronghold_captured, nothing_to_cede, standard.morale_change()},
             kChanges);
}

Config prepare_config(const Rules& rules) {
  Config config = read_config(rules);
  config.formulas = std::make_shared<const Formulas>(rules, config);
  return config;
}

}  // namespace wargauge::hott
