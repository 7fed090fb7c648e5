#pragma once
#include "experiments/tune/search.hpp"
