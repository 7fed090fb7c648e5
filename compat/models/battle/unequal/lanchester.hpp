#include "models/battle/unequal/config.hpp"
