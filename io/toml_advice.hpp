#pragma once

#include <string>
#include <string_view>

namespace wargauge {

// What people who do not know TOML most often mean by a line that it rejects; or nothing.
std::string advice_on_toml(std::string_view complaint, std::string_view text, std::size_t line_number);

}  // namespace wargauge
