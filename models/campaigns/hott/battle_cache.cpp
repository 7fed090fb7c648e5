#include "models/campaigns/hott/battle_cache.hpp"

#include <algorithm>
#include <set>
#include <tuple>

namespace wargauge::hott {
namespace {

constexpr std::size_t kMostFiles = 16;  // tables, and facts

// A file's size and checksum; none if there is no file, and the largest size if it could not be read.
using ContentKey = std::optional<std::pair<std::size_t, std::uint32_t>>;

ContentKey content_key(const std::shared_ptr<const InputFile>& file) {
  if (!file) return std::nullopt;
  return std::pair(file->contents ? file->contents->size() : std::string::npos, file->checksum);
}

// The highest that these rules can give. It is at least the highest morale, and the usual 12, so that
// variants share their battles.
int highest_break_point(const Config& config) {
  int highest = std::max(battle::kArmyPoints / 2, config.morale_max);
  for (int own = config.morale_min; own <= config.morale_max; ++own) {
    for (int other = config.morale_min; other <= config.morale_max; ++other)
      highest = std::max(highest, break_points(config, own, other).attacker);
  }
  return highest;
}

using SampleKey = std::tuple<field::Config, ContentKey, BattleCache::MatchUps, int, std::uint64_t>;

SampleKey sample_key(const Config& config, const BattleCache::MatchUps& match_ups, int battles,
                     std::uint64_t seed) {
  return {{.samples = battles, .bounds = config.field.bounds, .house = config.field.house},
          content_key(config.facts_file),
          match_ups,
          highest_break_point(config),
          seed};
}

}  // namespace

BattlesAtGap::BattlesAtGap(const Config& config, double gap, Fineness laid) : skill_gap(gap), fineness(laid) {
  if (config.battle.model != battle::ModelKind::table) chain = battle::chain_for(config.battle, gap);
}

struct BattleCache::Kept {
  Memo<std::pair<battle::Config, ContentKey>, battle::OutcomeModel> models;  // a table quotes its path
  Memo<std::tuple<double, Fineness, Bands, battle::Config, ContentKey>, BattlesAtGap> gaps;
  Memo<ContentKey, field::Facts> facts;
  Memo<SampleKey, field::Sample> samples;
  Memo<std::pair<Bands, SampleKey>, BriefSample> brief_samples;
};

BattleCache::BattleCache(Sampling sampling)
    : sampling_(std::move(sampling)),
      kept_(sampling_.kept ? sampling_.kept->of<Kept>() : std::make_shared<Kept>()) {}

std::shared_ptr<const battle::OutcomeModel> BattleCache::model(const Config& config) const {
  // A table takes under half the room of its text. Rules and their baseline may each need one.
  const std::size_t room = sampling_.kept_bytes;
  const std::size_t bytes =
      config.table_file && config.table_file->contents ? config.table_file->bytes().size() / 2 : 0;
  return kept_->models.get({battle::in_play(config.battle), content_key(config.table_file)},
                           {std::max(bytes, room / kMostFiles + 1), room, 2},
                           [&config] { return battle::make_model(config.battle, config.table_file.get()); });
}

std::shared_ptr<const BattlesAtGap> BattleCache::battles_at(const Config& config, double skill_gap,
                                                            Fineness fineness) const {
  // There is room for one variant's gaps, and a quarter of what may be kept goes on others: by default,
  // enough for a sweep's combinations of all three bands.
  constexpr std::size_t kGapBytes = 500'000;
  std::set<double> skills;
  for (const Faction& faction : config.factions) skills.insert(faction.skill);
  return kept_->gaps.get(
      {skill_gap, fineness, bands_of(config), battle::in_play(config.battle), content_key(config.table_file)},
      skills.size() * skills.size() + sampling_.kept_bytes / 4 / kGapBytes,
      [&] { return std::make_shared<BattlesAtGap>(config, skill_gap, fineness); });
}

std::shared_ptr<const field::Facts> BattleCache::facts(const Config& config) const {
  return kept_->facts.get(content_key(config.facts_file), kMostFiles,
                          [&config] { return field::parse_facts(config.facts_file.get()); });
}

std::shared_ptr<const field::Sample> BattleCache::sample(const Config& config,
                                                         const MatchUps& match_ups) const {
  return play(config, match_ups, config.field.samples, sampling_.seed);
}

std::shared_ptr<const BriefSample> BattleCache::brief_sample(const Config& config,
                                                             const MatchUps& match_ups) const {
  constexpr std::size_t kMostKept = 4;  // they are quick to make
  const std::shared_ptr<const field::Sample> whole = sample(config, match_ups);
  if (whole->size() > BriefSample::kMostBattles || config.has_morale_formula()) return nullptr;
  return kept_->brief_samples.get(
      {bands_of(config), sample_key(config, match_ups, config.field.samples, sampling_.seed)}, kMostKept,
      [&] { return std::make_shared<BriefSample>(*whole, bands_of(config)); });
}

std::shared_ptr<const field::Sample> BattleCache::experience(const Config& config,
                                                             const MatchUps& match_ups) const {
  constexpr int kBattlesEach = 512;
  constexpr std::uint64_t kSeed = ~0ULL;  // far from any that people choose
  return play(config, match_ups, kBattlesEach * static_cast<int>(match_ups.size()), kSeed);
}

std::shared_ptr<const field::Sample> BattleCache::play(const Config& config, const MatchUps& match_ups,
                                                       int battles, std::uint64_t seed) const {
  constexpr std::size_t kBattleBytes = 100;
  constexpr std::size_t kMostSamples = 64;
  const std::size_t room = sampling_.kept_bytes;
  // Rules and their baseline may each need two samples.
  const MemoBudget budget{std::max(kBattleBytes * battles, room / kMostSamples), room,
                          battles > 1'000'000 ? 2U : 4U};
  return kept_->samples.get(sample_key(config, match_ups, battles, seed), budget, [&] {
    return std::make_shared<field::Sample>(
        field::Rulebook(*facts(config), config.field.house, config.field.bounds), match_ups, battles,
        highest_break_point(config), Sampling{seed, sampling_.for_each});
  });
}

}  // namespace wargauge::hott
