#include "models/kit/attendance.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/text.hpp"
#include "sim/dice_run.hpp"
#include "sim/fields.hpp"

namespace wargauge {
namespace {

constexpr const char* kAttendanceRate = "attendance.rate";
constexpr Range kAnyChance = {0, 1};

Fields<Attendance> attendance_fields(const Attendance& usual) {
  Fields<Attendance> fields;
  fields
      .real(&Attendance::rate, kAttendanceRate, usual.rate, kAnyChance,
            "Chance that a player comes to a round.")
      .worth_trying(0.55, 1, 0.15)
      .is_assumed();
  std::vector<std::pair<std::string, Absence>> options = {
      {"bye", Absence::bye}, {"forfeit", Absence::forfeit}, {"stand_in", Absence::stand_in}};
  std::ranges::stable_partition(options, [&](const auto& option) { return option.second == usual.absent; });
  fields.choice(
      &Attendance::absent, "attendance.absent", options,
      "What becomes of a missed game: the opponent has a bye, wins by forfeit, or meets a stand-in.");
  Parameter& skill =
      fields
          .optional(&Attendance::stand_in_skill, "attendance.stand_in_skill", {-5, 5},
                    "A stand-in's skill: 0 is an average player's. With \"none\", it is the absentee's own.")
          .only_with("attendance.absent", "stand_in")
          .is_assumed();
  if (usual.stand_in_skill) skill.default_value = *usual.stand_in_skill;
  fields
      .real(&Attendance::quit_rate, "attendance.quit_rate", usual.quit_rate, kAnyChance,
            "Chance that a player leaves for good after a round.")
      .worth_trying(0, 0.06, 0.02)
      .off_at(0.0)
      .is_assumed();
  fields
      .real(&Attendance::quit_per_loss, "attendance.quit_per_loss", usual.quit_per_loss, kAnyChance,
            "Added to that chance for each loss of the player's present losing run.")
      .worth_trying(0, 0.06, 0.02)
      .off_at(0.0)
      .is_assumed();
  return fields;
}

Fields<Attendance::Seat> attending_seat_fields() {
  using Seat = Attendance::Seat;
  Fields<Seat> fields;
  fields.optional(&Seat::rate, "attendance", kAnyChance, "This player's own `attendance.rate`.")
      .worth_trying(0.25, 1, 0.25)
      .is_assumed();
  fields.flag(&Seat::has_left, "start.left", false, "This player has left for good already.")
      .has_role(ParameterRole::position);
  fields
      .whole(&Seat::losing_run, "start.losing_run", 0, {0, kMaxRounds},
             "The games that this player has just lost running, for `attendance.quit_per_loss`.")
      .has_role(ParameterRole::position);
  return fields;
}

std::string as_percentage(double share) { return to_digits(100 * share, 3) + '%'; }

std::vector<std::string> names_in(const SeatFlags& seats, const std::vector<std::string>& names) {
  std::vector<std::string> found;
  for (std::size_t seat = 0; seat < names.size(); ++seat) {
    if (seats[seat]) found.push_back(names[seat]);
  }
  return found;
}

}  // namespace

bool Attendance::can_anyone_leave() const {
  return quit_rate > 0 || quit_per_loss > 0 || std::ranges::any_of(seats, &Seat::has_left);
}

bool Attendance::is_full() const {
  return !can_anyone_leave() &&
         std::ranges::all_of(seats, [this](const Seat& seat) { return seat.rate.value_or(rate) == 1; });
}

void Attendance::describe(Shape& shape) const {
  shape.can_anyone_leave = can_anyone_leave();
  if (chance_of_leaving(1) > 0) shape.splices_twins = true;
  if (is_full()) return;
  const std::string& round = shape.words.round;
  std::vector<std::string> parts;
  if (std::ranges::any_of(seats, [this](const Seat& seat) { return seat.rate.value_or(rate) != rate; })) {
    parts.emplace_back("players come as often as each one's attendance says");
  } else if (rate < 1) {
    parts.push_back(fmt::format("a player comes to {} of {}", as_percentage(rate), plural(round)));
  }
  if (quit_rate > 0 || quit_per_loss > 0) {
    parts.push_back(fmt::format(
        "the chance of leaving after each {} is {}{}", round, as_percentage(quit_rate),
        quit_per_loss > 0 ? fmt::format(", plus {} for each loss running", as_percentage(quit_per_loss))
                          : ""));
  }
  constexpr std::array kMissed = {"a missed game is not played", "a missed game is forfeited",
                                  "a stand-in plays a missed game"};
  parts.emplace_back(kMissed[static_cast<int>(absent)]);
  shape.assumptions = std::string(trim(shape.assumptions + " It is assumed that " + listed(parts) + '.'));
}

bool offer_attendance(Schema& schema, const Attendance& usual) {
  const auto is_in_the_way = [](const Parameter& own) {
    return own.key == "attendance" || own.key == "start";
  };
  if (std::ranges::any_of(schema.parameters, is_in_the_way) ||
      std::ranges::any_of(schema.per_player, is_in_the_way))
    return false;
  std::ranges::copy(attendance_fields(usual).parameters(), std::back_inserter(schema.parameters));
  std::ranges::copy(attending_seat_fields().parameters(), std::back_inserter(schema.per_player));
  return true;
}

Attendance read_attendance(const Rules& rules) {
  static const Fields<Attendance> kFields = attendance_fields({.stand_in_skill = std::nullopt});
  static const Fields<Attendance::Seat> kSeatFields = attending_seat_fields();
  if (rules.schema->find("attendance.stand_in_skill") == nullptr)
    return {.seats = std::vector<Attendance::Seat>(rules.players())};
  Attendance attendance = kFields.read(rules);
  attendance.stand_in_skill = to_number(rules.value("attendance.stand_in_skill"));
  for (int seat = 1; seat <= rules.players(); ++seat)
    attendance.seats.push_back(kSeatFields.read(rules, player_key(seat, "")));
  return attendance;
}

void Roll::begin() {
  absent_ = gone_ = just_gone_ = {};
  for (std::size_t seat = 0; seat < attendance_->seats.size(); ++seat) {
    gone_[seat] = attendance_->seats[seat].has_left;
    losing_runs_[seat] = static_cast<std::int16_t>(attendance_->seats[seat].losing_run);
  }
}

void Roll::call_by(int round, const SeatFlags& out, const auto& leaving, const auto& coming) {
  const Attendance& attendance = *attendance_;
  const bool may_leave = round > 0 && attendance.chance_of_leaving(1) > 0;
  std::uint64_t leavers = 0;
  std::uint64_t away = 0;
  for (int seat = 0; seat < std::ssize(attendance.seats); ++seat) {
    if (may_leave)
      leavers |= std::uint64_t{happens_by(leaving(seat), attendance.chance_of_leaving(losing_runs_[seat]))}
                 << seat;
    away |= std::uint64_t{!happens_by(coming(seat), attendance.rate_of(seat))} << seat;
  }
  just_gone_ = SeatFlags(leavers) & ~gone_ & ~out;
  gone_ |= just_gone_;
  absent_ = SeatFlags(away) | gone_;
}

void Roll::call(Luck luck, int round, const SeatFlags& out, std::uint32_t coming) {
  DiceStream leaving_dice({luck.seed, eldest_twin(luck.campaign), round, kLeaving});
  DiceStream coming_dice({luck.seed, luck.campaign, round, coming});
  call_by(
      round, out, [&](int /*seat*/) { return leaving_dice(); }, [&](int /*seat*/) { return coming_dice(); });
}

void Roll::note(int seat, Result result) {
  if (result == Result::idle) return;
  losing_runs_[seat] =
      static_cast<std::int16_t>(result == Result::lost ? std::min(losing_runs_[seat] + 1, kMaxAmount) : 0);
}

BlockRoll::BlockRoll(const Attendance& attendance)
    : rolls_(kBlock, Roll(attendance)), leaving_((attendance.seats.size() + 3) / 4), coming_(leaving_) {}

void BlockRoll::begin() {
  for (Roll& roll : rolls_) roll.begin();
}

void BlockRoll::call(const Block& block, int round, std::span<const SeatFlags> out, const Row* running) {
  for (std::uint32_t quad = 0; quad < coming_.size(); ++quad) {
    roll_block({block.seed, block.first, round, Roll::kLeaving}, quad, leaving_[quad]);
    roll_block({block.seed, block.first, round, Roll::kComing}, quad, coming_[quad]);
    if (block.first < kFirstTwin) continue;
    for (WordRow& draws : leaving_[quad]) draws.fill(std::uint32_t{draws.front()});
  }
  for (int lane = 0; lane < kBlock; ++lane) {
    if (running != nullptr && (*running)[lane] == 0) continue;
    rolls_[lane].call_by(
        round, out.empty() ? SeatFlags() : out[lane],
        [&](int seat) { return leaving_[seat / 4][seat % 4][lane]; },
        [&](int seat) { return coming_[seat / 4][seat % 4][lane]; });
  }
}

void BlockRoll::score(Scores& scores) const {
  for (int lane = 0; lane < kBlock; ++lane)
    scores.observe_common(common::quit_rate, lane, static_cast<double>(rolls_[lane].gone().count()), 0);
}

std::vector<std::string> tell_of_roll(const Roll& roll, const std::vector<std::string>& names,
                                      const SeatFlags& out) {
  std::vector<std::string> lines;
  const auto tell = [&](const SeatFlags& seats, const char* of_one, const char* of_several) {
    const std::vector<std::string> told = names_in(seats, names);
    if (!told.empty())
      lines.push_back(fmt::format("  {} {}.", listed(told), told.size() == 1 ? of_one : of_several));
  };
  tell(roll.just_gone(), "leaves for good", "leave for good");
  tell(roll.absent() & ~roll.gone() & ~out, "is away", "are away");
  return lines;
}

}  // namespace wargauge
