#include "models/campaigns/script/world.hpp"

#include <algorithm>
#include <cctype>

#include "io/audience.hpp"
#include "io/text.hpp"
#include "models/campaigns/script/starting_state.hpp"
#include "models/kit/declarations.hpp"
#include "models/kit/start.hpp"
#include "models/kit/throwing.hpp"

namespace wargauge::script {
namespace {

void declare_campaign(Fields<Config>& fields) {
  fields.whole(&Config::players, "players", 2, {1, kMaxPlayers}, "Number of players: `c.players`.")
      .worth_trying(2, 8, 2);
  fields.flag(&Config::carry_over, kCarryOver, true,
              "If false, `c:battle` ignores strengths and edges, and so should the script: "
              "`c.carry_over`. This is the control.");
  fields.text(&Config::script, "script", ValueKind::path, "The Lua file that plays a campaign.")
      .has_role(ParameterRole::script_file)
      .up_to_mb(1)
      .is_fixed = true;
  fields.text(&Config::code, "code", ValueKind::code, "The Lua itself, to keep it all in one file.")
      .only_with("script", "")
      .has_role(ParameterRole::script_code)
      .is_fixed = true;
}

void declare_seat(Fields<Seat>& fields) {
  fields.text(&Seat::name, "name", ValueKind::text, "The player's name; Player 1 and so on if empty.");
  declare_skill(fields, "Added to the log-odds of winning an even `c:battle`; 0.4 makes 50% about 60%.");
}

const auto& declared() {
  static const Declarations<Config, Seat> declarations(
      {declare_campaign}, declare_seat, {.unit_points = 1},
      threshold_fields(1, kMaxAmount, "A player's condition"));
  return declarations;
}

bool is_part_of_name(char letter) {
  return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool ends_with_word(std::string_view text, std::string_view word) {
  return text.ends_with(word) && (text == word || !is_part_of_name(text[text.size() - word.size() - 1]));
}

AtlasConfig atlas_of(const Rules& rules) {
  return rules.schema->find("map.file") != nullptr ? read_atlas(rules) : AtlasConfig();
}

SeatChoices read_seat_choices(const std::vector<Rules>& by_strategy, const std::string& key) {
  SeatChoices choices;
  for (const Rules& rules : by_strategy) {
    std::vector<Value>& values = choices.emplace_back();
    for (int seat = 1; seat <= rules.players(); ++seat) values.push_back(rules.value(player_key(seat, key)));
  }
  return choices;
}

// Those that are set, of the general keys and the players' that begin in any of these ways.
std::vector<std::string> keys_set(const Rules& rules, std::initializer_list<std::string_view> beginnings) {
  std::vector<std::string> keys;
  for (const auto& [key, setting] : rules.settings) {
    const std::optional<PlayerKey> player = split_player_key(key);
    const std::string& own = player ? player->key : key;
    if (setting.value != rules.schema->find(key)->default_value &&
        std::ranges::any_of(beginnings, [&own](std::string_view one) { return own.starts_with(one); }))
      keys.push_back(key);
  }
  return keys;
}

// A script that settles its own battles must ask for whatever is to bear on them.
void check_heeded(const Rules& rules, std::vector<Conflict>& conflicts) {
  const bool has_absence = !read_attendance(rules).is_full();
  const bool has_doubt = SkillDraw(rules).is_by_lot();
  if (!has_absence && !has_doubt) return;
  const Script script = find_script(rules);
  if (script.use_of("battle") != NameUse::none) return;
  if (has_absence && script.use_of("present") != NameUse::kit) {
    conflicts.push_back({keys_set(rules, {"attendance", "start.left"}),
                         "this script calls neither c:battle nor c:present, so it cannot heed who is away or "
                         "has left. Have it ask c:present(seat) before each game, or let everyone come"});
  }
  if (has_doubt && !script.mentions("skills")) {
    conflicts.push_back(
        {keys_set(rules, {kSkillDoubt}),
         "this script neither calls c:battle nor reads c.skills, so it cannot heed "
         "skill_doubt. Have it use c.skills[seat] in its battles, or leave skill_doubt at 0"});
  }
}

}  // namespace

NameUse Script::use_of(std::string_view name) const {
  const std::string_view text = std::get<std::string>(code.value);
  NameUse use = NameUse::none;
  for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
    const std::size_t end = at + name.size();
    if (end < text.size() && is_part_of_name(text[end])) continue;
    const std::string_view before = text.substr(0, text.substr(0, at).find_last_not_of(' ') + 1);
    if (ends_with_word(text.substr(0, at), "c.")) return NameUse::own;
    if (before.ends_with(':')) use = NameUse::kit;
  }
  return use;
}

bool Script::mentions(std::string_view text) const {
  return std::get<std::string>(code.value).find(text) != std::string::npos;
}

// A rule file could not hold both `map = 3` and [map].
bool Script::takes_map() const {
  return use_of("map") == NameUse::kit &&
         std::ranges::none_of(parameters, [](const Parameter& one) { return folded(one.key) == "map"; });
}

std::shared_ptr<Schema> make_schema() { return declared().schema(); }

Config read_config(const Rules& rules) { return declared().read(rules, player_name); }

std::vector<Conflict> find_conflicts(const Rules& rules) {
  const Config config = read_config(rules);
  std::vector<Conflict> conflicts = unequal::conflicts(config.battle);
  check_names(conflicts, names_of(config.seats));
  std::ranges::move(atlas_conflicts(atlas_of(rules), config.players), std::back_inserter(conflicts));
  check_heeded(rules, conflicts);
  if (config.script.empty() && config.code.empty())
    conflicts.push_back({{"script", "code"},
                         R"(these rules need a line such as script = "duel.lua", above any [heading]. )" +
                             worded_for(rules.audience, "`wargauge rules script` gives a starter",
                                        R"(The built-in "script" is a starter)")});
  return conflicts;
}

World::World(const Rules& rules, const Script& read)
    : config(read_config(rules)),
      script(read),
      draw_strategies(rules),
      battles(unequal::make_model(config.battle)),
      source(rules),
      attendance(read_attendance(rules)),
      asks_who_is_present(script.use_of("present") == NameUse::kit),
      draw_skills(rules),
      rounds_played(wargauge::rounds_played(rules)),
      start(read_starting_state(script, rules)) {
  for (const Parameter& parameter : script.parameters)
    params.emplace_back(parameter.key, rules.value(folded(parameter.key)));
  const std::vector<Rules> pure = rules_by_strategy(rules);
  for (const Parameter& choice : script.choices)
    choices.emplace_back(choice.key, read_seat_choices(pure, folded(choice.key)));
  if (offers_throwing(*rules.schema)) throws_until = read_seat_choices(pure, kThrowsUntil);
  if (atlas_of(rules).has_map()) atlas.emplace(rules, names_of(config.seats));
}

}  // namespace wargauge::script
