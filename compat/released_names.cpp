#include "released_names.hpp"

#include "analysis/comparison.hpp"
#include "experiments/sweep/pilot.hpp"

namespace wargauge {

Contender make_contender(std::string name, const Batch& batch, const Batch* control) {
  return summarise_variant(std::move(name), batch, control);
}
Pilot fly_pilot(const PointPlayer& player) { return run_pilot(player); }
Harvest unpack_harvest(std::string_view bytes) { return unpack_status(bytes); }
Orders unpack_orders(std::string_view bytes) { return unpack_assignment(bytes); }

}  // namespace wargauge
