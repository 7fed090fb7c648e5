#pragma once

#include "models/kit/factions.hpp"
