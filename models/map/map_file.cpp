// Reads a designer's own map.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "io/toml.hpp"
#include "models/map/map_drawing.hpp"
#include "sim/parameter.hpp"

namespace wargauge::map {
namespace {

using Point = std::array<double, 2>;

// One [[territory]] table, as it was written.
struct Table {
  int line = 0;
  std::string prefix;  // of its entries' keys
  std::map<std::string, std::vector<Word>> words;
  std::optional<Point> point;
  int number = 0;  // of its territory
};

Point point_in(const TomlEntry& entry) {
  constexpr double kFarthest = 1e6;
  Point point{};
  for (std::size_t axis = 0; axis < point.size(); ++axis) {
    const std::optional<double> number =
        entry.list.size() == point.size() ? to_number(entry.list[axis]) : std::nullopt;
    if (!number || !(std::abs(*number) <= kFarthest))
      throw InputError("position must be two numbers of up to 1,000,000, across and down, such as [3, 1.5]");
    point[axis] = *number;
  }
  return point;
}

// Positions are whole, and only their proportions matter.
double scale_of(const std::vector<Table>& tables) {
  constexpr int kFinest = 1000;
  int scale = 1;
  for (const Table& table : tables) {
    for (const double number : table.point.value_or(Point())) {
      while (scale < kFinest && std::round(number * scale) / scale != number) scale *= 10;
    }
  }
  return scale;
}

class Reader {
 public:
  Reader(const InputFile& file, const FeatureReader& read_feature)
      : file_(file.path.string()), read_feature_(read_feature), drawing_(file) {}

  Map read(const std::string& text) && {
    read_tables(parse_toml(text, file_));
    if (is_drawn()) mistakes_.throw_if_any();
    territories_ = drawing_.territories(read_feature_);
    for (const Territory& drawn : territories_) numbers_.emplace(name_key(drawn.name), numbers_.size());
    for (Table& table : tables_) add_territory(table);
    mistakes_.throw_if_any();
    for (Table& table : tables_) add_borders(table);
    for (Table& table : tables_)
      add_features(territories_[table.number].features, table.words["features"], file_, read_feature_,
                   mistakes_);
    if (!two_way_.value_or(is_drawn())) check_both_ways();
    mistakes_.throw_if_any();
    join_borders();
    add_positions();
    Map map(std::move(territories_), drawing_.layout());
    check_connected(map);
    return map;
  }

 private:
  InputPlace place(int line) const { return {file_, line}; }
  bool is_drawn() const { return drawing_.layout() != Layout::freehand; }

  void read_tables(const std::vector<TomlEntry>& entries) {
    for (const TomlEntry& entry : entries) {
      for (int i = 0; entry.key == "territory" && i < entry.tables; ++i)
        tables_.push_back({entry.item_lines[i], fmt::format("territory.{}.", i + 1)});
    }
    const auto may_draw = [](const TomlEntry& entry) {
      return entry.key.ends_with("grid") || entry.key.ends_with("hexes");
    };
    if (tables_.empty() && std::ranges::none_of(entries, may_draw)) {
      throw InputError(
          Mistake{file_,
                  "there are no territories. Begin each with [[territory]], in double brackets, or "
                  "draw them as a grid or hexes"});
    }
    std::ranges::stable_sort(tables_, {}, &Table::line);
    if (tables_.size() > kMaxTerritories) {
      throw InputError(Mistake{place(tables_[kMaxTerritories].line),
                               "this territory is past the limit of " + with_commas(kMaxTerritories)});
    }
    for (const TomlEntry& entry : entries) {
      if (entry.key != "territory") mistakes_.attempt(place(entry.line), [&] { read_entry(entry); });
    }
    if (tables_.empty()) mistakes_.throw_if_any();
  }

  // [[Territory]] and [[territory]] are numbered apart, so the line tells which table is meant.
  void read_entry(const TomlEntry& entry) {
    const auto table = std::find_if(tables_.rbegin(), tables_.rend(), [&entry](const Table& one) {
      return one.line <= entry.line && entry.key.starts_with(one.prefix);
    });
    if (table == tables_.rend()) return read_own_entry(entry);
    const std::string key = entry.key.substr(table->prefix.size());
    if (key == "position") {
      if (table->point) throw InputError(key + " is set twice");
      table->point = point_in(entry);
    } else if (key == "name" || key == "borders" || key == "features") {
      if (!table->words.emplace(key, words_in(entry, key)).second) throw InputError(key + " is set twice");
    } else if (key == "two_way" || key == "grid" || key == "hexes") {
      throw InputError(key + " goes above the first [[territory]]");
    } else {
      throw InputError(fmt::format("unknown key {}. A territory has name, borders, features and position{}",
                                   key, key == "owner" ? ". Its owner goes among its features" : ""));
    }
  }

  void read_own_entry(const TomlEntry& entry) {
    if (entry.key == "name" || entry.key == "description") return;  // for the map's readers
    if (drawing_.read(entry)) return;
    if (entry.key != "two_way") {
      throw InputError(
          fmt::format("unknown key {}. A map has two_way, grid or hexes at its top, and then [legend] or "
                      "[[territory]] tables",
                      entry.key));
    }
    const bool* flag = entry.value ? std::get_if<bool>(&*entry.value) : nullptr;
    if (flag == nullptr) throw InputError("two_way must be true or false, with no quotes");
    if (two_way_) throw InputError("two_way is set twice");
    two_way_ = *flag;
  }

  void add_territory(Table& table) {
    if (table.words["name"].empty()) return mistakes_.add(place(table.line), "this territory has no name");
    const Word& name = table.words["name"].front();
    if (is_drawn()) return find_drawn(table, name);
    table.number = static_cast<int>(territories_.size());
    const auto [known, is_new] = numbers_.emplace(name_key(name.text), table.number);
    if (!is_new) {
      mistakes_.add(place(name.line), fmt::format(R"("{}" is already the name of the territory at {})",
                                                  name.text, territories_[known->second].place));
    }
    territories_.push_back({.name = name.text, .place = place(name.line).text(), .origin = place(name.line)});
  }

  // Beside a drawing, a table adds to one of its territories.
  void find_drawn(Table& table, const Word& name) {
    const auto found = numbers_.find(name_key(name.text));
    if (found == numbers_.end()) {
      return mistakes_.add(place(name.line),
                           fmt::format(R"(the drawing has no territory "{}". Its names run from {} to {})",
                                       name.text, territories_.front().name, territories_.back().name));
    }
    if (table.point) mistakes_.add(place(table.line), "a drawn territory has its position already");
    table.number = found->second;
  }

  void add_borders(Table& table) {
    for (const Word& border : table.words["borders"]) {
      const auto found = numbers_.find(name_key(border.text));
      if (found == numbers_.end()) {
        mistakes_.add(place(border.line), unknown_territory(table.number, border.text));
      } else if (found->second == table.number) {
        mistakes_.add(place(border.line),
                      fmt::format(R"("{}" cannot border itself)", territories_[table.number].name));
      } else if (!border_lines_.emplace(std::pair(table.number, found->second), border.line).second) {
        mistakes_.add(place(border.line), fmt::format(R"("{}" is listed twice)", border.text));
      }
    }
  }

  void join_borders() {
    for (const auto& written : border_lines_) {
      const auto [from, to] = written.first;
      territories_[from].borders.push_back(to);
      territories_[to].borders.push_back(from);
    }
    for (Territory& territory : territories_) {
      const std::set<int> borders(territory.borders.begin(), territory.borders.end());
      territory.borders.assign(borders.begin(), borders.end());
    }
  }

  void add_positions() {
    const double scale = scale_of(tables_);
    const auto whole = [scale](double number) { return static_cast<int>(std::lround(number * scale)); };
    for (const Table& table : tables_) {
      if (table.point)
        territories_[table.number].position = {whole((*table.point)[0]), whole((*table.point)[1])};
    }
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

  // A misspelt border is one mistake, not two.
  void check_both_ways() {
    for (const auto& [border, line] : border_lines_) {
      const auto [from, to] = border;
      if (border_lines_.contains({to, from}) || misspelt_in_.contains(to)) continue;
      mistakes_.add(
          place(line),
          fmt::format(
              R"(this border is one-way: "{0}" borders "{1}", but "{1}" (line {2}) does not border "{0}". {3})",
              territories_[from].name, territories_[to].name,
              is_drawn() ? territories_[to].origin.line : tables_[to].line,
              "To give each from one side only, begin the file with two_way = true"));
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
  const FeatureReader& read_feature_;
  Drawing drawing_;
  std::optional<bool> two_way_;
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
  return parse_map_with(file, [&known_features](const std::string& word) {
    std::string feature = name_key(word);
    if (std::ranges::count(known_features, feature) > 0) return feature;
    throw InputError(
        fmt::format(R"(unknown feature "{}". These rules have {})", word, listed(known_features)));
  });
}

Map parse_map_with(const InputFile& file, const FeatureReader& read_feature) {
  return Reader(file, read_feature).read(file.bytes());
}

}  // namespace wargauge::map
