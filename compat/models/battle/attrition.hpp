#include "models/battle/model.hpp"
