#include "report/verdict.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "analysis/difference.hpp"
#include "analysis/figures.hpp"
#include "io/text.hpp"
#include "report/evenings.hpp"
#include "report/way_ranges.hpp"

namespace wargauge {
namespace {

using Obstacle = Assessment::Obstacle;

constexpr double kLittle = 0.15;  // of a difference

// What to conclude, in the order of Excess.
using Conclusions = std::array<std::string, 6>;

std::string conclude(const Grade& grade, const Estimate& excess, const Conclusions& conclusions) {
  const std::string& words = conclusions[static_cast<int>(grade.excess)];
  if (grade.excess == Excess::lower && band_of(-excess.interval->high) == Excess::slight)
    return words + ", if only a little.";
  return words + (grade.or_worse ? ", if not worse." : ".");
}

std::string conclude(const Assessment& found, const Conclusions& conclusions) {
  return conclude(*found.grade, *found.excess, conclusions);
}

// After a figure of the same kind, which has said of what.
std::string briefly(const Estimate& rate) { return rate.is_ruled_out ? "never" : percent(rate); }

class VerdictWriter {
 public:
  VerdictWriter(const PlayedVariant& variant, const Assessment& spiral)
      : variant_(variant), spiral_(spiral), shape_(variant.shape), words_(shape_.words) {}

  std::optional<Answer> endlessness() const {
    constexpr double kMany = 0.01;
    const std::optional<Estimate> stopped = figure(core::cut_short_rate);
    if (!stopped || stopped->value < kMany) return std::nullopt;
    return Answer{"Some campaigns do not end.",
                  {fmt::format("{} were stopped as they stood, at the limit of {}.",
                               capitalised(percent(*stopped)), count_of(kMaxRounds, words_.round))}};
  }

  Answer harshness(const Assessment& found) const {
    const Headline& own = *shape_.headline;
    if (!found.estimate)
      return {own.subject + " cannot be judged.",
              {"These campaigns hold no case to count, of whether " + uncapitalised(own.event) + '.'}};
    const std::string evidence =
        fmt::format("{} {}{}.", own.event, how_often(*found.estimate), in_control(own.measure));
    if (!found.grade)
      return {"",
              {evidence + (variant_.control != nullptr
                               ? " The control holds no such cases, so there is nothing to judge that by."
                               : "")}};
    const auto say = [&own](Excess excess) {
      return fmt::format("{} are {}", own.subject, harshness_in_words(excess));
    };
    using enum Excess;
    return {conclude(found, {"Too few campaigns to say how harsh the rules are", say(negligible), say(lower),
                             say(slight), say(clear), say(strong)}),
            {evidence}};
  }

  // Those with a judgement get an answer each, and the others share one. The designer's first is its
  // conclusion, so that no screen is too small for it.
  std::vector<Answer> highlights(const WayRanges& ranges) const {
    std::vector<Answer> answers;
    std::vector<std::string> stated;
    std::optional<Answer> ranged;  // the bare figures that hang
    for (const Highlight& highlight : shape_.highlights) {
      const auto& [measure, sentence, judgement] = highlight;
      const std::optional<Estimate> found = figure(measure);
      if (!found) continue;
      const std::string evidence = fmt::format(fmt::runtime(sentence), in_words(*found, kind_of(measure))) +
                                   (variant_.has_telling_control() ? in_control(measure) : "") + '.';
      const std::optional<Estimate> excess =
          judgement && variant_.control != nullptr
              ? difference({{1, variant_.rules.measure(measure)}, {-1, variant_.control->measure(measure)}})
              : std::nullopt;
      Answer answer{"", {evidence}};
      if (excess) {
        const auto& [unclear, level, lower, higher] = *judgement;
        answer.conclusion =
            conclude(grade_of(*excess), *excess,
                     {unclear, level, lower, higher + " a little", higher, higher + " badly"});
      }
      ranges.qualify(answer, highlight);
      if (answer.conclusion.empty()) {
        stated.push_back(evidence);
      } else if (excess) {
        answers.push_back(std::move(answer));
      } else if (!ranged) {
        ranged = std::move(answer);
      } else {
        ranged->evidence.push_back(answer.conclusion + ' ' + answer.evidence.front());
      }
    }
    if (ranged) answers.push_back(*ranged);
    if (stated.empty()) return answers;
    const bool are_designers = shape_.measures[shape_.highlights.front().measure].topic == kOwnTopic;
    answers.insert(answers.begin(), are_designers ? Answer{stated.front(), {stated.begin() + 1, stated.end()}}
                                                  : Answer{"", {fmt::to_string(fmt::join(stated, " "))}});
    return answers;
  }

  Answer spirals(const Assessment& found) const {
    if (!found.estimate)
      return {"Spirals cannot be judged.",
              {fmt::format("No {} lost a {} and then fought again.", shape_.player, words_.round)}};
    Answer answer{
        "",
        {fmt::format("After a lost {}, a {} loses the next too{} {}{}.", words_.round, shape_.player,
                     has_idle_rounds() ? " (idle ones aside)" : "", how_often(*found.estimate),
                     found.baseline ? fmt::format("; {}, {}", kByLuck, briefly(*found.baseline)) : "") +
             odds_part(found),
         battle_by_battle(), upsets()}};
    if (found.grade)
      answer.conclusion =
          conclude(found, {"Too few campaigns to say whether losses spiral",
                           "Losses do not spiral to speak of", "The rules help losers back up",
                           "Losses spiral a little", "Losses spiral", "Losses spiral badly"});
    allow_for_the_draw(answer, found);
    return answer;
  }

  Answer snowballing(const Assessment& found) const {
    constexpr const char* kUnjudged = "Snowballing cannot be judged.";
    if (!found.estimate)
      return {kUnjudged,
              {fmt::format("That needs some who win their first {}, and some who lose it.", words_.round)}};
    const std::string evidence = fmt::format(
        "Of those who win their first {}{}, {} win the campaign; of those who lose it, {}. That is a gap of "
        "{}{}.",
        words_.round, has_idle_rounds() ? " with a battle" : "", percent(*figure(found.measure)),
        percent(*figure(found.measure + 1)), points(*found.estimate),
        found.baseline ? fmt::format("; {}, {}", kByLuck, points(*found.baseline)) : "");
    if (found.obstacle == Obstacle::by_design)
      return {"In a knock-out, snowballing does not arise.", {evidence}};
    if (found.obstacle == Obstacle::hidden_winner)
      return {kUnjudged,
              {fmt::format(
                  "{} But the {} do not show who wins, so there is no saying what luck alone would give.",
                  evidence, words_.holdings)}};
    if (!found.grade) return {"", {evidence}};

    Answer answer{
        conclude(found, {"Too few campaigns to say whether leaders snowball",
                         "Leaders do not snowball to speak of", "The rules pull leaders back",
                         "Leaders snowball a little", "Leaders snowball", "Leaders snowball badly"}),
        {evidence + odds_part(found)}};
    const bool odds_stay_even = spiral_.grade && spiral_.grade->excess == Excess::negligible;
    if (found.is_worse_than_baseline() && shape_.can_anyone_leave && shape_.splices_twins)
      answer.evidence.front() += " If players leave because they are losing, that is counted in it.";
    else if (found.is_worse_than_baseline() && !found.through_odds && odds_stay_even)
      answer.evidence.front() += fmt::format(
          " It does not come through the odds of battle, since losses do not spiral: look to what moves the "
          "{}.",
          words_.holdings);
    allow_for_the_draw(answer, found);
    return answer;
  }

  Answer elimination(const Assessment& found) const {
    const Estimate any = *figure(core::any_elimination_rate);
    const std::string players = plural(shape_.player);
    if (any.value == 0 && !(found.baseline && found.baseline->value > 0)) {
      if (!any.interval || !found.grade || found.grade->excess == Excess::unclear)
        return {fmt::format("Too few campaigns to say whether {} are ever {}.", players, words_.out)};
      return {fmt::format("No {} was ever {}.", shape_.player, words_.out)};
    }
    const bool is_at_end = found.counts_players_out_at_end();
    const int of_players = is_at_end ? found.measure : core::elimination_rate;
    const auto beside = [&](int measure) { return found.grade ? in_control(measure) : ""; };
    const std::string someone = fmt::format("Someone is {} at some point in {} of campaigns{}.", words_.out,
                                            percent(any), beside(core::any_elimination_rate));
    const std::string share =
        fmt::format("{} {} of {}{}.", is_at_end ? "At the end, so are" : "It happens to",
                    percent(*figure(of_players)), players, beside(of_players));
    if (found.obstacle == Obstacle::by_design)
      return {fmt::format("Being {} is {}, and no fault.", words_.out,
                          shape_.player_count() == 2 ? "how one of two sides loses" : "part of the format"),
              {someone + ' ' + share}};
    if (!found.grade) return {someone, {share + " There is no baseline to judge that by."}};
    const auto say = [&](const char* how) {
      return fmt::format("{} are {} {} {}", capitalised(players), words_.out, how, shape_.in_control);
    };
    return {
        conclude(found,
                 {fmt::format("Too few campaigns to say whether the rules leave {} {}", players, words_.out),
                  say("about as often as"), say("less often than"), say("a little more often than"),
                  say("more often than"), say("far more often than")}),
        {someone + ' ' + share}};
  }

  Answer seats(const Assessment& found) const {
    const auto wins = [this](int player) {
      return percent(*figure(variant_.rules.index().place_of(player, seat::win_rate)));
    };
    const std::string& best = shape_.players[found.best_seat];
    const bool are_all_alike =
        std::ranges::count(variant_.seat_kinds, variant_.seat_kinds.front()) == shape_.player_count();
    if (!found.grade)
      return {shape_.rounds_played > 0 ? "The campaign is under way, so the seats are not judged."
                                       : "The seats are set up to differ.",
              {fmt::format("{} wins most campaigns, {}; and {} fewest, {}.{}", best, wins(found.best_seat),
                           shape_.players[found.worst_seat], wins(found.worst_seat),
                           shape_.doubts_skills ? " That allows for the doubt about their skills." : "")}};
    const std::string seats = are_all_alike ? "the seats" : "seats with the same settings";
    const std::string favour = fmt::format(", in {}'s favour", best);
    Answer answer{conclude(found, {fmt::format("Too few campaigns to say whether {} are equal", seats),
                                   capitalised(seats) + " are equal, or nearly", "",
                                   capitalised(seats) + " are a little unequal" + favour,
                                   capitalised(seats) + " are unequal" + favour,
                                   capitalised(seats) + " are badly unequal" + favour})};
    answer.evidence = {
        found.is_worse_than_baseline()
            ? fmt::format("{} wins {} of campaigns, and {} {}{}{}.", best, wins(found.best_seat),
                          shape_.players[found.worst_seat],
                          wins(found.worst_seat).starts_with("under") ? "" : "only ", wins(found.worst_seat),
                          shape_.tells_seats_apart ? ". The rules tell the seats apart"
                                                   : ", though the rules give them the same settings")
            : fmt::format("The two that are furthest apart win {} and {} of campaigns.",
                          wins(found.best_seat), wins(found.worst_seat))};
    return answer;
  }

  Answer evenings(const Assessment& found) const { return wasted_evenings(variant_, found); }

 private:
  MeasureKind kind_of(int measure) const {
    return measure < std::ssize(shape_.measures) ? shape_.measures[measure].kind : MeasureKind::rate;
  }
  std::optional<Estimate> figure(int measure) const {
    return estimate(variant_.rules.measure(measure), kind_of(measure));
  }

  // "; with even odds, 12%".
  std::string in_control(int measure) const {
    const MeasureKind kind = kind_of(measure);
    const std::optional<Estimate> found =
        variant_.control != nullptr ? estimate(variant_.control->measure(measure), kind) : std::nullopt;
    return found ? fmt::format("; {}, {}", shape_.in_control,
                               kind == MeasureKind::rate ? briefly(*found) : in_words(*found, kind))
                 : "";
  }

  static std::string odds_part(const Assessment& found) {
    const bool has_excess =
        found.is_worse_than_baseline() || (found.grade && found.grade->excess == Excess::lower);
    return has_excess ? odds_in_words(*found.excess, found.through_odds) : "";
  }

  bool has_idle_rounds() const { return figure(core::idle_rate).value_or(Estimate()).value > 0; }

  // What is drawn once cannot be told from what carries over, unless the control accounts for it all. Where
  // there can be no control, the conclusion itself says so.
  void allow_for_the_draw(Answer& answer, const Assessment& found) const {
    std::erase(answer.evidence, "");
    if (shape_.drawn_once.empty() || !found.is_worse_than_baseline()) return;
    if (found.through_odds && found.through_odds->value > (1 - kLittle) * found.excess->value) return;
    if (!shape_.no_control.empty())
      answer.conclusion.insert(answer.conclusion.size() - 1, ", counting the luck of " + shape_.drawn_once);
    answer.evidence.insert(answer.evidence.begin() + 1,
                           fmt::format("Whatever luck settles for a whole campaign, such as {}, has the same "
                                       "look and is counted in that.",
                                       shape_.drawn_once));
  }

  // Only if a round can hold several of a player's battles.
  std::string battle_by_battle() const {
    const Ratio battles = variant_.rules.common(common::repeat_battle_loss_rate);
    const std::optional<Estimate> again = estimate(battles, MeasureKind::rate);
    if (!again || battles.denominator == variant_.rules.measure(core::repeat_loss_rate).denominator)
      return "";
    return fmt::format(
        "A {} is lost if more of its battles are lost than won. Battle by battle, a loss is followed by "
        "another {}, where {:.0f}% of all battles are lost.",
        words_.round, how_often(*again), 50 * (1 - figure(core::draw_rate)->value));
  }

  std::string upsets() const {
    constexpr double kTooVague = 0.15;
    const SumIndex& index = variant_.rules.index();
    const std::optional<Estimate> all = figure(index.place_of(common::underdog_win_rate));
    if (!all) return "";
    std::vector<std::string> by_gap;
    for (const auto& [measure, gap] : {std::pair(common::underdog_small_gap_rate, "up to a tenth"),
                                       {common::underdog_medium_gap_rate, "up to a third"},
                                       {common::underdog_large_gap_rate, "over a third"}}) {
      if (const std::optional<Estimate> found = figure(index.place_of(measure));
          found && found->interval && found->half_width() < kTooVague)
        by_gap.push_back(
            fmt::format("{} if {}{}", percent(*found), by_gap.empty() ? "the gap is " : "", gap));
    }
    return fmt::format("Draws aside, the side that is behind in {} wins {} of battles{}.",
                       shape_.strength_in_words(), percent(*all),
                       by_gap.empty() ? "" : ": " + listed(by_gap));
  }

  const PlayedVariant& variant_;
  const Assessment& spiral_;
  const Shape& shape_;
  const Vocabulary& words_;
};

}  // namespace

std::string_view harshness_in_words(Excess excess) {
  constexpr std::array kWords = {"unclear", "not harsh",    "kinder than no carry-over at all",
                                 "mild",    "fairly harsh", "harsh"};
  return kWords[static_cast<int>(excess)];
}

std::string odds_in_words(const Estimate& whole, const std::optional<Estimate>& through_odds) {
  if (!through_odds || !through_odds->interval || through_odds->half_width() > std::abs(whole.value) / 2)
    return "";
  const double share = through_odds->value / whole.value;
  if (share < -kLittle)
    return fmt::format(" The odds of battle pull the other way, by {}.", size_in_points(*through_odds));
  if (share < kLittle) return " Little or none of the difference comes through the odds of battle.";
  if (share > 1 - kLittle) return " All or most of the difference comes through the odds of battle.";
  return fmt::format(" Of the difference of {}, the odds of battle make {}.", size_in_points(whole),
                     size_in_points(*through_odds));
}

std::vector<Answer> verdict_in_words(const PlayedVariant& variant,
                                     const std::vector<Assessment>& assessments) {
  return verdict_in_words(variant, assessments, WayRanges(variant, assessments, {}));
}

std::vector<Answer> verdict_in_words(const PlayedVariant& variant, const std::vector<Assessment>& assessments,
                                     const WayRanges& ranges) {
  const VerdictWriter writer(variant, assessments[static_cast<int>(Question::spiral)]);
  std::vector<Answer> answers;
  if (const std::optional<Answer> warning = writer.endlessness()) answers.push_back(*warning);
  const auto add = [&](Question question, Answer (VerdictWriter::*write)(const Assessment&) const) {
    const Assessment& found = assessments[static_cast<int>(question)];
    if (found.obstacle == Obstacle::not_asked) return;
    answers.push_back((writer.*write)(found));
    if (found.grade && found.grade->excess >= Excess::clear)
      answers.back().gravity = static_cast<int>(found.grade->excess);
    ranges.qualify(answers.back(), question);
  };
  add(Question::harshness, &VerdictWriter::harshness);
  std::ranges::move(writer.highlights(ranges), std::back_inserter(answers));
  add(Question::spiral, &VerdictWriter::spirals);
  add(Question::snowball, &VerdictWriter::snowballing);
  add(Question::elimination, &VerdictWriter::elimination);
  add(Question::seats, &VerdictWriter::seats);
  add(Question::evenings, &VerdictWriter::evenings);
  std::ranges::stable_partition(answers, [](const Answer& answer) { return !answer.hangs; });
  return answers;
}

}  // namespace wargauge
