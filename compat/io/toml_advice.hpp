#pragma once
#include "io/toml.hpp"
