// Whether a verdict's answers hold with other players and under other readings; and if not, their range.
#pragma once

#include "experiments/other_ways.hpp"
#include "report/page.hpp"

namespace wargauge {

class WayRanges {
 public:
  WayRanges(const PlayedVariant& variant, std::vector<Assessment> assessments,
            std::span<const PlayedWay> ways);

  // Adds the range of its figure, if that is wide; and if its grade does not hold, concludes with that
  // instead.
  void qualify(Answer& answer, Question question) const;

  // The same for the system's own figure. It has no conclusion if it is a bare one.
  void qualify(Answer& answer, const Highlight& highlight) const;

  // Each way's main figures. There must be other ways.
  Section section() const;

 private:
  struct Way {
    OtherWay way;
    PlayedVariant played;
    std::vector<Assessment> assessments;
  };

  // One for each way, as written first.
  using Figures = std::vector<std::optional<Estimate>>;

  struct Spread {
    std::size_t lowest = 0;  // places among the ways
    std::size_t highest = 0;
    std::vector<std::string> topics;  // of those that make a difference; empty if none does
  };

  Figures figures_of(int measure) const;
  Figures figures_of(Question question, std::optional<Estimate> Assessment::*figure) const;
  Spread spread_of(const Figures& figures, const std::function<bool(const Estimate&)>& differs) const;
  Spread spread_of(const Figures& figures, MeasureKind kind) const;
  // With a `doubt`, or for a bare figure, it takes the place of the conclusion.
  void give_range(Answer& answer, const std::optional<Answer>& doubt, bool is_bare,
                  const std::string& sentence, const Figures& figures, const Spread& spread,
                  const std::function<std::string(const Estimate&)>& in_words) const;
  std::optional<Answer> doubt_about(const std::string& claim, const Figures& excesses, Spread& spread) const;

  const Shape& shape_;
  std::vector<Way> ways_;
};

}  // namespace wargauge
