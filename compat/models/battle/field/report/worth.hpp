#include "models/battle/field/report/report.hpp"
#include "sim/system.hpp"
