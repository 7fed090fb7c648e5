// The columns in which a block of campaigns is kept.
#pragma once

#include <string>

#include "models/columns/program.hpp"

namespace wargauge::recipe {

using columns::Column;

// The two sets of seats that Op::look can follow.
constexpr int kEnemy = 0;
constexpr int kMover = 1;

// Players rank first by how long they have lasted. Those who are out have the round in which they went.
constexpr double kStillIn = 2 * kMaxRounds;  // and the round, for those who are beaten in the play-off
constexpr double kInPlayoff = 4 * kMaxRounds;

constexpr double kForbidden = -columns::kLargest;  // the worth of a target that is not allowed

struct State {
  State(columns::Layout& layout, std::size_t track_count, std::size_t feature_count) {
    for (Column* narrow : {&round, &length, &running, &in_playoff, &is_done, &is_ending, &repeated})
      *narrow = layout.add_column(false);
    for (Column* wide :
         {&active,     &out,      &lasted,    &rank,     &is_winner, &bye,       &streak,   &wins,
          &losses,     &draws,    &lost_last, &balance,  &outcome,   &condition, &holdings, &fighting,
          &attacker,   &claiming, &met,       &strength, &edge,      &result,    &won,      &lost,
          &casualties, &scored,   &offered,   &neutral,  &worth,     &land,      &level,    &repeats,
          &captures,   &strategy, &skill,     &absent,   &forfeit,   &defaulted})
      *wide = layout.add_column(true);
    for (std::size_t track = 0; track < track_count; ++track) tracks.push_back(layout.add_column(true));
    for (std::size_t feature = 0; feature < feature_count; ++feature) {
      land_with.push_back(layout.add_column(true));
      target_has.push_back(layout.add_column(true));
    }
    present = active;
    carried = {length, out, is_winner, streak, wins, losses, draws, lost_last, condition, holdings};
    carried.insert(carried.end(), tracks.begin(), tracks.end());
  }

  std::vector<Column> carried;  // those that are put back to 0 for each block, if they ever change

  // Each campaign's.
  Column round;   // from 1
  Column length;  // before any play-off
  Column running;
  Column in_playoff;
  Column is_done;    // it is running, and its rounds before any play-off are over
  Column is_ending;  // in this round
  Column repeated;   // so many times, by the rule in play

  // Each player's.
  Column active;  // is not out, in a campaign that is running
  Column out;
  Column lasted;
  Column rank;  // only as it was last asked for
  Column is_winner;
  Column repeats;  // that the rule in play is to have
  Column bye;
  Column strategy;  // its number in the mix, if there is one
  Column skill;     // if it is in doubt
  Column streak, wins, losses, draws, lost_last;
  std::vector<Column> tracks;
  Column land;
  std::vector<Column> land_with;  // by feature

  // A player's round.
  Column present;  // takes part in its pairing. This is `active` itself, unless anyone may sit out.
  Column level;    // in the order for that, if so
  Column balance;  // battles won, less those lost
  Column outcome;  // a Result
  Column condition, holdings;
  Column absent;     // these two are kept only if anyone can be away
  Column defaulted;  // missed a game of a knockout or a play-off

  // A player's battle.
  Column fighting, attacker;
  Column claiming;  // neutral land, instead
  Column met;       // this enemy before, so many times
  Column strength, edge;
  Column result;  // 1, 0 or -1
  Column won, lost, casualties, scored;
  Column forfeit;   // it was not played; this is kept only if there can be any
  Column captures;  // the territory

  // While a player chooses a target, each row is one that is on offer. So it is for `met` and `target_has`.
  Column offered, neutral, worth;
  std::vector<Column> target_has;  // by feature
};

}  // namespace wargauge::recipe
