#include "models/campaigns/recipe/notes.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/campaigns/recipe/worker.hpp"

namespace wargauge::recipe {
namespace {

class Unfired final : public Watcher {
 public:
  explicit Unfired(const Plan& plan) {
    for (const std::vector<Act>& phase : plan.phases) {
      for (const Act& act : phase) parts.push_back(act.part);
    }
    std::erase(parts, nullptr);
  }

  void see_act(const Act& act, Phase /*phase*/) override { std::erase(parts, act.part); }

  std::vector<const Part*> parts;
};

// Long campaigns get fewer trials.
void note_unfired(const World& world, std::vector<std::string>& notes) {
  constexpr std::uint64_t kMostCampaigns = 16'000;
  constexpr std::uint64_t kMostPlayerRounds = 2'000'000;
  RecipeWorker worker(world);
  Unfired unfired(world.plan);
  worker.watch_with(unfired);
  History history(world.config.players, world.max_rounds());
  Scores scores(world.sums());
  std::uint64_t played = 0;
  for (std::uint64_t work = 0; !unfired.parts.empty() && played < kMostCampaigns && work < kMostPlayerRounds;
       played += kBlock) {
    worker.play({1, played}, history, scores);
    work += std::uint64_t{kBlock} * world.config.players * std::ranges::max(history.rounds);
  }
  for (const Part* part : unfired.parts) {
    notes.push_back(fmt::format(
        fmt::runtime(part->section == "rules" ? "{} never fired in a trial of {} campaigns"
                                              : "{} had nobody to measure in a trial of {} campaigns"),
        part->key(), with_commas(played)));
  }
}

// The keys of what is there only to be named in formulas.
std::vector<std::string> things_to_name(const Recipe& recipe) {
  std::vector<std::string> keys;
  for (const std::vector<Part>* parts : {&recipe.custom, &recipe.choices, &recipe.formulas, &recipe.tables}) {
    for (const Part& part : *parts) keys.push_back(part.key());
  }
  for (const Part& rule : recipe.named_rules) {
    for (const std::string& item : rule.items) {
      if (item.starts_with("let.")) keys.push_back(rule.key(item));
    }
  }
  return keys;
}

void note_unread(const World& world, std::vector<std::string>& notes) {
  const Recipe& recipe = world.recipe;
  for (const Part& track : recipe.tracks) {
    if (!world.plan.uses(track.key()))
      notes.push_back(track.key() + " has no part in play: nothing else reads it");
  }
  for (const std::string& key : things_to_name(recipe)) {
    if (!world.plan.uses(key)) notes.push_back(key + " is inactive: no formula uses it");
  }
  for (const auto& [feature, count] : recipe.atlas.scattered) {
    if (recipe.is_on_map() && !world.plan.uses("map.features." + feature))
      notes.push_back(fmt::format(
          "map.features.{0} does nothing but take up room: no formula uses land.{0} or target.{0}", feature));
  }
  if (world.atlas && world.atlas->names_owners() && recipe.atlas.start_land != 1)
    notes.emplace_back("map.start_land is inactive: the map's file gives out the land");
  for (const char* key : {kPrefer, kAllow}) {
    if (recipe.has(key) && !recipe.has_targets())
      notes.push_back(
          fmt::format(R"({} is inactive: it applies only with pairing.rule = "challenge" or "map")", key));
  }
  if (recipe.has(kScore) && !world.plan.uses("skill") &&
      (recipe.draw_skills.is_by_lot() ||
       std::ranges::count(recipe.config.seats, 0, &Seat::skill) < recipe.config.players))
    notes.push_back(fmt::format("the players' skills are inactive: {} does not use skill", kScore));
}

}  // namespace

std::vector<std::string> notes_on(const Rules& rules) {
  std::vector<std::string> notes;
  try {
    if (!find_conflicts(Recipe(rules)).empty()) return {};
    const World world(rules);
    notes.assign(world.plan.cautions.begin(), world.plan.cautions.end());
    note_unread(world, notes);
    note_unfired(world, notes);
  } catch (const InputError&) {  // NOLINT(bugprone-empty-catch): whoever plays the rules reports it
  }
  return notes;
}

}  // namespace wargauge::recipe
