#include "models/battle/field/rules.hpp"
