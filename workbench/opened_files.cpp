#include "workbench/opened_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "experiments/rule_files.hpp"
#include "io/text.hpp"

namespace wargauge::workbench {
namespace {

std::string folded_name(const std::filesystem::path& path) { return folded(path.filename().string()); }

// One with a mistake has none. That is shown when it is played.
std::vector<TomlEntry> entries_in(const std::string& name, const std::string& bytes) {
  try {
    return parse_toml(bytes, name);
  } catch (const InputError&) {
    return {};
  }
}

}  // namespace

FileSource opened_source(Files given, FileSource served) {
  // It is copied along with any rules, so its files are shared.
  return [all = std::make_shared<const Files>(std::move(given)), served = std::move(served)](
             const std::filesystem::path& path, std::uintmax_t limit_mb) {
    const Files& files = *all;
    const std::string name = path.filename().string();
    const auto is_it = [&name](const auto& file) { return folded(file.first) == folded(name); };
    if (const auto found = files.contains(name) ? files.find(name) : std::ranges::find_if(files, is_it);
        found != files.end())
      return files_in_memory({*found})(found->first, limit_mb);
    if (std::shared_ptr<const InputFile> file = served(path, limit_mb)) return file;
    return std::make_shared<const InputFile>(InputFile{
        name, std::nullopt,
        fmt::format(
            "{} has not been opened, and the workbench reads no file unasked. Drop it on the page, or "
            "choose it with Open…",
            name),
        true});
  };
}

std::vector<std::string> rule_files_among(const Files& files) {
  std::set<std::string> named;
  std::set<std::string> extended;
  std::set<std::string> founded;
  std::vector<std::string> names;
  for (const auto& [name, bytes] : files) {
    const std::string ending = folded(std::filesystem::path(name).extension().string());
    if (ending != ".toml" && ending != ".txt" && !is_script(name)) continue;
    names.push_back(name);
    if (is_script(name)) continue;
    for (const TomlEntry& entry : entries_in(name, bytes)) {
      if (entry.key == "extends" || entry.key == "system") founded.insert(name);
      if (entry.key == "territory" || entry.key == "hexes" || entry.key == "grid")
        named.insert(folded(name));  // it is a map
      if (entry.value) (entry.key == "extends" ? extended : named).insert(folded_name(to_text(*entry.value)));
    }
  }
  std::erase_if(names, [&](const std::string& name) {
    return named.contains(folded(name)) && !founded.contains(name);
  });
  std::ranges::stable_sort(names, {}, [&](const std::string& name) {
    return std::pair(!founded.contains(name) && !is_script(name), extended.contains(folded(name)));
  });
  return names;
}

}  // namespace wargauge::workbench
