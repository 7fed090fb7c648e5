#include "models/battle/field/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bitset>
#include <cmath>
#include <map>
#include <set>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/kit/blame.hpp"
#include "sim/parameter.hpp"

namespace wargauge::field {
namespace {

struct BeatenLine {
  Fate fate = Fate::recoils;
  std::bitset<kMostTypes> victors;
  int needed = 0;  // circumstances
  int barred = 0;
};

struct Ending {
  std::string_view words;
  int needed;
  int barred;
};

constexpr std::array<Ending, 4> kEndings = {{{" in contact", kInContact, 0},
                                             {" in bad going", kInBadGoing, 0},
                                             {" in good going", 0, kInBadGoing},
                                             {" after charging", kCharged, 0}}};

std::bitset<kMostTypes> victors_in(const Facts& facts, std::string list) {
  constexpr std::array kClasses = {"foot", "mounted", "aerial"};
  for (std::size_t at = 0; (at = list.find(" or ")) != std::string::npos;) list.replace(at, 4, ",");
  std::bitset<kMostTypes> victors;
  for (const std::string& name : items_in(list)) {
    const auto arm = std::find(kClasses.begin(), kClasses.end(), name);
    if (arm == kClasses.end()) victors.set(facts.troop(name).number);
    for (const Troop& troop : facts.troops) {
      if (arm != kClasses.end() && static_cast<int>(troop.arm) == arm - kClasses.begin())
        victors.set(troop.number);
    }
  }
  return victors;
}

BeatenLine read_line(const Facts& facts, const std::string& text) {
  const std::vector<std::string> fates = {"recoils", "unharmed",    "flees",
                                          "leaves",  "ensorcelled", "destroyed"};
  BeatenLine line;
  std::string rest = folded(text);
  for (const Ending& ending : kEndings) {
    const std::size_t at = rest.find(ending.words);
    if (at == std::string::npos) continue;
    rest.erase(at, ending.words.size());
    line.needed |= ending.needed;
    line.barred |= ending.barred;
  }
  const std::size_t by = rest.find(" by ");
  const auto fate = std::ranges::find(fates, rest.substr(0, by));
  if (fate == fates.end()) {
    throw InputError(
        fmt::format(R"("{}" must be {}, and may go on as in "by knights or beasts in good going")", text,
                    listed(fates, "or")));
  }
  line.fate = static_cast<Fate>(fate - fates.begin());
  line.victors =
      by == std::string::npos ? ~std::bitset<kMostTypes>() : victors_in(facts, rest.substr(by + 4));
  return line;
}

constexpr int kFurthest = 3400;          // paces, from corner to corner
constexpr std::size_t kMostNamed = 100;  // armies, and battlefields

template <class Owner>
struct Whole {
  int Owner::*member;
  int low;
  int high;
};

const std::map<std::string, Whole<Numbers>> kNumbers = {
    {"limits.costly_from", {&Numbers::costly_from, 1, 25}},
    {"limits.most_on_costly", {&Numbers::most_on_costly, 0, 24}},
    {"limits.most_unusual", {&Numbers::most_unusual, 0, 24}},
    {"command.reach", {&Numbers::reach, 0, kFurthest}},
    {"command.reach_unseen", {&Numbers::reach_unseen, 0, kFurthest}},
    {"command.beyond_reach", {&Numbers::beyond_reach, 0, 6}},
    {"command.general_gone", {&Numbers::general_gone, 0, 6}},
    {"command.aerial_or_magician", {&Numbers::aerial_or_magician, 0, 6}},
    {"command.spell", {&Numbers::spell, 1, 7}},
    {"command.horde", {&Numbers::horde, 1, 7}},
    {"command.summon", {&Numbers::summon, 1, 7}},
    {"command.revolt", {&Numbers::revolt, 1, 7}},
    {"command.ambush", {&Numbers::ambush, 1, 7}},
    {"command.ambush_rises_by", {&Numbers::ambush_rises_by, 0, 6}},
    {"command.ambushes", {&Numbers::ambushes, 0, 24}},
    {"movement.road", {&Numbers::road, 0, kFurthest}},
    {"movement.artillery_road", {&Numbers::artillery_road, 0, kFurthest}},
    {"movement.flight", {&Numbers::flight, 0, kFurthest}},
    {"combat.general", {&Numbers::general, -6, 6}},
    {"combat.uphill_or_bank", {&Numbers::uphill_or_bank, -6, 6}},
    {"combat.second_rank", {&Numbers::second_rank, -6, 6}},
    {"combat.overlap", {&Numbers::overlap, -6, 6}},
    {"combat.bad_going", {&Numbers::bad_going, -6, 6}},
    {"combat.shot_in_woods", {&Numbers::shot_in_woods, -6, 6}},
    {"combat.further_shooter", {&Numbers::further_shooter, -6, 6}},
    {"combat.foot_behind_walls", {&Numbers::foot_behind_walls, -6, 6}},
    {"combat.mounted_at_walls", {&Numbers::mounted_at_walls, -6, 6}},
    {"house.grand_tactical", {&Numbers::grand_tactical, 0, kFurthest}},
    {"house.slow_shooters", {&Numbers::slow_shooters, 0, kFurthest}},
    {"house.fast_warband", {&Numbers::fast_warband, 0, kFurthest}},
};

const std::map<std::string, Whole<Troop>> kTroopNumbers = {{"cost", {&Troop::cost, 1, 12}},
                                                           {"v_foot", {&Troop::v_foot, 0, 12}},
                                                           {"v_others", {&Troop::v_others, 0, 12}},
                                                           {"move", {&Troop::move, 0, kFurthest}},
                                                           {"bad_move", {&Troop::bad_move, 0, kFurthest}},
                                                           {"range", {&Troop::range, 0, kFurthest}}};

const std::map<std::string, bool Troop::*> kTroopFlags = {{"pursues", &Troop::pursues},
                                                          {"second_rank", &Troop::second_rank},
                                                          {"likes_bad_going", &Troop::likes_bad_going},
                                                          {"can_lead", &Troop::can_lead},
                                                          {"unusual", &Troop::unusual}};

const std::map<std::string, double Battlefield::*> kFeatures = {
    {"woods", &Battlefield::woods}, {"rough", &Battlefield::rough}, {"marshes", &Battlefield::marshes},
    {"hills", &Battlefield::hills}, {"lakes", &Battlefield::lakes}, {"rivers", &Battlefield::rivers},
    {"seas", &Battlefield::seas},   {"roads", &Battlefield::roads}};

template <class Map>
std::vector<std::string> keys_of(const Map& map, std::vector<std::string> keys = {}) {
  for (const auto& entry : map) keys.push_back(entry.first);
  return keys;
}

template <class Owner>
void set_whole(Owner& owner, const Whole<Owner>& whole, const TomlEntry& entry) {
  const std::optional<double> number = entry.value ? to_number(*entry.value) : std::nullopt;
  if (!number || *number != std::floor(*number) || *number < whole.low || *number > whole.high)
    throw InputError(
        fmt::format("{} must be a whole number from {} to {}", entry.key, whole.low, whole.high));
  owner.*whole.member = static_cast<int>(*number);
}

// One text, or a list of them.
std::vector<std::string> texts_in(const TomlEntry& entry) {
  std::vector<std::string> texts;
  for (const TomlScalar& item : entry.value ? std::vector{*entry.value} : entry.list) {
    const auto* text = std::get_if<std::string>(&item);
    if (text != nullptr && !has_control_characters(*text)) texts.push_back(*text);
  }
  if (texts.size() != (entry.value ? 1 : entry.item_lines.size()))
    throw InputError(entry.key + " must be a line of text in quotes, or a list of them");
  return texts;
}

std::string text_in(const TomlEntry& entry) { return listed(texts_in(entry), ","); }

template <class Meaning>
Meaning choice_in(const TomlEntry& entry, const std::vector<std::string>& choices) {
  const auto found = std::ranges::find(choices, plain_name(text_in(entry)), plain_name);
  if (found == choices.end())
    throw InputError(fmt::format("{} must be {}", entry.key, listed(choices, "or")));
  return static_cast<Meaning>(found - choices.begin());
}

template <class Thing>
Thing& find_or_add(std::vector<Thing>& things, const std::string& name, std::size_t most) {
  if (Thing* known = find_named(things, name)) return *known;
  if (things.size() == most)
    throw InputError(fmt::format("{} is past the limit of {} of its kind", name, most));
  if (items_in(name).size() != 1 || has_control_characters(name) || plain_name(name) == "any")
    throw InputError(R"(a name must be one line, with no comma or +, and not "any")");
  return things.emplace_back(Thing{plain_name(name)});
}

class Reader {
 public:
  void read(std::string_view text, const std::string& file) {
    for (const TomlEntry& entry : parse_toml(text, file)) {
      const InputPlace place(file, entry.line);
      mistakes_.attempt(place, [&] { read_entry(entry, place); });
    }
  }

  // Lines and lists name troop types, so they wait until all of those are known.
  Facts finish() && {
    for (Troop& troop : facts_.troops) {
      const Draft& draft = drafts_[troop.name];
      mistakes_.attempt(draft.place, [&] { check_whole(troop, draft.keys); });
      mistakes_.attempt(draft.beaten_place, [&] { read_beaten_lines(facts_, draft.beaten, troop); });
    }
    mistakes_.throw_if_any();
    std::vector<Army> legal;
    for (const Army& army : facts_.armies) {
      const List& list = lists_[army.name];
      try {
        legal.push_back(read_army_list(facts_, army.name, list.text));
      } catch (const InputError& error) {
        // A designer's costs and limits may rule out a built-in list, which is then refused only if named.
        facts_.ruled_out[army.name] = error.what();
        if (list.place.source != kBuiltIn) mistakes_.add(list.place, army.name + ": " + error.what());
      }
    }
    mistakes_.throw_if_any();
    facts_.armies = std::move(legal);
    return std::move(facts_);
  }

  static constexpr const char* kBuiltIn = "the built-in facts";

 private:
  struct Draft {
    InputPlace place;
    std::set<std::string> keys;
    InputPlace beaten_place;
    std::vector<std::string> beaten;
  };
  struct List {
    InputPlace place;
    std::string text;
  };

  void read_entry(const TomlEntry& entry, const InputPlace& place) {
    const std::vector<std::string> parts = split_at(entry.key, '.');
    if (parts.size() == 3 && parts[0] == "troops") return read_troop(parts[1], parts[2], entry, place);
    if (parts.size() == 3 && parts[0] == "battlefields") return read_feature(parts[1], parts[2], entry);
    if (parts.size() == 2 && parts[0] == "armies") {
      lists_[find_or_add(facts_.armies, parts[1], kMostNamed).name] = {place, text_in(entry)};
    } else if (kNumbers.contains(entry.key)) {
      set_whole(facts_.numbers, kNumbers.at(entry.key), entry);
    } else if (parts[0] == "armies") {
      throw InputError(
          R"(an army is one line under [armies], such as mine = "knights general, 5 knights, 6 spears")");
    } else {
      throw InputError(fmt::format("unknown key {}. The nearest is {}", entry.key,
                                   nearest(entry.key, keys_of(kNumbers, {"troops.TYPE.KEY", "armies.NAME",
                                                                         "battlefields.NAME.FEATURE"}))));
    }
  }

  void read_troop(const std::string& name, const std::string& key, const TomlEntry& entry,
                  const InputPlace& place) {
    Troop& troop = find_or_add(facts_.troops, name, kMostTypes);
    troop.number = static_cast<int>(&troop - facts_.troops.data());
    Draft& draft = drafts_[troop.name];
    draft.place = place;
    draft.keys.insert(key);
    if (kTroopNumbers.contains(key)) return set_whole(troop, kTroopNumbers.at(key), entry);
    if (kTroopFlags.contains(key)) {
      if (!entry.value || !std::holds_alternative<bool>(*entry.value))
        throw InputError(entry.key + " must be true or false");
      troop.*kTroopFlags.at(key) = std::get<bool>(*entry.value);
    } else if (key == "symbol") {
      troop.symbol = text_in(entry);
      if (troop.symbol.size() != 2 || !is_identifier(troop.symbol))
        throw InputError(entry.key + " must be two plain letters");
    } else if (key == "class") {
      troop.arm = choice_in<Arm>(entry, {"foot", "mounted", "aerial", "place"});
    } else if (key == "special") {
      troop.special = choice_in<Special>(entry, {"none", "god", "dragon", "horde", "lurker", "water_lurker",
                                                 "sneaker", "magician", "artillery", "behemoth"});
    } else if (key == "beaten") {
      draft.beaten = texts_in(entry);
      draft.beaten_place = place;
    } else {
      throw InputError(fmt::format(
          "unknown key {}. A troop type has {}", key,
          listed(keys_of(kTroopFlags, keys_of(kTroopNumbers, {"symbol", "class", "special", "beaten"})))));
    }
  }

  void read_feature(const std::string& name, const std::string& key, const TomlEntry& entry) {
    constexpr double kMost = 12;
    if (!kFeatures.contains(key))
      throw InputError(fmt::format("unknown feature {}. There are {}", key, listed(keys_of(kFeatures))));
    const double count = entry.value ? to_number(*entry.value).value_or(-1) : -1;
    if (!(count >= 0 && count <= kMost))
      throw InputError(fmt::format("{} must be a number from 0 to {}", entry.key, kMost));
    find_or_add(facts_.battlefields, name, kMostNamed).*kFeatures.at(key) = count;
  }

  static void check_whole(const Troop& troop, const std::set<std::string>& keys) {
    if ((troop.arm == Arm::place) != (troop.name == "stronghold" || troop.name == "denizens"))
      throw InputError(R"(the stronghold and the denizens, and only they, are of the class "place")");
    if (troop.can_lead && (troop.lurks() || troop.is_summoned()))
      throw InputError(troop.name + " starts off the board, so it needs can_lead = false");
    std::vector<std::string> missing;
    for (const char* key : {"symbol", "class", "cost", "v_foot", "v_others", "move", "bad_move"}) {
      if (troop.arm != Arm::place && !keys.contains(key)) missing.emplace_back(key);
    }
    if (!missing.empty())
      throw InputError(
          fmt::format("{} is not a built-in troop type, so it needs {}", troop.name, listed(missing)));
  }

  Facts facts_;
  std::map<std::string, Draft> drafts_;  // by type
  std::map<std::string, List> lists_;    // by army
  Mistakes mistakes_;
};

std::shared_ptr<const Facts> read_over_built_in(std::string_view text, const std::string& file) {
  Reader reader;
  reader.read(built_in_facts(), Reader::kBuiltIn);
  reader.read(text, file);
  return std::make_shared<Facts>(std::move(reader).finish());
}

}  // namespace

void read_beaten_lines(const Facts& facts, const std::vector<std::string>& lines, Troop& troop) {
  troop.when_beaten = {};
  for (auto text = lines.rbegin(); text != lines.rend(); ++text) {
    const BeatenLine line = read_line(facts, *text);
    for (int victor = 0; victor < kMostTypes; ++victor) {
      for (int circumstances = 0; line.victors[victor] && circumstances < kCircumstances; ++circumstances) {
        if ((circumstances & (line.needed | line.barred)) == line.needed)
          troop.when_beaten[victor][circumstances] = line.fate;
      }
    }
  }
}

std::shared_ptr<const Facts> parse_facts(const InputFile* file) {
  if (file != nullptr)
    return blaming("battle.facts", [file] { return read_over_built_in(file->bytes(), file->path.string()); });
  static const std::shared_ptr<const Facts> built_in = read_over_built_in("", "");
  return built_in;
}

}  // namespace wargauge::field
