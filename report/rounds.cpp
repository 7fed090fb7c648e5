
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

// Returns whether its campaigns differ in length.
bool add_rounds(const NamedBatch& variant, Chart& fan, Chart& survival) {
  constexpr std::size_t kMostDrawn = 120;
  const std::vector<RoundSummary> rounds = rounds_of(variant.batch);
  survival.marks.push_back({variant.name, 0, 1, "100%", Mark::Band{1, 1}});
  for (std::size_t round = 0; round < rounds.size(); round += 1 + (rounds.size() - 1) / kMostDrawn) {
    const auto number = static_cast<std::int64_t>(round + 1);
    const auto [lowest, low, middle, high, highest] = rounds[round].condition.percentiles;
    const Estimate mean = estimate_of(rounds[round].condition.average);
    fan.marks.push_back({variant.name, number, mean.value,
                         fmt::format("{}; half from {} to {}, nine in ten from {} to {}",
                                     table_figure(mean, MeasureKind::mean), low, high, lowest, highest),
                         Mark::Band{1.0 * lowest, 1.0 * highest}, Mark::Band{1.0 * low, 1.0 * high}});
    const Estimate left = share_of(rounds[round].never_out, rounds.front().campaigns);
    survival.marks.push_back(mark_of(variant.name, number, left, table_figure(left, MeasureKind::rate)));
  }
  return rounds.back().campaigns < rounds.front().campaigns;
}

// The least amount that all but one player in a thousand are at or below.
std::size_t usual_top(const std::vector<std::uint32_t>& players_at) {
  const double all = std::accumulate(players_at.begin(), players_at.end(), 0.0);
  std::size_t top = players_at.size() - 1;
  for (double above = players_at[top]; top > 0 && above < all / 1000;) above += players_at[--top];
  return top;
}

Chart final_holdings(std::span<const NamedBatch> variants) {
  constexpr std::size_t kMostBars = 25;
  const std::string& holdings = variants.front().batch.shape().words.holdings;
  std::size_t top = 0;
  for (const NamedBatch& variant : variants)
    top = std::max(top, usual_top(variant.batch.profile().final_holdings()));
  std::size_t width = 1;
  for (int step = 0; top / width >= kMostBars; ++step)
    width = step % 3 == 1 ? width * 5 / 2 : width * 2;  // 1, 2, 5, 10

  Chart chart{
      Chart::Kind::bars,
      capitalised(holdings) + " at the end",
      fmt::format("The share of players who finish with each amount{}. The last bar includes any higher.",
                  width > 1 ? fmt::format(", in bands of {}", width) : ""),
      holdings,
      "share of players",
      true};
  for (const auto& [name, batch] : variants) {
    const std::vector<std::uint32_t>& players_at = batch.profile().final_holdings();
    const double all = std::accumulate(players_at.begin(), players_at.end(), 0.0);
    std::vector<double> shares(top / width + 1);
    for (std::size_t amount = 0; amount < players_at.size(); ++amount)
      shares[std::min(amount, top) / width] += players_at[amount] / all;
    for (std::size_t bar = 0; bar < shares.size(); ++bar)
      chart.marks.push_back({name, static_cast<std::int64_t>(bar * width), shares[bar],
                             fmt::format("about {:.2g}%", 100 * shares[bar])});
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
