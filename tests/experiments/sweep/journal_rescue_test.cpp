#include "experiments/sweep/journal_rescue.hpp"

#include <fmt/format.h>

#include <random>

#include "experiments/sweep/pilot.hpp"
#include "tests/support/support.hpp"

namespace wargauge::test {
namespace {

constexpr std::size_t kJournalPoints = 60;
constexpr std::size_t kSectorBytes = 512;

// Point K's numbers are all K + 1. The last point is unfinished.
class Spoiler {
 public:
  Spoiler() {
    const Study study = load_study(registry(), "hott", {.axes = {request_axis("--vary", "years=1..60")}});
    const SweepOutline outline{"hott",
                               "",
                               Design::grid,
                               kJournalPoints,
                               factors_of(study),
                               prepare(study.rules)->shape().measures,
                               {"rounds"}};
    Journal journal =
        Journal::begin(scratch_.path("whole"), {outline, Identity(study).facts(), {{"repeat.txt", "again"}}});
    std::vector<Report> reports;
    reports.reserve(kJournalPoints);
    for (std::uint64_t point = 0; point < kJournalPoints; ++point) {
      reports.push_back(
          {point, Report::Kind::finished, 100,
           std::vector(kNumbersPerEstimate * outline.measures.size(), 1.0 + static_cast<double>(point))});
    }
    reports.back().kind = Report::Kind::unfinished;
    REQUIRE(journal.save(reports, study));
    header_ = journal.header();
    bytes = scratch_.read("whole");
  }

  // How many points come out of a file of these bytes. All must be right, and any loss must be named.
  std::size_t points_left_in(const std::string& spoilt) const {
    const std::optional<SoundJournal> found =
        open_sound_journal(scratch_.write("spoilt", spoilt), scratch_.path());
    const Journal& journal = found->journal;
    CHECK((journal.header().identity == header_.identity));
    CHECK(journal.header().record.at(0).text == "again");
    std::size_t count = 0;
    bool is_right = true;
    const auto take = [&](std::uint64_t point, const std::vector<double>& numbers) {
      is_right &= numbers == std::vector(kNumbersPerEstimate * header_.outline.measures.size(),
                                         1.0 + static_cast<double>(point));
      ++count;
    };
    journal.points()([&](const Point& point) {
      is_right &= point.results.campaigns == 100 &&
                  point.values == std::vector<Value>{static_cast<std::int64_t>(point.number + 1)};
      take(point.number, numbers_of(point.results.estimates));
    });
    for (const auto& [point, campaigns] : journal.unfinished()) take(point, journal.sums_of(point));
    CHECK(is_right);
    CHECK((count == kJournalPoints || !found->damage.empty()));
    return count;
  }

  std::string bytes;

 private:
  Scratch scratch_;
  JournalHeader header_;
};

}  // namespace

TEST_CASE("no zeroed sector of a journal gives a wrong number, or loses more than a page's points",
          "[release]") {
  const Spoiler journal;
  for (std::size_t at = 0; at < journal.bytes.size(); at += kSectorBytes) {
    CAPTURE(at);
    std::string spoilt = journal.bytes;
    if (spoilt.replace(at, kSectorBytes, kSectorBytes, '\0') == journal.bytes) continue;
    CHECK(journal.points_left_in(spoilt) >= kJournalPoints - 6);
  }
}

TEST_CASE("no flipped bit of a journal gives a wrong number") {
  const Spoiler journal;
  std::mt19937 luck(1);
  int losses = 0;
  for (int flip = 0; flip < 150; ++flip) {
    const std::size_t at = luck() % journal.bytes.size();
    CAPTURE(at);
    std::string spoilt = journal.bytes;
    spoilt[at] = static_cast<char>(spoilt[at] ^ 1 << luck() % 8);
    losses += journal.points_left_in(spoilt) < kJournalPoints ? 1 : 0;
  }
  CHECK(losses > 20);
}

TEST_CASE("a journal whose first page says that it cannot be written is damaged") {
  Spoiler journal;
  journal.bytes[18] = 3;
  const Scratch scratch;
  check_says(open_sound_journal(scratch.write("spoilt", journal.bytes), scratch.path())->damage,
             {"first page"});
}

TEST_CASE("a journal that is cut short loses only the points that were cut off") {
  const Spoiler journal;
  const std::size_t cut = GENERATE(1, 100, 4096, 10'000);
  const std::size_t left = journal.points_left_in(journal.bytes.substr(0, journal.bytes.size() - cut));
  CHECK(left < kJournalPoints);
  CHECK(left >= kJournalPoints - 1 - 6 * (1 + cut / 4096));
}

}  // namespace wargauge::test
