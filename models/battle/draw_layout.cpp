#include "models/battle/draw_layout.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <span>

namespace wargauge::battle {
namespace {

constexpr double kDraws = 0x1p32;

double total_weight(std::span<const Choice> choices) {
  double total = 0;
  for (const Choice& choice : choices) total += choice.weight;
  return total;
}

// A slice for each choice, which a heavier choice tops up.
std::vector<Slice> alias_slices(std::vector<Choice> choices) {
  const double per_slice = total_weight(choices) / static_cast<double>(choices.size());
  std::vector<Slice> slices;
  std::vector<std::size_t> light;
  std::vector<std::size_t> heavy;
  for (Choice& choice : choices) {
    choice.weight /= per_slice;
    (choice.weight < 1 ? light : heavy).push_back(slices.size());
    slices.push_back({0, choice.outcome, choice.outcome});
  }
  while (!light.empty() && !heavy.empty()) {
    const double kept = choices[light.back()].weight;
    Choice& giver = choices[heavy.back()];
    slices[light.back()].split = static_cast<std::uint32_t>(kept * kDraws);
    slices[light.back()].above = giver.outcome;
    light.pop_back();
    giver.weight -= 1 - kept;
    if (giver.weight >= 1) continue;
    light.push_back(heavy.back());
    heavy.pop_back();
  }
  return slices;
}

// Gives `share` of a slice to the commonest choice, if it has that much.
std::int16_t claim(std::vector<Choice>& choices, double share) {
  if (choices.front().weight < share) return kUnsettled;
  choices.front().weight -= share;
  return choices.front().outcome;
}

// Lays one run over the slices from `start` to `end`, and returns the choices left for the remainder.
std::vector<Choice> lay_run(std::vector<Choice> choices, double start, double end,
                            std::vector<Slice>& slices) {
  const double total = total_weight(choices);
  for (Choice& choice : choices) choice.weight = choice.weight / total * (end - start);
  std::ranges::stable_sort(choices, std::greater(), &Choice::weight);

  const auto split_at = [](double place) {
    return static_cast<std::uint32_t>((place - std::floor(place)) * kDraws);
  };
  const double first_whole = std::ceil(start);
  const double end_whole = std::floor(end);
  if (first_whole > end_whole) return choices;
  if (Slice& shared = slices[static_cast<std::size_t>(start)];
      start < first_whole && shared.split == split_at(start)) {
    shared.above = claim(choices, first_whole - start);
  }
  if (end > end_whole) {
    slices[static_cast<std::size_t>(end_whole)] = {split_at(end), claim(choices, end - end_whole)};
  }
  const auto whole = static_cast<std::size_t>(end_whole - first_whole);
  if (whole == 0) return choices;

  // The whole slices hold the commonest choices, and one that stands for all the others.
  const double share_in_whole = std::min(1.0, static_cast<double>(whole) / total_weight(choices));
  std::vector<Choice> commonest(whole, {kUnsettled, 0});
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i + 1 < whole) {
      commonest[i] = choices[i];
      choices[i].weight *= 1 - share_in_whole;
    } else {
      commonest.back().weight += choices[i].weight;
    }
  }
  std::ranges::copy(alias_slices(commonest), slices.begin() + static_cast<std::ptrdiff_t>(first_whole));
  return choices;
}

}  // namespace

DrawLayout lay_out_draws(const Runs& runs, int slice_bits) {
  DrawLayout layout{std::vector<Slice>(std::size_t{1} << slice_bits)};
  const double draws_per_slice = kDraws / static_cast<double>(layout.slices.size());
  const double total = total_weight(runs[0]) + total_weight(runs[1]) + total_weight(runs[2]);
  double so_far = 0;
  double start = 0;
  for (std::size_t run = 0; run < runs.size(); ++run) {
    so_far += total_weight(runs[run]);
    layout.remainder.run_ends[run] = std::llround(so_far / total * kDraws);
    const double end = static_cast<double>(layout.remainder.run_ends[run]) / draws_per_slice;
    if (end == start) continue;
    std::vector<Choice> left = lay_run(runs[run], start, end, layout.slices);
    std::erase_if(left, [](const Choice& choice) { return choice.weight <= 0; });
    // Rounding a split can still send a stray draw to a run that has nothing left.
    layout.remainder.slices[run] = alias_slices(left.empty() ? runs[run] : left);
    start = end;
  }
  return layout;
}

int Remainder::settle(std::uint32_t draw) const {
  // Any stretch of draws, times 2^32 over the golden ratio, spreads evenly over all 32-bit numbers. So the
  // draw that picked the run can pick within it too.
  constexpr std::uint32_t kSpread = 0x9E3779B9;
  const std::vector<Slice>& run = slices[(draw >= run_ends[0] ? 1 : 0) + (draw >= run_ends[1] ? 1 : 0)];
  const std::uint32_t spread = draw * kSpread;
  const std::uint64_t place = std::uint64_t{spread} * run.size();
  const Slice& slice = run[place >> 32U];
  return static_cast<std::uint32_t>(place) < slice.split ? slice.below : slice.above;
}

}  // namespace wargauge::battle
