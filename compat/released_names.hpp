// Names that version 1.0.0 had in headers that are still in place. Those all reach analysis/estimate.hpp,
// which includes this for any program that can see it.
#pragma once

#include "report/verdict.hpp"

namespace wargauge {

class Batch;
class PointPlayer;
struct Pilot;

using Contender = struct ComparedVariant;
using Contest = class Comparer;
using Harvest = struct WorkStatus;
using Orders = struct Assignment;
using Race = class EditTester;
using Stage = struct ExplainSetup;

Contender make_contender(std::string name, const Batch& batch, const Batch* control = nullptr);
Pilot fly_pilot(const PointPlayer& player);
Harvest unpack_harvest(std::string_view bytes);
Orders unpack_orders(std::string_view bytes);

}  // namespace wargauge
