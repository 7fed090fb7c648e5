#pragma once
#include "report/verdict.hpp"
