// Each command. One that returns a number returns the exit status.
#pragma once

#include "cli/commands/arguments.hpp"

namespace wargauge::cli {

void show_rules(const Registry& registry, const Arguments& arguments);
void run(const Registry& registry, const Arguments& arguments);
void compare(const Registry& registry, const Arguments& arguments);
int sweep(const Registry& registry, const Arguments& arguments);
void export_sweep(const Registry& registry, const Arguments& arguments);  // throws once done, if damaged
void explain(const Registry& registry, const Arguments& arguments);
int tune(const Registry& registry, const Arguments& arguments);  // 1 if nothing meets the goals
void forecast(const Registry& registry, const Arguments& arguments);
void exploit(const Registry& registry, const Arguments& arguments);
void replay(const Registry& registry, const Arguments& arguments);
void show_battles(const Registry& registry, const Arguments& arguments);
void fit(const Registry& registry, const Arguments& arguments);
void serve(const Registry& registry, const Arguments& arguments);  // until it is interrupted

}  // namespace wargauge::cli
