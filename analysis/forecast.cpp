#include "analysis/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "sim/hope_table.hpp"

namespace wargauge {
namespace {

// With Wilson's interval. A shared win varies less than a whole one, so it errs on the wide side.
std::optional<Estimate> share_of_campaigns(double wins, double campaigns) {
  constexpr double kReach = 1.96;
  if (campaigns == 0) return std::nullopt;
  const double share = wins / campaigns;
  const double extra = kReach * kReach / campaigns;
  const double middle = (share + extra / 2) / (1 + extra);
  const double arm = kReach * std::sqrt((share * (1 - share) + extra / 4) / campaigns) / (1 + extra);
  return Estimate{share, Interval{std::sqrt(share * (1 - share) / campaigns), std::max(0.0, middle - arm),
                                  std::min(1.0, middle + arm)}};
}

ComingGame weigh_game(const Fixture& fixture, const Shape& shape, double all_campaigns) {
  ComingGame game{shape.rounds_played + fixture.round + 1, fixture.one, fixture.other};
  const auto times = [&](int outcome) { return static_cast<double>(fixture.campaigns[outcome]); };
  const double played = times(0) + times(1) + times(2);
  for (int seat = 0; seat < shape.player_count() && played > 0; ++seat) {
    const auto wins = [&](int outcome) {
      return static_cast<double>(fixture.win_parts[seat][outcome]) / kWinParts;
    };
    const double beforehand = (wins(0) + wins(1) + wins(2)) / played;
    for (const int outcome : {0, 1, 2})
      game.shift += std::abs(wins(outcome) - beforehand * times(outcome)) / 2 / all_campaigns;
    game.stakes.push_back(
        {seat, share_of_campaigns(wins(2), times(2)), share_of_campaigns(wins(0), times(0))});
  }
  std::ranges::stable_sort(game.stakes, std::greater(), &ComingGame::Stakes::swing);
  return game;
}

}  // namespace

double ComingGame::Stakes::swing() const {
  return if_one_wins && if_other_wins ? std::abs(if_one_wins->value - if_other_wins->value) : 0;
}

double Forecast::average_place(int seat) const {
  double sum = 0;
  for (std::size_t place = 0; place < chances[seat].size(); ++place)
    sum += static_cast<double>(place + 1) * chances[seat][place].value;
  return sum;
}

double Forecast::hopeless_line() const { return kHopelessShare / static_cast<double>(chances.size()); }

// A campaign moves a shift by a half at most, either way.
double Forecast::shift_margin() const { return 2 / std::sqrt(static_cast<double>(campaigns)); }

Forecast make_forecast(const Shape& shape, const Outlook& outlook) {
  Forecast forecast{outlook.campaigns};
  for (const std::vector<GroupSums>& places : outlook.places) {
    std::vector<Estimate>& chances = forecast.chances.emplace_back();
    for (const GroupSums& sums : places)
      chances.push_back(*estimate(
          {sums, outlook.campaigns_by_group, outlook.campaigns, shape.sampled_battles}, MeasureKind::rate));
  }
  forecast.order.resize(outlook.places.size());
  std::iota(forecast.order.begin(), forecast.order.end(), 0);
  std::ranges::stable_sort(forecast.order, {}, [&forecast](int seat) {
    return std::pair(-forecast.wins(seat).value, forecast.average_place(seat));
  });
  for (const Fixture& fixture : outlook.fixtures)
    forecast.games.push_back(weigh_game(fixture, shape, static_cast<double>(outlook.campaigns)));
  std::erase_if(forecast.games, [](const ComingGame& game) { return game.stakes.empty(); });
  return forecast;
}

std::string forecast_csv(const Shape& shape, const Forecast& forecast, CsvStyle style) {
  CsvWriter csv({"player", "place", "chance", "std_error"}, style);
  for (int seat = 0; seat < shape.player_count(); ++seat) {
    std::int64_t place = 0;
    for (const Estimate& chance : forecast.chances[seat]) {
      csv.text(shape.players[seat]).whole(++place).real(chance.value);
      csv.real(chance.interval ? std::optional(chance.interval->std_error) : std::nullopt);
    }
  }
  return std::move(csv).finish();
}

}  // namespace wargauge
