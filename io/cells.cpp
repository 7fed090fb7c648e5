#include "io/cells.hpp"

#include <string>

#include "io/text.hpp"

namespace wargauge {

std::optional<bool> yes_or_no(std::string_view cell) {
  if (cell == "true" || cell == "yes" || cell == "y") return true;
  if (cell == "false" || cell == "no" || cell == "n") return false;
  return std::nullopt;
}

std::optional<double> points_in(std::string_view cell) {
  if (cell == "1/2") return 0.5;
  for (const std::string_view half : {"½", ",5"}) {
    if (cell.ends_with(half))
      return parse_number(std::string(trim(cell.substr(0, cell.size() - half.size()))) + ".5");
  }
  return parse_number(cell);
}

}  // namespace wargauge
