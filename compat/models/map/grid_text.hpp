#pragma once

#include "models/map/map.hpp"
