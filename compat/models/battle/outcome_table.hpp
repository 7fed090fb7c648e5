#include "models/battle/config.hpp"
#include "sim/system.hpp"
