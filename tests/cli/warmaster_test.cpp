#include "tests/support/shell.hpp"

namespace wargauge::test {

TEST_CASE("every command works on Warmaster") {
  const Scratch scratch;
  const auto says = [&scratch](const std::string& command, const Strings& parts) {
    check_says(unwrapped(succeed(scratch, R"("$W" )" + command)), parts);
  };
  says("run warmaster --campaigns 300",
       {"2 sides on a grid of 6 by 6", "The loser of the first big battle", "winter_loss_share"});
  says("replay warmaster --find siege_lifted_rate", {"lays siege to", "is over"});
  says("battle warmaster --out b", {"assault on wall 3"});
  check_says(scratch.read("b/battle.csv"), {"\nfield (terrain x1.1),2000,1000,0.76"});  // 4 to 1.21
  says("compare warmaster warmaster/starve-only --across battle.model=odds,lanchester --campaigns 300",
       {"Across 2 sets of assumptions", "siege_stormed_rate"});
  says(
      "sweep warmaster --vary movement.season_mp.2=3,5 --vary supply.max=0,none --vary initiative.die=d6,2d6 "
      "--campaigns 64",
      {"Done: 8 of 8 points", "5 none 2d6"});
}

TEST_CASE("a designer's map is played and found from the rule file's folder") {
  const Scratch scratch;
  scratch.write("club/rules.toml",
                "extends = 'warmaster'\nmap.file = 'our map.toml'\nmap.wild = 2\n[[player]]\nname = "
                "'=Empire'\n[[player]]\nstrategy = 'turtle'");
  scratch.write("club/our map.toml", read_source("experiments/maps/three-crossings.toml"));
  check_says(
      unwrapped(succeed(scratch, R"("$W" replay club/rules.toml)")),
      {"a map of 18 provinces", "map.wild is inactive", "=Empire places a City in Highmoor", "Goldcrag"});
  succeed(
      scratch,
      R"("$W" run club/rules.toml --campaigns 600 --threads 1 --out a; cd a; "$W" run resolved.toml --campaigns 600 --threads 3 --out ../b)");
  CHECK(contents(scratch, "a") == contents(scratch, "b"));
}

TEST_CASE("mistakes in Warmaster's rules and maps are named") {
  const Scratch scratch;
  scratch.write("small.toml",
                "territory = [\n{name='a', borders='b', features=['wild', 'red town']},\n{name='b', "
                "borders='a', features=['gold', 'silver']}]");
  scratch.write("lists.toml",
                "extends = 'warmaster'\nforts.costs = [1, 2]\nmovement.season_mp = [3, 4, 'x', 2]");
  const std::vector<std::pair<std::string, Strings>> cases = {
      {"run warmaster --set map.file=small.toml",
       {R"(small.toml:2: "a" is wild)", R"(small.toml:3: "b" can be only one of)", "needs 10 territories"}},
      {"run small.toml", {"small.toml:1: a map goes in a file of its own"}},
      {"sweep warmaster --vary supply.max=0..none", {"as in 1..3,none"}},
      {"run warmaster --set map.file=missing.toml", {"missing.toml"}},
      {"run lists.toml",
       {"lists.toml:2: forts.costs must be a list of 4 numbers, such as [1, 4, 9, 16]",
        "lists.toml:3: movement.season_mp.3 must be"}},
      {"run warmaster --set map.grid=40,40", {"over the limit of 1,000 territories"}},
      {"run warmaster --set map.grid=3,3", {"a grid of 3 by 3"}},
      {"run warmaster --set initiative.die=d6/2", {R"(dice such as "d6")", "is d3"}},
      {"run warmaster --set battle.winner_loss=0.01", {"battle.loss_sd", "less than 0.0995"}},
      {"sweep warmaster --vary forts.costs=1,2", {"Name one of its items, forts.costs.1 to forts.costs.4"}}};
  for (const auto& [command, parts] : cases) {
    const Ending ending = shell(scratch, R"("$W" )" + command);
    CHECK(ending.status == 2);
    check_says(ending.err, parts);
  }
}

TEST_CASE("lists and limits are written as they are typed") {
  const Scratch scratch;
  check_says(
      succeed(
          scratch,
          R"("$W" rules warmaster --set 'map.grid=[8, 5]' --set forts.costs.2=3 --set supply.max=None >a.toml; "$W" rules a.toml)"),
      {"\ngrid = [8, 5]\n", "\ncosts = [1, 3, 9, 16]\n", "\nmax = \"none\"\n"});
}

}  // namespace wargauge::test
