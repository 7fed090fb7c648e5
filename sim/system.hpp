// What a campaign system offers the engine. The system knows its game, and nothing of threads, intervals
// or output.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/battle_report.hpp"
#include "sim/history.hpp"
#include "sim/measures.hpp"
#include "sim/rules.hpp"
#include "sim/sampling.hpp"
#include "sim/scores.hpp"
#include "sim/story.hpp"

namespace wargauge {

// The system's own question, which the verdict answers first.
struct Headline {
  std::string subject;     // what may be harsh: "The morale losses"
  int measure = 0;         // a rate
  std::string event;       // completed by "... 18% of the time"
  std::string label = {};  // the same in a few words, for a table
};

// What to conclude from a rate's excess over the control. None ends in a full stop.
struct Judgement {
  std::string unclear;
  std::string level;
  std::string lower;
  std::string higher;  // it may be followed by "a little" or "badly"
};

// One of the system's own figures, which reports state in words.
struct Highlight {
  int measure = 0;
  std::string sentence;  // "A conquest takes {} seasons", with no full stop
  std::optional<Judgement> judgement;
};

// What the engine and the reports need to know of a variant.
struct Shape {
  std::vector<std::string> players;  // real players' names
  int max_rounds = kMaxRounds;
  Vocabulary words;
  Thresholds thresholds;
  std::vector<Measure> measures;  // the core measures, then the system's own
  std::optional<Headline> headline;
  std::vector<Highlight> highlights;
  std::string setting;  // "6 players, 3 years of 2 seasons"
  std::string control =
      "The control is the same campaigns with nothing carried over between battles: what luck and skill "
      "alone would do.";
  std::string no_control;   // why there is none to judge by, if so: the one way to say that
  std::string assumptions;  // what the results rest on, other than the rules
  std::string forcing;      // any caution about how a first battle is forced

  // The fewest campaigns worth handing to a thread: about a tenth of a millisecond's play.
  std::uint64_t grain = 1;

  // If its battles are sampled: how many there are, and the parameter that asks for more.
  std::uint64_t sampled_battles = 0;
  std::string sample_key;

  Possible possible_holdings = {0, kMaxAmount};  // of one player

  std::string player = "player";  // what has a seat: "faction"
  std::string strength = {};      // what the weaker side of a battle has less of, if not the condition
  std::string in_control = "with nothing carried over";  // as in "18%; with even odds, 12%"
  bool control_evens_odds_only = false;  // so that casualties, income and the like carry over in it
  std::string drawn_once = {};           // what luck may settle for a whole campaign: "headcounts and skills"
  std::string loose_forcing = {};        // a caution about battles that the Forcing calls loose

  bool tells_seats_apart = false;  // its rules do, whatever the seats' settings

  std::vector<Story::Territory> map = {};  // if it has one; its workers then keep a Block's `lands`
  std::string ownership = {};              // a sentence on who owns a territory, if that needs saying
  std::string starting_place = {};         // likewise, on which territory a start is known by

  int rounds_played = 0;                    // before the History's first, in a campaign under way
  bool can_anyone_leave = false;            // so that `quit_rate` may be more than 0
  bool doubts_skills = false;               // each campaign draws them
  bool splices_twins = false;               // see kFirstTwin
  std::optional<int> leader_at_start = {};  // who leads alone in a campaign under way, if that is known
  std::optional<int> own_quit_rate =
      {};  // the measure that stands for `quit_rate`, if its people are not its seats

  // For a system so fast that counting hopeless games would slow it: see HopeSample.
  int hope_stride = 1;

  int player_count() const { return static_cast<int>(players.size()); }
  const std::string& strength_in_words() const { return strength.empty() ? words.condition : strength; }
  SumIndex sums() const;
};

// One thread's working memory. It uses no strings, maps, locks or allocation while playing.
class Worker {
 public:
  virtual ~Worker() = default;

  // Fills `history`, and adds the battle measures and the system's own to `scores`. It must heed
  // the block's `forcing`.
  virtual void play(const Block& block, History& history, Scores& scores) = 0;
};

// A variant made ready to play: immutable tables, shared by all threads.
class Campaign {
 public:
  virtual ~Campaign() = default;

  virtual const Shape& shape() const = 0;
  virtual std::unique_ptr<Worker> make_worker() const = 0;

  // The story of one campaign, told by watching the code that the workers run.
  virtual std::string narrate(std::uint64_t seed, std::uint64_t campaign) const = 0;
  // The same, as frames.
  virtual Story tell(std::uint64_t seed, std::uint64_t campaign) const {
    return story_in_text(narrate(seed, campaign));
  }
};

// Prepares one variant after another, from any threads, and may keep what they have in common.
using Preparer = std::function<std::unique_ptr<const Campaign>(const Rules&)>;

// What an editor may offer someone who writes a system's rules.
struct Glossary {
  struct Word {
    std::string text;
    std::string doc;
  };

  std::vector<Entry> specimen;  // one of each key that a file may declare, with kAnyName for its own names
  std::vector<Word> words;      // of formulas; a function's ends with its opening bracket
};

constexpr const char* kAnyName = "any_name";

// Its schema has `players`; and kCarryOver, unless its Shape says why there is no control. `prepare` and
// `report_battles` take rules that have no conflicts.
class CampaignSystem {
 public:
  virtual ~CampaignSystem() = default;

  virtual std::string name() const = 0;
  virtual std::shared_ptr<const Schema> schema() const = 0;
  virtual std::vector<Conflict> conflicts(const Rules& rules) const = 0;
  virtual std::unique_ptr<const Campaign> prepare(const Rules& rules) const = 0;
  virtual BattleReport report_battles(const Rules& rules, const BattleQuery& query) const = 0;

  // What else `report_battles` can be asked.
  virtual std::vector<BattleTopic> battle_topics() const { return {}; }

  // For a system whose rule files declare keys by using them: `schema()`, with those among the entries.
  virtual std::shared_ptr<const Schema> schema_declared_by(std::span<const Entry> /*entries*/) const {
    return schema();
  }

  // The whole schema, for a system whose settings declare more parameters. `rules` has only those of
  // `schema_declared_by`.
  virtual std::shared_ptr<const Schema> schema_for(const Rules& /*rules*/) const { return schema(); }

  // How many campaigns to play unless the user says: some seconds' worth.
  virtual std::uint64_t usual_campaigns() const { return 1'000'000; }

  // With the default sampling, its campaigns play exactly as those of `prepare` do.
  virtual Preparer make_preparer(const Sampling& /*sampling*/) const {
    return [this](const Rules& rules) { return prepare(rules); };
  }

  virtual Glossary glossary() const { return {}; }
};

}  // namespace wargauge
