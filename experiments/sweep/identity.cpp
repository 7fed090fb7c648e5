#include "experiments/sweep/identity.hpp"

#include <fmt/format.h>

#include <set>

#include "experiments/load_rules.hpp"
#include "io/input_file.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/kit/named_file.hpp"

namespace wargauge {
namespace {

constexpr const char* kSignature = "the engine signature";

bool names_a_file(const Parameter& parameter, const Value& value) {
  return parameter.kind == ValueKind::path && !to_text(value).empty();
}

// Whether it has a part in play at some point, as far as can be told without looking at each.
bool may_be_active(const Study& study, const Parameter& parameter) {
  const Requirement* unmet = study.rules.unmet_requirement(parameter);
  return unmet == nullptr || std::ranges::count(study.axes, unmet->key, &Axis::key) > 0;
}

}  // namespace

Identity::Identity(const Study& study) {
  const Rules& rules = study.rules;
  std::set<std::string> keys;
  for (const std::string& key : rules.keys()) keys.insert(key);
  for (const auto& setting : rules.settings) keys.insert(setting.first);  // seats that only some points have
  for (const std::string& key : keys) {
    if (std::ranges::count(study.axes, key, &Axis::key) > 0) continue;
    const Parameter& parameter = *rules.schema->find(key);
    const Value& value = rules.value(key);
    facts_[key] = names_a_file(parameter, value) && may_be_active(study, parameter)
                      ? contents_of(rules, parameter, to_text(value))
                      : to_toml(value);
    defaults_[key] = to_toml(parameter.default_value);
  }

  std::vector<std::string> order;
  for (const Axis& axis : study.axes) {
    order.push_back(axis.key());
    std::string& fact = facts_[axis.key()] = "varied over " + axis.span();
    const Parameter& parameter = *rules.schema->find(axis.key());
    for (std::uint64_t level = 0;
         parameter.kind == ValueKind::path && may_be_active(study, parameter) && level < axis.levels();
         ++level) {
      if (names_a_file(parameter, axis.at(level)))
        fact += ", " + contents_of(rules, parameter, to_text(axis.at(level)));
    }
  }
  facts_["the system"] = rules.system;
  facts_["the order of the varied keys"] = listed(order, "then");
  facts_["the design"] = kDesignNames[static_cast<int>(study.design)];
  facts_["the number of points"] = with_commas(study.layout.points());
  facts_["the seed"] = fmt::to_string(study.seed);
  facts_["a point's length"] = study.effort.precision
                                   ? fmt::format("a precision of {}", *study.effort.precision)
                                   : count_of(static_cast<std::int64_t>(study.effort.campaigns), "campaign");
}

std::string Identity::contents_of(const Rules& rules, const Parameter& parameter, const std::string& path) {
  const std::shared_ptr<const InputFile> file = file_for(rules, parameter, path);
  if (!file->contents) throw InputError(file->failure);
  if (!file->is_carried) files_[path] = {{}, file->checksum};
  return fact_about(*file);
}

std::string Identity::fact_about(const InputFile& file) {
  return fmt::format("a file with checksum {:08x}", file.checksum);
}

void Identity::sign(const std::string& engine_signature) { facts_[kSignature] = engine_signature; }

std::vector<std::string> Identity::differences_from(const Facts& theirs) const {
  std::vector<std::string> differences;
  const auto compare = [&differences](const std::string& name, const std::string& there,
                                      const std::string& here) {
    if (there != here) differences.push_back(fmt::format("{} is {} there, but {} here", name, there, here));
  };
  const auto in = [](const Facts& facts, const std::string& name, const std::string& otherwise) {
    return facts.contains(name) ? facts.at(name) : otherwise;
  };
  for (const auto& [name, here] : facts_) {
    if (name != kSignature) compare(name, in(theirs, name, in(defaults_, name, "not set")), here);
  }
  // Any other difference would move the signature too, and bring or take seats' settings with it.
  if (!differences.empty()) return differences;
  for (const auto& [name, there] : theirs) {
    if (!facts_.contains(name)) compare(name, there, "not set");
  }
  if (!differences.empty()) return differences;
  compare(kSignature, in(theirs, kSignature, "not set"), facts_.at(kSignature));
  if (!differences.empty()) differences.back() += ": this version plays its points differently";
  return differences;
}

void Identity::check_files() {
  for (auto& [path, seen] : files_) {
    std::error_code gone;
    const std::filesystem::file_time_type written = std::filesystem::last_write_time(path, gone);
    if (written == seen.written) continue;
    if (gone || checksum_of_input(path) != seen.checksum) {
      throw std::runtime_error(fmt::format("{} was {} during the sweep, which needs it as it was",
                                           path.string(), gone ? "removed" : "changed"));
    }
    seen.written = written;
  }
}

std::vector<std::filesystem::path> Identity::files() const {
  std::vector<std::filesystem::path> paths;
  paths.reserve(files_.size());
  for (const auto& file : files_) paths.push_back(file.first);
  return paths;
}

std::vector<std::string> keep_built_in_as_it_was(Rules& rules, const Facts& facts) {
  std::vector<std::string> keys;
  bool any_is_new = false;
  for (const auto& [key, setting] : rules.settings) {
    const Value& usual = rules.schema->find(key)->default_value;
    if (!is_from_built_in(rules, setting) || setting.value == usual) continue;
    any_is_new = any_is_new || !facts.contains(key);
    if (!facts.contains(key) || facts.at(key) == to_toml(usual)) keys.push_back(key);
  }
  if (!any_is_new) return {};
  for (const std::string& key : keys) rules.settings.erase(key);
  return keys;
}

// Each name and value follows its length and a colon.
std::string pack(const Facts& facts) {
  std::string bytes;
  for (const auto& [name, value] : facts)
    bytes += fmt::format("{}:{}{}:{}", name.size(), name, value.size(), value);
  return bytes;
}

Facts unpack_facts(std::string_view bytes) {
  const auto take = [&bytes] {
    const std::size_t colon = bytes.find(':');
    std::string text(bytes.substr(colon + 1, std::stoul(std::string(bytes.substr(0, colon)))));
    bytes.remove_prefix(colon + 1 + text.size());
    return text;
  };
  Facts facts;
  while (!bytes.empty()) {
    const std::string name = take();
    facts[name] = take();
  }
  return facts;
}

}  // namespace wargauge
