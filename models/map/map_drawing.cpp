#include "models/map/map_drawing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"

namespace wargauge::map {
namespace {

constexpr std::string_view kLegend = "legend.";

// Boards often number their territories, so a number is a name too.
std::string name_in(const TomlScalar& value) {
  const auto* text = std::get_if<std::string>(&value);
  std::string name = text != nullptr ? std::string(trim(*text)) : to_toml(value);
  if (name.empty() || has_control_characters(name))
    throw InputError("a name must be one line of text, and not empty");
  return name;
}

bool is_seat_number(const std::string& mark) {
  return !mark.empty() && mark.size() <= 2 && mark.find_first_not_of("0123456789") == std::string::npos;
}

std::string unknown_mark(const std::string& mark) {
  return fmt::format(
      R"(the mark "{}" is not under [legend]. Plain land is . and a gap is -, with spaces between all marks or none)",
      replace_control_characters(mark, '?'));
}

}  // namespace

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

void add_features(std::vector<std::string>& features, const std::vector<Word>& words, const std::string& file,
                  const FeatureReader& read_feature, Mistakes& mistakes) {
  for (const Word& word : words) {
    mistakes.attempt({file, word.line}, [&] {
      std::string feature = read_feature(word.text);
      if (std::ranges::count(features, feature) > 0)
        throw InputError(fmt::format(R"("{}" is listed twice)", word.text));
      features.push_back(std::move(feature));
    });
  }
}

bool Drawing::read(const TomlEntry& entry) {
  if (entry.key == "grid" || entry.key == "hexes") {
    read_rows(entry);
    return true;
  }
  if (!entry.key.starts_with(kLegend)) return false;
  const std::string mark = name_key(entry.key.substr(kLegend.size()));
  if (mark == "grid" || mark == "hexes" || mark == "two_way") throw InputError(mark + " goes above [legend]");
  if (mark.size() > 1 && mark.find('.', 1) < mark.size() - 1)
    throw InputError(
        R"(a mark stands for a feature or a list of them, as in m = "mine" or K = ["capital", "Khador"])");
  const bool is_plain = entry.value == TomlScalar(std::string());
  if (!legend_.emplace(mark, is_plain ? std::vector<Word>() : words_in(entry, "a mark's meaning")).second)
    throw InputError(
        fmt::format(R"(the mark "{}" is set twice: capital and small letters are the same)", mark));
  return true;
}

void Drawing::read_rows(const TomlEntry& entry) {
  if (layout_ != Layout::freehand) throw InputError("a map can draw only one grid or one set of hexes");
  layout_ = entry.key == "grid" ? Layout::squares : Layout::hexes;
  line_ = entry.line;
  const std::vector<TomlScalar> texts = entry.value ? std::vector{*entry.value} : entry.list;
  const auto is_text = [](const TomlScalar& value) { return std::holds_alternative<std::string>(value); };
  if (texts.empty() || !std::ranges::all_of(texts, is_text)) {
    throw InputError(fmt::format(
        R"(in a map file, {0} is rows of marks between lines of """. For a plain map, set map.{0} in the rules)",
        entry.key));
  }
  for (std::size_t item = 0; item < texts.size(); ++item) {
    int line = entry.value ? entry.line : entry.item_lines[item];
    for (const std::string& row : split_at(std::get<std::string>(texts[item]), '\n'))
      rows_.push_back({row, place(line++)});
  }
  if (!entry.value || rows_.size() == 1 || trim(rows_.front().text).empty()) return;
  // How far such a row is indented cannot be told.
  const std::string first = split_at(file_.bytes(), '\n').at(entry.line - 1);
  if (first.find(R"(""")") < first.find(rows_.front().text) ||
      first.find("'''") < first.find(rows_.front().text))
    throw InputError("begin the first row on the line below the quotes");
}

bool Drawing::is_mark(const std::string& text) const {
  return legend_.contains(name_key(text)) || text == "." || is_gap(text);
}

bool Drawing::is_gap(const std::string& mark) const {
  const auto found = legend_.find(name_key(mark));
  if (found == legend_.end()) return name_key(mark) == "-" || mark == "~";
  return found->second.size() == 1 && name_key(found->second.front().text) == "gap";
}

std::vector<std::string> Drawing::features_of(const DrawnMark& mark, const FeatureReader& read_feature,
                                              Mistakes& mistakes) const {
  std::vector<std::string> features;
  if (const auto found = legend_.find(name_key(mark.text)); found != legend_.end()) {
    add_features(features, found->second, mark.place.source, read_feature, mistakes);
  } else if (is_seat_number(mark.text)) {
    try {
      features.push_back(read_feature("Faction " + mark.text));
    } catch (const InputError& error) {
      mistakes.add(mark.place, fmt::format(R"(the mark "{}" is not under [legend], so it is an owner: {})",
                                           mark.text, error.what()));
    }
  } else if (mark.text != ".") {
    mistakes.add(mark.place, unknown_mark(mark.text));
  }
  return features;
}

std::vector<Territory> Drawing::territories(const FeatureReader& read_feature) const {
  if (layout_ == Layout::freehand) {
    if (legend_.empty()) return {};
    throw InputError(Mistake{place(0), "there is a [legend], but no grid or hexes above it"});
  }
  std::vector<DrawnMark> marks =
      place_marks(rows_, layout_, [this](const std::string& text) { return is_mark(text); });
  std::erase_if(marks, [this](const DrawnMark& mark) { return is_gap(mark.text); });
  if (marks.empty()) throw InputError(Mistake{place(line_), "the rows have no territories. Plain land is ."});
  if (marks.size() > kMaxTerritories) {
    throw InputError(
        Mistake{marks[kMaxTerritories].place,
                "this row goes past the limit of " + with_commas(kMaxTerritories) + " territories"});
  }
  if (marks.back().position[1] >= kMaxTerritories)
    throw InputError(
        Mistake{marks.back().place, "a drawing may have " + with_commas(kMaxTerritories) + " rows"});
  std::vector<Position> positions(marks.size());
  std::ranges::transform(marks, positions.begin(), &DrawnMark::position);
  std::vector<Territory> drawn = lay_out(layout_, positions);
  std::map<std::string, std::vector<std::string>> meanings;  // so that a bad mark is one mistake
  Mistakes mistakes;
  for (std::size_t number = 0; number < marks.size(); ++number) {
    const DrawnMark& mark = marks[number];
    const auto [meaning, is_new] = meanings.try_emplace(name_key(mark.text));
    if (is_new) meaning->second = features_of(mark, read_feature, mistakes);
    drawn[number].features = meaning->second;
    drawn[number].place = mark.place.text();
    drawn[number].origin = mark.place;
  }
  mistakes.throw_if_any();
  return drawn;
}

}  // namespace wargauge::map
