#include "models/campaigns/warmaster/diary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "io/text.hpp"
#include "models/campaigns/warmaster/board_text.hpp"
#include "models/campaigns/warmaster/play.hpp"
#include "models/campaigns/warmaster/sieges.hpp"
#include "models/campaigns/warmaster/table.hpp"

namespace wargauge::warmaster {
namespace {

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

// Clauses about one subject gather into a sentence, and a season in which nothing happens takes one line.
class Diary final : public Watcher {
 public:
  explicit Diary(const War& war) : war_(war) {}

  void see(const Event& event) override {
    if (event.deed == Deed::lost_train && event.army->points == 0) return;
    const Deed previous = std::exchange(last_deed_, event.deed);
    const bool said_already =
        previous == Deed::transferred || previous == Deed::captured || previous == Deed::cut_off;
    if (event.deed == Deed::perished && said_already) return;
    if (event.army != nullptr) return see_army(event, *event.army);
    if (event.side != kNobody) return see_side(event);
    end_sentence();
    if (event.deed == Deed::war_began) text_ += '\n' + describe_map(war_);
    if (event.deed == Deed::year_began)
      text_ += fmt::format("\nYear {}\n{}", war_.year(), describe_sides(war_));
    if (event.deed == Deed::season_began) {
      heading_ = fmt::format("{} of year {}", kSeasonNames[static_cast<int>(war_.season())], war_.year());
      season_begins_ = text_.size();
    }
    if (event.deed == Deed::season_ended) {
      text_.insert(season_begins_,
                   heading_ + (text_.size() == season_begins_ ? ": all is quiet.\n"
                                                              : fmt::format(": {}.\n", initiative_)));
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
    std::string result = "draws with";
    if (battle.winner != kNobody) result = battle.winner == attacker.side ? "beats" : "is beaten by";
    end_sentence();
    last_deed_ = Deed::stood;
    text_ +=
        wrap(fmt::format("{} {}: {} ({}) {} {} ({}). {}; {}.", battle.is_assault ? "Assault on" : "Battle of",
                         place(battle.province), who(attacker), attacker.fielded, result, who(defender),
                         defender.fielded, toll(attacker), toll(defender)),
             kLineWidth, "  ");
  }

  std::string finish() && {
    const int winner = leader(war_);
    std::string ending = winner == kNobody ? "The war is drawn" : side(winner) + " wins";
    ending += is_conquest(war_) ? fmt::format("{}, after {}", winner == kNobody ? "" : " by conquest",
                                              count_of(war_.round, "season"))
                                : " when time runs out";
    return fmt::format("{}\n{}.\n{}{}\n{}", text_, ending, describe_sides(war_), ledgers(),
                       describe_map(war_));
  }

 private:
  const std::string& side(int number) const { return war_.rules.seats[number].name; }
  const std::string& place(int province) const { return war_.map[province].name; }

  void say(const std::string& subject, const std::string& clause) {
    if (subject != subject_) end_sentence();
    subject_ = subject;
    clauses_.push_back(clause);
  }

  void end_sentence() {
    if (!clauses_.empty()) text_ += wrap(fmt::format("{} {}.", subject_, listed(clauses_)), kLineWidth, "  ");
    clauses_.clear();
    subject_.clear();
    told_plan_ = {};
  }

  void see_side(const Event& event) {
    const std::string& who = side(event.side);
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
        return say(side(army.side),
                   fmt::format("buys army {} a Supply Train ({}T)", army.number, event.amount));
      case Deed::mounted:
        return say(side(army.side), fmt::format("mounts army {} ({}T)", army.number, event.amount));
      case Deed::raised:
        return say(side(army.side), fmt::format("raises army {} in {} with {} points", army.number,
                                                place(army.province), event.amount));
      case Deed::recruited:
        return say(side(army.side), fmt::format("adds {} points to army {}", event.amount, army.number));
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
        return "stands to fight";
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
      text +=
          wrap(fmt::format("{} began with {} points, bought {} and recovered {}. It lost {}.", side(number),
                           war_.rules.starting_points(), ledger.bought, ledger.recovered, listed(losses)),
               kLineWidth, "  ");
    }
    return text;
  }

  const War& war_;
  std::string text_ =
      "A march lists the provinces entered in [brackets]. (-50) is points lost, and T is "
      "Talents.\n\nSet-up\n";
  Deed last_deed_ = Deed::placed;
  std::string subject_;
  std::vector<std::string> clauses_;
  std::optional<Plan> told_plan_;
  std::string heading_;
  std::string initiative_;
  std::size_t season_begins_ = 0;
  std::array<int, kSides> rolls_{};
};

}  // namespace

std::string tell_story(const World& world, std::uint64_t seed, std::uint64_t campaign) {
  Table table(world);
  Diary diary(table.war);
  table.begin(seed, campaign, diary);
  while (!is_over(table.war)) play_season(table.war);
  return std::move(diary).finish();
}

}  // namespace wargauge::warmaster
