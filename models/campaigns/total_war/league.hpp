// The state of one league, the few changes to it that all the rules share, and what it tells its watcher.
#pragma once

#include "models/campaigns/total_war/board.hpp"
#include "sim/dice_run.hpp"

namespace wargauge::total_war {

constexpr int kNobody = -1;

struct Attack {
  Type type = Type::battle;
  bool is_challenge = false;
  int attacker = kNobody;  // factions
  int defender = kNobody;
  int origin = 0;
  int target = 0;
  int size = 0;  // in points
};

enum class Deed : std::uint8_t {
  league_began,
  week_began,
  joined,
  quit,
  roll_taken,  // the week's sign-ups and quitting are over
  declined,    // a casual game
  challenged,
  volunteered,  // for a Challenge past the faction's quota
  withdrawn,
  voided,
  unanswered,
  defender_absent,
  challenger_absent,
  both_absent,
  excused,
  lay_empty,  // so it decays
  lay_idle,
  conquered,
  published,
  week_ended,
};

// It is told before the land that it moves.
struct Event {
  Deed deed;
  int member = kNobody;
  const Attack* attack = nullptr;
  int faction = kNobody;
  int conqueror = kNobody;
};

struct Absentees {
  bool attacker = false;
  bool defender = false;
};

// It is told before the land that it moves.
struct Game {
  Attack attack;
  int attacker = kNobody;  // members
  int defender = kNobody;
  bool has_scenario = false;
  int stake = 0;
  bool was_tied = false;         // before any tie-break
  Result result = Result::even;  // the attacker's
  int thrower = kNobody;         // a member
  Absentees stood_in_for = {};
};

enum class Cause : std::uint8_t { game, forfeit, decay, conquest };

// It is told once it has happened.
struct Transfer {
  Cause cause = Cause::game;
  int from = kNobody;
  int to = kNobody;
  int territory = 0;
  int amount = 0;
};

class Watcher {
 public:
  virtual ~Watcher() = default;

  virtual void see(const Event& event) = 0;
  virtual void see(const Game& game) = 0;
  virtual void see(const Transfer& transfer) = 0;
};

struct Member {
  int army = 0;  // the faction joined
  int side = 0;  // the faction played for; nobody, if the member left when it fell
  const SignUp* sign_up = nullptr;
  double skill = 0;
  double attendance = 0;
  int games_wanted = 0;
  Policy policy = Policy::frontier;
  const Habits* habits = nullptr;  // those of the faction joined; the roster may give another policy
  bool has_quit = false;
  int losing_run = 0;

  // Weekly chances, which are 0 for a member who is not active.
  double casual_rate = 0;  // of coming for a casual game
  double issue_rate = 0;   // of issuing each Challenge allowed, unless keeping a low profile

  // While this week's Challenges are answered.
  int defences = 0;
  int commitments = 0;  // own Challenges that bar them from defending

  bool is_active() const { return !has_quit && side != kNobody && attendance > 0; }
  void stop_playing() { casual_rate = issue_rate = 0; }
};

struct Faction {
  int homeland = 0;
  int capital = 0;
  int lord = 0;  // itself, until it is conquered
  bool out = false;
  int members = 0;             // on its roll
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

class League : public MapState<World, Watcher> {
 public:
  explicit League(const World& setting);

  // Gives out the homelands, with nobody signed up.
  void clear();

  // The faction's share of its own capital.
  int condition(int faction) const { return live.share(faction, factions[faction].capital); }
  int holdings(int faction) const { return live.total(faction); }
  bool is_out(int faction) const { return factions[faction].out; }
  int home_of(int faction) const { return factions[faction].capital; }

  // Whoever has most of it; of factions with equal shares, the first.
  int owner_of(int territory) const;

  // Whether those who play that army have a faction to play for.
  bool has_side(int army) const {
    return rules.join_conqueror ? !factions[factions[army].lord].out : !factions[army].out;
  }

  // The map on which attacks are planned.
  const Board& published() const { return rules.publish_every == 0 ? live : published_; }
  void publish() { published_ = live; }

  // With the strategy that the faction has drawn.
  const Habits& habits_of(int faction) const { return choices_of(faction).habits; }

  // Moves the amount, or all that there is if that is less. Returns what moved.
  int take(Transfer transfer);

  int active(int faction) const { return static_cast<int>(teams[faction].size()); }

  // All of one faction's land becomes another's, on the published map as well.
  void merge_land(int from, int to);

  // This week's first draws for that purpose. They last until it is next called.
  std::span<const std::uint32_t> draws(Purpose purpose, int count) {
    return run_.roll({luck.seed, luck.campaign, round, static_cast<std::uint32_t>(purpose)}, count);
  }

  // From 0, in the queue.
  std::span<int> numbers_below(int count);

  int member_count() const { return static_cast<int>(members.size()); }
  int survivors() const;
  bool consistent() const;

  Board live;
  std::vector<Faction> factions;
  std::vector<Member> members;
  std::vector<std::vector<int>> teams;  // each faction's active members, in order
  std::vector<Challenge> challenges;    // yet to be played, the oldest first

  bool capital_is_low = false;  // one has been brought low enough to fall, since that was last checked

  // Working memory.
  std::vector<int> attendees;  // with a place for every member
  std::vector<int> queue;      // with a place for every faction, and for all the Challenges of a week
  std::vector<Transfer> decays;

 private:
  Board published_;
  DiceRun run_;
  mutable std::vector<int> likely_owners_;  // by territory: who had most of it when that was last asked
};

}  // namespace wargauge::total_war
