#pragma once

#include <string>
#include <string_view>

namespace wargauge::lua {

// What someone new to Lua most often did, to get that message from it. It begins with a full stop, or is
// empty.
std::string advice_on(std::string_view message);

}  // namespace wargauge::lua
