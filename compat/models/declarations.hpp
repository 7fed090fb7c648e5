#pragma once

#include "models/kit/declarations.hpp"
