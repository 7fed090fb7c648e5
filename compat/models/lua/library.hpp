#include "models/lua/sandbox.hpp"
