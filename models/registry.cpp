#include "models/registry.hpp"

#include "models/campaigns/blood_in_the_sand/system.hpp"
#include "models/campaigns/hott/system.hpp"
#include "models/campaigns/recipe/system.hpp"
#include "models/campaigns/script/system.hpp"
#include "models/campaigns/total_war/system.hpp"
#include "models/campaigns/warmaster/system.hpp"
#include "models/kit/mixed_campaign.hpp"

namespace wargauge {

const CampaignSystem* Registry::find(const std::string& name) const {
  for (const auto& system : systems) {
    if (system->name() == name) return system.get();
  }
  return nullptr;
}

Preparer Registry::make_preparer(Sampling sampling) const {
  if (kept) sampling = {sampling.seed, sampling.for_each, kept_bytes, kept};
  std::map<std::string, Preparer> preparers;
  for (const auto& system : systems) preparers[system->name()] = system->make_preparer(sampling);
  return [preparers = std::move(preparers)](const Rules& rules) {
    return telling_of_mix(preparers.at(rules.system)(rules), rules);
  };
}

Registry built_in_registry() {
  Registry registry{{}, built_in_rules()};
  registry.systems.push_back(hott::make_system());
  registry.systems.push_back(warmaster::make_system());
  registry.systems.push_back(sand::make_system());
  registry.systems.push_back(total_war::make_system());
  registry.systems.push_back(script::make_system());
  registry.systems.push_back(recipe::make_system());
  return registry;
}

}  // namespace wargauge
