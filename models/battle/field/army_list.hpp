// Army lists, such as "knights general, 4 knights, paladin, 5 spears", and their limits.
#pragma once

#include "models/battle/field/facts.hpp"

namespace wargauge::field {

// Throws InputError, with every rule that the list breaks.
Army read_army_list(const Facts& facts, std::string name, std::string_view list);

// One of the facts' armies, by name, or a list written out.
Army find_army(const Facts& facts, std::string_view name_or_list);

std::string write_army_list(const Facts& facts, const Army& army);

}  // namespace wargauge::field
