#pragma once
#include "sim/scores.hpp"
