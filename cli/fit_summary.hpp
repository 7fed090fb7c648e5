#pragma once

#include "analysis/fit/fit.hpp"
#include "cli/layout.hpp"

namespace wargauge::cli {

std::string write_fit_summary(const Fit& fit);

// Its parts, which the report has too.
constexpr std::size_t kAtEachEnd = 15;  // of the order of skill, players are shown
std::string games_in_words(const Fit& fit);
std::vector<Answer> fit_answers(const Fit& fit);
std::vector<int> by_skill(const Fit& fit);
std::vector<Cells> player_rows(const Fit& fit);
std::string fit_legend(const Fit& fit);

}  // namespace wargauge::cli
