#include "models/battle/field/facts.hpp"
