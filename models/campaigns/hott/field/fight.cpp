// Under the field model a battle is drawn from those played beforehand, in the lane's own set. Each step is
// done for all of a season's battles before the next, so that none waits on a look-up.

#include <algorithm>
#include <boost/container/static_vector.hpp>
#include <cassert>
#include <utility>

#define HWY_TARGET_INCLUDE "models/campaigns/hott/field/fight.cpp"
#include "models/campaigns/hott/season_lanes.hpp"

HWY_BEFORE_NAMESPACE();
namespace wargauge::hott::HWY_NAMESPACE {
namespace {

HWY_INLINE Words widened(const RowOf<std::uint16_t>& row, int lane) {
  return hn::PromoteTo(WordTag(), hn::Load(hn::Rebind<std::uint16_t, WordTag>(), &row[lane]));
}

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

  void choose_battles() {
    const bool differ = provinces_.differ();
    if (differ || skills_differ())
      roll_block({block_.seed, block_.first, season_.number(), kField + battle_}, 0, dice_);
    for (int lane = 0; differ && lane < kBlock; ++lane) {
      const Province named = name_province(lane);
      kinds_[lane] = static_cast<std::int16_t>(named.kind);
      first_owners_[lane] = static_cast<std::int16_t>(named.first_owner);
    }
    find_match_ups();
    find_breaks();
    tables_.brief ? draw_in_lanes() : draw_one_by_one();
  }

  void look_up_stops(field::Side side) {
    if (tables_.brief) look_up(tables_.brief->stops.data(), places_[side], stops_[side]);
  }

  void find_endings() {
    if (tables_.brief) {
      for (int lane = 0; lane < kBlock; lane += kWordLanes) {
        store(endings_, lane,
              hn::Min(widened(stops_[0], lane), widened(stops_[1], lane)) & word(BriefSample::kClassMask));
      }
      assert(std::cmp_equal(endings_[0],
                            class_number(bands_of(season_.config),
                                         sample_.endings()[sample_.ending(drawn_[0], breaks_of(0))])));
    }
    if (skills_differ()) {
      for (int lane = 0; lane < kBlock; ++lane) allow_for_skill(lane);
    }
    if (may_force(season_, block_)) {
      for (int lane = 0; lane < block_.count; ++lane) force(lane);
    }
    for (int lane = 0; lane < kBlock; lane += kWordLanes) {
      store(places_[0], lane,
            hn::ShiftLeft<1>(load(endings_, lane)) + unpack<card::Landless>(load_words(defenders_, lane)));
    }
  }

  void look_up_effects() { look_up(tables_.effects.data(), places_[0], effects_); }

  // Every sampled battle's result is decided here.
  void hand_in() {
    Row& attackers = season_.reports[battle_];
    Row& defenders = season_.reports[season_.defender_place(static_cast<int>(battle_))];
    for (int lane = 0; lane < kBlock; lane += kLanes)
      write_reports(attackers, defenders, lane, load(effects_, lane), load(breaks_, lane));
    if (season_.may_miss_games) call_off_missed_games(season_, static_cast<int>(battle_));
    if (!provinces_.differ()) return;
    for (int lane = 0; lane < kBlock; ++lane) cede_province(lane);
  }

 private:
  bool skills_differ() const { return season_.shifts || !tables_.upsets.empty(); }
  int attacker(int lane) const { return card::Seat::of(attackers_[lane]); }
  int defender(int lane) const { return card::Seat::of(defenders_[lane]); }
  battle::BreakPoints breaks_of(int lane) const {
    return tables_.breaks[card::Morale::of(attackers_[lane])][card::Morale::of(defenders_[lane])];
  }
  battle::Winner winner(int lane) const { return tables_.winner(static_cast<int>(endings_[lane])); }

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

  void find_match_ups() {
    if (sample_.match_ups() == 1) {
      for (int lane = 0; lane < kBlock; lane += kWordLanes) store(match_ups_, lane, word(0));
      return;
    }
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
  }

  void find_breaks() {
    for (int lane = 0; lane < kBlock; lane += kLanes) {
      store(breaks_, lane,
            hn::ShiftLeft<breaks::Attacker::kShift>(unpack<card::Morale>(load(attackers_, lane))) |
                hn::ShiftLeft<breaks::Defender::kShift>(unpack<card::Morale>(load(defenders_, lane))));
    }
    if (tables_.packed_breaks.empty()) return;
    const Row morales = breaks_;
    look_up(tables_.packed_breaks.data(), morales, breaks_);
  }

  void take(int lane, std::uint32_t drawn) {
    drawn_[lane] = drawn;
    endings_[lane] = tables_.ending(drawn, breaks_of(lane));
  }

  void draw_one_by_one() {
    const WordRow& dice = season_.dice.for_battle(static_cast<int>(battle_));
    for (int lane = 0; lane < kBlock; ++lane)
      drawn_[lane] = sample_.draw(match_ups_[lane], lane % kSets, dice[lane]);
    for (int lane = 0; lane < kBlock; ++lane) take(lane, drawn_[lane]);
  }

  // As Sample::draw, and then BriefSample::place.
  void draw_in_lanes() {
    static_assert(BriefSample::kMostBattles / kSets <= 0xFFFF && kSets % kWordLanes == 0);
    const WordRow& dice = season_.dice.for_battle(static_cast<int>(battle_));
    const Words turns = word(sample_.per_table());
    const Words tables = word(sample_.match_ups());
    const Words per_battle = word(tables_.brief->per_battle);
    for (int lane = 0; lane < kBlock; lane += kWordLanes) {
      const Words die = load(dice, lane);
      const Words turn = hn::ShiftRight<16>(hn::ShiftRight<16>(die) * turns +
                                            hn::ShiftRight<16>((die & word(0xFFFF)) * turns));
      const Words drawn =
          (turn * tables + load(match_ups_, lane)) * word(kSets) + hn::Iota(WordTag(), lane % kSets);
      const Words pair = load_words(breaks_, lane);
      store(drawn_, lane, drawn);
      const Words first = drawn * per_battle - word(2);
      store(places_[0], lane, first + hn::ShiftLeft<1>(unpack<breaks::Attacker>(pair)));
      store(places_[1], lane, first + hn::ShiftLeft<1>(unpack<breaks::Defender>(pair)) + word(1));
    }
    assert(drawn_[1] == sample_.draw(match_ups_[1], 1, dice[1]));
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
      take(lane, sample_.draw(match_ups_[lane], lane % kSets, dice()));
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
      const battle::Winner side = tables_.winner(tables_.ending(drawn, breaks_of(lane)));
      if (side == battle::Winner::draw) return {Result::even, drawn};
      return {side == battle::Winner::attacker ? Result::won : Result::lost, drawn};
    };
    const auto again = [&](DiceStream& spare) {
      return read(sample_.draw(match_ups_[lane], lane % kSets, spare()));
    };
    take(lane, first->decide_again(game, read(drawn_[lane]), again).battle);
  }

  void cede_province(int lane) {
    if (report::Fate::of(season_.reports[battle_][lane]) != static_cast<int>(Fate::took_province)) return;
    provinces_.hand_over({kinds_[lane], first_owners_[lane]}, defender(lane), attacker(lane), lane);
  }

  QuadRows dice_;
  WordRow match_ups_;
  std::array<WordRow, 2> places_;              // of the next look-ups
  std::array<RowOf<std::uint16_t>, 2> stops_;  // the attacker's, and the defender's
  WordRow endings_;
  Row breaks_;  // packed
  Row effects_;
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
  boost::container::static_vector<Fight, kMaxBattles> fights;
  for (int battle = 0; battle < season.config.battles_per_season(); ++battle)
    fights.emplace_back(season, block, battle).choose_battles();
  for (Fight& each : fights) each.look_up_stops(field::kAttacker);
  for (Fight& each : fights) each.look_up_stops(field::kDefender);
  for (Fight& each : fights) each.find_endings();
  for (Fight& each : fights) each.look_up_effects();
  for (Fight& each : fights) each.hand_in();
}

}  // namespace wargauge::hott::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
