#include "report/forecast_findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "io/text.hpp"

namespace wargauge {
namespace {

constexpr std::size_t kMostPlayersNamed = 8;

// These allow for the luck of the sample.
bool is_surely_above(const Estimate& chance, double line) {
  return chance.interval && chance.interval->low > line;
}
bool is_surely_below(const Estimate& chance, double line) {
  return chance.interval && chance.interval->high < line;
}

class ForecastWriter {
 public:
  ForecastWriter(const Shape& shape, const Forecast& forecast)
      : shape_(shape), forecast_(forecast), order_(forecast.order) {}

  Answer winner() const {
    std::vector<std::string> chances;
    for (const int seat : order_) {
      if (!is_surely_below(forecast_.wins(seat), forecast_.hopeless_line()))
        chances.push_back(with_chance(seat));
    }
    if (is_over())
      return {conclusion(),
              {fmt::format("Nobody else wins, or shares the win, in any of {}.", all_campaigns())}};
    return {conclusion(),
            {fmt::format("The {} of winning: {}.", chances.size() == 1 ? "chance" : "chances",
                         listed_up_to(2 * kMostPlayersNamed, chances))}};
  }

  std::optional<Answer> out_of_the_running() const {
    std::vector<std::string> all;
    std::vector<std::string> slim;
    std::vector<std::string> never;
    bool is_any_unsure = false;
    for (const int seat : order_) {
      const Estimate& wins = forecast_.wins(seat);
      if (!is_surely_below(wins, forecast_.hopeless_line())) {
        is_any_unsure = is_any_unsure || !is_surely_above(wins, forecast_.hopeless_line());
        continue;
      }
      all.push_back(name(seat));
      wins.value == 0 ? never.push_back(name(seat)) : slim.push_back(with_chance(seat));
    }
    if (is_over() || order_.size() < 2) return std::nullopt;
    const std::string line = fmt::format("a tenth of an even chance, which here is {}%",
                                         to_digits(100 * forecast_.hopeless_line(), 3));
    if (all.empty() && is_any_unsure)
      return Answer{"Nobody is surely out of the running.",
                    {fmt::format("That would take less than {}.", line)}};
    if (all.empty())
      return Answer{"Everyone is still in the running.", {fmt::format("Each has over {}.", line)}};
    Answer answer{fmt::format("{} {} out of the running.", listed_up_to(kMostPlayersNamed, all),
                              all.size() == 1 ? "is" : "are")};
    if (!slim.empty())
      answer.evidence.push_back(fmt::format("{} could yet win, but {} under {}.",
                                            listed_up_to(kMostPlayersNamed, slim),
                                            slim.size() == 1 ? "has" : "have", line));
    if (!never.empty())
      answer.evidence.push_back(fmt::format("{} {} none of {}.", listed_up_to(kMostPlayersNamed, never),
                                            never.size() == 1 ? "wins" : "win", all_campaigns()));
    return answer;
  }

  std::optional<Answer> game_to_watch() const {
    constexpr double kLittle = 0.005;
    const std::vector<ComingGame>& games = forecast_.games;
    if (games.empty() || is_over()) return std::nullopt;
    const ComingGame& greatest = *std::ranges::max_element(games, {}, &ComingGame::shift);
    if (greatest.shift + forecast_.shift_margin() < kLittle)
      return Answer{"No game that is known to be coming is likely to change who wins."};
    if (greatest.shift < forecast_.shift_margin())
      return Answer{"There are too few campaigns to say which game matters most."};

    // Of those that may matter most, the one that comes soonest.
    const auto is_close = [&](const ComingGame& game) {
      return game.shift >= greatest.shift - forecast_.shift_margin();
    };
    const ComingGame& chosen = *std::ranges::find_if(games, is_close);
    const auto rivals = std::ranges::count_if(games, is_close) - 1;
    Answer answer{
        fmt::format("{} is {}, in {} {}.",
                    rivals == 0 ? "The game that matters most" : "One of the games that matter most",
                    pair_in_words(shape_, chosen), shape_.words.round, chosen.round),
        {stakes_in_words(chosen)}};
    if (rivals > 0)
      answer.evidence.front() += fmt::format(
          " {} about as much.", count_of(rivals, "other game") + (rivals == 1 ? " matters" : " matter"));
    if (games.front().round == chosen.round || games.front().round != shape_.rounds_played + 1) return answer;
    const auto later = std::ranges::find_if(
        games, [&](const ComingGame& game) { return game.round != games.front().round; });
    const ComingGame& next = *std::ranges::max_element(games.begin(), later, {}, &ComingGame::shift);
    if (next.shift > std::max(kLittle, forecast_.shift_margin()))
      answer.evidence.push_back(fmt::format("In the next {}, watch {}. {}", shape_.words.round,
                                            pair_in_words(shape_, next), stakes_in_words(next)));
    return answer;
  }

 private:
  const std::string& name(int seat) const { return shape_.players[seat]; }
  std::string with_chance(int seat) const {
    return fmt::format("{} ({})", name(seat), percent(forecast_.wins(seat)));
  }
  std::string all_campaigns() const {
    return fmt::format("the {} that {} played",
                       count_of(static_cast<std::int64_t>(forecast_.campaigns), "campaign"),
                       forecast_.campaigns == 1 ? "was" : "were");
  }

  bool is_over() const {
    const Estimate& best = forecast_.wins(order_.front());
    return best.value == 1 && is_surely_above(best, 0.99);
  }

  std::string conclusion() const {
    const std::string& leader = name(order_.front());
    const Estimate& best = forecast_.wins(order_.front());
    if (is_over()) return fmt::format("It is as good as over: {} wins.", leader);
    const auto is_hopeless = [this](int seat) {
      return is_surely_below(forecast_.wins(seat), forecast_.hopeless_line());
    };
    if (order_.size() > 1 && std::ranges::all_of(std::span(order_).subspan(1), is_hopeless))
      return fmt::format("It is all but over: only {} has a real hope.", leader);
    if (is_surely_above(best, 0.8))
      return fmt::format("{} is very likely to win, but it is not over.", leader);
    if (is_surely_above(best, 0.5))
      return fmt::format("{} is more likely to win than not, but it is not over.", leader);
    if (!best.interval || best.half_width() > 0.05)
      return "There are too few campaigns to say who is likely to win.";
    const bool stands_out =
        order_.size() > 1 && is_surely_below(forecast_.wins(order_[1]), 0.95 * best.interval->low);
    return stands_out ? fmt::format("{} is the favourite, but it is still open.", leader)
                      : "It is still open, with no clear favourite.";
  }

  std::string stakes_in_words(const ComingGame& game) const {
    const ComingGame::Stakes& most = stakes_to_tell(game);
    if (!most.if_one_wins || !most.if_other_wins) return "One of them never wins it, but it may be drawn.";
    const bool is_others = most.seat == game.other;
    return fmt::format("{}'s chance of winning the campaign becomes {} if {} wins it, and {} if {} does.",
                       name(most.seat), percent(is_others ? *most.if_other_wins : *most.if_one_wins),
                       name(is_others ? game.other : game.one),
                       percent(is_others ? *most.if_one_wins : *most.if_other_wins),
                       name(is_others ? game.one : game.other));
  }

  const Shape& shape_;
  const Forecast& forecast_;
  const std::vector<int>& order_;
};

}  // namespace

const ComingGame::Stakes& stakes_to_tell(const ComingGame& game) {
  const auto is_told = [&game](const ComingGame::Stakes& one) {
    return (one.seat == game.one || one.seat == game.other) &&
           one.swing() >= 0.9 * game.stakes.front().swing();
  };
  const auto found = std::ranges::find_if(game.stakes, is_told);
  return found != game.stakes.end() ? *found : game.stakes.front();
}

std::string pair_in_words(const Shape& shape, const ComingGame& game) {
  return fmt::format("{} against {}", shape.players[game.one], shape.players[game.other]);
}

std::vector<Answer> forecast_in_words(const Shape& shape, const Forecast& forecast) {
  const ForecastWriter writer(shape, forecast);
  std::vector<Answer> answers = {writer.winner()};
  for (const std::optional<Answer>& answer : {writer.out_of_the_running(), writer.game_to_watch()}) {
    if (answer) answers.push_back(*answer);
  }
  return answers;
}

}  // namespace wargauge
