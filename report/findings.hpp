// What `explain` and `tune` found, in plain words.
#pragma once

#include "experiments/explain/bad_night.hpp"
#include "experiments/explain/causes.hpp"
#include "experiments/tune/search.hpp"
#include "report/verdict.hpp"

namespace wargauge {

Answer find_price(const Shape& shape, const BadNight& night);
Answer find_cause(const Ranking& ranking);

Answer find_advice(const Edits& edits, const TuneOptions& options, const Tuning& tuning);

// For a runner-up or a near miss.
std::string attempt_in_words(const Edits& edits, const Attempt& attempt);

// Of changes that are not rules, edits that were skipped, and smaller ones that might do.
std::vector<std::string> notes_on(const Edits& edits, const Tuning& tuning);

// How much was played, beside what trying everything would take.
std::string cost_in_words(const Edits& edits, const TuneOptions& options, const Tuning& tuning);

}  // namespace wargauge
