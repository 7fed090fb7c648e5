#include "sim/dice.hpp"

#include <Random123/threefry.h>

#include <random>
#include <set>

#include "tests/support/support.hpp"

namespace wargauge::test {

namespace {

using Quad = std::array<std::uint32_t, 4>;

Quad random123(const DiceAddress& address, std::uint32_t quad) {
  const auto low = [](std::uint64_t number) { return static_cast<std::uint32_t>(number); };
  const threefry4x32_ctr_t counter = {{low(address.campaign),
                                       low(address.campaign >> 32U) + low(address.round) * 65536,
                                       address.purpose, quad}};
  const threefry4x32_key_t key = {{low(address.seed), low(address.seed >> 32U), 0, 0}};
  const threefry4x32_ctr_t words = threefry4x32_R(16, counter, key);
  return {words.v[0], words.v[1], words.v[2], words.v[3]};
}

}  // namespace

TEST_CASE("dice are Random123's Threefry in blocks") {
  on_every_instruction_set([] {
    std::mt19937_64 random(1);
    for (int trial = 0; trial < 20; ++trial) {
      DiceAddress address{random(), random() % kMaxCampaigns / kBlock * kBlock,
                          static_cast<int>(random() % kMaxRounds), static_cast<std::uint32_t>(random())};
      const auto quad = static_cast<std::uint32_t>(random());
      QuadRows rows;
      roll_block(address, quad, rows);
      for (int lane = 0; lane < kBlock; ++lane, ++address.campaign) {
        REQUIRE(Quad{rows[0][lane], rows[1][lane], rows[2][lane], rows[3][lane]} == random123(address, quad));
      }
    }
  });
}

TEST_CASE("rows of dice deal each quad to the four quarters of a block") {
  on_every_instruction_set([] {
    std::vector<WordRow> rows(7);
    roll_rows({5, 128, 3, 9}, 40, rows);
    for (std::uint32_t row = 0; row < rows.size(); ++row) {
      for (std::uint64_t lane = 0; lane < kBlock; ++lane)
        REQUIRE(rows[row][lane] == random123({5, 128 + lane % 16, 3, 9}, 40 + row)[lane / 16]);
    }
  });
}

TEST_CASE("a stream gives an address's slots in order") {
  on_every_instruction_set([] {
    std::mt19937_64 random(2);
    for (int trial = 0; trial < 20; ++trial) {
      const DiceAddress address{random(), random() % kMaxCampaigns, static_cast<int>(random() % kMaxRounds),
                                static_cast<std::uint32_t>(random())};
      DiceStream stream(address);
      for (std::uint32_t slot = 0; slot < 50; ++slot)
        REQUIRE(stream() == random123(address, slot / 4)[slot % 4]);
    }
  });
}

TEST_CASE("neighbouring seeds and campaigns share no dice") {
  std::set<Quad> seen;
  for (const std::uint64_t seed : {0ULL, 1ULL, 2ULL, 1ULL << 32U}) {
    for (std::uint64_t campaign = 0; campaign < 1000; ++campaign) {
      DiceStream stream({seed, campaign});
      seen.insert({stream(), stream(), stream(), stream()});
    }
  }
  CHECK(seen.size() == 4000);
}

}  // namespace wargauge::test
