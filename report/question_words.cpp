#include "report/question_words.hpp"

#include <fmt/format.h>

#include "io/text.hpp"

namespace wargauge {

QuestionWords words_of(Question question, const Shape& shape, bool counts_players) {
  const std::string players = plural(shape.player);
  const std::string& out = shape.words.out;
  switch (question) {
    case Question::harshness:
      return {uncapitalised(shape.headline->subject) + " are harsh",
              shape.headline->event + " {} of the time"};
    case Question::spiral:
      return {"losses spiral",
              fmt::format("A lost {} is followed by another {{}} of the time", shape.words.round),
              "makes losses spiral less", "makes losses spiral more"};
    case Question::snowball:
      return {"leaders snowball", "An opening win is worth {}", "makes leaders snowball less",
              "makes leaders snowball more"};
    case Question::elimination:
      return {fmt::format("the rules leave {} {}", players, out),
              counts_players ? fmt::format("At the end, {{}} of {} are {}", players, out)
                             : fmt::format("Someone is {} at some point in {{}} of campaigns", out),
              fmt::format("leaves {} {} less often", players, out),
              fmt::format("leaves {} {} more often", players, out)};
    case Question::evenings:
      return {"the rules waste evenings", "{} of the players' games are begun with no real hope",
              "wastes fewer evenings", "wastes more evenings"};
    default:
      return {"the seats are unequal", "The best seat leads the worst by {}", "makes the seats more equal",
              "makes the seats less equal"};
  }
}

}  // namespace wargauge
