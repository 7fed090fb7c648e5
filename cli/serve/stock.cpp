#include "cli/serve/stock.hpp"

#include <fmt/format.h>

#include "experiments/load_rules.hpp"
#include "io/checksum.hpp"
#include "io/input_error.hpp"

namespace wargauge::cli {
namespace {

// A preparer is shared by requests, so it learns whose battles it is sampling from the thread that asks.
thread_local const std::function<void()>* preparing_for = nullptr;

ForEach with_pulse(ForEach for_each) {
  return [for_each = std::move(for_each)](std::size_t count, const std::function<void(std::size_t)>& job) {
    for_each(count, [&job, &pulse = *preparing_for](std::size_t number) {
      pulse();
      job(number);
    });
  };
}

std::string checksum_in_words(const std::filesystem::path& file) {
  try {
    return fmt::format("{:08x}", checksum_of_input(file));
  } catch (const InputError&) {
    return "unread";
  }
}

}  // namespace

std::string FileChecksums::of(const std::vector<std::filesystem::path>& files) {
  const std::scoped_lock lock(mutex_);
  std::string checksums;
  for (const std::filesystem::path& file : files) {
    if (file.empty()) continue;
    if (!known_.contains(file)) known_[file] = checksum_in_words(file);
    checksums += ' ' + known_[file];
  }
  return checksums;
}

Stock::Preparers& Stock::preparers_of(const CampaignSystem& system) {
  const std::scoped_lock lock(mutex_);
  return by_system_[system.name()];
}

std::unique_ptr<const Campaign> Stock::prepare(const CampaignSystem& system, const Rules& rules,
                                               std::uint64_t seed, FileChecksums& files,
                                               const std::function<void()>& pulse) {
  constexpr std::size_t kMostPreparers = 2;  // for the rules, and for their baseline
  constexpr std::size_t kBytesEach = 64'000'000;
  const std::vector<std::filesystem::path> named = named_files(rules);
  std::string version = files.of(named);
  for (const std::filesystem::path& file : named) version += file.string();
  const std::shared_ptr<const Preparer> preparer =
      preparers_of(system).get({seed, version}, kMostPreparers, [&] {
        return std::make_shared<Preparer>(
            system.make_preparer({seed, with_pulse(for_each_on(threads_)), kBytesEach}));
      });
  preparing_for = &pulse;
  return (*preparer)(rules);
}

}  // namespace wargauge::cli
