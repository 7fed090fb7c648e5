#include "models/battle/model.hpp"
#include "sim/system.hpp"
