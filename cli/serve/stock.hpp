// What has been prepared for earlier requests, which makes the next one quick.
#pragma once

#include <filesystem>
#include <map>

#include "models/memo.hpp"
#include "sim/system.hpp"

namespace wargauge::cli {

// Checksums of files, as one request first finds them.
class FileChecksums {
 public:
  // It differs once any of them has other contents. One that cannot be read is left for loading to report.
  std::string of(const std::vector<std::filesystem::path>& files);

 private:
  std::mutex mutex_;
  std::map<std::filesystem::path, std::string> known_;
};

// A preparer need not notice that a file has changed. So each serves just one version of the files that the
// rules name, and only the latest few are kept.
class Stock {
 public:
  explicit Stock(int threads) : threads_(threads) {}

  // `pulse` is called as any battles are sampled, and may throw to stop that.
  std::unique_ptr<const Campaign> prepare(const CampaignSystem& system, const Rules& rules,
                                          std::uint64_t seed, FileChecksums& files,
                                          const std::function<void()>& pulse);

 private:
  using Preparers = Memo<std::pair<std::uint64_t, std::string>, Preparer>;  // by seed and checksums

  Preparers& preparers_of(const CampaignSystem& system);

  int threads_;
  std::mutex mutex_;
  std::map<std::string, Preparers> by_system_;
};

}  // namespace wargauge::cli
