// Under the field model a battle is drawn from those played beforehand, in the lane's own set. Each step is
// done for a whole row before the next, so that none waits on a look-up.

#include <algorithm>

#define HWY_TARGET_INCLUDE "models/campaigns/hott/field/fight.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

class Fight {
 public:
  Fight(Season& season, const Block& block, int battle)
      : season_(season),
        tables_(*season.tables.field),
        sample_(*tables_.sample),
        block_(block),
        battle_(battle),
        attackers_(season.cards[battle]),
        defenders_(season.cards[season.defender_place(battle)]),
        provinces_(season.field.provinces),
        drawn_(season.field.battles[battle]) {}

  void play() {
    const bool differ = provinces_.differ();
    const bool skills_differ = season_.shifts || !tables_.upsets.empty();
    if (differ || skills_differ)
      roll_block({block_.seed, block_.first, season_.number(), kField + battle_}, 0, dice_);
    for (int lane = 0; differ && lane < kBlock; ++lane) {
      const Province named = name_province(lane);
      kinds_[lane] = static_cast<std::int16_t>(named.kind);
      first_owners_[lane] = static_cast<std::int16_t>(named.first_owner);
    }
    draw_battles();
    for (int lane = 0; lane < kBlock; ++lane) endings_[lane] = sample_.ending(drawn_[lane], breaks_of(lane));
    for (int lane = 0; skills_differ && lane < kBlock; ++lane) allow_for_skill(lane);
    if (may_force(season_, block_)) {
      for (int lane = 0; lane < block_.count; ++lane) force(lane);
    }
    hand_in();
    if (season_.may_miss_games) call_off_missed_games(season_, static_cast<int>(battle_));
    for (int lane = 0; differ && lane < kBlock; ++lane) cede_province(lane);
  }

 private:
  int attacker(int lane) const { return card::Seat::of(attackers_[lane]); }
  int defender(int lane) const { return card::Seat::of(defenders_[lane]); }
  battle::BreakPoints breaks_of(int lane) const {
    return tables_.breaks[card::Morale::of(attackers_[lane])][card::Morale::of(defenders_[lane])];
  }
  battle::Winner winner(int lane) const { return sample_.endings()[endings_[lane]].winner; }

  int one_of(int provinces, int lane) const {
    return static_cast<int>(std::uint64_t{dice_[0][lane]} * provinces >> 32U);
  }

  // The landless fight on the first kind of ground, where nobody revolts.
  Province name_province(int lane) const {
    const int holder = defender(lane);
    if (card::Landless::of(defenders_[lane]) != 0) return {0, holder};
    if (season_.choices.province[attacker(lane)][lane] == ProvinceChoice::random)
      return provinces_.nth(holder, lane, one_of(season_.provinces[holder][lane], lane));
    const int kind = best_kind(lane);
    if (!tables_.setup.towns_revolt) return {kind};
    if (const Province own{kind, attacker(lane)}; provinces_.held(holder, lane, own) > 0) return own;
    return provinces_.nth(holder, lane, one_of(provinces_.held_of_kind(holder, lane, kind), lane), kind);
  }

  int best_kind(int lane) const {
    if (tables_.setup.kinds() == 1) return 0;
    return *std::ranges::find_if(
        tables_.preferences[FieldTables::pair_of(attacker(lane), defender(lane))],
        [&](int kind) { return provinces_.held_of_kind(defender(lane), lane, kind) > 0; });
  }

  void draw_battles() {
    WordRow places;
    for (int lane = 0; lane < kBlock; lane += kWordLanes) {
      const Words kind_and_attacker =
          load_words(kinds_, lane) * word(kMaxFactions) + unpack<card::Seat>(load_words(attackers_, lane));
      store(places, lane,
            kind_and_attacker * word(kMaxFactions) + unpack<card::Seat>(load_words(defenders_, lane)));
    }
    look_up(tables_.setup.numbers.data(), places, match_ups_);
    for (int lane = 0; tables_.setup.towns_revolt && lane < kBlock; ++lane) {
      if (first_owners_[lane] == attacker(lane))
        match_ups_[lane] = tables_.setup.with_revolt(match_ups_[lane]);
    }
    const WordRow& dice = season_.dice.for_battle(static_cast<int>(battle_));
    for (int lane = 0; lane < kBlock; ++lane)
      drawn_[lane] = sample_.draw(match_ups_[lane], lane % kSets, dice[lane]);
  }

  FieldTables::Upset upset_in(int lane) const {
    if (!season_.shifts) return tables_.upsets[FieldTables::pair_of(attacker(lane), defender(lane))];
    // A sample may have no other winner, so no gap is taken as wider than rules can write, which is 10.
    constexpr double kLeastStanding = 4.5e-5;
    const double boost = season_.shifts->whole_boost(attacker(lane), defender(lane), lane);
    return {boost > 1 ? battle::Winner::defender : battle::Winner::attacker,
            static_cast<std::uint32_t>(std::max(std::min(boost, 1 / boost), kLeastStanding) * ~0U)};
  }

  // Fighting some upsets again, until there is a winner, multiplies the odds by just e^gap.
  void allow_for_skill(int lane) {
    const FieldTables::Upset upset = upset_in(lane);
    if (dice_[1][lane] <= upset.stands || winner(lane) != upset.winner) return;
    DiceStream dice({block_.seed, block_.first + lane, season_.number(), kRematch + battle_});
    do {
      drawn_[lane] = sample_.draw(match_ups_[lane], lane % kSets, dice());
      endings_[lane] = sample_.ending(drawn_[lane], breaks_of(lane));
    } while (winner(lane) == battle::Winner::draw || (winner(lane) == upset.winner && dice() > upset.stands));
  }

  // Skill changes only who wins, so it has no part in this.
  void force(int lane) {
    const Meeting game{season_.round, attacker(lane), defender(lane)};
    const std::optional<FirstBattle> first = awaited_battle(season_, block_, game, lane);
    if (!first) return;
    struct Drawn {
      Result attacker;
      std::uint32_t battle;
    };
    const auto read = [&](std::uint32_t drawn) -> Drawn {
      const battle::Winner side = sample_.endings()[sample_.ending(drawn, breaks_of(lane))].winner;
      if (side == battle::Winner::draw) return {Result::even, drawn};
      return {side == battle::Winner::attacker ? Result::won : Result::lost, drawn};
    };
    const auto again = [&](DiceStream& spare) {
      return read(sample_.draw(match_ups_[lane], lane % kSets, spare()));
    };
    drawn_[lane] = first->decide_again(game, read(drawn_[lane]), again).battle;
    endings_[lane] = sample_.ending(drawn_[lane], breaks_of(lane));
  }

  // Every sampled battle's result is decided here.
  void hand_in() {
    Row effects;
    Row pairs;
    for (int lane = 0; lane < kBlock; ++lane) {
      const battle::BreakPoints pair = breaks_of(lane);
      effects[lane] =
          static_cast<std::int16_t>(tables_.effects[endings_[lane]][card::Landless::of(defenders_[lane])]);
      pairs[lane] = static_cast<std::int16_t>(breaks::Attacker::pack(pair.attacker) |
                                              breaks::Defender::pack(pair.defender));
    }
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      write_reports(season_.reports[battle_],
                    season_.reports[season_.defender_place(static_cast<int>(battle_))], lane,
                    load(effects, lane), load(pairs, lane));
    }
  }

  void cede_province(int lane) {
    if (report::Fate::of(season_.reports[battle_][lane]) != static_cast<int>(Fate::took_province)) return;
    provinces_.hand_over({kinds_[lane], first_owners_[lane]}, defender(lane), attacker(lane), lane);
  }

  QuadRows dice_;
  WordRow match_ups_;
  WordRow endings_;
  Row kinds_{};  // of the provinces at stake
  Row first_owners_;
  Season& season_;
  const FieldTables& tables_;
  const field::Sample& sample_;
  const Block& block_;
  std::uint32_t battle_;
  const Row& attackers_;  // cards
  const Row& defenders_;
  Provinces& provinces_;
  WordRow& drawn_;
};

}  // namespace

void fight_in_the_field(Season& season, const Block& block) {
  for (int battle = 0; battle < season.config.battles_per_season(); ++battle)
    Fight(season, block, battle).play();
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
