#include "models/kit/attendance.hpp"

#include "tests/support/support.hpp"

namespace wargauge::test {

TEST_CASE("a block's roll is that of each of its campaigns") {
  const Attendance attendance{.rate = 0.7,
                              .quit_rate = 0.05,
                              .quit_per_loss = 0.2,
                              .seats = {{}, {0.2}, {{}, true}, {{}, false, 3}, {}}};
  BlockRoll block(attendance);
  std::vector<Roll> alone(kBlock, Roll(attendance));
  block.begin();
  for (Roll& roll : alone) roll.begin();
  for (int round = 0; round < 6; ++round) {
    block.call({9, 128}, round);
    for (int lane = 0; lane < kBlock; ++lane) {
      alone[lane].call({9, 128U + lane}, round);
      REQUIRE(block[lane].absent() == alone[lane].absent());
      REQUIRE(block[lane].gone() == alone[lane].gone());
      for (Roll* roll : {&block[lane], &alone[lane]})
        roll->note(lane % 5, round == 3 ? Result::even : Result::lost);
    }
  }
}

TEST_CASE("players leave for good, as often as their losing run says, and never before the first round") {
  const Attendance attendance{.quit_per_loss = 0.5, .seats = {{}, {}, {}, {}}};
  Roll roll(attendance);
  int one_loss = 0;
  for (std::uint64_t campaign = 0; campaign < 4000; ++campaign) {
    roll.begin();
    for (const int seat : {0, 1, 1, 2, 2, 3, 3}) roll.note(seat, Result::lost);
    roll.note(2, Result::even);
    roll.call({1, campaign}, 0);
    REQUIRE(roll.absent().none());
    roll.call({1, campaign}, 1, SeatFlags(0b1000));
    one_loss += roll.is_here(0) ? 0 : 1;
    roll.note(1, Result::won);
    roll.call({1, campaign}, 2, SeatFlags(0b1000));
    REQUIRE(roll.gone() >> 1 == SeatFlags(0b001));
  }
  CHECK_THAT(one_loss, WithinAbs(2000, 130));
}

}  // namespace wargauge::test
