// All that decides a sweep's results. Two sweeps that agree on it may share their points.
#pragma once

#include <filesystem>
#include <map>

#include "experiments/sweep/study.hpp"

namespace wargauge {

using Facts = std::map<std::string, std::string>;

class Identity {
 public:
  // The files that the rules name, such as a battle table, count by their contents. Throws InputError for one
  // that could not be read.
  explicit Identity(const Study& study);

  void sign(const std::string& engine_signature);

  const Facts& facts() const { return facts_; }

  // Each as "seed is 1 there, but 2 here".
  std::vector<std::string> differences_from(const Facts& theirs) const;

  // Throws if one of those files is gone, or has other contents now.
  void check_files();

  std::vector<std::filesystem::path> files() const;

  // What the facts have for a setting that names it.
  static std::string fact_about(const InputFile& file);

 private:
  struct FileSeen {
    std::filesystem::file_time_type written;
    std::uint32_t checksum = 0;
  };

  std::string contents_of(const Rules& rules, const Parameter& parameter, const std::string& path);

  Facts facts_;
  Facts defaults_;  // for the parameters that an earlier version did not have
  std::map<std::filesystem::path, FileSeen> files_;
};

// A built-in may have come to set keys since an earlier version began a journal with those `facts`. This
// takes such settings out of the rules, so that the sweep carries on as it began. It returns their keys.
std::vector<std::string> keep_built_in_as_it_was(Rules& rules, const Facts& facts);

// As bytes, to send to another process; and back.
std::string pack(const Facts& facts);
Facts unpack_facts(std::string_view bytes);

}  // namespace wargauge
