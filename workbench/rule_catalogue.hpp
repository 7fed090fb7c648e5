// The rules that a request may use. It reads only built-ins, and the files that it was given to offer.
#pragma once

#include "experiments/rule_files.hpp"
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
};

class RuleCatalogue {
 public:
  // Throws InputError if any of the files has a mistake.
  RuleCatalogue(const Registry& registry, std::vector<std::string> files);

  const std::vector<std::pair<std::string, std::string>>& offered() const { return offered_; }

  // Throws InputError. The result is yet to be checked.
  Loaded load(const Registry& registry, const Variant& variant) const;

 private:
  std::vector<RuleFile> files_named(const Registry& registry, const std::string& name) const;
  std::vector<RuleFile> files_of(const Registry& registry, const std::string& name,
                                 const std::string& text) const;

  std::vector<std::pair<std::string, std::string>> offered_;  // names and descriptions
};

}  // namespace wargauge::workbench
