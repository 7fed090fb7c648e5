#pragma once
#include "io/text.hpp"
