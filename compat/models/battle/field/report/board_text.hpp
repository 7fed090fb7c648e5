#include "models/battle/field/report/report.hpp"
