// Reads a designer's own map.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/map/map.hpp"

namespace wargauge::map {
namespace {

struct Word {
  std::string text;
  int line = 0;
};

// One [[territory]] table, as it was written.
struct Table {
  int line = 0;
  std::string prefix;  // of its entries' keys
  std::map<std::string, std::vector<Word>> words;
};

// Boards often number their territories, so a number is a name too.
std::string name_in(const TomlScalar& value) {
  const auto* text = std::get_if<std::string>(&value);
  std::string name = text != nullptr ? std::string(trim(*text)) : to_toml(value);
  if (name.empty() || has_control_characters(name))
    throw InputError("a name must be one line of text, and not empty");
  return name;
}

std::vector<Word> words_in(const TomlEntry& entry, const std::string& key) {
  if (entry.value) return {{name_in(*entry.value), entry.line}};
  if (key == "name") throw InputError("name must be one name, in quotes");
  if (entry.list.size() != entry.item_lines.size())
    throw InputError(key + R"( must be a list of names, such as ["one", "two"])");
  std::vector<Word> words;
  words.reserve(entry.list.size());
  for (const TomlScalar& item : entry.list) words.push_back({name_in(item), entry.item_lines[words.size()]});
  return words;
}

class Reader {
 public:
  Reader(const InputFile& file, const std::vector<std::string>& known_features)
      : file_(file.path.string()), known_features_(known_features) {}

  Map read(const std::string& text) && {
    read_tables(parse_toml(text, file_));
    for (Table& table : tables_) add_territory(table);
    mistakes_.throw_if_any();
    for (int number = 0; number < std::ssize(tables_); ++number) add_borders(number);
    for (int number = 0; number < std::ssize(tables_); ++number) add_features(number);
    check_both_ways();
    mistakes_.throw_if_any();
    Map map(std::move(territories_));
    check_connected(map);
    return map;
  }

 private:
  InputPlace place(int line) const { return {file_, line}; }

  void read_tables(const std::vector<TomlEntry>& entries) {
    for (const TomlEntry& entry : entries) {
      for (int i = 0; entry.key == "territory" && i < entry.tables; ++i)
        tables_.push_back({entry.item_lines[i], fmt::format("territory.{}.", i + 1)});
    }
    if (tables_.empty())
      throw InputError(
          Mistake{file_, "there are no territories. Begin each with [[territory]], in double brackets"});
    std::ranges::stable_sort(tables_, {}, &Table::line);
    if (tables_.size() > kMaxTerritories) {
      throw InputError(Mistake{place(tables_[kMaxTerritories].line),
                               "this territory is past the limit of " + with_commas(kMaxTerritories)});
    }
    for (const TomlEntry& entry : entries) {
      if (entry.key != "territory") mistakes_.attempt(place(entry.line), [&] { read_entry(entry); });
    }
  }

  // [[Territory]] and [[territory]] are numbered apart, so the line tells which table is meant.
  void read_entry(const TomlEntry& entry) {
    const auto table = std::find_if(tables_.rbegin(), tables_.rend(), [&entry](const Table& one) {
      return one.line <= entry.line && entry.key.starts_with(one.prefix);
    });
    if (table == tables_.rend()) {
      if (entry.key == "name" || entry.key == "description") return;  // the map's own, for its readers
      throw InputError(fmt::format("unknown key {}. A map has only [[territory]] tables", entry.key));
    }
    const std::vector<std::string> keys = {"name", "borders", "features"};
    const std::string key = entry.key.substr(table->prefix.size());
    if (std::ranges::count(keys, key) == 0)
      throw InputError(fmt::format("unknown key {}. A territory has {}", key, listed(keys)));
    if (!table->words.emplace(key, words_in(entry, key)).second) throw InputError(key + " is set twice");
  }

  void add_territory(Table& table) {
    if (table.words["name"].empty()) return mistakes_.add(place(table.line), "this territory has no name");
    const Word& name = table.words["name"].front();
    const auto [known, is_new] = numbers_.emplace(name_key(name.text), territories_.size());
    if (!is_new) {
      mistakes_.add(place(name.line), fmt::format(R"("{}" is already the name of the territory at {})",
                                                  name.text, territories_[known->second].place));
    }
    territories_.push_back({.name = name.text, .place = place(name.line).text(), .origin = place(name.line)});
  }

  void add_borders(int number) {
    Territory& territory = territories_[number];
    for (const Word& border : tables_[number].words["borders"]) {
      const auto found = numbers_.find(name_key(border.text));
      if (found == numbers_.end()) {
        mistakes_.add(place(border.line), unknown_territory(number, border.text));
      } else if (found->second == number) {
        mistakes_.add(place(border.line), fmt::format(R"("{}" cannot border itself)", territory.name));
      } else if (!border_lines_.emplace(std::pair(number, found->second), border.line).second) {
        mistakes_.add(place(border.line), fmt::format(R"("{}" is listed twice)", border.text));
      } else {
        territory.borders.push_back(found->second);
      }
    }
    std::ranges::sort(territory.borders);
  }

  std::string unknown_territory(int asker, const std::string& name) {
    constexpr std::size_t kMostGuessedAt = 50;  // as many as are shown
    misspelt_in_.insert(asker);
    std::string message = fmt::format(R"(no territory is called "{}")", name);
    if (name.find(',') != std::string::npos)
      return message + R"(. Give each name its own quotes: ["one", "two"])";
    if (++guesses_ > kMostGuessedAt) return message;
    std::vector<std::string> names;
    names.reserve(numbers_.size());
    for (const auto& known : numbers_) names.push_back(known.first);
    return fmt::format(R"({}. The nearest is "{}")", message,
                       territories_[numbers_[nearest(name_key(name), names)]].name);
  }

  void add_features(int number) {
    std::vector<std::string>& features = territories_[number].features;
    for (const Word& word : tables_[number].words["features"]) {
      const std::string feature = name_key(word.text);
      if (std::ranges::count(known_features_, feature) == 0) {
        mistakes_.add(place(word.line), fmt::format(R"(unknown feature "{}". These rules have {})", word.text,
                                                    listed(known_features_)));
      } else if (std::ranges::count(features, feature) > 0) {
        mistakes_.add(place(word.line), fmt::format(R"("{}" is listed twice)", word.text));
      } else {
        features.push_back(feature);
      }
    }
  }

  // A misspelt border is one mistake, not two.
  void check_both_ways() {
    for (const auto& [border, line] : border_lines_) {
      const auto [from, to] = border;
      if (border_lines_.contains({to, from}) || misspelt_in_.contains(to)) continue;
      mistakes_.add(
          place(line),
          fmt::format(
              R"(this border is one-way: "{0}" borders "{1}", but "{1}" (line {2}) does not border "{0}")",
              territories_[from].name, territories_[to].name, tables_[to].line));
    }
  }

  // The largest piece is taken for the mainland, and each of the others is reported once.
  void check_connected(const Map& map) {
    std::map<int, int> piece_sizes;  // by first territory
    for (int territory = 0; territory < map.size(); ++territory) {
      int first = 0;
      while (map.distance(first, territory) == Map::kNoWay) ++first;
      ++piece_sizes[first];
    }
    const int mainland =
        std::ranges::max_element(piece_sizes, {}, [](const auto& piece) { return piece.second; })->first;
    for (const auto& [first, size] : piece_sizes) {
      if (first == mainland) continue;
      mistakes_.add(
          map[first].origin,
          fmt::format(R"(the map is disconnected: no borders lead from "{}" to "{}"{})", map[mainland].name,
                      map[first].name, size > 1 ? fmt::format(", which is in a group of {}", size) : ""));
    }
    mistakes_.throw_if_any();
  }

  std::string file_;
  const std::vector<std::string>& known_features_;
  Mistakes mistakes_;
  std::vector<Table> tables_;
  std::vector<Territory> territories_;
  std::map<std::string, int> numbers_;  // by name_key
  std::map<std::pair<int, int>, int> border_lines_;
  std::set<int> misspelt_in_;
  std::size_t guesses_ = 0;
};

}  // namespace

Map parse_map(const InputFile& file, const std::vector<std::string>& known_features) {
  return Reader(file, known_features).read(file.bytes());
}

}  // namespace wargauge::map
