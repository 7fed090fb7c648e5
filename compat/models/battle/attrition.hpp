#include "models/battle/config.hpp"
