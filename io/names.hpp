#pragma once

#include <string>
#include <string_view>

namespace wargauge {

// With one plain space between words, none around them, and no invisible ones.
std::string tidy_name(std::string_view name);

// The form in which people's names are compared: tidy, in lower case in any alphabet, and with the
// quotes and dashes that a spreadsheet's autocorrect replaces. It must be UTF-8.
std::string name_key(std::string_view name);

}  // namespace wargauge
