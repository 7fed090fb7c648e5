#include "models/battle/field/beaten_lines.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <bitset>

#include "io/input_error.hpp"
#include "io/text.hpp"

namespace wargauge::field {
namespace {

struct BeatenLine {
  Fate fate = Fate::recoils;
  std::bitset<kMostTypes> victors;
  int needed = 0;  // circumstances
  int barred = 0;
};

struct Ending {
  std::string_view words;
  int needed;
  int barred;
};

constexpr std::array<Ending, 4> kEndings = {{{" in contact", kInContact, 0},
                                             {" in bad going", kInBadGoing, 0},
                                             {" in good going", 0, kInBadGoing},
                                             {" after charging", kCharged, 0}}};

std::bitset<kMostTypes> victors_in(const Facts& facts, std::string list) {
  constexpr std::array kClasses = {"foot", "mounted", "aerial"};
  for (std::size_t at = 0; (at = list.find(" or ")) != std::string::npos;) list.replace(at, 4, ",");
  std::bitset<kMostTypes> victors;
  for (const std::string& name : items_in(list)) {
    const auto* arm = std::find(kClasses.begin(), kClasses.end(), name);
    if (arm == kClasses.end()) victors.set(facts.troop(name).number);
    for (const Troop& troop : facts.troops) {
      if (arm != kClasses.end() && static_cast<int>(troop.arm) == arm - kClasses.begin())
        victors.set(troop.number);
    }
  }
  return victors;
}

BeatenLine read_line(const Facts& facts, const std::string& text) {
  const std::vector<std::string> fates = {"recoils", "unharmed",    "flees",
                                          "leaves",  "ensorcelled", "destroyed"};
  BeatenLine line;
  std::string rest = folded(text);
  for (const Ending& ending : kEndings) {
    const std::size_t at = rest.find(ending.words);
    if (at == std::string::npos) continue;
    rest.erase(at, ending.words.size());
    line.needed |= ending.needed;
    line.barred |= ending.barred;
  }
  const std::size_t by = rest.find(" by ");
  const auto fate = std::ranges::find(fates, rest.substr(0, by));
  if (fate == fates.end()) {
    throw InputError(
        fmt::format(R"("{}" must be {}, and may go on as in "by knights or beasts in good going")", text,
                    listed(fates, "or")));
  }
  line.fate = static_cast<Fate>(fate - fates.begin());
  line.victors =
      by == std::string::npos ? ~std::bitset<kMostTypes>() : victors_in(facts, rest.substr(by + 4));
  return line;
}

}  // namespace

void read_beaten_lines(const Facts& facts, const std::vector<std::string>& lines, Troop& troop) {
  troop.when_beaten = {};
  for (auto text = lines.rbegin(); text != lines.rend(); ++text) {
    const BeatenLine line = read_line(facts, *text);
    for (int victor = 0; victor < kMostTypes; ++victor) {
      for (int circumstances = 0; line.victors[victor] && circumstances < kCircumstances; ++circumstances) {
        if ((circumstances & (line.needed | line.barred)) == line.needed)
          troop.when_beaten[victor][circumstances] = line.fate;
      }
    }
  }
}

}  // namespace wargauge::field
