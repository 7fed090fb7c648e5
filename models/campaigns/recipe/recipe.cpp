#include "models/campaigns/recipe/recipe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "io/text.hpp"
#include "models/campaigns/recipe/names.hpp"
#include "models/kit/declarations.hpp"
#include "models/kit/table_rows.hpp"

namespace wargauge::recipe {
namespace {

std::vector<Part> parts_under(const Schema& schema, const std::string& section) {
  std::vector<Part> parts;
  for (const Parameter& parameter : schema.parameters) {
    if (!parameter.key.starts_with(section + '.')) continue;
    const std::string name = split_at(parameter.key, '.')[1];
    if (parts.empty() || parts.back().name != name) parts.push_back({section, name});
    const std::size_t length = parts.back().key().size();
    if (parameter.key.size() > length) parts.back().items.push_back(parameter.key.substr(length + 1));
  }
  return parts;
}

class Checker {
 public:
  explicit Checker(const Recipe& recipe) : recipe_(recipe) {}

  std::vector<Conflict> check() && {
    check_sizes();
    check_own_names();
    check_play();
    std::ranges::copy(recipe_.position.conflicts, std::back_inserter(conflicts_));
    for (const Part& track : recipe_.tracks) check_limits(track);
    for (const Part& table : recipe_.tables) check_table(table);
    for (const Part& rule : recipe_.named_rules) check_rule(rule);
    for (const Part& measure : recipe_.measures) check_measure(measure);
    for (const std::vector<Part>* numbers : {&recipe_.custom, &recipe_.choices}) {
      for (const Part& number : *numbers) check_number(number);
    }
    return std::move(conflicts_);
  }

 private:
  void refuse(const Part& part, const std::string& message) {
    conflicts_.push_back({{recipe_.first_key(part)}, message});
  }

  std::optional<double> number_at(const std::string& key) const {
    return to_number(recipe_.rules.value(key));
  }

  void check_sizes() {
    for (const auto& [parts, most] : {std::pair(&recipe_.tracks, kMostTracks),
                                      {&recipe_.named_rules, kMostRules},
                                      {&recipe_.measures, kMostMeasures}}) {
      if (parts->size() > most)
        refuse((*parts)[most], fmt::format("a recipe may have up to {} {}", most, parts->front().section));
    }
  }

  void check_own_names() {
    for (const std::vector<Part>* parts :
         {&recipe_.custom, &recipe_.choices, &recipe_.tracks, &recipe_.formulas, &recipe_.tables}) {
      for (const Part& part : *parts) {
        const auto [earlier, is_new] = sections_.emplace(part.name, part.section);
        if (!is_identifier(part.name)) {
          refuse(part,
                 part.key() + " needs a name of letters (a to z), digits and _, that begins with a letter");
        } else if (!is_new) {
          refuse(part, fmt::format("{} is the name of something under [{}] too. Rename one of them",
                                   part.key(), earlier->second));
        } else if (part.name == kUntil) {
          refuse(part, "until goes above the first [heading]");
        } else if (is_taken(part)) {
          refuse(part, fmt::format(R"({}: "{}" already has a meaning, so choose another name)", part.key(),
                                   part.name));
        }
      }
    }
  }

  bool is_taken(const Part& part) const {
    if (read_dice_term(part.name).length == part.name.size()) return true;
    if (part.section == "tables") return std::ranges::count(function_names(), part.name) > 0;
    if (part.section == "choices" && (part.name == "name" || part.name == "skill")) return true;
    return is_reserved(part.name, recipe_.is_on_map());
  }

  void check_play() {
    const Config& config = recipe_.config;
    std::ranges::copy(unequal::conflicts(config.battle), std::back_inserter(conflicts_));
    check_names(conflicts_, names_of(config.seats));
    check_order(conflicts_, "pairing.playoff", config.playoff, "players", config.players);
    if (config.playoff == 1)
      conflicts_.push_back({{"pairing.playoff"}, "a play-off needs 2 players or more"});
    if (recipe_.has(kTakesPart) && config.pairing == Pairing::knockout)
      conflicts_.push_back(
          {{kTakesPart, "pairing.rule"}, "nobody can sit out a round of a knockout, so remove pairing.when"});
    if (recipe_.has(kScore) && config.battle.model != unequal::ModelKind::odds)
      conflicts_.push_back({{kScore, "battle.model"},
                            "battle.score and battle.model both say how battles are settled. Keep one"});
    const bool has_an_end = recipe_.has(kRounds) || recipe_.has(kUntil) || recipe_.has(kOut) ||
                            recipe_.is_on_map() || config.pairing == Pairing::knockout ||
                            recipe_.goes_round_once();
    if (!has_an_end)
      conflicts_.push_back(
          {{kRounds, "pairing.rule", kTakesPart, "players"},
           "nothing ends this campaign. Add a line such as rounds = 6, above any [heading]"});
    if (!recipe_.is_on_map()) return;
    if (!recipe_.atlas.has_map())
      conflicts_.push_back({{"pairing.rule", "map.start_land"},
                            "this needs a map. Under [map], give hexes = 2, grid = [6, 6] or a file"});
    std::ranges::copy(atlas_conflicts(recipe_.atlas, config.players), std::back_inserter(conflicts_));
  }

  void check_not_above(const std::string& low, const std::string& high) {
    if (number_at(low) && number_at(high) && *number_at(low) > *number_at(high))
      conflicts_.push_back(
          {{low, high},
           fmt::format("{} ({}) must not be above {} ({})", low, *number_at(low), high, *number_at(high))});
  }

  void check_limits(const Part& track) {
    check_not_above(track.key("min"), track.key("start"));
    check_not_above(track.key("start"), track.key("max"));
    if (!number_at(track.key("start"))) check_not_above(track.key("min"), track.key("max"));
  }

  void check_number(const Part& number) {
    const bool is_given = recipe_.rules.settings.contains(number.key());
    if (!is_given)
      conflicts_.push_back({{number.key(), recipe_.first_key(number)},
                            number.key() + " needs a default, as in { default = 1 }"});
    check_not_above(number.key("min"), number.key("off"));
    check_not_above(number.key("off"), number.key("max"));
    if (number_at(number.key("step")).value_or(1) <= 0)
      conflicts_.push_back({{number.key("step")}, number.key("step") + " must be above 0"});
  }

  void check_table(const Part& part) {
    try {
      const Table table = read_table(recipe_, part);
      for (const auto* headings : {&table.rows, &table.columns})
        read_headings(*headings, R"(. To drop a row, give it as "")");
    } catch (const InputError& error) {
      refuse(part, fmt::format("{}: {}", part.key(), error.what()));
    }
  }

  void check_rule(const Part& rule) {
    constexpr std::array<std::string_view, 5> kOwnItems = {"doc", "enabled", "at", "when", "repeat"};
    bool changes = false;
    for (const std::string& item : rule.items) {
      if (item.find('.') == std::string::npos) {
        if (std::ranges::count(kOwnItems, item) > 0) continue;
        conflicts_.push_back(
            {{rule.key(item)},
             fmt::format("say what {0} does to {1}: add = {{ {1} = 1 }}, or set = {{ {1} = 1 }}", rule.key(),
                         item)});
        return;
      }
      const std::string track = item.substr(item.find('.') + 1);
      if (item.starts_with("let.")) {
        check_let(rule.key(item), track);
        continue;
      }
      changes = true;
      if (find_part(recipe_.tracks, track) == nullptr) {
        conflicts_.push_back({{rule.key(item)}, fmt::format("{}: {}", rule.key(item), why_no_track(track))});
      } else if (item.starts_with("set.") && std::ranges::count(rule.items, "add." + track) > 0 &&
                 recipe_.has(rule.key(item)) && recipe_.has(rule.key("add." + track))) {
        conflicts_.push_back(
            {{rule.key(item), rule.key("add." + track)},
             fmt::format(R"({} both adds to {} and sets it. Make two rules, or give one of them as "")",
                         rule.key(), track)});
      }
    }
    if (!changes) refuse(rule, rule.key() + " changes nothing. Give it a line such as add = { score = 1 }");
  }

  void check_let(const std::string& key, const std::string& name) {
    if (!is_identifier(name) || is_taken({"rules", name}) || sections_.contains(name))
      conflicts_.push_back(
          {{key}, key + " needs a name of letters (a to z), digits and _, that has no other meaning"});
  }

  std::string why_no_track(const std::string& name) const {
    if (name.starts_with("enemy."))
      return "a rule changes a player's own tracks. Both sides of a battle follow it, so write what each "
             "does, as in if(won, 1, -1)";
    if (is_reserved(name, recipe_.is_on_map()) || find_part(recipe_.custom, name) != nullptr ||
        find_part(recipe_.choices, name) != nullptr)
      return fmt::format(R"(a rule can change only tracks, and "{}" is not one)", name);
    if (recipe_.tracks.empty())
      return fmt::format(R"(there is no track "{0}". Under [tracks], write {0} = 0)", name);
    return fmt::format(R"(there is no track "{}". The nearest is "{}")", name,
                       nearest(name, names_of(recipe_.tracks)));
  }

  void check_measure(const Part& measure) {
    std::vector<Measure> taken = core_measures({}, {});
    std::ranges::copy(common_measures({}, ""), std::back_inserter(taken));
    std::ranges::copy(seat_measures({}), std::back_inserter(taken));
    if (!is_identifier(measure.name)) {
      refuse(measure,
             measure.key() + " needs a name of letters (a to z), digits and _, that begins with a letter");
    } else if (std::ranges::count(taken, measure.name, &Measure::key) > 0 || measure.name == "opening_gap") {
      refuse(measure,
             measure.key() + " has the name of a measure that every campaign has, so choose another");
    } else if (!recipe_.has(measure.key("value"))) {
      refuse(measure, measure.key() + R"( needs a value to take the average of, as in value = "won")");
    }
  }

  const Recipe& recipe_;
  std::map<std::string, std::string> sections_;  // by each name that any formula may use
  std::vector<Conflict> conflicts_;
};

}  // namespace

std::string Part::key(std::string_view item) const {
  return fmt::format("{}.{}{}{}", section, name, item.empty() ? "" : ".", item);
}

Recipe::Recipe(Rules its_rules)
    : rules(std::move(its_rules)),
      config(read_config(rules)),
      atlas(read_atlas(rules)),
      custom(parts_under(*rules.schema, "custom")),
      choices(parts_under(*rules.schema, "choices")),
      tracks(parts_under(*rules.schema, "tracks")),
      formulas(parts_under(*rules.schema, "formulas")),
      tables(parts_under(*rules.schema, "tables")),
      named_rules(parts_under(*rules.schema, "rules")),
      measures(parts_under(*rules.schema, "measures")),
      draw_skills(rules) {
  position = read_position(*this);
  attendance = attendance_of(*this);
}

bool Recipe::has_forfeits() const {
  if (!has_absence() || attendance.absent == Absence::stand_in) return false;
  return attendance.absent == Absence::forfeit || config.pairing == Pairing::knockout || config.playoff > 0;
}

bool Recipe::has(const std::string& key) const {
  const std::string given = text(key);
  return !given.empty() && folded(given) != kNone;
}

Phase Recipe::phase_of(const Part& part) const {
  return static_cast<Phase>(std::ranges::find(kPhases, text(part.key("at"))) - kPhases.begin());
}

Range Recipe::plain_limits(const Part& track) const {
  return {to_number(rules.value(track.key("min"))).value_or(-HUGE_VAL),
          to_number(rules.value(track.key("max"))).value_or(HUGE_VAL)};
}

std::string Recipe::first_key(const Part& part) const {
  std::string first = part.key();
  for (const std::string& item : part.items) {
    const auto found = rules.settings.find(part.key(item));
    if (found == rules.settings.end()) continue;
    if (!rules.settings.contains(first) || found->second.line < rules.settings.at(first).line)
      first = found->first;
  }
  return first;
}

Table read_table(const Recipe& recipe, const Part& table) {
  Table read;
  if (recipe.has(table.key("columns"))) read.columns = split_at(recipe.text(table.key("columns")), ',');
  std::vector<std::size_t> lengths;  // 0 for a row that is not a list
  for (const std::string& item : table.items) {
    if (item == "columns" || item == "doc" || !recipe.has(table.key(item))) continue;
    const std::string row(unquoted(recipe.rules.schema->find(table.key(item))->spelling));
    if (read.rows.empty() || read.rows.back() != row) {
      read.rows.push_back(row);
      lengths.push_back(0);
    }
    lengths.back() += item == row ? 0 : 1;
    read.cells.push_back(table.key(item));
  }
  if (read.rows.empty()) throw InputError(R"(it has no rows. Write each as in "2-6" = 0)");
  if (read.cells.size() > kMostCells)
    throw InputError(fmt::format("a table may have up to {} cells", with_commas(kMostCells)));
  for (std::size_t row = 0; row < lengths.size(); ++row) {
    if (lengths[row] == read.columns.size()) continue;
    if (read.columns.empty())
      throw InputError(
          fmt::format(R"(row "{}" is a list, so the table needs headings, as in columns = ["1-3", "4+"])",
                      read.rows[row]));
    throw InputError(fmt::format(R"(row "{}" must be a list of {}, one for each column)", read.rows[row],
                                 count_of(std::ssize(read.columns), "value")));
  }
  return read;
}

const Part* find_part(const std::vector<Part>& parts, std::string_view name) {
  const auto found = std::ranges::find(parts, name, &Part::name);
  return found == parts.end() ? nullptr : &*found;
}

std::vector<Conflict> find_conflicts(const Recipe& recipe) { return Checker(recipe).check(); }

}  // namespace wargauge::recipe
