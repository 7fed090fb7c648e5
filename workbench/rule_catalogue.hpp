// The rules that a request may use. It reads only built-ins, the files that it was given to offer, and those
// that come with the request.
#pragma once

#include "experiments/sweep/study.hpp"
#include "workbench/protocol.hpp"

namespace wargauge::workbench {

struct Loaded {
  // Throws InputError for any mistakes.
  void check() const;
  // And for settings that would take too much memory.
  void check_to_play() const;

  Rules original;  // before the variant's settings, but with the parameters of any script that they give
  Rules rules;
  std::vector<Mistake> mistakes;  // in settings, which are left out; or else between them
  std::string edition;            // it differs once any file behind the rules has other contents
  StudyOptions study;             // what any [sweep] and [vary] say
};

class RuleCatalogue {
 public:
  // Throws InputError if any of the files has a mistake.
  RuleCatalogue(const Registry& registry, std::vector<std::string> files);

  const std::vector<std::pair<std::string, std::string>>& offered() const { return offered_; }
  const std::vector<std::string>& served() const { return served_; }

  bool is_built_in(const Registry& registry, const Variant& variant) const;

  // Of its own file. None for a built-in.
  std::optional<std::string> own_text(const Registry& given, const Variant& variant) const;

  // Throws InputError. The result is yet to be checked.
  Loaded load(const Registry& given, const Variant& variant) const;

  // The same rules for any other workbench: with all the files that they need, and no others. Throws
  // InputError.
  Variant pack(const Registry& given, const Variant& variant) const;

 private:
  const std::string& offered_as(const std::string& name) const;  // in any letter case
  // For a variant that was opened, one that finds its files.
  Registry registry_for(Registry registry, const Variant& variant) const;
  std::vector<RuleFile> files_of(const Registry& registry, const Variant& variant) const;

  std::vector<std::string> served_;
  std::vector<std::pair<std::string, std::string>> offered_;  // names and descriptions
};

}  // namespace wargauge::workbench
