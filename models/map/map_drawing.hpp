// The part of a map file that draws a grid or hexes: its rows, and the legend of their marks.
#pragma once

#include <map>

#include "io/toml.hpp"
#include "models/map/map_rows.hpp"

namespace wargauge::map {

// A name or a feature, as a map file has it.
struct Word {
  std::string text;
  int line = 0;
};

// Its one name, or its list of them. Throws InputError.
std::vector<Word> words_in(const TomlEntry& entry, const std::string& key);

class Drawing {
 public:
  explicit Drawing(const InputFile& file) : file_(file) {}

  // False if the entry is no part of a drawing. Throws InputError.
  bool read(const TomlEntry& entry);

  Layout layout() const { return layout_; }

  // With their borders and features. Throws InputError with every mistake and its line.
  std::vector<Territory> territories(const FeatureReader& read_feature) const;

 private:
  void read_rows(const TomlEntry& entry);
  bool is_mark(const std::string& text) const;
  bool is_gap(const std::string& mark) const;
  std::vector<std::string> features_of(const DrawnMark& mark, const FeatureReader& read_feature,
                                       Mistakes& mistakes) const;
  InputPlace place(int line) const { return {file_.path.string(), line}; }

  const InputFile& file_;
  Layout layout_ = Layout::freehand;
  int line_ = 0;
  std::vector<DrawnRow> rows_;
  std::map<std::string, std::vector<Word>> legend_;  // by name_key
};

// Adds each word's feature, or a mistake.
void add_features(std::vector<std::string>& features, const std::vector<Word>& words, const std::string& file,
                  const FeatureReader& read_feature, Mistakes& mistakes);

}  // namespace wargauge::map
