#include "models/campaigns/recipe/conquest.hpp"

namespace wargauge::recipe {

Conquest::Conquest(TableTop& top, const Atlas& atlas)
    : top_(top),
      state_(top.state),
      has_out_rule_(top.world.recipe.has(kOut) || top.world.recipe.position.out != 0),
      chooser_(top, atlas.map().size()),
      lands_(kBlock, Lands(atlas)),
      orders_(kBlock) {
  for (int feature = 0; feature < std::ssize(atlas.features()); ++feature) {
    if (top.world.plan.uses("map.features." + atlas.features()[feature])) features_.push_back(feature);
  }
}

void Conquest::count_land(int seat, int lane) {
  top_.at(state_.land, seat, lane) = lands_[lane].held(seat);
  for (const int feature : features_)
    top_.at(state_.land_with[feature], seat, lane) = lands_[lane].held(seat, feature);
}

void Conquest::describe(int territory, int row, int lane) {
  for (const int feature : features_)
    top_.at(state_.target_has[feature], row, lane) = static_cast<int>(lands_[lane].has(territory, feature));
}

void Conquest::describe_targets(const Row& territories, int row, Row& links) {
  columns::Reals& neutral = top_.machine.row(state_.neutral, row);
  for (int lane = 0; lane < kBlock; ++lane) {
    const int owner = lands_[lane].owner(territories[lane]);
    const int is_neutral = static_cast<int>(owner == map::kUnowned);
    neutral[lane] = is_neutral;
    links[lane] = columns::link_to(owner + is_neutral * (chooser_.movers[lane] - owner));
  }
  for (const int feature : features_) {
    columns::Reals& has = top_.machine.row(state_.target_has[feature], row);
    for (int lane = 0; lane < kBlock; ++lane)
      has[lane] = static_cast<int>(lands_[lane].has(territories[lane], feature));
  }
}

void Conquest::set_up() {
  constexpr std::uint32_t kPurpose = purpose_of("map");
  for (int lane = 0; lane < kBlock; ++lane) {
    DiceStream dice = top_.machine.stream(kPurpose, 0, lane);
    lands_[lane].set_up(dice);
    for (int seat = 0; seat < top_.players; ++seat) count_land(seat, lane);
  }
}

void Conquest::draw_order() {
  top_.draw_order();
  for (int lane = 0; lane < kBlock; ++lane) {
    top_.read_order(lane, orders_[lane]);
    leave_out(orders_[lane], top_.missing[lane]);
    if (top_.at(state_.in_playoff, lane) > 0) orders_[lane].clear();
  }
  chooser_.draw_lots();
}

void Conquest::spare_absentees(int lane) {
  std::erase_if(chooser_.targets[lane], [&](int territory) {
    const int owner = lands_[lane].owner(territory);
    return owner != map::kUnowned && (top_.missing[lane] & seat_bit(owner)) != 0;
  });
}

void Conquest::move(int turn) {
  for (int lane = 0; lane < kBlock; ++lane) {
    chooser_.targets[lane].clear();
    if (turn >= std::ssize(orders_[lane])) continue;
    chooser_.movers[lane] = orders_[lane][turn];
    lands_[lane].list_frontier(chooser_.movers[lane], chooser_.targets[lane]);
    if (top_.missing[lane] != 0 && top_.world.recipe.attendance.absent == Absence::bye) spare_absentees(lane);
  }
  chooser_.weigh(
      [this](const Row& territories, int row, Row& links) { describe_targets(territories, row, links); });

  top_.clear_battles();
  top_.machine.fill(state_.claiming, 0);
  for (const int feature : features_) top_.machine.fill(state_.target_has[feature], 0);
  for (int lane = 0; lane < kBlock; ++lane) {
    const auto [target, worth] = chooser_.choice(turn, lane);
    Move& move = moves_[lane] = {target < 0 ? -1 : chooser_.movers[lane]};
    if (target < 0 || exceeds(0, worth)) continue;
    move.target = target;
    move.owner = lands_[lane].owner(target);
    describe(target, move.seat, lane);
    if (move.owner == map::kUnowned) {
      lands_[lane].give(target, move.seat);
      count_land(move.seat, lane);
      top_.at(state_.claiming, move.seat, lane) = 1;
    } else {
      describe(target, move.owner, lane);
      top_.meet(lane, {move.seat, move.owner});
    }
  }
}

void Conquest::take_what_was_won() {
  const std::optional<Program>& capture = top_.world.plan.capture;
  if (capture) top_.machine.run(*capture);
  for (int lane = 0; lane < kBlock; ++lane) {
    const auto [seat, target, owner] = moves_[lane];
    if (owner == map::kUnowned || top_.at(capture ? state_.captures : state_.result, seat, lane) <= 0)
      continue;
    lands_[lane].give(target, seat);
    count_land(seat, lane);
    count_land(owner, lane);
  }
}

void Conquest::abandon_land() {
  if (!has_out_rule_) return;
  for (int seat = 0; seat < top_.players; ++seat) {
    for (int lane = 0; lane < kBlock; ++lane) {
      if (top_.at(state_.out, seat, lane) == 0 || top_.at(state_.land, seat, lane) == 0) continue;
      lands_[lane].abandon(seat);
      count_land(seat, lane);
    }
  }
}

}  // namespace wargauge::recipe
