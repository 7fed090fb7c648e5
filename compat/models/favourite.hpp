#pragma once

#include "models/kit/favourite.hpp"
