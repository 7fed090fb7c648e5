#include <fmt/format.h>
#include <lua.hpp>
#include <memory>

#include "bench/harness.hpp"
#include "bench/options.hpp"
#include "bench/rivals.hpp"

namespace wargauge::bench {
namespace {

const std::string kScripts = WARGAUGE_SOURCE "/bench/scripts/";

// Seconds a campaign, here and below.
double time_bare_lua(double campaigns) {
  const Clock::time_point start = Clock::now();
  const std::unique_ptr<lua_State, void (*)(lua_State*)> lua(luaL_newstate(), lua_close);
  luaL_openlibs(lua.get());
  const int status = luaL_loadfile(lua.get(), (kScripts + "bare.lua").c_str());
  lua_pushinteger(lua.get(), static_cast<lua_Integer>(campaigns));
  if (status != LUA_OK || lua_pcall(lua.get(), 1, 0, 0) != LUA_OK)
    throw std::runtime_error("bare.lua failed");
  return seconds_since(start) / campaigns;
}

double time_run(const Folder& folder, double campaigns, const std::string& words) {
  return run_shell(fmt::format("exec '{}' run {} --no-control --as-written --no-report --campaigns {:.0f} "
                               "--out '{}' >/dev/null",
                               WARGAUGE_PROGRAM, words, campaigns, folder.path()))
             .seconds /
         campaigns;
}

// Short runs in turn, so that a drift in the machine's speed falls on all alike.
void time_script(const Folder& folder, Figures& figures) {
  constexpr double kCampaigns = 4e4;
  constexpr int kTurns = 3;
  double bare = 0;
  double one = 0;
  double two = 0;
  for (int turn = 0; turn < kTurns; ++turn) {
    bare += time_bare_lua(kCampaigns);
    one += time_run(folder, kCampaigns, fmt::format("'{}club.lua' --threads 1", kScripts));
    two += time_run(folder, 2 * kCampaigns, fmt::format("'{}club.lua' --threads 2", kScripts));
  }
  figures.note("A script on one thread, thousand campaigns a second", 1e-3 * kTurns / one);
  figures.note("The same, as a share of bare Lua's speed", bare / one);
  figures.note("Two threads, times one", one / two);
}

// A point of one campaign costs that campaign, and what is fixed. The difference leaves out starting up.
void time_points(const Folder& folder, const std::string& baseline, Figures& figures) {
  constexpr int kFew = 200;
  constexpr int kMany = 2200;
  const std::map<std::string, double> rivals = time_rivals(baseline, folder);
  for (const auto& [rules, span] : {std::pair("script", "levy=0..10"),
                                    {"recipe", "custom.levy=0..10"},
                                    {"warmaster", "battle.strength_exponent=0..2"}}) {
    const auto sweep = [&folder, words = fmt::format("{} --vary {}", rules, span)](int points) {
      return run_shell(fmt::format("rm -rf '{0}/sweep' && exec '{1}' sweep {2} --design lhs --points {3} "
                                   "--campaigns 1 --threads 1 --no-report --out '{0}/sweep' >/dev/null",
                                   folder.path(), WARGAUGE_PROGRAM, words, points))
          .seconds;
    };
    const double fixed = (sweep(kMany) - sweep(kFew)) / (kMany - kFew) -
                         time_run(folder, 5000, fmt::format("{} --threads 1", rules));
    for (const auto& [rival, rate] : rivals)
      figures.note(fmt::format("A {} point's fixed cost, by {}", rules, rival), fixed * rate);
  }
}

void time_formulas(const Folder& folder, Figures& figures) {
  constexpr double kCampaigns = 2e7;
  const std::string break_point = " --set 'formulas.break_point=math.max(6, own)'";
  const std::string winter = " --set 'formulas.winter=2 + provinces // 2'";
  const std::string morale = " --set 'formulas.morale_change=(won and 2 or -1) - destroyed // 3'";
  const std::string all = break_point + winter + morale;
  for (const auto& [name, settings] : {std::pair("break point", break_point),
                                       {"winter", winter},
                                       {"morale change, by AP destroyed", morale},
                                       {"all three", all}}) {
    const double built_in = time_run(folder, kCampaigns, "hott --threads 1");
    figures.note(fmt::format("A formula for {}, as a share of the built-in speed", name),
                 built_in / time_run(folder, kCampaigns, "hott --threads 1" + settings));
  }
}

}  // namespace

int measure(int argc, char** argv) {
  int passes = 5;
  std::string baseline;
  read_options(argc, argv,
               "Times a script beside bare Lua, a sweep's points, and formulas beside the built-in rules.",
               passes, {{"--baseline", &baseline, "Another simulator of HOTT, as for bench/run"}});
  const Folder folder;
  Figures figures;
  for (int pass = 0; pass < passes; ++pass) {
    time_script(folder, figures);
    time_points(folder, baseline, figures);
    time_formulas(folder, figures);
  }
  figures.print();
  return 0;
}

}  // namespace wargauge::bench
