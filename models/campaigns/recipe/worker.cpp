#include "models/campaigns/recipe/worker.hpp"

#include <fmt/format.h>

#include "io/text.hpp"
#include "models/kit/blame.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge::recipe {

RecipeWorker::RecipeWorker(const World& world)
    : plan_(world.plan),
      state_(world.plan.state),
      played_(world.recipe.position.played),
      top_(world),
      matchmaker_(top_),
      battles_(top_) {
  if (world.atlas) conquest_.emplace(top_, *world.atlas);
  if (world.recipe.has_absence()) absentees_.emplace(top_);
}

void RecipeWorker::play(const Block& block, History& history, Scores& scores) {
  try {
    play_from(0, block, history, scores);
  } catch (const columns::Fault& fault) {
    Mistake mistake = mistake_for(fault);
    mistake.message += how_to_replay(top_.world.recipe.rules, block.seed, block.first + fault.lane,
                                     block.forcing != nullptr);
    throw InputError(mistake);
  }
}

void RecipeWorker::replay(const Block& block, History& history, Scores& scores) {
  try {
    play_from(block.count - 1, block, history, scores);
  } catch (const columns::Fault& fault) {
    throw InputError(mistake_for(fault));
  }
}

void RecipeWorker::play_from(int first_lane, const Block& block, History& history, Scores& scores) {
  columns::Machine& machine = top_.machine;
  machine.scores = &scores;
  top_.begin(block, first_lane);
  history.rounds.fill(1);
  history.cut_short.fill(0);

  set_up();
  const int surveyed = conquest_ && block.lands != nullptr ? block.count : 0;
  for (int lane = 0; lane < surveyed; ++lane) conquest_->lands(lane).begin(block.lands[lane]);

  for (int round = played_ + 1; std::ranges::any_of(top_.in, std::identity()); ++round) {
    play_round(block, round, history);
    bool may_end = machine.run(plan_.close_round) || round == kMaxRounds;
    if (plan_.can_go_out || plan_.call_roll) top_.find_who_is_in(state_.active);
    if (absentees_ && absentees_->end_deserted()) may_end = true;
    if (conquest_) conquest_->abandon_land();
    watcher_->see_round();
    const bool any_end = may_end && find_endings(round, history);
    if (any_end) play_phase(Phase::end);
    record(round - played_, history);
    for (int lane = 0; lane < surveyed; ++lane) {
      if (top_.in[lane] != 0) conquest_->lands(lane).end_round(block.lands[lane]);
    }
    if (any_end) end_campaigns(block, round - played_, history);
  }
  if (absentees_) absentees_->score(scores);
}

void RecipeWorker::set_up() {
  if (absentees_) absentees_->begin();
  if (conquest_) conquest_->set_up();
  settle_length();
  top_.machine.run(plan_.set_up);
  if (!plan_.take_up) watcher_->see_set_up();
  play_phase(Phase::start);
  if (!plan_.take_up) return;
  take_up();
  watcher_->see_set_up();
}

// A length that is rolled is known to be more than what has been played.
void RecipeWorker::settle_length() {
  constexpr int kMostTries = 50'000;
  columns::Machine& machine = top_.machine;
  machine.run(plan_.set_length);
  if (!plan_.roll_length_again) return;
  for (machine.step = 1; machine.run(*plan_.roll_length_again); ++machine.step) {
    if (machine.step < kMostTries) continue;
    const Recipe& recipe = top_.world.recipe;
    throw InputError(
        Mistake{place_of(recipe.rules.settings.at(kStartRound)),
                fmt::format(R"(start.round is {}, but rounds = "{}" came to no more than that in {} rolls)",
                            played_, recipe.text(kRounds), with_commas(kMostTries)),
                kStartRound});
  }
  machine.step = 0;
}

void RecipeWorker::take_up() {
  top_.machine.address.round = played_;
  top_.machine.run(*plan_.take_up);
  if (plan_.can_go_out) top_.find_who_is_in(state_.active);
  if (conquest_) conquest_->abandon_land();
  if (std::ranges::max(top_.machine.row(state_.is_done)) == 0) return;
  top_.draw_seeds();
  for (int lane = 0; lane < kBlock; ++lane) {
    if (top_.at(state_.is_done, lane) > 0) matchmaker_.seed_playoff(lane);
  }
}

void RecipeWorker::play_round(const Block& block, int round, History& history) {
  columns::Machine& machine = top_.machine;
  if (block.pulse != nullptr && round % 16 == 0) (*block.pulse)();
  machine.address.round = round;
  machine.fill(state_.round, round);
  if (absentees_) {
    absentees_->call_roll(block, round);
    watcher_->see_roll();
  }
  play_phase(Phase::round_start);
  machine.run(plan_.read_condition);
  history.begin_round(round - played_ - 1, machine.rows(plan_.condition));
  play_battles(block, round);
  play_phase(Phase::round_end);
}

void RecipeWorker::play_phase(Phase phase) {
  for (const Act& act : plan_.phases[static_cast<int>(phase)]) {
    if (act.count_repeats) {
      repeat(act, phase);
    } else if (top_.machine.run(act.program)) {
      watcher_->see_act(act, phase);
    }
  }
}

// Each time is a step of its own, and so has dice of its own.
void RecipeWorker::repeat(const Act& act, Phase phase) {
  columns::Machine& machine = top_.machine;
  machine.run(*act.count_repeats);
  double most = 0;
  for (const columns::Reals& repeats : machine.rows(state_.repeats))
    most = std::max(most, std::ranges::max(repeats));
  const int first_step = machine.step;
  for (int repeated = 0; repeated < most; ++repeated, ++machine.step) {
    machine.fill(state_.repeated, repeated);
    if (machine.run(act.program)) watcher_->see_act(act, phase);
  }
  machine.step = first_step;
}

void RecipeWorker::play_battles(const Block& block, int round) {
  if (plan_.call_roll) {
    top_.machine.run(*plan_.call_roll);
    top_.find_who_is_in(state_.present);
  }
  if (!conquest_) {
    matchmaker_.pair_round(round - played_ - 1);
    matchmaker_.pair_playoffs();
    return fight(block);
  }
  top_.machine.fill(state_.outcome, static_cast<int>(Result::idle));
  top_.machine.fill(state_.balance, 0);
  conquest_->draw_order();
  for (int turn = 0; turn < top_.players; ++turn) {
    top_.machine.step = turn * kStepsInTurn;
    conquest_->move(turn);
    if (turn == 0) matchmaker_.pair_playoffs();
    fight(block);
  }
  top_.machine.step = 0;
}

void RecipeWorker::fight(const Block& block) {
  if (absentees_) absentees_->cancel_games();
  top_.count_meetings();
  if (absentees_) absentees_->set_forfeits_aside();
  watcher_->see_pairs();
  play_phase(Phase::after_claim);
  play_phase(Phase::before_battle);
  battles_.fight(block);
  if (absentees_) {
    absentees_->award_forfeits();
    absentees_->note_results();
  }
  if (conquest_) conquest_->take_what_was_won();
  watcher_->see_battles();
  play_phase(Phase::after_battle);
}

// A campaign that is done goes on to any play-off. Returns whether any ends here.
bool RecipeWorker::find_endings(int round, History& history) {
  const bool has_playoff = top_.world.config.playoff > 0;
  bool is_ranked = false;
  bool any_end = false;
  for (int lane = 0; lane < kBlock; ++lane) {
    bool is_done = top_.at(state_.is_done, lane) > 0;
    if (has_playoff && top_.at(state_.running, lane) > 0) {
      if (is_done && top_.at(state_.in_playoff, lane) == 0 && top_.playing[lane] > 1) {
        if (!std::exchange(is_ranked, true)) top_.draw_seeds();
        matchmaker_.seed_playoff(lane);
      }
      if (top_.at(state_.in_playoff, lane) > 0) is_done = std::popcount(top_.contenders(lane)) <= 1;
    }
    const bool ends = top_.at(state_.running, lane) > 0 && (is_done || round == kMaxRounds);
    top_.at(state_.is_ending, lane) = ends ? 1 : 0;
    if (ends && !is_done) history.cut_short[lane] = 1;
    any_end = any_end || ends;
  }
  return any_end;
}

// Here and in `end_campaigns`, `round` is 1 for the first that is played now.
void RecipeWorker::record(int round, History& history) {
  columns::Machine& machine = top_.machine;
  machine.run(plan_.read_holdings);
  history.end_round(round - 1, machine.rows(state_.outcome), machine.rows(plan_.holdings),
                    machine.rows(state_.out).first(plan_.can_go_out ? top_.players : 0));
  watcher_->see_record(history, round);
}

void RecipeWorker::end_campaigns(const Block& block, int round, History& history) {
  top_.machine.run(plan_.finish);
  history.name_winners(top_.machine.rows(state_.is_winner));
  for (int lane = 0; lane < kBlock; ++lane) {
    if (top_.at(state_.is_ending, lane) == 0) continue;
    history.rounds[lane] = static_cast<std::int16_t>(round);
    top_.in[lane] = 0;
    top_.playing[lane] = 0;
    if (block.cards != nullptr) fill_places(block.cards[lane], lane);
  }
}

void RecipeWorker::fill_places(Scorecard& card, int lane) const {
  card.players_ahead.resize(top_.players);
  for (int seat = 0; seat < top_.players; ++seat)
    card.players_ahead[seat] = static_cast<int>(top_.at(state_.rank, seat, lane)) - 1;
}

Mistake RecipeWorker::mistake_for(const columns::Fault& fault) const {
  const Recipe& recipe = top_.world.recipe;
  const Blame& blame = plan_.blames[fault.number];
  const auto round = static_cast<int>(top_.at(state_.round, fault.lane));
  const auto setting = recipe.rules.settings.find(blame.key);
  return {setting != recipe.rules.settings.end() ? place_of(setting->second) : recipe.rules.name,
          fmt::format("{}{}, for {} {}: {}\n{}", blame.key,
                      blame.used_by.empty() ? "" : ", as " + blame.used_by + " uses it",
                      recipe.config.seats[fault.seat].name,
                      round == 0 ? "at the start" : fmt::format("in {} {}", recipe.config.round_word, round),
                      fmt::format(fmt::runtime(blame.message), to_digits(fault.value, 10)),
                      marked(recipe.text(blame.key), blame.mark)),
          blame.key};
}

}  // namespace wargauge::recipe
