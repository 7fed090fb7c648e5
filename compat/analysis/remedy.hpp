#pragma once
#include "report/remedy.hpp"
