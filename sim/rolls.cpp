#include "sim/rolls.hpp"

#include <algorithm>
#include <regex>
#include <string>

namespace wargauge {

int Dice::roll(DiceStream& stream) const {
  int total = bonus + count;
  for (int die = 0; die < count; ++die) total += pick(stream, sides);
  return total;
}

std::optional<Dice> parse_dice(std::string_view text) {
  static const std::regex form(R"((\d{1,3})?[dD](\d{1,3})([-+]\d{1,3})?)");
  std::string packed(text);
  std::erase(packed, ' ');
  std::smatch parts;
  if (!std::regex_match(packed, parts, form)) return std::nullopt;
  const Dice dice{parts[1].matched ? std::stoi(parts[1]) : 1, std::stoi(parts[2]),
                  parts[3].matched ? std::stoi(parts[3]) : 0};
  if (dice.count < 1 || dice.sides < 1 ||
      std::max({dice.count, dice.sides, std::abs(dice.bonus)}) > Dice::kMost)
    return std::nullopt;
  return dice;
}

}  // namespace wargauge
