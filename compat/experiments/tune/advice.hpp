#pragma once
#include "report/findings.hpp"
