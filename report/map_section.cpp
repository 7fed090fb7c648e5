// What a run shows of its map.
#include <fmt/format.h>

#include <algorithm>

#include "analysis/figures.hpp"
#include "analysis/territories.hpp"
#include "io/text.hpp"
#include "report/pages.hpp"
#include "report/parts.hpp"

namespace wargauge {
namespace {

std::string joined_sentences(std::initializer_list<std::string> sentences) {
  std::string text;
  for (const std::string& sentence : sentences)
    text += (text.empty() || sentence.empty() ? "" : " ") + sentence;
  return text;
}

std::string times_a_campaign(const Estimate& changes) {
  return changes.value == 0 ? "never seen" : table_figure(changes, MeasureKind::count);
}

ShadedMap changes_map(const Shape& shape, const std::vector<Estimate>& changes) {
  ShadedMap map{
      "How often each territory changes hands",
      joined_sentences({fmt::format("Times in a campaign, on average, going by who holds it as each {} ends. "
                                    "The first claim of neutral land does not count.",
                                    shape.words.round),
                        shape.ownership}),
      "times a campaign"};
  const double most = std::ranges::max(changes, {}, &Estimate::value).value;
  if (most == 0) return {};
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(most))), 0, 5);
  for (int territory = 0; territory < std::ssize(changes); ++territory) {
    const Estimate& found = changes[territory];
    map.shades.push_back({territory, found.value,
                          found.value == 0 ? "0" : fmt::format("{:.{}f}", found.value, decimals),
                          times_a_campaign(found)});
  }
  map.ends = {"0", fmt::format("{:.{}f}", most, decimals)};
  map.range = {0, most};
  return map;
}

Answer changes_in_words(const Shape& shape, const std::vector<Estimate>& changes) {
  const auto most = std::ranges::max_element(changes, {}, &Estimate::value);
  if (most->value == 0) return {"", {"No territory passed from one " + shape.player + " to another."}};
  std::string text = fmt::format("No territory changed hands more often than {}: {} times a campaign.",
                                 shape.map[most - changes.begin()].name, times_a_campaign(*most));
  if (const auto quiet = std::ranges::count(changes, 0.0, &Estimate::value); quiet > 0)
    text += fmt::format(" {} of the {} never did.", quiet, changes.size());
  return {"", {text}};
}

class StartsInWords {
 public:
  StartsInWords(const Shape& shape, const LandSurvey& survey)
      : shape_(shape),
        survey_(survey),
        even_(1.0 / shape.player_count()),
        places_(starting_places(survey, shape.player_count())),
        are_fixed_(std::ssize(places_) == shape.player_count() &&
                   std::ranges::count(places_, Story::kNone, &StartingPlace::seat) == 0) {
    std::ranges::stable_sort(places_, std::greater(),
                             [](const StartingPlace& place) { return place.wins.value; });
  }

  Answer answer() const {
    std::vector<std::string> clauses;
    const auto add = [&](const auto& first, const auto& end, bool is_above) {
      const auto place = std::find_if(first, end, [&](const StartingPlace& one) {
        return one.stands_out && (one.wins.value > even_) == is_above;
      });
      if (place != end) clauses.push_back(fmt::format("{} from {}", percent(place->wins), name_of(*place)));
    };
    add(places_.begin(), places_.end(), true);
    add(places_.rbegin(), places_.rend(), false);
    Answer answer{"No starting place is clearly better or worse than the rest.",
                  {fmt::format("Luck alone could explain how far each is from an even share of wins, {}.",
                               even_in_words())}};
    if (!clauses.empty())
      answer = {"The starting places do not win equally often.",
                {fmt::format("The chance of winning is {}, where an even share is {}.", listed(clauses),
                             even_in_words())}};
    if (are_fixed_)
      answer.evidence.push_back(
          fmt::format("Each {} always starts in the same place, so these figures also hold whatever else "
                      "sets them apart, "
                      "such as skill or the order of play.",
                      shape_.player));
    return answer;
  }

  ShadedMap map() const {
    constexpr double kLeastReach = 0.2;  // of an even share, so that small differences stay pale
    ShadedMap map{
        "The chance of winning from each start",
        joined_sentences({fmt::format("An even share is {}. Grey ones may differ from that only by luck.",
                                      even_in_words()),
                          shape_.starting_place}),
        "chance of winning"};
    double reach = kLeastReach * even_;
    for (const StartingPlace& place : places_) {
      if (place.stands_out) reach = std::max(reach, std::abs(place.wins.value - even_));
      const std::string text = fmt::format("{} from {}", figure_of(place), name_of(place));
      map.shades.push_back(
          {place.territory, place.wins.value, percent(place.wins), text, !place.stands_out, place.territory});
      for (int territory = 0; territory < std::ssize(shape_.map); ++territory) {
        if (territory != place.territory && survey_.start_of[territory].value() == place.territory)
          map.shades.push_back({territory, place.wins.value, "", text, !place.stands_out, place.territory});
      }
    }
    map.ends = {"worse", "better"};
    map.range = {even_ - reach, even_ + reach};
    map.diverges = true;
    return map;
  }

  Chart chart() const {
    Chart chart{Chart::Kind::intervals,
                "Winning by starting place",
                "Each bar is the distance from an even share, with its 95% interval. Beside it is the chance "
                "itself, with ties shared." +
                    left_out_in_words(),
                "starting place",
                "points",
                true};
    for (const StartingPlace& place : shown()) {
      Mark& mark = chart.marks.emplace_back(mark_of("", name_of(place), place.wins, figure_of(place)));
      mark.value -= even_;
      if (mark.range) mark.range = {mark.range->front() - even_, mark.range->back() - even_};
      mark.faint = !place.stands_out;
    }
    return chart;
  }

  Table table() const {
    Table table{{{"Starting place", "wins", "campaigns"}}, Table::Shown::without_charts};
    for (const StartingPlace& place : shown())
      table.rows.push_back({name_of(place), figure_of(place), with_commas(place.campaigns)});
    table.note = trim(left_out_in_words());
    return table;
  }

 private:
  static std::string figure_of(const StartingPlace& place) {
    return table_figure(place.wins, MeasureKind::rate);
  }
  std::string even_in_words() const { return plain_number(std::round(1000 * even_) / 10) + '%'; }

  std::string name_of(const StartingPlace& place) const {
    const std::string& name = shape_.map[place.territory].name;
    return are_fixed_ ? fmt::format("{} ({})", name, shape_.players[place.seat]) : name;
  }

  // Where players choose their starts, there may be hundreds that are seldom taken.
  std::size_t commonest() const {
    return std::min<std::size_t>(places_.size(), std::max(12, shape_.player_count()));
  }

  std::vector<StartingPlace> shown() const {
    std::vector<StartingPlace> places = places_;
    std::ranges::stable_sort(places, std::greater(), &StartingPlace::campaigns);
    places.resize(commonest());
    std::ranges::stable_sort(places, std::greater(),
                             [](const StartingPlace& place) { return place.wins.value; });
    if (places.size() > 2 * kAtEachEnd) places.erase(places.begin() + kAtEachEnd, places.end() - kAtEachEnd);
    return places;
  }

  std::string left_out_in_words() const {
    const std::string among = commonest() < places_.size()
                                  ? fmt::format("the {} commonest of {} starts", commonest(), places_.size())
                                  : fmt::format("the {} starts", places_.size());
    if (commonest() > 2 * kAtEachEnd)
      return fmt::format(" These are the {0} that won most and the {0} that won least, of {1}.", kAtEachEnd,
                         among);
    return commonest() < places_.size() ? " These are " + among + '.' : "";
  }

  static constexpr std::size_t kAtEachEnd = 8;

  const Shape& shape_;
  const LandSurvey& survey_;
  double even_;
  std::vector<StartingPlace> places_;  // the best first
  bool are_fixed_;                     // each to its own seat
};

Section map_section(const Shape& shape, const LandSurvey& survey, std::uint64_t campaigns) {
  const std::vector<Estimate> changes = changes_of_hands(survey);
  Section section{.story = {.map = shape.map}, .maps = {changes_map(shape, changes)}};
  if (shape.player_count() > 1) {
    const StartsInWords starts(shape, survey);
    section.answers = {starts.answer()};
    section.charts = {starts.chart()};
    section.tables = {starts.table()};
    section.maps.push_back(starts.map());
  }
  section.answers.push_back(changes_in_words(shape, changes));
  if (survey.campaigns < campaigns)
    section.answers.back().evidence.push_back(
        fmt::format("The map's figures are of the first {} campaigns.", with_commas(survey.campaigns)));
  return section;
}

}  // namespace

void add_map(Page& page, const Batch& batch, const LandSurvey* survey) {
  if (batch.shape().map.empty()) return;
  Section section = survey != nullptr ? map_section(batch.shape(), *survey, batch.tally().campaigns())
                                      : Section{.is_awaited = true};
  section.heading = "The map";
  section.needs_heading = true;
  const auto charted =
      std::ranges::find_if(page.sections, [](const Section& one) { return !one.tables.empty(); });
  page.sections.insert(charted, std::move(section));
}

}  // namespace wargauge
