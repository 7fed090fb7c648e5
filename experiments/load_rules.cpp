#include "experiments/load_rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "experiments/axis.hpp"
#include "experiments/carried_files.hpp"
#include "experiments/values.hpp"
#include "experiments/write_rules.hpp"
#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/kit/named_file.hpp"
#include "sim/mix.hpp"

namespace wargauge {
namespace {

bool is_for_study(const TomlEntry& entry) {
  return entry.key.starts_with("sweep.") || entry.key.starts_with("vary.");
}

const CampaignSystem& find_system(const Registry& registry, const RuleFile& base) {
  const TomlEntry* entry = base.find("system");
  if (entry == nullptr) {
    const std::string first = base.entries.empty()
                                  ? base.label + ": the file sets nothing"
                                  : fmt::format("{}: the file begins with {}",
                                                base.place(base.entries.front()), base.entries.front().key);
    throw InputError(fmt::format(
        R"({}. It needs a line such as extends = "{}", above any [heading], to say which rules it changes{})",
        first, registry.systems.front()->name(),
        registry.find("recipe") != nullptr ? R"(; or system = "recipe", for a campaign of your own)" : ""));
  }
  const auto* name = entry->value ? std::get_if<std::string>(&*entry->value) : nullptr;
  if (const CampaignSystem* system = name != nullptr ? registry.find(folded(*name)) : nullptr) return *system;
  Parameter known{"system", ValueKind::choice};
  for (const auto& system : registry.systems) known.choices.push_back(system->name());
  throw InputError(Mistake{base.locate(*entry), "system must be " + known.allowed(), entry->key});
}

// "[6, 8]", or "6,8".
std::vector<Value> typed_list(std::string_view text) {
  if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
  std::vector<Value> items;
  for (const std::string& item : split_at(text, ',')) items.emplace_back(std::string(trim(item)));
  return items;
}

std::string joined(const std::vector<Value>& items) {
  std::string text;
  for (const Value& item : items) text += (text.empty() ? "" : ", ") + to_text(item);
  return text;
}

std::vector<Entry> entries_of(const std::vector<RuleFile>& files) {
  std::vector<Entry> entries;
  for (const RuleFile& file : files) {
    for (const TomlEntry& entry : file.entries) entries.push_back({entry.key, entry.value, entry.list});
  }
  return entries;
}

// Lays settings over one another, noting every mistake.
class Loader {
 public:
  Loader(const CampaignSystem& system, std::shared_ptr<const Schema> schema, FileSource inputs,
         Audience audience, Mistakes& mistakes)
      : system_(system),
        mistakes_(mistakes),
        rules_{.system = system.name(),
               .schema = std::move(schema),
               .inputs = std::move(inputs),
               .audience = audience} {}

  const Rules& apply(const std::vector<RuleFile>& files, const std::vector<std::string>& overrides) {
    for (const RuleFile& file : files) apply(file);
    for (const std::string& assignment : overrides) apply(assignment);
    return rules_;
  }

  void apply(const RuleFile& file) {
    rules_.name = file.default_name;
    rules_.description.clear();
    if (!file.built_in) rules_.files.push_back(file.label);
    const TomlEntry* roster = file.find("player");
    if (roster != nullptr && roster->tables > 0) {
      std::erase_if(rules_.settings,
                    [](const auto& setting) { return split_player_key(setting.first).has_value(); });
    }
    std::set<std::string> seen;
    for (const TomlEntry& entry : file.entries) {
      attempt(rules_.schema->usual_key(entry.key), file.locate(entry), [&] {
        if (!seen.insert(entry.key).second) throw InputError(entry.key + " is set twice");
        apply(file, entry);
      });
    }
  }

  void apply(const std::string& assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string key = rules_.schema->usual_key(key_of(assignment));
    const std::string origin = "--set " + key;
    attempt(key, "--set " + assignment, [&] {
      if (equals == std::string::npos) throw InputError("write KEY=VALUE, with no spaces around the =");
      if (const Parameter* known = rules_.schema->find(key);
          known != nullptr && known->role == ParameterRole::remark)
        throw InputError(key + " can only be set in a rule file");
      set(key, std::string(unquoted(trim(std::string_view(assignment).substr(equals + 1)))), origin, {});
    });
  }

  // It reads the files that the settings name. One that cannot be read is a mistake once it is wanted.
  Rules finish(const std::vector<std::string>& open_keys) && {
    for (const std::string& key : open_keys) unsettled_.insert(rules_.schema->usual_key(key));
    if (unsettled_.contains("player")) unsettled_.insert("players");
    const auto is_unsettled = [this](const std::string& key) {
      return unsettled_.contains(key) || unsettled_.contains(without_item(key));
    };
    for (const Conflict& conflict : find_conflicts(system_, rules_)) {
      if (std::ranges::none_of(conflict.keys, is_unsettled)) blame_latest(conflict);
    }
    for (const auto& [key, setting] : rules_.settings) {
      const Parameter& parameter = *rules_.schema->find(key);
      if (parameter.kind == ValueKind::path && rules_.is_active(parameter)) named_file(rules_, key);
    }

    return std::move(rules_);
  }

 private:
  template <class Step>
  void attempt(const std::string& key, const InputPlace& place, const Step& step) {
    if (!mistakes_.attempt(place, step, key)) unsettled_.insert(key);
  }

  void apply(const RuleFile& file, const TomlEntry& entry) {
    if (entry.key == "extends" || is_for_study(entry) || is_of_carried_file(entry)) return;
    if (entry.key == "player" && entry.tables > 0) return seat_roster(file, entry);
    if (entry.key == "mix" && entry.tables > 0) return begin_mix(file, entry);
    if (!entry.value && !rules_.schema->items_of(entry.key).empty())
      return set_list(entry.key, entry.list, file.place(entry), entry.line);
    if (!entry.value) {
      if (entry.tables > 0) {
        throw InputError(fmt::format(
            "[[{}]] is not known; only [[player]], [[mix]] and [[file]] take double brackets", entry.key));
      }
      if (parameter(entry.key).is_list && entry.list.size() == entry.item_lines.size())
        return apply(file, TomlEntry{entry.key, joined(entry.list), 0, entry.line});
      throw InputError(
          fmt::format("{} must be {}, not a list or date", entry.key, parameter(entry.key).allowed()));
    }
    if (entry.key == "system") {
      accept_value({"system", ValueKind::choice, {}, "", {}, {rules_.system}}, entry.key, *entry.value);
    } else {
      if (entry.key.starts_with(kCustom) && rules_.schema->takes_custom)
        declare_custom(entry.key, *entry.value);
      set(rules_.schema->usual_key(entry.key), *entry.value, file.place(entry), file.folder, entry.line);
    }
  }

  // It is whole unless some file writes it with a point.
  void declare_custom(const std::string& key, const Value& given) {
    constexpr Range kValid = {-1e9, 1e9};
    if (!is_identifier(key.substr(std::string_view(kCustom).size())))
      throw InputError(key + " needs a name of letters, digits and _, that begins with a letter");
    if (!parse_number(to_text(given)))
      throw InputError(fmt::format("{} must be a number, not {}", key, to_toml(given)));
    auto schema = std::make_shared<Schema>(*rules_.schema);
    auto known = std::ranges::find(schema->parameters, key, &Parameter::key);
    if (known == schema->parameters.end())
      known = schema->parameters.insert(
          known, {key, ValueKind::whole, 0, "One of your own numbers, for the formulas.", kValid});
    if (!std::holds_alternative<std::int64_t>(given)) known->kind = ValueKind::real;
    rules_.schema = std::move(schema);
  }

  void seat_roster(const RuleFile& file, const TomlEntry& roster) {
    const TomlEntry* players = file.find("players");
    if (players != nullptr && players->value != Value(roster.tables)) {
      throw InputError(
          fmt::format("this file lists {}, but line {} sets players to something else. Remove that line, or "
                      "list them all",
                      count_of(roster.tables, "[[player]] table"), players->line));
    }
    const Value count = accept_value(parameter("players"), "the number of [[player]] tables", roster.tables);
    rules_.settings["players"] = {count, file.place(roster), roster.line};
  }

  // It takes the place of any earlier file's. A table that gives no weight has 1.
  void begin_mix(const RuleFile& file, const TomlEntry& mix) {
    if (mix.tables > kMostStrategies)
      throw InputError(
          fmt::format("a mix may have up to {} strategies, not {}", kMostStrategies, mix.tables));
    rules_ = with_mix(std::move(rules_), {});
    for (int number = 1; number <= mix.tables; ++number)
      set(mix_key(number), 1.0, file.place(mix), {}, mix.line);
  }

  void set(const std::string& key, const Value& given, const std::string& origin,
           const std::filesystem::path& folder, int line = 0) {
    if (key == "name" || key == "description") {
      const auto text = std::get<std::string>(accept_value({key, ValueKind::text}, key, given));
      if (key == "name" && text.empty()) throw InputError("name must not be empty");
      (key == "name" ? rules_.name : rules_.description) = text;
      return;
    }
    if (rules_.schema->find(key) == nullptr && !rules_.schema->items_of(key).empty())
      return set_list(key, typed_list(to_text(given)), origin, line);
    rules_.settings[key] = {accept_setting(parameter(key), key, given, folder), origin, line};
    order_.push_back(key);
  }

  void set_list(const std::string& key, const std::vector<Value>& given, const std::string& origin,
                int line) {
    const std::vector<const Parameter*> items = rules_.schema->items_of(key);
    if (given.size() != items.size()) {
      throw InputError(fmt::format("{} must be a list of {} numbers, such as {}", key, items.size(),
                                   write_value(rules_, *items.front())));
    }
    for (std::size_t i = 0; i < items.size(); ++i) set(items[i]->key, given[i], origin, {}, line);
  }

  const Parameter& parameter(const std::string& key) const { return find_parameter(*rules_.schema, key); }

  // A conflict is blamed on whichever of its keys was set last.
  void blame_latest(const Conflict& conflict) {
    const auto latest =
        std::find_first_of(order_.rbegin(), order_.rend(), conflict.keys.begin(), conflict.keys.end());
    if (latest == order_.rend() || !rules_.settings.contains(*latest))
      return mistakes_.add(rules_.name, conflict.message);
    mistakes_.add(place_of(rules_.settings.at(*latest)), conflict.message, *latest);
  }

  const CampaignSystem& system_;
  Mistakes& mistakes_;
  Rules rules_;
  std::vector<std::string> order_;
  std::set<std::string> unsettled_;  // keys that were refused, or are to be varied
};

}  // namespace

Rules load_rules(const Registry& registry, const std::string& source,
                 const std::vector<std::string>& overrides, Studies studies) {
  const std::vector<RuleFile> files = read_rule_files(registry, source);
  for (const RuleFile& file : files) {
    if (const auto entry = std::ranges::find_if(file.entries, is_for_study);
        entry != file.entries.end() && studies == Studies::refused) {
      throw InputError(Mistake{file.locate(*entry),
                               entry->key + " makes this file a study, which only `wargauge sweep` takes",
                               entry->key});
    }
  }
  Mistakes mistakes;
  Rules rules = load_rules(registry, files, overrides, {}, mistakes);
  mistakes.throw_if_any();
  rules.source = source;
  return rules;
}

Rules load_rules(const Registry& registry, const std::vector<RuleFile>& files,
                 const std::vector<std::string>& overrides, const std::vector<std::string>& open_keys,
                 Mistakes& mistakes) {
  const CampaignSystem& system = find_system(registry, files.front());
  const FileSource inputs =
      read_once(addressed_to(registry.audience, with_carried_files(files, registry.files, mistakes)));
  Mistakes unheeded;  // the second reading finds any that are real
  Loader first_reading(system, system.schema_declared_by(entries_of(files)), inputs, registry.audience,
                       unheeded);
  Loader loader(system, system.schema_for(first_reading.apply(files, overrides)), inputs, registry.audience,
                mistakes);
  loader.apply(files, overrides);
  return std::move(loader).finish(open_keys);
}

std::vector<Conflict> find_conflicts(const CampaignSystem& system, const Rules& rules) {
  std::vector<Conflict> conflicts = system.conflicts(rules);
  if (const std::vector<WeightedStrategy> mix = mix_in(rules); !mix.empty()) {
    if (std::ranges::max(mix, {}, &WeightedStrategy::weight).weight == 0)
      conflicts.push_back({{mix_key(1)}, "some strategy of the mix needs a weight above 0"});
    for (int number = 1; number < std::ssize(mix); ++number) {
      if (!rules.settings.contains(mix_key(number)) && mix[number - 1].plays.empty())
        conflicts.push_back(
            {{}, fmt::format("the mix has a strategy {}, but no strategy {}", mix.size(), number)});
    }
    for (const Rules& pure : rules_by_strategy(rules)) {
      if (conflicts.empty()) conflicts = system.conflicts(pure);
    }
  }
  for (const auto& [key, setting] : rules.settings) {
    const std::optional<PlayerKey> player = split_player_key(key);
    if (!player || (player->seat >= 1 && player->seat <= rules.players())) continue;
    conflicts.push_back(
        {{key, "players"},
         fmt::format("{} names seat {}, but the seats are 1 to {}", key, player->seat, rules.players())});
  }
  return conflicts;
}

void check_conflicts(const Registry& registry, const Rules& rules) {
  const std::vector<Conflict> conflicts = find_conflicts(*registry.find(rules.system), rules);
  if (!conflicts.empty()) throw InputError(conflicts.front().message);
}

bool is_from_built_in(const Rules& rules, const Setting& setting) {
  return setting.line > 0 &&
         std::ranges::count(rules.files, setting.origin.substr(0, setting.origin.rfind(':'))) == 0;
}

std::vector<std::filesystem::path> input_files(const Rules& rules) {
  std::vector<std::filesystem::path> files = named_files(rules);
  files.insert(files.begin(), rules.files.begin(), rules.files.end());
  return files;
}

std::vector<std::filesystem::path> named_files(const Rules& rules) {
  std::vector<std::filesystem::path> files;
  for (const auto& [key, setting] : rules.settings) {
    if (rules.schema->find(key)->kind != ValueKind::path) continue;
    const std::shared_ptr<const InputFile> file = rules.inputs ? named_file(rules, key) : nullptr;
    if (!file || !file->is_carried) files.emplace_back(std::get<std::string>(setting.value));
  }
  return files;
}

}  // namespace wargauge
