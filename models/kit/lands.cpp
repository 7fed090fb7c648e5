#include "models/kit/lands.hpp"

#include <algorithm>
#include <numeric>

#include "io/text.hpp"

namespace wargauge {
namespace {

// Calls `visit` with `first` plus the number of each bit that is set.
template <class Visit>
void for_each_bit(std::uint64_t word, int first, const Visit& visit) {
  for (; word != 0; word &= word - 1) visit(first + std::countr_zero(word));
}

}  // namespace

Lands::Lands(const Atlas& atlas)
    : atlas_(&atlas),
      words_(atlas.words_),
      counts_each_(1 + static_cast<int>(atlas.features_.size())),
      owners_(atlas.map_.size(), map::kUnowned),
      features_(atlas.marked_),
      sets_(atlas.starts_.size() * words_),
      counts_(atlas.starts_.size() * counts_each_),
      lots_(atlas.starts_.size()),
      ground_(atlas.ground_) {}

void Lands::set_up(DiceStream& dice) {
  std::ranges::fill(owners_, map::kUnowned);
  std::ranges::fill(sets_, 0);
  std::ranges::fill(counts_, 0);
  std::iota(lots_.begin(), lots_.end(), 0);
  if (!atlas_->starts_are_assigned_) shuffle(lots_, dice);
  if (!atlas_->config_.scattered.empty()) scatter_features(dice);
  for (std::size_t start = 0; start < lots_.size(); ++start) {
    for (const int territory : atlas_->starts_[start]) give(territory, lots_[start]);
  }
}

void Lands::scatter_features(DiceStream& dice) {
  std::ranges::copy(atlas_->marked_, features_.begin());
  std::ranges::copy(atlas_->ground_, ground_.begin());
  const int scattered = atlas_->config_.scattered_in_all();
  for (int taken = 0; taken < scattered; ++taken) {
    const int open =
        taken < atlas_->neutral_ground_ ? atlas_->neutral_ground_ : static_cast<int>(ground_.size());
    std::swap(ground_[taken], ground_[taken + pick(dice, open - taken)]);
  }
  std::span<int> sites = std::span(ground_).first(scattered);
  if (scattered > atlas_->neutral_ground_)
    shuffle(sites, dice);  // or the first feature would have all the neutral land
  std::uint64_t bit = 1;
  for (const auto& [feature, count] : atlas_->config_.scattered) {
    for (const int site : sites.first(count)) features_[site] |= bit;
    sites = sites.subspan(count);
    bit <<= 1U;
  }
}

void Lands::begin(LandLog& log) const {
  log.begin(
      [this](int territory) { return owner(territory); },
      [this](int seat) { return atlas_->starts_[std::ranges::find(lots_, seat) - lots_.begin()].front(); });
}

void Lands::end_round(LandLog& log) const {
  log.end_round([this](int territory) { return owner(territory); });
}

void Lands::show_in(Story::Frame& frame) const {
  frame.owners = owners_;
  for (int territory = 0; territory < std::ssize(owners_); ++territory) {
    for_each_bit(features_[territory], 0, [&](int feature) {
      const std::string& name = atlas_->features_[feature];
      frame.pieces.push_back({name, capitalised(name_in_words(name)), Story::kNone, territory});
    });
  }
}

void Lands::abandon(int seat) {
  for (int word = 0; word < words_; ++word)
    for_each_bit(sets_[seat * words_ + word], word * kWordBits,
                 [this](int own) { give(own, map::kUnowned); });
}

void Lands::list_frontier(int seat, std::vector<int>& into) const {
  into.clear();
  const int first = seat * words_;
  for (int word = 0; word < words_; ++word) {
    std::uint64_t reach = 0;
    for (int from = 0; from < words_; ++from)
      for_each_bit(sets_[first + from], from * kWordBits,
                   [&](int own) { reach |= atlas_->borders_[own * words_ + word]; });
    for_each_bit(reach & ~sets_[first + word], word * kWordBits, [&into](int next) { into.push_back(next); });
  }
}

}  // namespace wargauge
