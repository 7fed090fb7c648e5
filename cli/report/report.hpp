#pragma once

#include "cli/report/page.hpp"

namespace wargauge::cli {

constexpr const char* kReportName = "report.html";

// The page as one file. It ends with the rules and the command, from among the `record`, and its assumptions.
std::string write_report(Page page, const std::vector<OutputFile>& record);

}  // namespace wargauge::cli
