#pragma once
#include "sim/threads.hpp"
