#include "models/campaigns/script/referee.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>
#include <locale>
#include <utility>

#include "io/text.hpp"

namespace wargauge::script {
namespace {

constexpr std::size_t kLongestDiary = 5U << 20U;

}  // namespace

void Diary::say(std::string_view text) {
  if (is_full_) return;
  is_full_ = text_.size() + pending_.size() > kLongestDiary;
  for (std::string line :
       split_at(is_full_ ? "(The story is past 5 MB, so the rest is left out.)" : text, '\n')) {
    std::ranges::replace_if(
        line,
        [](char letter) {
          return has_control_characters({&letter, 1});
        },
        ' ');
    pending_ += line.size() < kLineWidth ? fmt::format("  {}\n", line) : wrap(line, kLineWidth, "  ");
  }
}

void Diary::see_battle(int attacker, int defender, Result result, const unequal::Clash* clash) {
  const auto who = [&](int seat, unequal::Force unequal::Clash::*side) {
    return world_.config.seats[seat].name +
           (clash != nullptr ? fmt::format(" (strength {:.5g})", (clash->*side).points) : "");
  };
  const char* ending = result == Result::won ? "wins" : "is beaten";
  say(fmt::format("{} attacks {}, and {}.", who(attacker, &unequal::Clash::attacker),
                  who(defender, &unequal::Clash::defender),
                  result == Result::even ? "it is a draw" : ending));
}

void Diary::see_round(int round, std::span<const Standing> standings) {
  const Vocabulary& words = world_.script.words;
  last_.assign(standings.begin(), standings.end());
  std::vector<std::string> holdings;
  for (const Standing& standing : standings)
    holdings.push_back(fmt::format("{} has {}{}", world_.config.seats[holdings.size()].name,
                                   standing.holdings, standing.out ? " (" + words.out + ")" : ""));
  say(fmt::format("{}: {}.", capitalised(words.holdings), fmt::join(holdings, ", ")));
  if (!pending_.empty())
    text_ += fmt::format("{}{} {}\n{}", round == 1 ? "" : "\n", capitalised(words.round), round,
                         std::exchange(pending_, ""));
}

std::string Diary::finish(bool was_cut_short) const {
  const int most = std::ranges::max_element(last_, {}, &Standing::holdings)->holdings;
  std::vector<std::string> top;
  for (std::size_t seat = 0; seat < last_.size(); ++seat) {
    if (last_[seat].holdings == most) top.push_back(world_.config.seats[seat].name);
  }
  return so_far() + '\n' +
         wrap(fmt::format("{}{} finish{} top.",
                          was_cut_short ? fmt::format("It is stopped at the limit of 1,000 {}s. ",
                                                      world_.script.words.round)
                                        : "",
                          listed(top), top.size() == 1 ? "es" : ""),
              kLineWidth);
}

}  // namespace wargauge::script
