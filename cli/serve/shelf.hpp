// The rules that a request may use. It reads only built-ins, and files that were named on the command line.
#pragma once

#include "cli/serve/protocol.hpp"
#include "experiments/rule_files.hpp"

namespace wargauge::cli {

// In settings, so that each can be shown beside its control.
class BadSettings : public InputError {
 public:
  explicit BadSettings(std::vector<Mistake> found)
      : InputError(found.front().message), mistakes(std::move(found)) {}

  std::vector<Mistake> mistakes;
};

struct Loaded {
  Rules original;  // before the variant's settings, but with the parameters of any script that they give
  Rules rules;
  std::vector<Mistake> mistakes;  // in settings, which are left out
};

class Shelf {
 public:
  // Throws InputError if any of the files has a mistake. The registry must outlive it.
  Shelf(const Registry& registry, std::vector<std::string> files);

  std::vector<std::pair<std::string, std::string>> offered() const { return offered_; }

  // Throws InputError. The result is yet to be checked.
  Loaded load(const Variant& variant) const;

  // Throws BadSettings for any mistake or conflict.
  void check(const Loaded& loaded, const Variant& variant) const;

 private:
  std::vector<RuleFile> files_named(const std::string& name) const;
  std::vector<RuleFile> files_of(const std::string& name, const std::string& text) const;
  void refuse_paths(const RuleFile& file) const;

  const Registry& registry_;
  std::vector<std::pair<std::string, std::string>> offered_;  // names and descriptions
};

// It differs once any file behind the rules has other contents.
std::string edition_of(const Rules& rules);

// Each line is put down to the setting that it begins with, as a formula's or a script's error does.
std::vector<Mistake> mistakes_in(const std::string& message, const Settings& settings);

}  // namespace wargauge::cli
