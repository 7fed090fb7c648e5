#pragma once
#include "experiments/tune/edit_tester.hpp"
