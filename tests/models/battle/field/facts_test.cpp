// Troop types, a designer's own facts, and army lists.
#include "models/battle/field/facts.hpp"
#include "tests/support/support.hpp"

namespace wargauge::field {
namespace {

using test::check_says;
using test::refusal;
using test::Scratch;
using test::Strings;

std::shared_ptr<const Facts> facts_at(const std::string& path) {
  return parse_facts(file_on_disk(path, 1).get());
}

const Facts& built_in() { return *parse_facts(nullptr); }

bool is_among(const Troop& troop, const Strings& names) {
  return std::ranges::find(names, troop.name) != names.end();
}

// The last column of the table of troop types. An aerial hero counts as a hero.
Fate fate_in_the_table(const Troop& loser, const Troop& victor, int circumstances) {
  const bool contact = (circumstances & kInContact) != 0;
  const bool bad_going = (circumstances & kInBadGoing) != 0;
  const bool charged = (circumstances & kCharged) != 0;
  const auto by = [&victor](const Strings& names) { return is_among(victor, names); };
  const bool by_champion = by({"hero", "aerial-hero", "paladin"});
  const bool ridden_down = by({"knights"}) && !bad_going;
  struct Rule {
    Strings losers;
    bool applies;
    Fate fate;
  };
  const std::vector<Rule> rules = {
      {{"god"}, by({"god", "magician", "cleric"}), Fate::leaves},
      {{"god"}, true, Fate::unharmed},
      {{"dragon"}, by_champion, Fate::destroyed},
      {{"dragon", "lurkers", "water-lurkers"}, true, Fate::leaves},
      {{"airboat", "flyers"}, by({"magician"}), Fate::flees},
      {{"hero", "aerial-hero", "magician"}, by({"magician"}), Fate::ensorcelled},
      {{"hero", "aerial-hero"}, by_champion || by({"artillery"}), Fate::destroyed},
      {{"hero", "aerial-hero"}, by({"stronghold"}), Fate::flees},
      {{"paladin", "artillery"}, contact, Fate::destroyed},
      {{"knights", "warband"}, by({"behemoth"}), Fate::destroyed},
      {{"knights", "riders"}, bad_going, Fate::destroyed},
      {{"knights"}, charged && by({"shooters", "artillery", "magician"}), Fate::destroyed},
      {{"behemoth"}, by({"magician", "dragon", "artillery"}), Fate::flees},
      {{"beasts", "shooters"}, contact && victor.arm == Arm::mounted, Fate::destroyed},
      {{"blades", "spears", "hordes", "cleric"}, by({"warband"}), Fate::destroyed},
      {{"warband", "spears", "hordes", "cleric"}, ridden_down, Fate::destroyed},
      {{"sneakers"}, true, Fate::flees},
      {{"magician"}, by_champion || by({"dragon", "god"}), Fate::destroyed}};
  for (const Rule& rule : rules) {
    if (rule.applies && is_among(loser, rule.losers)) return rule.fate;
  }
  return Fate::recoils;
}

TEST_CASE("each troop type has the class, cost, factors and moves of the table") {
  struct Row {
    const char* name;
    Arm arm;
    std::array<int, 6> numbers;  // AP, v foot, v others, good going, bad going, range
  };
  const std::vector<Row> table = {{"god", Arm::aerial, {4, 6, 6, 1200, 1200}},
                                  {"dragon", Arm::aerial, {4, 6, 6, 1200, 1200}},
                                  {"airboat", Arm::aerial, {3, 5, 3, 500, 500}},
                                  {"flyers", Arm::aerial, {2, 2, 2, 1200, 1200}},
                                  {"aerial hero", Arm::aerial, {6, 5, 5, 1200, 1200}},
                                  {"hero", Arm::mounted, {4, 5, 5, 500, 200}},
                                  {"paladin", Arm::mounted, {4, 6, 6, 500, 200}},
                                  {"knights", Arm::mounted, {2, 3, 4, 300, 200}},
                                  {"riders", Arm::mounted, {2, 3, 3, 500, 200}},
                                  {"behemoth", Arm::mounted, {4, 4, 5, 300, 200}},
                                  {"beasts", Arm::mounted, {2, 3, 4, 400, 400}},
                                  {"blades", Arm::foot, {2, 5, 3, 200, 200}},
                                  {"spears", Arm::foot, {2, 4, 4, 200, 200}},
                                  {"shooters", Arm::foot, {2, 3, 4, 300, 300, 200}},
                                  {"warband", Arm::foot, {2, 3, 3, 200, 200}},
                                  {"artillery", Arm::foot, {3, 4, 4, 200, 0, 500}},
                                  {"hordes", Arm::foot, {1, 2, 2, 200, 200}},
                                  {"lurkers", Arm::foot, {1, 2, 2, 200, 200}},
                                  {"water lurkers", Arm::foot, {1, 2, 2, 200, 200}},
                                  {"sneakers", Arm::foot, {3, 5, 3, 300, 300}},
                                  {"magician", Arm::foot, {4, 4, 4, 500, 200, 600}},
                                  {"cleric", Arm::foot, {3, 4, 4, 200, 200}},
                                  {"stronghold", Arm::place, {0, 6, 6}},
                                  {"denizens", Arm::place, {0, 1, 1}}};
  CHECK(built_in().troops.size() == table.size());
  for (const Row& row : table) {
    INFO(row.name);
    const Troop& troop = built_in().troop(row.name);
    CHECK(troop.arm == row.arm);
    CHECK(std::array{troop.cost, troop.v_foot, troop.v_others, troop.move, troop.bad_move, troop.range} ==
          row.numbers);
    CHECK(troop.pursues == is_among(troop, {"knights", "behemoth", "beasts", "warband"}));
    CHECK(troop.second_rank == is_among(troop, {"spears", "warband"}));
    CHECK(troop.likes_bad_going ==
          is_among(troop, {"shooters", "warband", "beasts", "lurkers", "water-lurkers"}));
  }
}

TEST_CASE("each troop type has the table's fate when beaten by each other") {
  for (const Troop& loser : built_in().troops) {
    Strings wrong;
    for (const Troop& victor : built_in().troops) {
      for (int circumstances = 0; circumstances < kCircumstances; ++circumstances) {
        if (loser.when_beaten[victor.number][circumstances] !=
            fate_in_the_table(loser, victor, circumstances))
          wrong.push_back(loser.name + " by " + victor.name + ", " + std::to_string(circumstances));
      }
    }
    CHECK(wrong == Strings{});
  }
}

TEST_CASE("a file of facts corrects and adds to the built-in ones") {
  const Scratch scratch;
  const auto facts = facts_at(scratch.write("mine.toml", R"(
[movement]
road = 500
[troops.knights]
v_foot = 4
beaten = ["flees by war wagons in good going", "destroyed by aerial"]
[troops.war_wagons]
symbol = "Ww"
class = "mounted"
cost = 3
v_foot = 5
v_others = 4
move = 200
bad_move = 0
[troops.paladin]
cost = 5
[armies]
hussites = "war wagons general, 3 war wagons, 6 shooters"
[battlefields]
jungle = { woods = 9 }
steppe = { hills = 2.5 }
)"));
  const Troop& knights = facts->troop("knights");
  const int wagons = facts->troop("War Wagons").number;
  CHECK(facts->numbers.road == 500);
  CHECK(facts->numbers.artillery_road == 300);
  CHECK(std::array{knights.v_foot, knights.v_others, knights.move} == std::array{4, 4, 300});
  CHECK(knights.when_beaten[wagons][kInContact] == Fate::flees);
  CHECK(knights.when_beaten[wagons][kInBadGoing] == Fate::recoils);
  CHECK(knights.when_beaten[facts->troop("flyers").number][0] == Fate::destroyed);
  CHECK(facts->troop("shooters").when_beaten[wagons][kInContact] == Fate::destroyed);  // as by any mounted
  CHECK(find_army(*facts, "hussites").elements.size() == 10);
  CHECK(facts->battlefield("jungle").woods == 9);
  CHECK(facts->battlefield("steppe").hills == 2.5);
  CHECK(facts->battlefield("steppe").rough == 1);

  // The dearer paladin makes one built-in list 25 AP.
  CHECK(find_named(facts->armies, "feudal-knights") == nullptr);
  CHECK(find_named(built_in().armies, "feudal-knights") != nullptr);
  CHECK(built_in().troop("knights").v_foot == 3);
}

TEST_CASE("a mistake in a file of facts is named with its line") {
  const Scratch scratch;
  const std::vector<std::pair<std::string, Strings>> mistakes = {
      {"[combat]\noverlapp = -1", {"combat.overlapp", "nearest is combat.overlap"}},
      {"[combat]\noverlap = -7", {"from -6 to 6"}},
      {"[troops.hero]\ncost = 2.5", {"troops.hero.cost", "whole number"}},
      {"[troops.hero]\nspeed = 500", {"speed", "bad_move"}},
      {"[troops.hero]\nclass = 'naval'", {"foot, mounted"}},
      {"[troops.hero]\nclass = 'place'", {"only they"}},
      {"[troops.hero]\npursues = 1", {"true or false"}},
      {"[troops.hero]\nsymbol = 'Hero'", {"two plain letters"}},
      {"[troops.hero]\nbeaten = ['routs by knights']", {"routs by knights", "flees"}},
      {"[troops.hero]\nbeaten = ['flees by knigts']", {"knigts", "nearest is knights"}},
      {"[troops.hero]\nbeaten = [3]", {"text in quotes"}},
      {"[troops.god]\ncan_lead = true", {"starts off the board"}},
      {"[troops.ogres]\ncost = 3", {"ogres", "v_foot", "bad_move"}},
      {"[armies]\nfew = 'hero general, 2 spears'", {"few", "24 AP", "has 8"}},
      {"[armies]\nany = 'spears general, 11 spears'", {R"(not "any")"}},
      {"[battlefields]\nmoon = { craters = 3 }", {"craters", "woods"}},
      {"[battlefields]\nplain = { woods = -1 }", {"from 0 to 12"}}};
  for (const auto& [text, parts] : mistakes) {
    const std::string path = scratch.write("mine.toml", "# Mine\n" + text + "\n");
    const std::string message = refusal([&path] { facts_at(path); });
    check_says(message, parts);
    check_says(message, {"mine.toml:3"});
  }
  const std::string path = scratch.write("two.toml", "[command]\nspell = 0\nhorde = 1\nsumon = 5\n");
  check_says(refusal([&path] { facts_at(path); }), {"2 mistakes", "two.toml:2", "two.toml:4"});
}

TEST_CASE("an army list is read as people type it") {
  for (const char* list :
       {"knights general, 4 knights, aerial hero, 4 spears", "4 Spears + 1 Aerial_Hero + 5 Knights (General)",
        " 2 spear,4 x knights, knight general,,aerial-heroes, 2x spears, "}) {
    INFO(list);
    CHECK(write_army_list(built_in(), find_army(built_in(), list)) ==
          "knights general, aerial-hero, 4 knights, 4 spears");
  }
  CHECK(find_army(built_in(), "Wood Elves").name == "wood-elves");
  CHECK(built_in().armies.size() == 10);
  for (const Army& army : built_in().armies)
    CHECK(find_army(built_in(), write_army_list(built_in(), army)) == army);
}

TEST_CASE("an army list is refused with the rule that it breaks") {
  const std::vector<std::pair<std::string, Strings>> lists = {
      {"spears general, 10 spears, hordes", {"24 AP", "has 23"}},
      {"spears general, 11 spears, hordes", {"24 AP", "has 25"}},
      {"hero general, 3 clerics, 11 hordes", {"at most 12 AP", "3 or more", "spends 13"}},
      {"12 spears", {"one element carries the general"}},
      {"Kn general; 10 Sp", {"this has 22"}},
      {"hoplights", {"no army is called", "hoplites"}},
      {"6 spears, 6 blades", {"one element carries the general", "has 0"}},
      {"6 spears general, 6 blades general", {"one element carries the general", "has 2"}},
      {"god general, 10 spears", {"god cannot carry"}},
      {"dragon general, 10 spears", {"dragon cannot carry"}},
      {"paladin general, 10 spears", {"paladin cannot carry"}},
      {"2 lurkers general, 11 spears", {"lurkers cannot carry"}},
      {"2 water lurkers general, 11 spears", {"water-lurkers cannot carry"}},
      {"2 sneakers general, 9 spears", {"sneakers cannot carry"}},
      {"god general, 3 heroes", {"cannot carry", "has 16", "spends 16"}},
      {"12 spears general, stronghold", {"stronghold cannot be part"}},
      {"12 spears general, 0 knights", {"0 knights", "from 1 to 24"}},
      {"11 spears general, 99999999999 knights", {"from 1 to 24"}},
      {"11 spears general, nights", {"nights", "nearest is knights"}}};
  for (const auto& list : lists) {
    INFO(list.first);
    check_says(refusal([&list] { find_army(built_in(), list.first); }), list.second);
  }
  CHECK(find_army(built_in(), "hero general, 2 heroes, 12 hordes").elements.size() == 15);

  const Scratch scratch;
  const auto trial = facts_at(scratch.write("trial.toml", "limits.most_unusual = 2"));
  CHECK(find_army(*trial, "10 spears general, 2 flyers").elements.size() == 12);
  CHECK(find_army(built_in(), "9 spears general, 3 flyers").elements.size() == 12);
  check_says(refusal([&trial] { find_army(*trial, "9 spears general, 3 flyers"); }),
             {"at most 2", "unusual", "has 3"});
  check_says(refusal([&trial] { find_army(*trial, "hero general, 2 heroes, 12 hordes"); }),
             {"unusual", "has 3"});
}

}  // namespace
}  // namespace wargauge::field
