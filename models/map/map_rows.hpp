// Finds where the marks lie in a grid or hexes that a map file draws as rows of text.
#pragma once

#include "models/map/map.hpp"

namespace wargauge::map {

struct DrawnRow {
  std::string text;
  InputPlace place;
};

struct DrawnMark {
  std::string text;
  InputPlace place;
  Position position{};
};

// In the order of reading. Marks are parted by spaces; or, if no row has any, each letter is one, unless all
// the rows are marks as they stand. Throws InputError if it is not clear how the rows line up.
std::vector<DrawnMark> place_marks(const std::vector<DrawnRow>& rows, Layout layout,
                                   const std::function<bool(const std::string&)>& is_mark);

}  // namespace wargauge::map
