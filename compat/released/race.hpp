#pragma once
#include "experiments/tune/edit_tester.hpp"

namespace wargauge {

using Race = EditTester;

}  // namespace wargauge
