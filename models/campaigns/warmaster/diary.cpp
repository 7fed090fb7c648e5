// The story of one war.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"
#include "models/campaigns/warmaster/rules.hpp"
#include "models/campaigns/warmaster/system.hpp"
#include "models/kit/map_diary.hpp"

namespace wargauge::warmaster {
namespace {

// "Blue 2".
std::string name_of(const War& war, const Army& army) {
  return fmt::format("{} {}", war.rules.seats[army.side].name, army.number);
}

// "B:City3$$": the owner, any settlement with its wall, and any mine.
std::string square_of(const Province& province) {
  constexpr std::array kLands = {"", "wild", "$", "$$"};
  constexpr std::array kSettlements = {"", "Town", "City"};
  std::string text = province.owner == kNobody ? "" : std::string(1, "BR"[province.owner]);
  if (province.is_settled())
    text += fmt::format("{}{}{}", text.empty() ? "" : ":",
                        kSettlements[static_cast<int>(province.settlement)], province.wall);
  text += kLands[static_cast<int>(province.land)];
  return text.empty() ? "." : text;
}

// "C4 (Red's Town, wall 1, gold)".
std::string describe_province(const War& war, int province) {
  constexpr std::array kLands = {"", "wild", "silver", "gold"};
  const Province& place = war.provinces[province];
  const std::string owner = place.owner == kNobody ? "neutral" : war.rules.seats[place.owner].name + "'s";
  std::vector<std::string> notes;
  if (place.is_settled()) {
    notes.push_back(fmt::format("{} {}, wall {}", owner,
                                place.settlement == Settlement::city ? "City" : "Town", place.wall));
  } else if (place.owner != kNobody) {
    notes.push_back(owner);
  }
  if (place.land != Land::plain) notes.emplace_back(kLands[static_cast<int>(place.land)]);
  const std::string& name = war.map[province].name;
  return notes.empty() ? name : fmt::format("{} ({})", name, fmt::join(notes, ", "));
}

std::string list_provinces(const War& war) {
  std::vector<std::string> notable;
  for (int place = 0; place < war.map.size(); ++place) {
    if (war.provinces[place].owner != kNobody || war.provinces[place].land != Land::plain)
      notable.push_back(describe_province(war, place));
  }
  return wrap(fmt::format("{}.", fmt::join(notable, "; ")), kLineWidth, "  ");
}

// A line for each side's holdings, and one for each of its armies.
std::string describe_sides(const War& war) {
  std::string text;
  for (const int number : {kBlue, kRed}) {
    const Side& side = war.sides[number];
    text += fmt::format("  {} has {}, {} and {} points.\n", war.rules.seats[number].name,
                        count_of(war.count_settlements(number), "settlement"),
                        count_of(side.provinces, "province"), side.points());
    for (const Army& army : side.armies) {
      text +=
          fmt::format("    {}: {} in {}{}{}\n", name_of(war, army), army.points, war.map[army.province].name,
                      army.mounted ? ", mounted" : "", army.has_train ? ", with a train" : "");
    }
  }
  return text;
}

// Squares and hexes are drawn if they fit a terminal. Otherwise, the provinces that matter are listed.
std::string describe_map(const War& war) {
  const std::string drawing =
      draw_ground(war, 10, [&war](int place) { return square_of(war.provinces[place]); });
  if (drawing.empty()) return list_provinces(war);
  return drawing +
         fmt::format("  B is {0}'s and R is {1}'s; $ is silver and $$ gold; a number is a wall's level.\n",
                     war.rules.seats[kBlue].name, war.rules.seats[kRed].name);
}

constexpr std::array kSeasonNames = {"Spring", "Summer", "Autumn", "Winter"};
constexpr std::array kPieces = {"a marker", "a Town", "a City"};
constexpr std::array kWallNames = {"no wall", "a Wooden Palisade", "a Wooden Fort", "a Stone Wall",
                                   "a Stone Fort"};

std::string price(int points) { return points > 0 ? fmt::format(" (-{})", points) : ""; }

const char* prize_in(const Province& province) {
  if (province.is_settled()) return province.settlement == Settlement::city ? "the City of " : "the Town of ";
  if (!province.is_mine()) return "";
  return province.land == Land::gold ? "the gold mine at " : "the silver mine at ";
}

// A frame is a year. Clauses about one subject gather into a sentence, and a season in which nothing happens
// takes one line.
class Diary final : public MapDiary<War> {
 public:
  using MapDiary::MapDiary;

  void see(const Event& event) override {
    if (event.deed == Deed::lost_train && event.army->points == 0) return;
    const Deed previous = std::exchange(last_deed_, event.deed);
    const bool said_already =
        previous == Deed::transferred || previous == Deed::captured || previous == Deed::cut_off;
    if (event.deed == Deed::perished && said_already) return;
    if (event.army != nullptr) return see_army(event, *event.army);
    if (event.side != kNobody) return see_side(event);
    end_sentence();
    if (event.deed == Deed::war_began) write_map('\n' + describe_map(war_));
    if (event.deed == Deed::war_began && war_.season() != Season::spring) write('\n' + describe_sides(war_));
    if (event.deed == Deed::year_began)
      begin_frame(fmt::format("Year {}\n{}", war_.year(), describe_sides(war_)));
    if (event.deed == Deed::season_began) begin_season();
    if (event.deed == Deed::season_ended) {
      frame().title = fmt::format("{} of year {}: {}.", kSeasonNames[static_cast<int>(war_.season())],
                                  war_.year(), lines().empty() ? "all is quiet" : initiative_);
    }
  }

  void see(const Battle& battle) override {
    const auto who = [this](const Combatant& one) {
      return one.army != nullptr ? name_of(war_, *one.army) : "the militia";
    };
    const auto toll = [&](const Combatant& one) {
      return fmt::format("{} loses {}{}", who(one), one.casualties,
                         one.recovered > 0 ? fmt::format(", of which {} recover", one.recovered) : "");
    };
    const Combatant& attacker = battle.attacker;
    const Combatant& defender = battle.defender;
    constexpr std::array kVerbs = {"", "is beaten by", "draws with", "beats"};  // by Result
    const Result result = battle.result();
    end_sentence();
    last_deed_ = Deed::stood;
    if (battle.is_forfeit) {
      return write(wrap(fmt::format("{} is not there, and forfeits the {} {}.", seat(enemy_of(battle.winner)),
                                    battle.is_assault ? "assault on" : "battle of", place(battle.province)),
                        kLineWidth, "  "));
    }
    frame().battles.push_back({attacker.side, defender.side, battle.province, result});
    write(wrap(
        fmt::format("{} {}: {} ({}) {} {} ({}). {}; {}.", battle.is_assault ? "Assault on" : "Battle of",
                    place(battle.province), who(attacker), attacker.fielded, kVerbs[static_cast<int>(result)],
                    who(defender), defender.fielded, toll(attacker), toll(defender)),
        kLineWidth, "  "));
  }

 private:
  void begin_season() {
    constexpr std::array kMeanwhile = {"{} gives no orders, and cannot be attacked.", "{} gives no orders.",
                                       "A stand-in plays for {}."};  // by Absence
    begin_part();
    write_roll({});
    for (const int side : {kBlue, kRed}) {
      if (war_.roll.is_here(side)) continue;
      write(
          wrap(fmt::format(fmt::runtime(kMeanwhile[static_cast<int>(war_.rules.turnout.absent)]), seat(side)),
               kLineWidth, "  "));
    }
  }

  void write_ending() override {
    const int winner = leader(war_);
    std::string ending = winner == kNobody ? "The war is drawn" : seat(winner) + " wins";
    ending += is_conquest(war_) ? fmt::format("{}, after {}", winner == kNobody ? "" : " by conquest",
                                              count_of(war_.round, "season"))
                                : " when time runs out";
    begin_frame(fmt::format("{}.\n{}{}", ending, describe_sides(war_), ledgers()));
    write_map('\n' + describe_map(war_));
  }

  std::vector<Story::Piece> pieces() const override {
    constexpr std::array kSites = {"", "Wild", "Silver", "Gold"};  // by Land
    std::vector<Story::Piece> all;
    for (const int at : war_.settlements) {
      const Province& province = war_.provinces[at];
      const bool is_city = province.settlement == Settlement::city;
      all.push_back({is_city ? "city" : "town", place(at), province.owner, at, province.wall,
                     is_city ? Role::city : Role::town, "wall"});
    }
    for (int at = 0; at < war_.map.size(); ++at) {
      const Province& province = war_.provinces[at];
      if (province.land != Land::plain)
        all.push_back(
            {province.is_mine() ? "mine" : "land", kSites[static_cast<int>(province.land)], kNobody, at});
    }
    for (const Side& side : war_.sides) {
      for (const Army& army : side.armies)
        all.push_back(
            {"army", name_of(war_, army), army.side, army.province, army.points, Role::army, "points"});
    }
    return all;
  }

  const std::string& place(int province) const { return war_.map[province].name; }

  void say(const std::string& subject, const std::string& clause) {
    if (subject != subject_) end_sentence();
    subject_ = subject;
    clauses_.push_back(clause);
  }

  void end_sentence() {
    if (!clauses_.empty()) write(wrap(fmt::format("{} {}.", subject_, listed(clauses_)), kLineWidth, "  "));
    clauses_.clear();
    subject_.clear();
    told_plan_ = {};
  }

  void see_side(const Event& event) {
    const std::string& who = seat(event.side);
    switch (event.deed) {
      case Deed::placed:
        return say(who, fmt::format("places {} in {}",
                                    kPieces[static_cast<int>(war_.provinces[event.province].settlement)],
                                    place(event.province)));
      case Deed::taxed:
        return say(who, fmt::format("collects {}T", event.amount));
      case Deed::built:
        return say(who, fmt::format("gives {} {} ({}T)", place(event.province),
                                    kWallNames[war_.provinces[event.province].wall], event.amount));
      case Deed::rolled:
        rolls_[event.side] = event.amount;
        return;
      case Deed::moves_first:
        initiative_ =
            fmt::format("{} moves first ({} to {}{})", who, rolls_[event.side], rolls_[enemy_of(event.side)],
                        rolls_[kBlue] == rolls_[kRed] ? ", holding the tie" : "");
        return;
      case Deed::siege_lifted:
        return say("The siege of " + place(event.province), "is over");
      case Deed::starved:
        return say(place(event.province), "can hold out no longer, and surrenders to " + who);
      case Deed::stormed:
        return say(place(event.province), "falls to " + who);
      default:
        return say(who, "is conquered");
    }
  }

  void see_army(const Event& event, const Army& army) {
    const std::string who = name_of(war_, army);
    switch (event.deed) {
      case Deed::bought_train:
        return say(seat(army.side),
                   fmt::format("buys army {} a Supply Train ({}T)", army.number, event.amount));
      case Deed::mounted:
        return say(seat(army.side), fmt::format("mounts army {} ({}T)", army.number, event.amount));
      case Deed::raised:
        return say(seat(army.side), fmt::format("raises army {} in {} with {} points", army.number,
                                                place(army.province), event.amount));
      case Deed::recruited:
        return say(seat(army.side), fmt::format("adds {} points to army {}", event.amount, army.number));
      case Deed::marched:
        return see_march(event, army);
      default:
        return say(who, deed_of(event, army));
    }
  }

  // The steps of one march are told together, after their purpose.
  void see_march(const Event& event, const Army& army) {
    const std::string who = name_of(war_, army);
    const std::string step = place(army.province) + price(event.amount);
    if (subject_ != who || told_plan_ != army.plan) {
      say(who, fmt::format("marches{} [{}]", purpose_of(army.plan), step));
      told_plan_ = army.plan;
    } else if (clauses_.back().starts_with("marches")) {
      clauses_.back().insert(clauses_.back().size() - 1, ", " + step);
    } else {
      say(who, fmt::format("goes on [{}]", step));
    }
  }

  std::string purpose_of(Plan plan) const {
    constexpr std::array kAims = {"",
                                  "",
                                  "to relieve",
                                  "on",
                                  "to attack the enemy in",
                                  "to pin the enemy in",
                                  "to winter in",
                                  "to guard",
                                  "to claim",
                                  "to join friends in",
                                  "home to"};
    static_assert(kAims.size() == static_cast<std::size_t>(Aim::go_home) + 1);
    return plan.aim == Aim::hold
               ? ""
               : fmt::format(" {} {}", kAims[static_cast<int>(plan.aim)], place(plan.target));
  }

  std::string deed_of(const Event& event, const Army& army) const {
    const std::string& here = place(army.province);
    const Province& province = war_.provinces[army.province];
    switch (event.deed) {
      case Deed::wintered:
        return fmt::format("winters in the open at {}{}", here, price(event.amount));
      case Deed::forced_march:
        return "forces the march" + price(event.amount);
      case Deed::claimed:
        return fmt::format("claims {}{}{}", prize_in(province), here, price(event.amount));
      case Deed::transferred:
        if (army.points == 0)
          return fmt::format("merges into {}, making {}", name_of(war_, *event.other), event.other->points);
        return fmt::format("gives {} points to {}, making {}", event.amount, name_of(war_, *event.other),
                           event.other->points);
      case Deed::handed_train:
        return "hands its train to " + name_of(war_, *event.other);
      case Deed::stood:
        return war_.gives_orders(army.side) ? "stands to fight" : "has no orders, and stays put";
      case Deed::sheltered:
        return "shelters behind the walls";
      case Deed::retreated:
        return fmt::format("retreats to {}{}", here, price(event.amount));
      case Deed::laid_siege:
        return fmt::format("lays siege to {}, which can hold out until the end of {}", here,
                           kSeasonNames[round_of_surrender(war_.rules, province, war_.round) % kSeasons]);
      case Deed::assaulted:
        return "assaults " + here;
      case Deed::sallied:
        return "sallies from " + here;
      case Deed::fell_back:
        return fmt::format("falls back {}{}",
                           army.came_from == army.province ? "behind the walls" : "to " + here,
                           price(event.amount));
      case Deed::cut_off:
        return "is cut off and destroyed" + price(event.amount);
      case Deed::captured:
        return "is taken prisoner" + price(event.amount);
      case Deed::marched_out:
        return "marches out to " + here;
      case Deed::lost_train:
        return "loses its train";
      default:
        return "is no more";
    }
  }

  std::string ledgers() const {
    constexpr std::array<const char*, kLosses> kCauses = {"in battle", "on the march", "in claims",
                                                          "to Winter", "in retreats",  "by capture"};
    std::string text;
    for (const int number : {kBlue, kRed}) {
      const Ledger& ledger = war_.sides[number].ledger;
      std::vector<std::string> losses(kLosses);
      for (int cause = 0; cause < kLosses; ++cause)
        losses[cause] = fmt::format("{} {}", ledger.lost[cause], kCauses[cause]);
      text += wrap(fmt::format("{} began with {} points, bought {} and recovered {}. It lost {}.",
                               seat(number), war_.rules.starting_points() + ledger.head_start, ledger.bought,
                               ledger.recovered, listed(losses)),
                   kLineWidth, "  ");
    }
    return text;
  }

  const War& war_ = state_;
  Deed last_deed_ = Deed::placed;
  std::string subject_;
  std::vector<std::string> clauses_;
  std::optional<Plan> told_plan_;
  std::string initiative_;
  std::array<int, kSides> rolls_{};
};

}  // namespace

Story write_diary(War& war, Luck luck) {
  Diary diary(war);
  diary.begin_frame(
      "A march lists the provinces entered in [brackets]. (-50) is points lost, and T is Talents.\n");
  diary.begin_frame("Set-up\n");
  return std::move(diary).tell(luck);
}

}  // namespace wargauge::warmaster
