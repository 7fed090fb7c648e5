// The state of one league, and the few changes to it that all the rules share.
#pragma once

#include "models/campaigns/total_war/board.hpp"
#include "models/campaigns/total_war/events.hpp"
#include "sim/first_battle.hpp"

namespace wargauge::total_war {

struct Member {
  int army = 0;  // the faction joined
  int side = 0;  // the faction played for; nobody, if the member left when it fell
  const SignUp* sign_up = nullptr;
  double skill = 0;
  double attendance = 0;
  int games_wanted = 0;
  Policy policy = Policy::frontier;
  bool has_quit = false;
  int losing_run = 0;

  // While this week's Challenges are answered.
  int defences = 0;
  int commitments = 0;  // own Challenges that bar them from defending

  bool is_active() const { return !has_quit && side != kNobody && attendance > 0; }
};

struct Faction {
  int homeland = 0;
  int capital = 0;
  int lord = 0;  // itself, until it is conquered
  bool out = false;
  int members = 0;  // on its roll
  int active = 0;
  int last_played = -1;        // the round of its latest game; a newcomer has the one before joining
  int last_striker = kNobody;  // who last took from its capital
  int challenged = 0;          // times this week
};

struct Challenge {
  Attack attack;
  int challenger = 0;  // a member
  int number = 0;      // tells it from the others of its week
  int due = 0;         // a round
  int volunteer = kNobody;
  int defender = kNobody;
  bool is_off = false;  // withdrawn or void
};

enum class Purpose : std::uint32_t {
  seats,
  allocation,
  member,
  joins,
  quitting,
  attendance,
  pairing,
  proposal,
  casual_game,
  issuing,
  challenge,
  answering,
  answer,
  challenge_game,
  enforcement,
  decay,
  conquest,
};

class League {
 public:
  // It has all the memory that any league will need.
  explicit League(const World& setting);

  // Gives out the homelands, with nobody signed up. The watcher must outlive the league's play.
  void clear(Luck luck, Watcher& watcher);

  // This week's dice. `index` tells apart the many uses of one purpose.
  DiceStream dice(Purpose purpose, int index = 0) const { return luck_.dice(round, purpose, index); }

  template <class Happening>
  void tell(const Happening& happening) const {
    watcher_->see(happening);
  }

  // The map on which attacks are planned.
  const Board& published() const { return rules.publish_every == 0 ? live : published_; }
  void publish() { published_ = live; }

  // Moves the amount, or all that there is if that is less. Returns what moved.
  int take(Transfer transfer);

  // All of one faction's land becomes another's, on the published map as well.
  void merge_land(int from, int to);

  int survivors() const;
  bool consistent() const;

  const World& world;
  const Config& rules;
  const map::Map& map;
  int round = 0;
  Board live;
  std::vector<Faction> factions;
  std::vector<Member> members;
  std::vector<Challenge> challenges;  // yet to be played, the oldest first

  bool capital_is_low = false;  // one has been brought low enough to fall, since that was last checked

  FirstBattle first_battle;

  // Working memory.
  std::vector<int> attendees;
  std::vector<int> queue;
  std::vector<Transfer> decays;

 private:
  Board published_;
  Luck luck_;
  Watcher* watcher_ = nullptr;
};

}  // namespace wargauge::total_war
