// Seeded random recipes, each played by the product from its text and by the plain player from its tree.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "experiments/load_rules.hpp"
#include "experiments/write_rules.hpp"
#include "sim/scorecard.hpp"
#include "tests/reference/plain_recipe.hpp"
#include "tests/support/random_recipe.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

using reference::plain::Chronicle;

struct RandomRecipe {
  explicit RandomRecipe(std::uint64_t seed) {
    DiceStream dice({seed});
    tree = random_recipe(dice);
    text = write_recipe(tree, dice);
  }

  static Rules load(const std::string& base, const std::string& recipe) {
    static Registry in_memory = registry();
    in_memory.files = files_in_memory({{RecipeText::kBaseName, base}, {"random.toml", recipe}});
    return load_rules(in_memory, "random.toml");
  }

  Rules rules() const { return load(text.base, text.extension); }
  std::string in_words() const { return text.base + "\n# The file that extends it\n" + text.extension; }

  reference::plain::Recipe tree;
  RecipeText text;
};

// The two may add in different orders, and have their own `exp` and `ln`.
bool is_same_amount(double one, double other) { return std::abs(one - other) <= 1e-7 + 1e-9 * std::abs(one); }

std::string standing_in_words(const ExactStanding& standing) {
  return fmt::format("condition {}, result {}, holdings {}, out {}", standing.condition,
                     static_cast<int>(standing.result), standing.holdings, standing.out);
}

// Both players of one recipe.
class RecipeTwins {
 public:
  RecipeTwins(const RandomRecipe& recipe, std::uint64_t seed)
      : seed_(seed),
        rules_(recipe.rules()),
        campaign_(prepare(rules_)),
        shape_(campaign_->shape()),
        atlas_(recipe.tree.map.empty() ? nullptr : std::make_unique<Atlas>(rules_, shape_.players)),
        plain_(recipe.tree, atlas_.get()),
        worker_(campaign_->make_worker()),
        history_(shape_.player_count(), shape_.max_rounds),
        scores_(shape_.sums()) {}

  // Compares the lanes, unless the block fails. Then both must blame the same campaign first, and agree on
  // the one before it. Returns whether the block played through.
  bool compare_block(std::uint64_t first, int count, const std::vector<int>& lanes) {
    const std::string failure = failure_of(first, count);
    if (failure.empty()) {
      for (const int lane : lanes) compare(first, lane);
      return true;
    }
    INFO(failure);
    int lane = 0;
    while (lane < count && plain_.play(seed_, first + lane).failure.empty()) ++lane;
    REQUIRE(lane < count);
    REQUIRE_FALSE(campaign_->tell(seed_, first + lane).failure.empty());
    REQUIRE(failure_of(first, lane + 1).ends_with(fmt::format("--campaign {}", first + lane)));
    if (lane == 0) return false;
    REQUIRE(failure_of(first, lane).empty());
    compare(first, lane - 1);
    return false;
  }

  const std::set<std::string>& reached() const { return plain_.reached(); }

 private:
  std::string failure_of(std::uint64_t first, int count) {
    scores_.clear();
    cards_.assign(kBlock, {});
    try {
      worker_->play({.seed = seed_, .first = first, .count = count, .cards = cards_.data()}, history_,
                    scores_);
    } catch (const InputError& error) {
      return error.what();
    }
    return "";
  }

  void compare(std::uint64_t first, int lane) {
    INFO("campaign " << first + lane);
    const Chronicle told = plain_.play(seed_, first + lane);
    REQUIRE(told.failure.empty());
    REQUIRE(first_difference(told, lane) == std::string());
    REQUIRE(history_.rounds[lane] == std::ssize(told.rounds));
    REQUIRE((history_.cut_short[lane] != 0) == told.is_cut_short);
    REQUIRE(history_.winners(lane) == told.winners);
    REQUIRE(rests_after_end(lane));
    REQUIRE(std::ssize(cards_[lane].games) == told.games);
    for (int seat = 0; seat < history_.players(); ++seat)
      REQUIRE(cards_[lane].players_ahead[seat] + 1 == told.ranks[seat]);
    REQUIRE(scores_.total(scores_.index().of_common(common::quit_rate), lane) == told.leavers);
    for (int measure = 0; measure < std::ssize(shape_.measures); ++measure) {
      if (measure >= core::kCount || measure == core::attacker_win_rate || measure == core::draw_rate)
        compare_measure(told, measure, lane);
    }
  }

  std::string first_difference(const Chronicle& told, int lane) const {
    for (int round = 0; round < std::min<int>(history_.rounds[lane], static_cast<int>(told.rounds.size()));
         ++round) {
      const std::vector<ExactStanding> standings = history_.standings(round, lane);
      for (int seat = 0; seat < history_.players(); ++seat) {
        const ExactStanding& fast = standings[seat];
        const ExactStanding& plain = told.rounds[round][seat];
        if (fast.result == plain.result && fast.out == plain.out &&
            (std::isnan(plain.condition) || is_same_amount(fast.condition, plain.condition)) &&
            is_same_amount(fast.holdings, plain.holdings))
          continue;
        return fmt::format("in round {}, player {} has {}; but plainly {}", round + 1, seat + 1,
                           standing_in_words(fast), standing_in_words(plain));
      }
    }
    return "";
  }

  // As History requires, until the block's longest campaign is over.
  bool rests_after_end(int lane) const {
    const std::vector<ExactStanding> last = history_.standings(history_.rounds[lane] - 1, lane);
    const auto rests = [](const ExactStanding& now, const ExactStanding& then) {
      return now.result == Result::idle && now.holdings == then.holdings && now.out == then.out;
    };
    for (int round = history_.rounds[lane]; round < std::ranges::max(history_.rounds); ++round) {
      if (!std::ranges::equal(history_.standings(round, lane), last, rests)) return false;
    }
    return true;
  }

  void compare_measure(const Chronicle& told, int measure, int lane) const {
    const std::string& key = shape_.measures[measure].key;
    const auto [total, cases] =
        told.measures.contains(key) ? told.measures.at(key) : reference::plain::Average();
    const double fast_total = scores_.total(SumIndex::numerator(measure), lane);
    INFO(key << " has a total of " << fast_total << ", but plainly " << total);
    REQUIRE(scores_.total(SumIndex::denominator(measure), lane) == cases);
    REQUIRE(is_same_amount(fast_total, total));
  }

  std::uint64_t seed_;
  Rules rules_;
  std::unique_ptr<const Campaign> campaign_;
  const Shape& shape_;
  std::unique_ptr<Atlas> atlas_;
  reference::plain::PlainRecipe plain_;
  std::unique_ptr<Worker> worker_;
  History history_;
  Scores scores_;
  std::vector<Scorecard> cards_;
};

// Returns whether no campaign failed. The second block finds whatever the first left behind.
bool compare_random_recipe(std::uint64_t seed, std::set<std::string>& reached) {
  const RandomRecipe recipe(seed);
  INFO("recipe " << seed << ":\n" << recipe.in_words());
  std::unique_ptr<RecipeTwins> twins;
  REQUIRE_NOTHROW(twins = std::make_unique<RecipeTwins>(recipe, seed));
  const int count = 1 + static_cast<int>(seed % (kBlock - 1));
  const bool full = twins->compare_block(0, kBlock, {0, count, kBlock - 1});
  const bool part = twins->compare_block(kBlock * (seed + 1), count, {count - 1});
  reached.insert(twins->reached().begin(), twins->reached().end());
  return full && part;
}

// The sums, or else the mistake.
std::string tally_bytes(const Rules& rules, int threads) {
  try {
    const std::vector<double> sums = play(*prepare(rules), 2 * kGroups + 7, 5, threads).numbers();
    return {reinterpret_cast<const char*>(sums.data()), sums.size() * sizeof(double)};
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

TEST_CASE("a few random recipes play just as the plain player plays them") {
  std::set<std::string> reached;
  compare_random_recipe(GENERATE(range(1000, 1020)), reached);
}

TEST_CASE("random recipes of every kind play just as the plain player plays them", "[release]") {
  constexpr int kRecipes = 600;
  std::set<std::string> reached;
  int sound = 0;
  for (int seed = 0; seed < kRecipes; ++seed) sound += compare_random_recipe(seed, reached) ? 1 : 0;
  CHECK(sound > kRecipes * 0.75);
  CHECK(sound < kRecipes * 0.95);

  Strings wanted = split(
      "+ - * / // % ^ negate = <> < <= > >= and or not if min max clamp abs sqrt exp ln floor ceil round "
      "highest lowest total average opponents shared chance poisson binomial hits roll rounds playoff "
      "players seat skill rank wins draws losses streak bye land land.mine met target.mine neutral attacker "
      "won lost drew casualties scored prize hard caution worth luck gap fixed loot enemy.army enemy.rank "
      "enemy.won enemy.land enemy.caution enemy.luck enemy.gap absent forfeit",
      ' ');
  for (const std::string& phase :
       split("start round_start before_battle after_battle after_claim round_end end", ' '))
    wanted.insert(wanted.end(), {"a rule at " + phase, "a measure at " + phase});
  for (const std::string& pairing : split("random round_robin swiss ladder challenge", ' '))
    wanted.insert(wanted.end(), {"a bye in " + pairing, "sitting out of " + pairing,
                                 "a play-off after " + pairing, "taking up " + pairing});
  for (const std::string& pairing : split("random round_robin swiss ladder challenge knockout map", ' '))
    wanted.insert(wanted.end(), {"a forfeit in " + pairing, "a stand-in in " + pairing});
  wanted.insert(wanted.end(),
                {"a bye in knockout", "a play-off after map", "a coin", "a pass", "sitting out of map",
                 "nobody to challenge", "a rule again", "division by zero", "a sum with no answer",
                 "a value that a table lacks", "no whole number", "a strength below 0", "too large an amount",
                 "a mean out of range"});
  std::erase_if(wanted, [&reached](const std::string& thing) { return reached.contains(thing); });
  CHECK(wanted == Strings());
}

TEST_CASE("random recipes give the same bytes on any threads and instruction set, and when written out",
          "[release]") {
  constexpr int kRecipes = 30;
  int sound = 0;
  for (int seed = 0; seed < kRecipes; ++seed) {
    const RandomRecipe recipe(seed);
    INFO("recipe " << seed << ":\n" << recipe.in_words());
    const Rules rules = recipe.rules();
    const std::string usual = tally_bytes(rules, 3);
    on_every_instruction_set([&] { REQUIRE((tally_bytes(rules, 1) == usual)); });
    if (usual.find("--campaign") != std::string::npos) continue;
    ++sound;
    REQUIRE((tally_bytes(RandomRecipe::load("", write_rules(rules)), 1) == usual));
  }
  CHECK(sound > kRecipes / 2);
}

// Takes many minutes.
TEST_CASE("many more random recipes play just as the plain player plays them", "[.many-recipes]") {
  std::set<std::string> reached;
  compare_random_recipe(GENERATE(range(2000, 50'000)), reached);
}

}  // namespace wargauge::test
