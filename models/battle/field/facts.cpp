#include "models/battle/field/facts.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "io/input_error.hpp"
#include "io/text.hpp"
#include "models/factions.hpp"

namespace wargauge::field {

std::string plain_name(std::string_view name) {
  std::string plain;
  for (const char letter : folded(name)) {
    if (letter != ' ' && letter != '_' && letter != '-') {
      plain += letter;
    } else if (!plain.ends_with('-')) {
      plain += '-';
    }
  }
  return plain;
}

std::vector<std::string> items_in(std::string_view list) {
  std::vector<std::string> items;
  std::string plain(list);
  std::ranges::replace_if(
      plain, [](char letter) { return letter == '+' || letter == ';'; }, ',');
  for (const std::string& item : split_at(plain, ',')) {
    if (!trim(item).empty()) items.emplace_back(trim(item));
  }
  return items;
}

const Troop& Facts::troop(std::string_view name) const {
  if (const Troop* exact = find_named(troops, name)) return *exact;
  const std::string word = plain_name(name);
  for (const Troop& type : troops) {
    if (type.name == word + 's' || type.name + 's' == word || type.name + "es" == word ||
        folded(type.symbol) == word)
      return type;
  }
  throw InputError(fmt::format(R"(no troop type is called "{}". The nearest is {})", name,
                               nearest(word, names_of(troops))));
}

const Battlefield& Facts::battlefield(std::string_view name) const {
  if (const Battlefield* found = find_named(battlefields, name)) return *found;
  throw InputError(
      fmt::format(R"(no terrain is called "{}". There are {})", name, listed(names_of(battlefields))));
}

}  // namespace wargauge::field
