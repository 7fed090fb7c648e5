#pragma once
#include "experiments/explain/causes.hpp"
