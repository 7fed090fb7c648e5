// Players who miss a round, and players who leave for good. Every system takes them from here.
//
// A round begins with a call of the roll. Unless it is the campaign's first, anyone who is still in may
// leave, and a losing run makes that likelier. Each of the rest then comes or not. Whoever has left is absent
// from then on, but stays in the standings with whatever they hold.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "sim/rolls.hpp"
#include "sim/system.hpp"

namespace wargauge {

// What becomes of a game that a player misses. If both miss it, it is played only by stand-ins.
enum class Absence {
  bye,       // it is not played, and the opponent has a bye
  forfeit,   // it is not played; the opponent gains what a win gives, and the absentee loses as by a defeat
  stand_in,  // someone else plays it
};

struct Attendance {
  struct Seat {
    std::optional<double> rate;
    bool has_left = false;  // before the campaign is taken up
    int losing_run = 0;     // likewise
  };

  double rate = 1;
  Absence absent = Absence::bye;
  std::optional<double> stand_in_skill = 0;  // none for that of the absentee
  double quit_rate = 0;
  double quit_per_loss = 0;
  std::vector<Seat> seats = {};

  double rate_of(int seat) const { return seats[seat].rate.value_or(rate); }
  double chance_of_leaving(int losing_run) const { return quit_rate + quit_per_loss * losing_run; }
  bool can_anyone_leave() const;
  // Everyone always comes, so that there is no need to call the roll.
  bool is_full() const;

  // Says what it assumes, and what can be measured.
  void describe(Shape& shape) const;
};

// Adds the keys, with the defaults of `usual`, and returns whether it did. It does not if the rules have
// something of their own called `attendance`, as an older script may.
bool offer_attendance(Schema& schema, const Attendance& usual = {});

// Full attendance, if the schema has no such keys.
Attendance read_attendance(const Rules& rules);

using SeatFlags = std::bitset<kMaxPlayers>;

// Who comes to one campaign. The Attendance must outlive it.
class Roll {
 public:
  static constexpr std::uint32_t kComing = purpose_of("attendance: coming");
  static constexpr std::uint32_t kLeaving = purpose_of("attendance: leaving");

  explicit Roll(const Attendance& attendance) : attendance_(&attendance) {}

  void begin();

  // `round` counts from the campaign's very first, which is 0. Those who are `out` for good do not leave.
  // Each seat has its own slot of the dice for each purpose, so variants share their luck.
  void call(Luck luck, int round, const SeatFlags& out = {}, std::uint32_t coming = kComing);

  // Of a game that was played, or forfeited by a player who might have come. A draw ends a losing run.
  void note(int seat, Result result);

  bool is_here(int seat) const { return !absent_[seat]; }
  const SeatFlags& absent() const { return absent_; }
  const SeatFlags& gone() const { return gone_; }
  const SeatFlags& just_gone() const { return just_gone_; }  // at the latest call

 private:
  friend class BlockRoll;

  // Each gives a seat's draw.
  void call_by(int round, const SeatFlags& out, const auto& leaving, const auto& coming);

  const Attendance* attendance_;
  SeatFlags absent_;
  SeatFlags gone_;
  SeatFlags just_gone_;
  std::array<std::int16_t, kMaxPlayers> losing_runs_{};
};

// The same for a block's campaigns, on the same dice, which it rolls side by side.
class BlockRoll {
 public:
  explicit BlockRoll(const Attendance& attendance);

  void begin();
  // `out` is by lane, or empty. Only lanes that are `running` are called, if that is given.
  void call(const Block& block, int round, std::span<const SeatFlags> out = {}, const Row* running = nullptr);
  void score(Scores& scores) const;  // `quit_rate`, once the campaigns have ended

  Roll& operator[](int lane) { return rolls_[lane]; }
  const Roll& operator[](int lane) const { return rolls_[lane]; }

 private:
  std::vector<Roll> rolls_;
  std::vector<QuadRows> leaving_;
  std::vector<QuadRows> coming_;
};

// For a replay: who has just left, and who else is away. It is empty if everyone is there.
std::vector<std::string> tell_of_roll(const Roll& roll, const std::vector<std::string>& names,
                                      const SeatFlags& out = {});

}  // namespace wargauge
