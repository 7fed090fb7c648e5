
#include <fmt/format.h>

#include <numeric>

#include "analysis/figures.hpp"
#include "analysis/rounds.hpp"
#include "io/text.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

Estimate estimate_of(const Average& average) {
  if (!average.std_error) return {average.mean};
  const double arm = 1.96 * *average.std_error;
  return {average.mean, Interval{*average.std_error, average.mean - arm, average.mean + arm}};
}

// There is room for what has not happened yet in so many campaigns.
Estimate share_of(const Average& average, std::uint64_t campaigns) {
  Estimate share = estimate_of(average);
  if (!share.interval) return share;
  const double unseen = kUnseenCases / static_cast<double>(campaigns);
  share.interval->low = std::max(0.0, std::min(share.interval->low, share.value * (1 - unseen)));
  share.interval->high =
      std::min(1.0, std::max(share.interval->high, share.value + (1 - share.value) * unseen));
  return share;
}

// Up to the last round that one campaign in a hundred reaches.
std::vector<RoundSummary> rounds_of(const Batch& batch) {
  std::vector<RoundSummary> rounds =
      summarise_rounds(batch.profile(), batch.shape().player_count(), batch.shape().sampled_battles > 0);
  while (100 * rounds.back().campaigns < rounds.front().campaigns) rounds.pop_back();
  return rounds;
}

Mark fan_mark(const std::string& series, std::int64_t round, const Spread& spread) {
  const auto [lowest, low, middle, high, highest] = spread.amounts;
  const Estimate mean = estimate_of(spread.average);
  return {
      series,
      round,
      mean.value,
      fmt::format("{}; half from {} to {}, nine in ten from {} to {}", table_figure(mean, MeasureKind::mean),
                  plain_number(low), plain_number(high), plain_number(lowest), plain_number(highest)),
      Mark::Band{lowest, highest},
      Mark::Band{low, high}};
}

// Returns whether its campaigns differ in length.
bool add_rounds(const NamedBatch& variant, Chart& fan, Chart& survival) {
  constexpr std::size_t kMostDrawn = 120;
  const std::vector<RoundSummary> rounds = rounds_of(variant.batch);
  const std::int64_t played = variant.batch.shape().rounds_played;
  survival.marks.push_back({variant.name, played, 1, "100%", Mark::Band{1, 1}});
  for (std::size_t round = 0; round < rounds.size(); round += 1 + (rounds.size() - 1) / kMostDrawn) {
    const auto number = played + static_cast<std::int64_t>(round + 1);
    if (rounds[round].condition.is_known)
      fan.marks.push_back(fan_mark(variant.name, number, rounds[round].condition));
    const Estimate left = share_of(rounds[round].never_out, rounds.front().campaigns);
    survival.marks.push_back(mark_of(variant.name, number, left, table_figure(left, MeasureKind::rate)));
  }
  return rounds.back().campaigns < rounds.front().campaigns;
}

using PlayersAt = std::map<double, std::uint32_t>;

double players_in(const PlayersAt& players_at) {
  return std::accumulate(players_at.begin(), players_at.end(), 0.0,
                         [](double sum, const auto& entry) { return sum + entry.second; });
}

// The least amount that all but one player in a thousand are at or below.
double usual_top(const PlayersAt& players_at) {
  const double few = players_in(players_at) / 1000;
  auto top = players_at.rbegin();
  for (double above = top->second; above < few;) above += (++top)->second;
  return top->first;
}

Chart final_holdings(std::span<const NamedBatch> variants) {
  constexpr double kMostBars = 25;
  const std::string& holdings = variants.front().batch.shape().words.holdings;
  std::vector<PlayersAt> series;
  double bottom = 0;
  double top = -HUGE_VAL;
  bool are_whole = true;
  for (const NamedBatch& variant : variants) {
    const PlayersAt& players_at = series.emplace_back(variant.batch.profile().final_distribution().all());
    bottom = std::min(bottom, players_at.begin()->first);
    top = std::max(top, usual_top(players_at));
    are_whole = are_whole && std::ranges::all_of(players_at, [](const auto& entry) {
                  return entry.first == std::floor(entry.first);
                });
  }
  double width = are_whole || top - bottom >= kMostBars / 2 ? 1 : 0.5;
  for (int step = 0; (top - bottom) / width >= kMostBars; ++step)
    width *= step % 3 == 1 ? 2.5 : 2;  // 1, 2, 5, 10
  const auto bar_of = [&](double amount) {
    return static_cast<std::size_t>(std::floor(std::min(amount, top) / width) - std::floor(bottom / width));
  };

  Chart chart{
      Chart::Kind::bars,
      capitalised(holdings) + " at the end",
      fmt::format("The share of players who finish with each amount{}. The last bar includes any higher.",
                  width > 1 || !are_whole ? fmt::format(", in bands of {}", plain_number(width)) : ""),
      holdings,
      "share of players",
      true};
  for (std::size_t i = 0; i < variants.size(); ++i) {
    const double all = players_in(series[i]);
    std::vector<double> shares(bar_of(top) + 1);
    for (const auto& [amount, players] : series[i]) shares[bar_of(amount)] += players / all;
    for (std::size_t bar = 0; bar < shares.size(); ++bar)
      chart.marks.push_back({variants[i].name,
                             (std::floor(bottom / width) + static_cast<double>(bar)) * width, shares[bar],
                             fmt::format("about {}%", to_digits(std::round(1e4 * shares[bar]) / 100, 3))});
  }
  return chart;
}

}  // namespace

Section rounds_section(std::span<const NamedBatch> variants) {
  const Batch& first = variants.front().batch;
  const Vocabulary& words = first.shape().words;
  Chart fan{
      Chart::Kind::fan, fmt::format("{} at the start of each {}", capitalised(words.condition), words.round),
      "The line is the average. Half of all players are in the inner band, and nine in ten in the outer.",
      words.round, words.condition};
  Chart survival{Chart::Kind::curves,
                 "Never yet " + words.out,
                 fmt::format("The share of players, after each {}, with its 95% interval.", words.round),
                 words.round,
                 "share of players",
                 true};
  bool lengths_vary = false;
  for (const NamedBatch& variant : variants)
    lengths_vary = add_rounds(variant, fan, survival) || lengths_vary;
  if (lengths_vary) fan.caption += " Only campaigns that last so long are counted.";
  if (first.tally().campaigns() > kProfiledCampaigns)
    fan.caption +=
        fmt::format(" These three charts are of the first {} campaigns.", with_commas(kProfiledCampaigns));
  return {.heading = "How a campaign unfolds", .charts = {fan, survival, final_holdings(variants)}};
}

}  // namespace wargauge
