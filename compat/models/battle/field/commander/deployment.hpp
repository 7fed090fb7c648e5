#include "models/battle/field/commander/commander.hpp"
