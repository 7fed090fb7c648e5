#pragma once
#include "experiments/explain/setup.hpp"
